//! Builds the built-in plugins, wraps each as a component, and writes the table that embeds them and the SDK.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};

#[path = "src/sandbox/toolchain.rs"]
mod toolchain;

fn main() {
    if let Err(error) = build() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn build() -> Result<(), Box<dyn Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?)
        .join("..")
        .canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for watched in ["plugins", "tests/plugins", "sdk", "wit", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }
    // `out` is TARGET/PROFILE/build/PACKAGE/out. All profiles, and clippy, share one build of the plugins.
    let target = out
        .ancestors()
        .nth(4)
        .ok_or("OUT_DIR is not inside a target folder")?
        .join("plugins");
    let mut cargo = toolchain::cargo()?;
    cargo.current_dir(&root).args([
        "build",
        "--locked",
        "--profile",
        "plugin",
        "--target",
        toolchain::TARGET,
    ]);
    cargo
        .args(["--workspace", "--exclude", "scout", "--target-dir"])
        .arg(&target);
    if !cargo.status()?.success() {
        return Err("the built-in plugins did not compile".into());
    }

    let mut table = String::from("pub static PLUGINS: &[BuiltIn] = &[\n");
    for kind in ["fixture", "rule", "tool"] {
        for folder in sorted(&root.join(format!("plugins/{kind}s")))? {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            let module = target.join(toolchain::TARGET).join(format!(
                "plugin/scout_{kind}_{}.wasm",
                name.replace('-', "_")
            ));
            let component = wit_component::ComponentEncoder::default()
                .module(&fs::read(module)?)?
                .encode()?;
            let path = out.join(format!("{name}.wasm"));
            fs::write(&path, &component)?;
            let hash = Sha256::digest(&component);
            writeln!(
                table,
                "BuiltIn {{ name: {name:?}, hash: \"{hash:x}\", bytes: include_bytes!({path:?}) }},"
            )?;
        }
    }
    table.push_str("];\npub static SDK: &[(&str, &str)] = &[\n");
    for file in [
        sorted(&root.join("wit"))?,
        sorted(&root.join("sdk/src"))?,
        vec![root.join("sdk/Cargo.toml")],
    ]
    .concat()
    {
        writeln!(
            table,
            "({:?}, include_str!({file:?})),",
            file.strip_prefix(&root)?
        )?;
    }
    Ok(fs::write(out.join("built_in.rs"), table + "];\n")?)
}

fn sorted(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        !path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .starts_with('.')
    });
    paths.sort();
    Ok(paths)
}
