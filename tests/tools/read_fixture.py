"""Opens each file that is named with an ordinary reader of its format, and prints "valid" if it has its content."""

import csv
import json
import os
import sys
import wave
import zipfile
from xml.etree import ElementTree

DIMENSIONS = tuple(int(side) for side in os.environ.get("DIMENSIONS", "96x64").split("x"))


def has_content(path):
    kind = path.rsplit(".", 1)[1]
    if kind == "pdf":
        import pypdf

        return "Scout fixture" in pypdf.PdfReader(path, strict=True).pages[0].extract_text()
    if kind in ("png", "jpeg", "gif", "webp", "avif"):
        from PIL import Image

        image = Image.open(path)
        return image.format.lower() == kind and image.size == DIMENSIONS and len(image.convert("RGB").getcolors(99999)) > 3
    if kind in ("svg", "xml"):
        return len(ElementTree.parse(path).getroot()) == 3
    if kind == "txt":
        return open(path, encoding="ascii").read().startswith("Scout fixture")
    if kind == "csv":
        return all(len(row) == 3 for row in csv.reader(open(path, newline=""), strict=True))
    if kind == "json":
        return len(json.load(open(path))["items"]) == 3
    if kind == "zip":
        archive = zipfile.ZipFile(path)
        return archive.testzip() is None and b"Scout fixture" in archive.read("readme.txt")
    if kind == "docx":
        import docx

        return "Scout fixture" in docx.Document(path).paragraphs[0].text
    if kind == "xlsx":
        import openpyxl

        return openpyxl.load_workbook(path).active["A2"].value == "Compass"
    if kind == "pptx":
        import pptx

        return "Scout fixture" in pptx.Presentation(path).slides[0].shapes[0].text
    if kind == "mp3":
        import av

        with av.open(path) as media:
            samples = sum(frame.samples for frame in media.decode(audio=0))
            return "Scout fixture" in media.metadata["title"] and samples >= 48000
    if kind == "mp4":
        import av

        with av.open(path) as media:
            pictures = [frame.to_image() for frame in media.decode(video=0)]
        return len(pictures) == 10 and pictures[-1].size == DIMENSIONS and len(pictures[-1].getcolors(99999)) > 3
    sound = wave.open(path)
    frames = sound.readframes(sound.getnframes())
    return len(frames) == sound.getnframes() and len(set(frames[:100])) > 3


for name in sys.argv[1:]:
    print("valid" if has_content(name) else f"{name} is not valid")
