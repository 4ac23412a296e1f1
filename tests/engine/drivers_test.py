"""Compares the results of two drivers."""
import numpy as np


def check_same_bodies():
    assert np.allclose(np.load("small.npy"), np.load("large.npy"), atol=1e-5)
