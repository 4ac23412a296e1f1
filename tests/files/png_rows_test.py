"""Writes PNGs straight from the specification, with a random filter for each row."""
import zlib

import numpy as np
from png_chunks import chunk

COLOUR_TYPES = {1: 0, 2: 4, 3: 2, 4: 6}


def filtered(rows, pixel_bytes, random):
    padded = np.pad(rows.astype(int), ((1, 0), (pixel_bytes, 0)))
    left, above = padded[1:, :-pixel_bytes], padded[:-1, pixel_bytes:]
    corner = padded[:-1, :-pixel_bytes]
    neighbours = np.stack([left, above, corner])
    paeth = np.choose(abs(left + above - corner - neighbours).argmin(axis=0), neighbours)
    kinds = random.integers(0, 5, (len(rows), 1))
    predicted = np.choose(kinds, [0 * left, left, above, (left + above) // 2, paeth])
    return np.hstack([kinds, rows - predicted]).astype(np.uint8).tobytes()


def png(width, height, depth, channels, pieces, after=b""):
    header = width.to_bytes(4, "big") + height.to_bytes(4, "big")
    header += bytes([depth, COLOUR_TYPES[channels], 0, 0, 0])
    data = b"".join(chunk(b"IDAT", piece) for piece in pieces)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + data + after + chunk(b"IEND", b"")


def save(name, content):
    with open(name, "wb") as file:
        file.write(content)


def write_image(width, height, depth, channels):
    """Writes a.png, whose data are cut into chunks at random, and its samples as a.raw."""
    width, height, depth, channels = int(width), int(height), int(depth), int(channels)
    random = np.random.default_rng([width, height, depth, channels])
    pixel_bytes = channels * depth // 8
    # Small ranges make ties in the Paeth predictor.
    ranges = random.choice([4, 256], (height, 1))
    rows = random.integers(0, ranges, (height, width * pixel_bytes)).astype(np.uint8)
    stream = zlib.compress(filtered(rows, pixel_bytes, random))
    cuts = sorted([0, 0, 1, *random.integers(0, len(stream), 9), len(stream) - 2, len(stream)])
    pieces = [stream[a:b] for a, b in zip(cuts, cuts[1:])]
    save("a.png", png(width, height, depth, channels, pieces))
    save("a.raw", rows.view(">u2").astype("<u2").tobytes() if depth == 16 else rows.tobytes())


def write_damaged_images():
    rows = bytes([1, 9, 8, 7, 6]) * 4
    stream = zlib.compress(rows)
    whole = png(4, 4, 8, 1, [stream])
    save("whole.png", whole)
    save("crc.png", whole[:-13] + bytes([whole[-13] ^ 1]) + whole[-12:])
    save("endless.png", whole[:-12])
    save("filter.png", png(4, 4, 8, 1, [zlib.compress(rows[:-5] + bytes([5, 9, 8, 7, 6]))]))
    save("short.png", png(4, 4, 8, 1, [zlib.compress(rows[:-1])]))
    rest = chunk(b"tEXt", b"a\0b") + chunk(b"IDAT", stream[5:])
    save("parted.png", png(4, 4, 8, 1, [stream[:5]], rest))
