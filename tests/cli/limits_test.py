"""Writes files that are just past a limit."""
import json

import numpy as np


def write_oversized_npy_headers():
    for name, shape in ("large", (32768, 32769)), ("wide", (1, 2 ** 24 + 1)):
        header = dict(descr="|u1", fortran_order=False, shape=shape)
        with open(name + ".npy", "wb") as file:
            np.lib.format.write_array_header_1_0(file, header)


def write_oversized_isf():
    for key, count in ("INPUTS", 257), ("PASSES", 65):
        items = [dict(NAME=f"n{i}", TYPE="float") for i in range(count)]
        with open(key + ".fs", "w") as file:
            print("/*", json.dumps({key: items}), "*/ void main() {}", file=file)
