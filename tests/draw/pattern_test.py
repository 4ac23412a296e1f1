"""Checks the tiles of --pattern in t.npy."""
import numpy as np


def check_ids_and_uv(tile_count):
    """The channels are u, v and the id."""
    image = np.load("t.npy")
    ids = np.unique(image[..., 2])
    assert len(ids) == tile_count and 0 < ids[0] and ids[-1] < 1, len(ids)
    for tile in ids:
        uv = image[image[..., 2] == tile][:, :2]
        assert abs(len(uv) * len(ids) / image[..., 0].size - 1) < 0.03
        assert abs(uv.mean(0) - 0.5).max() < 0.02 and np.ptp(uv, 0).min() > 0.95


def check_joints():
    """The channels are the coverage and the id. Half the gap is 6 pixels."""
    image = np.load("t.npy")
    nearest = np.full(image.shape[:2], 99.0)
    for dy, dx in np.ndindex(19, 19):
        other = np.roll(image[..., 1], (dy - 9, dx - 9), (0, 1)) != image[..., 1]
        nearest[other] = np.minimum(nearest[other], np.hypot(dy - 9, dx - 9))
    assert (image[nearest < 5.4, 0] == 0).all() and (image[nearest > 7.6, 0] == 1).all()


def check_rectangles(least, most):
    inside, regions = np.load("value.npy") >= 0.5, np.load("region.npy")
    pairs = np.unique(np.c_[regions[inside], np.load("id.npy")[inside]], axis=0)
    assert least <= len(pairs) == len(set(pairs[:, 0])) == len(set(pairs[:, 1])) <= most, len(pairs)
    assert abs(np.load("uv.npy") - np.load("box.npy"))[inside].max() < 0.07
