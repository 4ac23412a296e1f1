"""Compares hsv() with Python's colorsys."""
import colorsys

import numpy as np


def check_hues():
    wanted = [colorsys.hsv_to_rgb((3 * (i + 0.5) / 48) % 1, 0.7, 0.9) for i in range(48)]
    assert abs(np.load("hues.npy")[0] - wanted).max() < 1e-5
