"""References for --fill."""
import numpy as np
from scipy import sparse, spatial
from scipy.sparse.linalg import spsolve


def laplacian(side, wraps):
    steps = sparse.eye(side, k=1) - sparse.eye(side) + sparse.eye(side, k=1 - side)
    steps = steps.tocsr()[:side if wraps else side - 1]
    return steps.T @ steps


def check_fills(wraps):
    values, holes = np.load("in.npy"), np.load("mask.npy") >= 0.5
    height, width = values.shape
    matrix = sparse.kronsum(laplacian(width, wraps), laplacian(height, wraps)).tocsr()
    rows = matrix[holes.ravel()]
    wanted = spsolve(rows[:, holes.ravel()], -rows[:, ~holes.ravel()] @ values[~holes])
    smooth = np.load("smooth.npy")
    assert (smooth[~holes] == values[~holes]).all()
    assert abs(smooth[holes] - wanted).max() < 0.003 * np.ptp(values)

    sides = np.array([height, width])
    taken = np.int64(np.load("near.npy")[..., 1::-1] * sides)
    assert not holes[taken[..., 0], taken[..., 1]].any()
    places = np.moveaxis(np.indices(holes.shape), 0, -1)
    offsets = abs(taken - places)
    offsets = np.minimum(offsets, sides - offsets) if wraps else offsets
    tree = spatial.KDTree(places[~holes], boxsize=sides if wraps else None)
    assert np.allclose(np.linalg.norm(offsets, axis=-1), tree.query(places)[0])
