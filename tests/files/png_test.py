"""Checks the encoder with zlib."""
import zlib
from pathlib import Path

import numpy as np

from png_chunks import image_data


def check_checksums():
    """image_data checks each CRC, and zlib the Adler-32."""
    paths = list(Path().glob("*.png"))
    assert paths
    for path in paths:
        png = path.read_bytes()
        height = int.from_bytes(png[20:24], "big")
        assert len(zlib.decompress(image_data(png))) % height == 0, path


def check_block():
    plain, block = Path("plain").read_bytes(), Path("block").read_bytes()
    empty_final_block = b"\3\0"
    assert zlib.decompress(block + block + empty_final_block, -15) == plain * 2
    shares = np.bincount(list(plain)) / len(plain)
    shares = shares[shares > 0]
    entropy, bits = -(shares * np.log2(shares)).sum(), len(block) * 8 / len(plain)
    assert bits < entropy + 0.15, (bits, entropy)
