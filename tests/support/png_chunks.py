"""Reads and writes the chunks of a PNG file."""
import zlib


def chunk(kind, data):
    body = kind + data
    return len(data).to_bytes(4, "big") + body + zlib.crc32(body).to_bytes(4, "big")


def image_data(png):
    """Joins the IDAT chunks, and checks the CRC of every chunk."""
    at, joined = 8, b""
    while at < len(png):
        end = at + 12 + int.from_bytes(png[at:at + 4], "big")
        kind, data = png[at + 4:at + 8], png[at + 8:end - 4]
        assert png[at:end] == chunk(kind, data), f"the {kind} chunk has a wrong CRC"
        if kind == b"IDAT":
            joined += data
        at = end
    return joined
