"""Prints what another library reads in a file, as JSON: `read.py FORMAT PATH`. Needs fontTools and Pillow."""

import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path

from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import calcChecksum
from PIL import ExifTags, Image, ImageSequence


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
        "basic characters": {chr(code): name for code, name in font["cmap"].getcmap(3, 1).cmap.items()},
        "sum": calcChecksum(Path(path).read_bytes()),
        "points": {name: list(glyphs[name].getCoordinates(glyphs)[0]) for name in font.getGlyphOrder()},
    }


def rows(image: Image.Image) -> object:
    return [[image.getpixel((x, y)) for x in range(image.width)] for y in range(image.height)]


def read_tiff(path: str) -> object:
    with Image.open(path) as image:
        return [{"description": page.getexif().get(270), "rows": rows(page)} for page in ImageSequence.Iterator(image)]


def read_pyramid(path: str) -> object:
    with Image.open(path) as image:
        return [rows(child) for child in image.get_child_images()]


def read_exif(path: str) -> object:
    data, exif = Path(path).read_bytes(), Image.Exif()
    exif.load(data)
    second = exif.get_ifd(ExifTags.IFD.IFD1)
    return {
        "description": exif[270],
        "note": exif.get_ifd(ExifTags.IFD.Exif)[37500].decode(),
        "hemisphere": exif.get_ifd(ExifTags.IFD.GPSInfo)[1],
        "thumbnail": rows(Image.open(io.BytesIO(data[second[513] :][: second[514]]))),
    }


if __name__ == "__main__":
    readers = (read_zip, read_tar, read_font, read_tiff, read_pyramid, read_exif)
    read = {reader.__name__.removeprefix("read_"): reader for reader in readers}[sys.argv[1]]
    print(json.dumps(read(sys.argv[2])))
