"""Read a figure's size, as people type it."""

import re

from svmstudio.language import marked, tr

SMALLEST, LARGEST = 6, 60  # centimetres: room for the axes and the legend, and a poster's
FEWEST, MOST = 240, 1920  # pixels of a GIF
_SIZE = re.compile(r"(\d{1,4}(?:[.,]\d{1,3})?)\s*(?:cm)?\s*[x×*]\s*(\d{1,4}(?:[.,]\d{1,3})?)\s*(?:cm)?", re.IGNORECASE)


def _sides(text: str) -> tuple[float, float]:
    found = _SIZE.fullmatch(text.strip())
    width, height = (float(each.replace(",", ".")) for each in found.groups()) if found else (0.0, 0.0)
    return width, height


def read_centimetres(text: str) -> tuple[float, float]:
    if not all(SMALLEST <= side <= LARGEST for side in _sides(text)):
        message = marked("a size is a width and a height from {least} to {most} centimetres, such as 12x9")
        raise ValueError(tr(message, least=SMALLEST, most=LARGEST))
    return _sides(text)


def read_pixels(text: str) -> tuple[int, int]:
    width, height = _sides(text)
    if "cm" in text.lower() or not all(FEWEST <= side <= MOST and side.is_integer() for side in (width, height)):
        message = marked("a size is a width and a height from {least} to {most} pixels, such as 640x480")
        raise ValueError(tr(message, least=FEWEST, most=MOST))
    return int(width), int(height)
