"""Writes textures from their specifications, and compares what gpunoise read with Mesa."""
import glob
import os
import struct
import subprocess
import zlib

import numpy as np
import OpenImageIO as oiio
import PIL.Image

from textures import BLOCKS, FORMATS, Texture


def dds(width, height, data, dxgi=None, four_cc=b"DX10", flags=4, bits=0, masks=(0, 0, 0, 0)):
    header = struct.pack("<4s7I44x2I4s5I5I", b"DDS ", 124, 0x1007, height, width, 0, 0, 1, 32,
                         flags, four_cc if flags == 4 else b"", bits, *masks, 0x1000, 0, 0, 0, 0)
    return header + (struct.pack("<5I", dxgi, 3, 0, 1, 0) if dxgi else b"") + data


def ktx2(width, height, data, number, scheme=0, expanded=None):
    descriptor = struct.pack("<3I4B4x8B", 28, 0, 0x180002, 1, 1, 1, 0, 16, *[0] * 7)
    header = struct.pack("<12s13I2Q", b"\xabKTX 20\xbb\r\n\x1a\n", number, 1, width, height, 0, 0,
                         1, 1, scheme, 104, 28, 132, 0, 0, 0)
    level = struct.pack("<3Q", 144, len(data), expanded or len(data))
    return header + level + descriptor + bytes(12) + data


def save(path, content):
    with open(path, "wb") as file:
        file.write(content)


# ---- Blocks ----

BC = [name for name in BLOCKS if name.startswith("bc")]


def write_random_blocks():
    random = np.random.default_rng(3)
    for name in BC:
        blocks = random.integers(256, size=(64 * 64, BLOCKS[name][1]), dtype="u1")
        if name == "bc7":  # The lowest set bit gives the mode.
            bit = 1 << np.arange(len(blocks)) % 8
            blocks[:, 0] = blocks[:, 0] & -bit | bit
        save(name + ".ktx2", ktx2(254, 253, blocks.tobytes(), FORMATS[name][2]))
        if FORMATS[name][0]:
            save(name + ".dds", dds(254, 253, blocks.tobytes(), FORMATS[name][0]))


def expect_as_mesa(found, texture, level, name):
    """BC6H and BC7 are defined to the bit. In the others, decoders round differently."""
    wanted = texture.pixels(level)
    found = found.reshape(*wanted.shape[:3], -1)
    channels = {"bc4": 1, "bc5": 2}.get(texture.format[:3], found.shape[3])
    found, wanted = found[..., :channels], wanted[..., :channels]
    if texture.format in ("bc4s", "bc5s"):
        wanted = 0.5 + 0.5 * wanted
    is_exact = texture.format not in BLOCKS or texture.format[:3] in ("bc6", "bc7")
    error = abs(found - wanted) / np.maximum(abs(wanted), 1)
    assert error.max() < (1e-6 if is_exact else 2.01 / 255), (name, level, error.max())


def check_random_blocks():
    names = glob.glob("*.dds") + glob.glob("*.ktx2")
    assert len(names) == 2 * len(BC) - 1
    for name in names:
        expect_as_mesa(np.load(name + ".npy"), Texture(name), 0, name)


def check_written_levels():
    names = glob.glob("*.dds") + glob.glob("*.ktx2")
    assert len(names) == 84
    for name in names:
        texture = Texture(name)
        assert texture.layout == name.split("-")[1].split(".")[0].replace("atlas", "volume")
        for level in 0, 1, 4:
            expect_as_mesa(np.load(f"{name}.{level}.npy"), texture, level, name)


# ---- Plain pixels ----

