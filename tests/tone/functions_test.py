"""Inputs and references for the functions of formulas."""
import colorsys
import itertools

import numpy as np


def save(a, b):
    np.save("a.npy", np.float32(a))
    np.save("b.npy", np.float32(b))


def inputs():
    return np.float64(np.load("a.npy")), np.float64(np.load("b.npy"))


def check(references, tolerance):
    for i, wanted in enumerate(references):
        found = np.load(f"{i}.npy")
        assert found.shape == wanted.shape, (i, found.shape)
        assert np.allclose(found, wanted, tolerance, tolerance, equal_nan=True), i


def write_numbers():
    special = [0, 0.5, -0.5, 1.5, 2.5, -2.5, 0.49999997, 4, -4, 5, -5, 1e-20]
    numbers = np.append(special, np.random.default_rng(1).uniform(-4, 4, 244)).reshape(16, 16)
    save(numbers, numbers)


def check_numbers():
    a, _ = inputs()
    sine = np.clip(a / 4, -1, 1)
    check([np.sign(a) * np.floor(abs(a) + 0.5), np.sign(a), np.tan(a),
           np.arcsin(sine), np.arccos(sine)], 2e-5)


def write_colours():
    a, b = np.random.default_rng(2).random((2, 12, 12, 3))
    a[0, :9] = [*itertools.product((0, 1), repeat=3), (0.5, 0.5, 0.5)]
    save(a, b)


def check_colours():
    a, b = inputs()
    hsv = np.apply_along_axis(lambda colour: colorsys.rgb_to_hsv(*colour), -1, a)
    luma = a @ [0.2126, 0.7152, 0.0722]
    check([(a * b).sum(-1), np.linalg.norm(a, axis=-1),
           (a - b) / np.linalg.norm(a - b, axis=-1, keepdims=True),
           luma, hsv[..., 0], hsv[..., 1], a[..., 1] * 3 ** 0.5,
           (luma * (b @ [1, 8 / 15, 0]))[..., None] * b], 2e-6)


def write_volumes():
    a, b = np.random.default_rng(3).random((2, 5, 11, 18, 3))
    a[2, :4] = np.nan
    save(a, b)


def check_statistics():
    a, b = inputs()
    region = a[:, 3:7, 5:14]
    whole = (0, 1, 2)
    check([np.broadcast_to(statistic(a, whole), region.shape)
           for statistic in (np.nanmean, np.nanmin, np.nanmax)]
          + [region - np.nanmean(a, whole) + b.mean(whole)], 2e-6)


def interpolate(volume, places, wraps):
    """`places` has the slice, row and column of each result. Pixel centres are whole."""
    total = 0
    for corner in itertools.product((0, 1), repeat=3):
        indices = [np.floor(place).astype(int) + step for place, step in zip(places, corner)]
        weight = np.prod([1 - abs(place - index) for place, index in zip(places, indices)], 0)
        inside = [index % side if wraps else index.clip(0, side - 1)
                  for index, side in zip(indices, volume.shape)]
        total = total + weight[..., None] * volume[tuple(inside)]
    return total


def check_samples(wraps):
    _, b = inputs()
    z, y, x = ((3 * b[..., 2 - axis] - 1) * b.shape[axis] - 0.5 for axis in range(3))
    check([interpolate(b, (np.indices(b.shape[:3])[0], y, x), wraps),
           interpolate(b, (z, y, x), wraps)], 2e-5)
