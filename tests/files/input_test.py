"""Writes inputs that an integer format cannot hold."""
import numpy as np


def write_values_outside_unit_range():
    np.save("metres.npy", np.linspace(-20, 3000, 400).reshape(20, 20))
    ringing = np.linspace(-0.01, 1.02, 400).reshape(20, 20)
    ringing[0, 0] = 9
    np.save("ringing.npy", ringing)
