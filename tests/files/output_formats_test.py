"""Reads the outputs with NumPy, OpenImageIO and zlib."""
import zlib
from pathlib import Path

import numpy as np
import OpenImageIO as oiio

from png_chunks import image_data


def check_npy_files():
    for name, raw, dtype in ("f", "r32", "float32"), ("h", "r16", "uint16"), ("b", "r8", "uint8"):
        array = np.load(name + ".npy")
        assert (array.shape, array.dtype) == ((3, 5), dtype), (array.shape, array.dtype)
        assert array.tobytes() == Path(f"{name}.{raw}").read_bytes(), name


def decode_with_oiio(path):
    straight = oiio.ImageSpec()
    straight.attribute("oiio:UnassociatedAlpha", 1)
    oiio.ImageInput.open(path, straight).read_image("float").tofile("decoded")


def write_values_around_halves():
    """Every finite half float, its negative, the tie above it, and a value just above it."""
    halves = np.arange(0x7C00, dtype="u2").view("f2").astype("f4")
    ties = (halves + np.append(halves[1:], 65535)) / 2
    values = np.stack([halves, -halves, ties, np.minimum(halves * 1.0004, 65519)]).astype("f4")
    np.save("a.npy", values)
    (values.astype("f2").astype("f4") + 0).tofile("wanted")


def print_size_against_zlib():
    png = Path("a.png").read_bytes()
    print(len(png) / len(zlib.compress(zlib.decompress(image_data(png)))))


def check_tiffs():
    straight = oiio.ImageSpec()
    straight.attribute("oiio:UnassociatedAlpha", 1)
    paths = list(Path().glob("*.tiff"))
    assert len(paths) == 9
    for path in paths:
        found = oiio.ImageInput.open(str(path), straight).read_image("unknown")
        wanted = np.load(path.with_suffix(".npy"))
        assert found.dtype == wanted.dtype and (found.squeeze() == wanted).all(), path
