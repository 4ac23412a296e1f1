"""Compares the ways to store a volume."""
import numpy as np
import OpenImageIO as oiio


def read(path):
    return oiio.ImageInput.open(path).read_image("uint8")


def check_layouts():
    volume = np.load("v.npy")
    assert volume.shape == (5, 90, 150, 3), volume.shape
    assert np.array_equal(np.load("up.npy"), volume[:, ::-1])
    atlas = np.vstack([np.hstack(volume[:3]), np.hstack([volume[3], volume[4], 0 * volume[0]])])
    assert np.array_equal(read("atlas.png"), atlas)
    assert np.array_equal(read("up.png"), atlas[::-1])
    for z in range(5):
        assert np.array_equal(read(f"s{z:02}.png"), volume[z]), z
        assert np.array_equal(np.load(f"s{z}.npy"), volume[z]), z