def write_plain_files():
    random = np.random.default_rng(4)
    words = random.integers(2 ** 32, size=(5, 7), dtype="<u4")
    octets = words.view("u1").reshape(5, 7, 4)
    halves = random.uniform(0, 9, (5, 7, 4)).astype("<f2")
    halves[..., 3] = 1

    def fields(*places):
        return np.stack([(words >> at & 2 ** size - 1) / (2 ** size - 1) for at, size in places], 2)

    def masked(bits, flags, *places):
        masks = [2 ** size - 1 << at for at, size in places] + [0] * (4 - len(places))
        data = octets[..., :bits // 8].tobytes()
        return dds(7, 5, data, flags=flags, bits=bits, masks=masks), fields(*places)

    def packed(data, scheme, compressed):
        return ktx2(7, 5, compressed, 37, scheme, len(data)), octets / 255

    data = octets.tobytes()
    zstd = subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout
    shared = fields((0, 9), (9, 9), (18, 9)) * 511 * 2.0 ** ((words >> 27)[..., None] - 24.0)
    cases = {"bgra.dds": masked(32, 0x41, (16, 8), (8, 8), (0, 8), (24, 8)),
             "bgrx.dds": masked(32, 0x40, (16, 8), (8, 8), (0, 8)),
             "bgr.dds": masked(24, 0x40, (16, 8), (8, 8), (0, 8)),
             "4444.dds": masked(16, 0x41, (8, 4), (4, 4), (0, 4), (12, 4)),
             "l16.dds": masked(16, 0x20000, (0, 16)),
             "half.dds": (dds(7, 5, halves.tobytes(), four_cc=b"q"), halves[..., :3]),
             "dx10-bgra.dds": (dds(7, 5, data, 87), octets[..., [2, 1, 0, 3]] / 255),
             "half.ktx2": (ktx2(7, 5, halves.tobytes(), 97), halves[..., :3]),
             "rgb.ktx2": (ktx2(7, 5, octets[..., :3].tobytes(), 29), octets[..., :3] / 255),
             "rgb9e5.ktx2": (ktx2(7, 5, data, 123), shared),
             "zstd.ktx2": packed(data, 2, zstd),
             "zlib.ktx2": packed(data, 3, zlib.compress(data))}
    os.mkdir("plain")
    for i, (name, (content, wanted)) in enumerate(cases.items()):
        save(f"plain/{i}-{name}", content)
        wanted.astype("f4").tofile(f"plain/{i}-{name.split('.')[0]}.wanted")
    print(len(cases))


def write_turned_webp():
    image, exif = PIL.Image.open("rgb.png"), PIL.Image.Exif()
    exif[274] = 6
    image.save("turned.webp", lossless=True, exif=exif)
    image.rotate(-90, expand=True).save("turned.png")


def write_parts():
    parts = {"first": dict(R=0.125, G=0.25, B=0.375), "second": dict(R=2, G=3, B=4),
             "third": {"View.Normal.X": 5, "View.Normal.Y": 6, "View.Normal.Z": 7,
                       "View.Mist.Z": 8}}
    specs = [oiio.ImageSpec(6, 4, len(channels), "half") for channels in parts.values()]
    for spec, (name, channels) in zip(specs, parts.items()):
        spec.channelnames = tuple(channels)
        spec.alpha_channel = -1
        spec.attribute("name", name)
    file = oiio.ImageOutput.create("a.exr")
    assert file.open("a.exr", specs)
    for i, channels in enumerate(parts.values()):
        assert i == 0 or file.open("a.exr", specs[i], "AppendSubimage")
        assert file.write_image(np.tile(np.array(list(channels.values()), "f4"), (4, 6, 1)))
    file.close()


# ---- Bad input ----

def changed(path, *words):
    """The file with other 32-bit words, given as offset and value."""
    content = bytearray(open(path, "rb").read())
    for at, value in zip(words[::2], words[1::2]):
        struct.pack_into("<I", content, at, value)
    return content


def write_bad_files():
    frames = [PIL.Image.new("RGB", (4, 4), colour) for colour in ("red", "blue")]
    frames[0].save("frames.webp", save_all=True, append_images=frames[1:])
    zeros = zlib.compress(bytes(1 << 20))
    cases = [(changed("good.dds", 12, 30000, 16, 30000), "its header promises"),
             (changed("good.dds", 12, 2 ** 32 - 1, 16, 2 ** 32 - 1), "it claims to be"),
             (changed("good.dds", 16, 0), "has no pixels"),
             (changed("good.dds", 28, 9), "it claims 9 levels"),
             (changed("good.dds", 140, 2 ** 32 - 1, 136, 4), "it claims to be"),
             (changed("good.dds", 140, 2), "its header promises"),
             (changed("good.dds", 136, 4, 12, 8, 28, 1), "its faces are not square"),
             (changed("good.dds", 128, 103), "DXGI_FORMAT 103"),
             (changed("good.dds", 4, 100), "its header is not a DDS's"),
             (dds(4, 4, bytes(64), four_cc=b"UYVY"), "its format is UYVY"),
             (dds(4, 4, bytes(64), flags=0x40, bits=77), "77 bits a pixel"),
             (changed("good.ktx2", 12, 0), "Basis Universal"),
             (changed("good.ktx2", 12, 147), "ETC2"),
             (changed("good.ktx2", 12, 161), "ASTC of another size"),
             (changed("good.ktx2", 20, 30000, 24, 30000), "level 0 does not hold"),
             (changed("good.ktx2", 32, 2 ** 32 - 1, 36, 6), "it claims to be"),
             (changed("good.ktx2", 36, 5), "it claims 5 faces"),
             (changed("good.ktx2", 40, 2 ** 31), "levels, and its size allows 5"),
             (changed("good.ktx2", 44, 9), "supercompression is scheme 9"),
             (changed("good.ktx2", 44, 2), "corrupt"),
             (changed("good.ktx2", 84, 2 ** 32 - 1), "level 0 lies past its end"),
             (changed("good.ktx2", 60, 2 ** 32 - 1), "truncated"),
             (ktx2(30000, 30000, zeros, 37, 3, 4 * 30000 ** 2), "level 0 does not hold"),
             (ktx2(4, 4, zeros, 37, 3, 64), "corrupt"),
             (ktx2(1024, 1024, zeros, 37, 3, 4 << 20), "corrupt"),
             (changed("good.webp", 21, 2 ** 28 - 1), "16384x16384"),
             (changed("good.webp", 4, 2 ** 31), "truncated"),
             (changed("frames.webp"), "animated")]
    for i, (content, cause) in enumerate(cases):
        name = f"{i}." + {b"D": "dds", b"R": "webp"}.get(bytes(content[:1]), "ktx2")
        save(name, content)
        print(name, cause)


def write_cut_files():
    os.mkdir("cut")
    for name in "good.dds", "good.ktx2", "good.webp":
        content = open(name, "rb").read()
        for size in range(0, len(content) - 1, 3):
            save(f"cut/{size}-{name}", content[:size])
    print(len(os.listdir("cut")))
