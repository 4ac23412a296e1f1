"""Checks the fields of 8x6 square cells, of 20 pixels each."""
import numpy as np


def check_cells():
    cells = np.array([8, 6])
    centres = np.load("center.npy")[..., :2].reshape(-1, 2)
    points, owners = np.unique(centres, axis=0, return_inverse=True)
    assert len(points) == 48 == len(np.unique(np.load("id.npy")))
    pixels = (np.indices((120, 160))[::-1].reshape(2, -1).T + 0.5) / 20
    offsets = (pixels[:, None] - points * cells + cells / 2) % cells - cells / 2
    squares = (offsets ** 2).sum(-1)
    own = offsets[np.arange(len(owners)), owners]
    assert ((own ** 2).sum(-1) < squares.min(1) + 1e-4).all()
    assert abs(np.load("uv.npy")[..., :2].reshape(-1, 2) - (0.5 + own / 2).clip(0, 1)).max() < 1e-5
    spans = np.linalg.norm(offsets - own[:, None], axis=-1)
    leads = squares - (own ** 2).sum(-1)[:, None]
    borders = np.where(spans > 0, leads / np.maximum(2 * spans, 1e-9), 1).min(1)
    assert abs(np.load("border.npy").ravel() - borders).max() < 1e-4
