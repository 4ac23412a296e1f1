"""References for --sort and --equalize."""
import numpy as np


def check_order_and_ranks():
    values = np.load("a.npy").ravel()
    ordered = np.sort(values)
    assert (np.load("sorted.npy").ravel() == ordered).all()
    first, last = np.searchsorted(ordered, values), np.searchsorted(ordered, values, "right") - 1
    ranks = (first + last) / 2 / (values.size - 1)
    assert (np.load("ranks.npy").ravel() == ranks.astype("f4")).all()
