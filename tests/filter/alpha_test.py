"""Reads and writes files with alpha."""
import numpy as np
import OpenImageIO as oiio

from textures import Texture


def check_white_mipmaps():
    for level in range(7):
        pixels = Texture("a.dds").pixels(level)
        assert (pixels[pixels[..., 3] > 0][:, :3] == 1).all(), level


def write_premultiplied_exr():
    light = ((np.array([200, 100, 50]) / 255 + 0.055) / 1.055) ** 2.4
    oiio.ImageBuf(np.append(light / 2, 0.5).reshape(1, 1, 4).astype("f4")).write("in.exr")


def check_premultiplied_exr():
    assert oiio.ImageBuf("a.exr").getpixel(0, 0) == (0.25, 0.25, 0, 0.25)


def write_glowing_exr():
    """The first pixel has light and no coverage."""
    oiio.ImageBuf(np.array([[[3, 2, 1, 0], [0.1, 0.2, 0.3, 0.7]]], "f4")).write("glow.exr")
