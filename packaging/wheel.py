"""Usage: python3 packaging/wheel.py SCOUT VERSION PLATFORM_TAG FOLDER

Packs a built binary as a wheel, which installs it as a script, and prints the wheel's path.
"""

import base64
import hashlib
import stat
import sys
import zipfile
from pathlib import Path


def contents(binary: Path, version: str, tag: str) -> dict[str, bytes]:
    """Each file of the wheel by its path, with the record of the others last."""
    info = f"scout-{version}.dist-info"
    metadata = [
        "Metadata-Version: 2.1",
        "Name: scout",
        f"Version: {version}",
        "Summary: A real browser on your own web app, for coding agents and CI",
        "License: MIT OR Apache-2.0",
        "Description-Content-Type: text/markdown",
        "",
        Path("README.md").read_text(encoding="utf-8"),
    ]
    wheel = ["Wheel-Version: 1.0", "Generator: scout", "Root-Is-Purelib: false", f"Tag: {tag}", ""]
    program = "scout.exe" if tag.endswith("win_amd64") else "scout"
    files = {
        f"scout-{version}.data/scripts/{program}": binary.read_bytes(),
        f"{info}/METADATA": "\n".join(metadata).encode(),
        f"{info}/WHEEL": "\n".join(wheel).encode(),
    }
    for licence in sorted(Path().glob("LICENSE-*")):
        files[f"{info}/{licence.name}"] = licence.read_bytes()
    record = [f"{name},sha256={digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    return files


def digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def main(binary: str, version: str, platform: str, folder: str) -> None:
    tag = f"py3-none-{platform}"
    path = Path(folder, f"scout-{version}-{tag}.whl")
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in contents(Path(binary), version, tag).items():
            entry = zipfile.ZipInfo(name)
            mode = 0o755 if "/scripts/" in name else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
