"""References for --blend."""
import numpy as np


def check_difference_divide_and_soft_light():
    a, b = np.float64(np.load("a.npy")), np.load("b.npy")
    lightened = np.where(a <= 0.25, 16 * a ** 3 - 12 * a ** 2 + 4 * a, a ** 0.5)
    soft = np.where(b <= 0.5, a - (1 - 2 * b) * a * (1 - a), a + (2 * b - 1) * (lightened - a))
    for i, result in enumerate([abs(a - b), a / np.where(b, b, np.inf), soft]):
        assert abs(np.load(f"{i}.npy") - (a + result) / 2).max() < 1e-6, i
