"""References for --transform, of a 48x48 image."""
import numpy as np

REFERENCES = {
    "unchanged": lambda a: a,
    "mirrored": lambda a: a[:, ::-1],
    "flipped_and_moved": lambda a: np.roll(a[::-1], (-6, 12), (0, 1)),
    "mirrored_rotated_and_moved": lambda a: np.roll(np.rot90(a[:, ::-1], -1), 12, 1),
    "moved_right_over_zeros": lambda a: np.pad(a, ((0, 0), (12, 0)))[:, :48],
    "moved_up_and_clamped": lambda a: np.pad(a, ((0, 12), (0, 0)), "edge")[12:],
    "repeated": lambda a: np.tile(a.reshape(12, 4, 6, 8).mean((1, 3)), (4, 8)),
    "halved_over_zeros": lambda a: np.pad(a.reshape(24, 2, 24, 2).mean((1, 3)), 12),
}


def check(reference, tolerance):
    error = abs(np.load("b.npy") - REFERENCES[reference](np.load("a.npy"))).max()
    assert error <= tolerance, error
