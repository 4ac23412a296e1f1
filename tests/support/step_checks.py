"""Compares the 64x64 pictures of expect_seeded."""
import numpy as np


def spectrum(name):
    image = np.load(name + ".npy")
    return np.fft.fft2((image - image.mean()) / image.std())


def check_uncorrelated():
    for other in "seed", "layer":
        best = np.fft.ifft2(spectrum("first") * spectrum(other).conj()).real.max() / 4096
        assert best < 0.5, (other, best)
