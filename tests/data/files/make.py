"""Writes the samples beside it from invented values.

Needs fontTools, Pillow, piexif, tifffile, gcc, clang, objcopy, javac and tiffcp.
"""

import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path
from typing import IO

import numpy
import piexif
import tifffile
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

HERE = Path(__file__).resolve().parent
FILES = {"hello.txt": b"Hello!", "poems/rain.txt": b"drip drop " * 20, "empty": b""}

C_SOURCE = """
__attribute__((section(".greeting"))) const char greeting[] = "Hello!";
int counters[100];
int answer(void) { return 42; }
"""

JAVA_SOURCE = """
public class Hello {
    static final long BIG = 1234567890123L;
    static final double HALF = 0.5;

    static int answer() { return 42; }

    public static void main(String[] arguments) {
        Runnable greet = () -> System.out.println("Hello!");
        greet.run();
        System.out.println(answer());
    }
}
"""


class Pipe(io.BytesIO):
    """An output that cannot seek, so that zipfile puts each file's totals after it."""

    def seek(self, *_: int) -> int:
        raise OSError


def write_zip(output: IO[bytes]) -> None:
    with zipfile.ZipFile(output, "w") as archive:
        archive.comment = b"An archive"
        for name, contents in FILES.items():
            method = zipfile.ZIP_DEFLATED if len(contents) > 100 else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, 2, 3, 4, 6)), contents, method)


def zips() -> None:
    for name, output in (("plain.zip", io.BytesIO()), ("streamed.zip", Pipe())):
        write_zip(output)
        (HERE / name).write_bytes(output.getvalue())


def tars() -> None:
    for name, form in (("posix.tar", tarfile.USTAR_FORMAT), ("gnu.tar", tarfile.GNU_FORMAT)):
        with tarfile.open(HERE / name, "w", format=form) as archive:
            for path, contents in FILES.items():
                entry = tarfile.TarInfo(path)
                entry.size, entry.mtime, entry.uid, entry.uname = len(contents), 1_600_000_000, 1000, "ada"
                archive.addfile(entry, io.BytesIO(contents))


def font() -> None:
    pens = {name: TTGlyphPen({"A": None}) for name in (".notdef", "space", "A", "B")}
    for name, corners in ((".notdef", [(0, 500), (500, 500), (500, 0)]), ("A", [(300, 700), (600, 0)])):
        pens[name].moveTo((0, 0))
        for corner in corners:
            pens[name].lineTo(corner)
        pens[name].closePath()
    pens["B"].addComponent("A", (1, 0, 0, 1, 10, 20))
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(pens))
    builder.setupCharacterMap({0x20: "space", 0x41: "A", 0x42: "B", 0x1F600: "A"})
    builder.setupGlyf({name: pen.glyph() for name, pen in pens.items()})
    builder.setupHorizontalMetrics(dict.fromkeys(pens, (600, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": "Tiny", "styleName": "Regular"})
    builder.setupPost()
    builder.updateHead(created=3_700_000_000, modified=3_700_000_000)
    builder.font.recalcTimestamp = False
    builder.save(HERE / "tiny.ttf")
    del builder.font["glyf"], builder.font["loca"]
    builder.save(HERE / "bare.ttf")


def tiffs() -> None:
    """The first page has a strip for each of its two rows, and the second has one strip."""
    for name, mode, order in (("little.tif", "I;16", "little"), ("big.tif", "I;16B", "big")):
        pixels = b"".join(level.to_bytes(2, order) for level in range(1000, 1006))
        first, second = Image.frombytes(mode, (3, 2), pixels), Image.frombytes(mode, (3, 1), pixels[:6])
        first.save(HERE / name, save_all=True, append_images=[second], description="Six dots", tiffinfo={278: 1})
    subprocess.run(["tiffcp", "-t", "-w16", "-l16", "little.tif,0", "tiled.tif"], cwd=HERE, check=True)


def nested_tiffs() -> None:
    """A page with smaller forms of itself, and the Exif data of a photograph, which is a TIFF file with no pixels."""
    with tifffile.TiffWriter(HERE / "pyramid.tif") as writer:
        for width, subifds in ((4, 2), (2, None), (1, None)):
            pixels = numpy.full((1, width), 10 * width, "uint8")
            writer.write(pixels, subifds=subifds, metadata=None, software=False)
    thumbnail = io.BytesIO()
    Image.new("L", (2, 1), 200).save(thumbnail, "JPEG", optimize=True)
    lists = {"0th": {270: "A photograph"}, "Exif": {37500: b"A maker's note"}, "GPS": {1: "N"}, "1st": {259: 6}}
    (HERE / "camera.tif").write_bytes(piexif.dump({**lists, "thumbnail": thumbnail.getvalue()}).removeprefix(b"Exif\0\0"))


def compiled(folder: Path) -> None:
    (folder / "hello").write_bytes(b"Hello!")
    (folder / "hello.c").write_text(C_SOURCE)
    (folder / "Hello.java").write_text(JAVA_SOURCE)
    targets = ("elf32-little", "elf32-big", "elf64-little", "elf64-big")
    commands = [["objcopy", "-Ibinary", f"-O{target}", "hello", f"{target}.o"] for target in targets]
    commands += [["gcc", "-c", "-O", "-fno-ident", "hello.c"], ["javac", "--release", "8", "Hello.java"]]
    commands += [["clang", "-c", "-O", "-fno-ident", "hello.c", "-o", "clang.o"]]
    for command in commands:
        subprocess.run(command, cwd=folder, check=True)
    for path in [*folder.glob("*.o"), folder / "Hello.class"]:
        shutil.copy(path, HERE)


if __name__ == "__main__":
    zips()
    tars()
    font()
    tiffs()
    nested_tiffs()
    with tempfile.TemporaryDirectory() as scratch:
        compiled(Path(scratch))
