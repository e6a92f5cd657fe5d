"""Prints what another library reads in a file, as JSON: `read.py FORMAT PATH`. Needs fontTools and Pillow."""

import json
import sys
import tarfile
import zipfile

from fontTools.ttLib import TTFont
from PIL import Image, ImageSequence


def read_zip(path: str) -> object:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def read_tar(path: str) -> object:
    with tarfile.open(path) as archive:
        return {entry.name: file.read().decode() for entry in archive if (file := archive.extractfile(entry))}


def read_font(path: str) -> object:
    # At this level, a table with a wrong checksum is an error.
    font = TTFont(path, checkChecksums=2)
    font.ensureDecompiled()
    glyphs = font["glyf"]
    return {
        "names": [str(name) for name in font["name"].names],
        "characters": {chr(code): name for code, name in font.getBestCmap().items()},
        "points": {name: list(glyphs[name].getCoordinates(glyphs)[0]) for name in font.getGlyphOrder()},
    }


def read_tiff(path: str) -> object:
    def page(image: Image.Image) -> object:
        rows = [[image.getpixel((x, y)) for x in range(image.width)] for y in range(image.height)]
        return {"description": image.getexif().get(270), "rows": rows}

    with Image.open(path) as image:
        return [page(frame) for frame in ImageSequence.Iterator(image)]


if __name__ == "__main__":
    read = {"zip": read_zip, "tar": read_tar, "font": read_font, "tiff": read_tiff}[sys.argv[1]]
    print(json.dumps(read(sys.argv[2])))
