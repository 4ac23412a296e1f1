"""References for the example shaders."""
import heapq

import numpy as np


def check_filled_pits():
    """The reference is a priority flood from the border."""
    land, found = np.load("land.npy"), np.load("got.npy")
    rows, columns = land.shape
    heap = sorted((land[y, x], y, x) for y, x in np.ndindex(rows, columns)
                  if y in (0, rows - 1) or x in (0, columns - 1))
    levels = {}
    while heap:
        level, y, x = heapq.heappop(heap)
        if (y, x) in levels:
            continue
        levels[y, x] = level
        for j, i in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if 0 <= j < rows and 0 <= i < columns:
                heapq.heappush(heap, (max(level, land[j, i]), j, i))
    assert all(found[at] == level for at, level in levels.items())
    assert (found > land).sum() > 100


def check_diffusion():
    start, inside, found = np.load("a.npy"), np.load("m.npy") >= 0.5, np.load("heat.npy")
    heat = start.astype("f8")
    for _ in range(25):
        neighbours = sum(np.roll(heat, shift, axis) for shift in (-1, 1) for axis in (0, 1))
        heat = np.where(inside, heat + 0.2 * (neighbours - 4 * heat), heat)
    assert abs(found - heat).max() < 1e-5
    assert (found == start)[~inside].all()


def check_glow():
    image = np.load("a.npy")
    bright = np.maximum(image - 0.5, 0)
    box = sum(np.roll(bright, (i, j), (0, 1)) for i in range(-4, 5) for j in range(-4, 5)) / 81
    glow = image[..., None] + box[..., None] * [2, 1.2, 0.4]
    assert abs(np.load("glow.npy")[..., :3] - glow).max() < 1e-5
