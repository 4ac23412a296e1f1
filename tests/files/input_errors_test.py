"""Writes broken files."""
import struct
from pathlib import Path

from png_chunks import chunk


def write_vast_png():
    good = Path("good.png").read_bytes()
    header = (40000).to_bytes(4, "big") * 2 + bytes([16, 6, 0, 0, 0])
    Path("vast.png").write_bytes(good[:8] + chunk(b"IHDR", header) + good[33:])


def write_tiff_of_two_tiles(path, second_offset, second_bytes):
    tags = (256, 32), (257, 16), (258, 8), (259, 1), (262, 1), (322, 16), (323, 16)
    entries = b"".join(struct.pack("<HHII", tag, 3, 1, value) for tag, value in tags)
    entries += struct.pack("<HHIHH", 324, 3, 2, 8, second_offset)
    entries += struct.pack("<HHIHH", 325, 3, 2, 256, second_bytes)
    header = b"II*\0" + struct.pack("<I", 264)
    Path(path).write_bytes(header + bytes(256) + b"\x09\0" + entries + bytes(4))


def write_incomplete_files():
    write_tiff_of_two_tiles("sparse.tif", 0, 0)
    write_tiff_of_two_tiles("short.tif", 8, 100)
    header = struct.pack("<IIIIiiHHI", 0, 0, 58, 40, 32768, 32768, 1, 8, 1)
    Path("cut.bmp").write_bytes(b"BM" + header + bytes(24) + b"\1\0")
