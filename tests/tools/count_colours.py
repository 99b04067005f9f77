"""Prints how many pixels of a picture are red, and how many dark."""

import json
import sys

from PIL import Image

data: bytes = Image.open(sys.argv[1]).convert("RGB").tobytes()
pixels: list[tuple[int, int, int]] = list(zip(data[::3], data[1::3], data[2::3]))
red: int = sum(r > 170 and g < 100 and b < 100 for r, g, b in pixels)
dark: int = sum(max(pixel) < 70 for pixel in pixels)
print(json.dumps({"red": red, "dark": dark}))
