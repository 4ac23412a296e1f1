"""A supersampled reference for --shape. Points are complex numbers."""
import numpy as np


def star(points, inner):
    k = np.arange(2 * points)
    return -1j * np.where(k % 2, inner, 1) * np.exp(1j * np.pi * k / points)


def is_inside(corners, x, y):
    """By the even-odd rule."""
    inside = np.zeros(x.shape, bool)
    for a, b in zip(corners, np.roll(corners, 1)):
        if a.imag != b.imag:
            crossing = a.real + (y - a.imag) * (b.real - a.real) / (b.imag - a.imag)
            inside ^= ((a.imag > y) != (b.imag > y)) & (x < crossing)
    return inside


def check_coverage():
    y, x = (np.mgrid[:320, :768] + 0.5) / 8
    box = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    shapes = [("star", star(5, 0.6), 0.7, 0.5, 9.6 + 32j, 25),
              ("box", box, 1.3, 0.1, 38.4 + 12j, -20),
              ("triangle", star(3, 0.5), 0.3, 0.3, 48 + 20j, 0)]
    for name, unit, width, height, centre, degrees in shapes:
        scaled = 48 * (width * unit.real + 1j * height * unit.imag)
        corners = scaled * np.exp(1j * np.radians(degrees)) + centre
        covered = np.zeros(x.shape, bool)
        for shift in [96 * i + 40j * j for i in (-1, 0, 1) for j in (-1, 0, 1)]:
            covered |= is_inside(corners + shift, x, y)
        error = abs(covered.reshape(40, 8, 96, 8).mean((1, 3)) - np.load(name + ".npy"))
        assert error.mean() < 0.003 and error.max() < 0.45, (name, error.mean(), error.max())
