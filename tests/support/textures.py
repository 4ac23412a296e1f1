"""Reads DDS and KTX2 from their specifications, and has Mesa decode their blocks."""
import ctypes as c
import struct

import numpy as np

# A name for each format; then Direct3D's and Vulkan's numbers, without sRGB and with it.
FORMATS = {"bc1": (71, 72, 131, 132), "bc1a": (0, 0, 133, 134), "bc2": (74, 75, 135, 136),
           "bc3": (77, 78, 137, 138), "bc4": (80, 0, 139, 0), "bc4s": (81, 0, 140, 0),
           "bc5": (83, 0, 141, 0), "bc5s": (84, 0, 142, 0), "bc6h": (95, 0, 143, 0),
           "bc6hs": (96, 0, 144, 0), "bc7": (98, 99, 145, 146), "astc4x4": (0, 0, 157, 158),
           "astc6x6": (0, 0, 165, 166), "astc8x8": (0, 0, 171, 172), "1u1": (61, 0, 9, 0),
           "1u2": (56, 0, 70, 0), "1f4": (41, 0, 100, 0), "4u1": (28, 29, 37, 43),
           "4u2": (11, 0, 91, 0), "4f4": (2, 0, 109, 0)}
# OpenGL's number, the bytes of a block, and its side.
BLOCKS = {"bc1": (0x83F1, 8, 4), "bc1a": (0x83F1, 8, 4), "bc2": (0x83F2, 16, 4),
          "bc3": (0x83F3, 16, 4), "bc4": (0x8DBB, 8, 4), "bc4s": (0x8DBC, 8, 4),
          "bc5": (0x8DBD, 16, 4), "bc5s": (0x8DBE, 16, 4), "bc6h": (0x8E8F, 16, 4),
          "bc6hs": (0x8E8E, 16, 4), "bc7": (0x8E8C, 16, 4), "astc4x4": (0x93B0, 16, 4),
          "astc6x6": (0x93B4, 16, 6), "astc8x8": (0x93B7, 16, 8)}


def open_mesa():
    egl = c.CDLL("libEGL.so.1")
    egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c.c_void_p
    display = c.c_void_p(egl.eglGetPlatformDisplay(0x31DD, None, None))  # Without surfaces.
    assert egl.eglInitialize(display, None, None) and egl.eglBindAPI(0x30A2)
    context = c.c_void_p(egl.eglCreateContext(display, None, None, None))
    assert egl.eglMakeCurrent(display, None, None, context)
    return c.CDLL("libGL.so.1")


class Texture:
    gl = None
    layout = "volume"
    is_bgra = False

    def __init__(self, path):
        self.file = open(path, "rb").read()
        self.data = self.read_dds() if self.file[:4] == b"DDS " else self.read_ktx2()

    def name_format(self, number, first):
        (self.format, self.srgb), = [(name, bool(srgb)) for name, row in FORMATS.items()
                                     for srgb in (0, 1) if row[first + srgb] == number]

    def shape(self, level):
        shape = tuple(max(side >> level, 1) for side in self.size)
        return shape if self.layout == "volume" else self.size[:1] + shape[1:]

    def level_bytes(self, level):
        depth, height, width = self.shape(level)
        if self.format in BLOCKS:
            _, size, side = BLOCKS[self.format]
            return depth * -(-height // side) * -(-width // side) * size
        return depth * height * width * int(self.format[0]) * int(self.format[2])

    def read_dds(self):
        words = struct.unpack_from("<32I", self.file)
        assert words[1] == 124 and words[19] == 32
        self.size = words[6] if words[28] & 0x200000 else 1, words[3], words[4]
        if words[28] & 0x200:
            assert words[28] == 0xFE00
            self.layout, self.size = "cube", (6, *self.size[1:])
        self.four_cc, self.srgb, at = self.file[84:88], False, 128
        if self.four_cc == b"DX10":
            number, dimension, flags, count, self.alpha_mode = \
                struct.unpack_from("<5I", self.file, at)
            assert dimension == 3 + (words[28] == 0x200000) and flags == 4 * (self.layout == "cube")
            if count > 1:
                self.layout, self.size = "array", (count, *self.size[1:])
            self.name_format(number, 0)
            at += 20
        elif words[20] == 4:
            self.format = {b"DXT1": "bc1", b"DXT5": "bc3", b"ATI1": "bc4",
                           b"ATI2": "bc5"}[self.four_cc]
        else:
            layouts = {(0x20000, 8, 255, 0, 0, 0): "1u1",
                       (0x41, 32, 255, 255 << 8, 255 << 16, 255 << 24): "4u1",
                       (0x41, 32, 255 << 16, 255 << 8, 255, 255 << 24): "4u1"}
            self.is_bgra = words[23] == 255 << 16
            self.format = layouts[words[20:21] + words[22:27]]
        data = [b""] * words[7]
        chains = 1 if self.layout == "volume" else self.size[0]
        for level in list(range(words[7])) * chains:
            data[level] += self.file[at:at + self.level_bytes(level) // chains]
            at += self.level_bytes(level) // chains
        assert at == len(self.file)
        return data

    def read_ktx2(self):
        assert self.file[:12] == b"\xabKTX 20\xbb\r\n\x1a\n"
        number, _, width, height, depth, layers, faces, levels, _, at, size, keys_at, keys_size = \
            struct.unpack_from("<13I", self.file, 12)
        assert (at, keys_at) == (80 + 24 * levels, at + size)
        self.layout = "array" if layers else "cube" if faces == 6 else "volume"
        self.size = max(depth, layers, faces), height, width
        self.name_format(number, 2)
        self.descriptor, self.keys = self.file[at:keys_at], self.file[keys_at:keys_at + keys_size]
        unit, end, data = max(self.descriptor[20], 4), keys_at + keys_size, []
        for level in reversed(range(levels)):
            offset, size, again = struct.unpack_from("<3Q", self.file, 80 + 24 * level)
            assert offset == -(-end // unit) * unit and size == again == self.level_bytes(level)
            assert not any(self.file[end:offset])
            end = offset + size
            data.insert(0, self.file[offset:end])
        assert end == len(self.file)
        return data

    def pixels(self, level=0):
        """From 0 to 1, by slice, row, column and channel."""
        depth, height, width = self.shape(level)
        data = self.data[level]
        if self.format not in BLOCKS:
            values = np.frombuffer(data, self.format[1:]).reshape(depth, height, width, -1)
            values = values[..., [2, 1, 0, 3]] if self.is_bgra else values
            return values / (1 if self.format[1] == "f" else 256 ** int(self.format[2]) - 1)
        gl = Texture.gl = Texture.gl or open_mesa()
        result, size = np.zeros((depth, height, width, 4), "f4"), len(data) // depth
        for z in range(depth):
            gl.glCompressedTexImage2D(0xDE1, 0, BLOCKS[self.format][0], width, height, 0, size,
                                      data[z * size:])
            gl.glGetTexImage(0xDE1, 0, 0x1908, 0x1406, result[z].ctypes.data_as(c.c_void_p))
            assert gl.glGetError() == 0
        return result


def psnr(a, b):
    return -10 * np.log10(max(((a - b) ** 2).mean(), 1e-12))


def halved(values):
    """The next level, by area."""
    for axis, old in enumerate(values.shape[:3]):
        new = max(old // 2, 1)
        values = np.repeat(values, new, axis)
        split = values.shape[:axis] + (new, old) + values.shape[axis + 1:]
        values = values.reshape(split).mean(axis + 1)
    return values
