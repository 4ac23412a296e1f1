"""Measures noise on a globe."""
import numpy as np


def check_gradients():
    maps = np.array([np.load(f"{seed}.npy") for seed in range(1, 25)])
    assert 0 <= maps.min() and maps.max() <= 1
    east = (np.roll(maps, 1, 2) - maps) / np.sin((np.arange(128) + 0.5) * np.pi / 128)[:, None]
    south = np.diff(maps, axis=1)
    over_the_pole = maps[:, 0] - np.roll(maps[:, 0], 128, 1)
    parts = east[:, :8], east[:, 56:72], east[:, -8:], east[..., 0], south[:, :8], over_the_pole
    ratios = [part.std() / south.std() for part in parts]
    assert all(0.7 < ratio < 1.4 for ratio in ratios), ratios
