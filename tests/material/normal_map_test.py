"""Checks the mipmaps of normal maps."""
import numpy as np

from textures import Texture


def check_bc5_mipmaps():
    blocks, floats = Texture("n.dds"), Texture("deep.dds")
    assert blocks.format == "bc5"
    for level in range(7):
        normals = floats.pixels(level)[..., :3]
        assert abs(np.linalg.norm(2 * normals - 1, axis=3) - 1).max() < 1e-5
        assert abs(blocks.pixels(level)[..., :2] - normals[..., :2]).max() < 0.08


def check_red_of_each_level():
    for name, wanted in ("long.dds", 201), ("xy.dds", 191):
        reds = {round(255 * Texture(name).pixels(level)[0, 0, 0, 0]) for level in range(5)}
        assert reds == {wanted}, (name, reds)
