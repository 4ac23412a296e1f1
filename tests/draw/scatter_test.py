"""References for --scatter."""
import numpy as np


def check_grid_of_copies():
    stamp = np.load("a.npy").reshape(16, 3, 12, 8).mean((1, 3))
    assert abs(np.load("b.npy") - np.tile(stamp, (3, 8))).mean() < 0.02


def check_modes():
    small = np.load("small.npy")
    y, x = np.mgrid[:384, :384] + 0.5
    wanted = {mode: np.zeros((384, 384, 2)) for mode in ("max", "add", "over")}
    ids, cells = np.unique(small[..., 1])[1:], set()
    for stamp in ids:
        own = small[..., 1] == stamp
        value = small[own, 0].max()
        cx, cy = (np.median(p[own] - 16 * (small[own, k] - 0.5)) for k, p in ((2, x), (3, y)))
        assert max(abs(cx % 64 - 32), abs(cy % 64 - 32)) < 0.35 * 64 + 0.01 and 0.2 <= value <= 1
        cells.add((cx // 64, cy // 64))
        disc = np.hypot((x - cx + 192) % 384 - 192, (y - cy + 192) % 384 - 192) < 51.2
        wanted["over"][disc] = value, stamp
        wanted["add"][disc, 0] += value
        wanted["max"][disc & (wanted["max"][..., 0] < value)] = value, stamp
    wanted["add"][..., 1] = wanted["max"][..., 1]
    assert len(ids) == len(cells) == 36
    for mode, picture in wanted.items():
        error = abs(np.load(mode + ".npy")[..., :2] - picture)
        means = error.mean((0, 1))
        assert means.max() < 0.015 and np.median(error) < 1e-6, (mode, means)
