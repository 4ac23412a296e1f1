"""Writes input files. Where there is a NAME.wanted, it holds the floats that must be read."""
import itertools
import struct
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from png_chunks import chunk


def write_image(path, spec, pixels):
    output = oiio.ImageOutput.create(path)
    output.open(path, spec)
    assert output.write_image(pixels)
    output.close()


def write_orientations():
    png = Path("plain.png").read_bytes()
    for orientation in range(1, 9):
        image = oiio.ImageBuf("plain.png")
        image.read()
        image.specmod().attribute("Orientation", orientation)
        image.specmod().attribute("jpeg:subsampling", "4:4:4")
        image.write(f"{orientation}.jpg")
        exif = b"MM\0*\0\0\0\10\0\1\1\22\0\3\0\0\0\1\0" + bytes([orientation, *[0] * 6])
        Path(f"{orientation}.png").write_bytes(png[:33] + chunk(b"eXIf", exif) + png[33:])


def write_bitmap(path, bits, compression, palette, pixels):
    start = 54 + len(palette)
    header = struct.pack("<IIIIiiHHIIiiII", start + len(pixels), 0, start, 40, 6, 3, 1, bits,
                         compression, len(pixels), 0, 0, len(palette) // 4, 0)
    Path(path).write_bytes(b"BM" + header + palette + pixels)


def write_unusual_bitmaps():
    """ImageMagick cannot write 4-bit runs, a delta escape, or true colour with a palette."""
    colours = bytes(byte for i in range(16) for byte in (16 * i, 255 - i, 7 * i, 0))
    runs = bytes([6, 0x12, 0, 0, 0, 5, 0x34, 0x56, 0x70, 0, 0, 2, 0, 1, 1, 0xF0, 0, 1])
    write_bitmap("runs.bmp", 4, 2, colours, runs)
    write_bitmap("needless.bmp", 24, 0, colours, bytes(range(60)))


def write_exr_windows():
    data_windows = [(3, 2, 2, 2), (-2, -1, 12, 11), (6, -3, 5, 5), (20, 0, 2, 2)]
    for n, (x, y, width, height) in enumerate(data_windows):
        spec = oiio.ImageSpec(width, height, 3, "float")
        spec.x, spec.y = x + 5, y
        spec.full_x, spec.full_y, spec.full_width, spec.full_height = 5, 0, 8, 8
        pixels = np.random.default_rng(n).random((height, width, 3), "f4")
        np.save(f"{n}.npy", pixels)
        write_image(f"{n}.exr", spec, pixels)
        image = oiio.ImageBuf(f"{n}.exr")
        image.get_pixels("float", image.roi_full).tofile(f"{n}.wanted")


def write_tiffs():
    types = "uint8", "uint16", "uint", "int8", "int16", "int", "half", "float", "double"
    layouts = itertools.product(types, (1, 3, 4), (0, 16), ("contig", "separate"))
    for n, (kind, channels, tile, planar) in enumerate(layouts):
        dtype = np.dtype({"float": "f4", "int": "i4", "uint": "u4"}.get(kind, kind))
        top = np.iinfo(dtype).max if dtype.kind != "f" else 900
        pixels = np.random.default_rng(n).random((45, 37, channels)) - (dtype.kind != "u") / 2
        pixels = (pixels * top).astype(dtype)
        spec = oiio.ImageSpec(37, 45, channels, kind)
        spec.tile_width = spec.tile_height = tile
        spec.attribute("compression", ("none", "lzw", "zip", "packbits", "zip")[n % 5])
        spec.attribute("planarconfig", planar)
        spec.attribute("tiff:half", 1)
        spec.attribute("tiff:bigtiff", n % 7 // 6)
        spec.attribute("tiff:RowsPerStrip", 7)
        write_image(f"{n}.tif", spec, pixels)
        (pixels / top if dtype.kind == "u" else pixels).astype("f4").tofile(f"{n}.wanted")


def decode_jpeg_tiff():
    np.save("jpeg.npy", oiio.ImageBuf("jpeg.tif").get_pixels("uint8"))


def write_signed_heights():
    heights = np.array([[-32767, -420, 0], [1, 258, 8848], [2, 3, 32767]])
    heights.astype(">i2").tofile("N00E000.HGT")
    heights.astype("f4").tofile("N00E000.wanted")
    for n, dtype in enumerate(("i2", ">i2", "i4", "i8", "i1")):
        np.save(f"{n}.npy", heights.astype(dtype))
        heights.astype(dtype).astype("f4").tofile(f"{n}.wanted")


def write_numpy_arrays():
    shapes = (9,), (6, 7), (6, 7, 1), (6, 7, 2), (6, 7, 3), (6, 7, 4), (3, 6, 7), (3, 6, 7, 4)
    types = "f2", "f4", ">f4", "f8", "u1", "u2", ">u2", "?"
    for n, (shape, dtype, order) in enumerate(itertools.product(shapes, types, "CF")):
        top = {"u1": 255, "u2": 65535}.get(dtype[-2:], 1)
        array = np.random.default_rng(n).random(shape) * top
        array = np.array(array > 0.5 if dtype == "?" else array, dtype, order=order)
        with open(f"{n}.npy", "wb") as file:
            np.lib.format.write_array(file, array, version=(n % 3 + 1, 0))
        wanted = array.astype("f4") / np.float32(top)
        if shape[-1] == 2:
            wanted = np.dstack([wanted, 0 * wanted[..., 0]])
        wanted.tofile(f"{n}.wanted")
    np.save("complex.npy", np.ones((2, 2), "c8"))
    np.save("deep.npy", np.ones((2, 2, 2, 9)))
    np.save("none.npy", np.ones((0, 9)))


def write_and_decode(path, pixels, dtype="float", compression="zip", tile=0):
    height, width, channels = pixels.shape
    spec = oiio.ImageSpec(width, height, channels, dtype)
    spec.attribute("compression", compression)
    spec.tile_width = spec.tile_height = tile
    if tile:
        spec.x, spec.y = spec.full_x, spec.full_y = -3, 5
    write_image(path, spec, pixels)
    oiio.ImageInput.open(path).read_image("float").tofile(Path(path).with_suffix(".wanted"))


def write_exr_and_hdr():
    compressions = "none", "rle", "zips", "zip", "piz", "pxr24", "b44"
    layouts = itertools.product((1, 3, 4), ("half", "float"), compressions, (0, 16))
    for n, (channels, *storage) in enumerate(layouts):
        pixels = np.linspace(0.5, 9, 45 * 37 * channels, dtype="f4").reshape(45, 37, channels)
        write_and_decode(f"{n}.exr", pixels, *storage)
    write_and_decode("a.hdr", np.linspace(0.5, 900, 600, dtype="f4").reshape(10, 20, 3))
