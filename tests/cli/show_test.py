"""Writes an input for the window."""
import numpy as np


def write_nan_and_transparent_pixels():
    image = np.ones((2, 2, 4), "f4")
    image[0, 0, 1] = np.nan
    image[0, 1, 3] = 0
    np.save("a.npy", image)
