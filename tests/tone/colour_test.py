"""Reads back the colour spaces of files."""
import numpy as np
import OpenImageIO as oiio

from textures import Texture


def check_srgb_textures():
    for name in "a.ktx2", "a.dds", "b.dds", "c.dds", "linear.dds":
        assert Texture(name).srgb, name
    assert not Texture("data.dds").srgb
    for name, wanted in ("checker.dds", 188), ("linear.dds", 128), ("grey18.ktx2", 118):
        found = round(255 * Texture(name).pixels(2)[0, 0, 0, 0])
        assert found == wanted, (name, found)


def print_first_reds(*names):
    print(*["%.4f" % Texture(name).pixels()[0, 0, 0, 0] for name in names])


def check_stored_greys():
    reds = [oiio.ImageBuf(name).getpixel(0, 0)[0] for name in ("a.exr", "a.hdr", "data.exr")]
    reds.append(np.load("a.npy")[0, 0, 0])
    assert ["%.2f" % red for red in reds] == ["0.22", "0.22", "0.50", "0.50"], reds
