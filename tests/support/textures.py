"""Reads DDS and KTX2 from their specifications, and has Mesa decode their blocks."""
import ctypes as c
import struct

import numpy as np

# A name for each format; then Direct3D's and Vulkan's numbers, without sRGB and with it.
FORMATS = {"bc1": (71, 72, 131, 132), "bc1a": (0, 0, 133, 134), "bc4": (80, 0, 139, 0),
           "bc5": (83, 0, 141, 0), "bc7": (98, 99, 145, 146), "1u1": (61, 0, 9, 0),
           "1u2": (56, 0, 70, 0), "1f4": (41, 0, 100, 0), "4u1": (28, 29, 37, 43),
           "4u2": (11, 0, 91, 0), "4f4": (2, 0, 109, 0)}
# OpenGL's number, and the bytes of a block.
BLOCKS = {"bc1": (0x83F1, 8), "bc1a": (0x83F1, 8), "bc4": (0x8DBB, 8), "bc5": (0x8DBD, 16),
          "bc7": (0x8E8C, 16)}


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

    def __init__(self, path):
        self.file = open(path, "rb").read()
        self.data = self.read_dds() if self.file[:4] == b"DDS " else self.read_ktx2()

    def name_format(self, number, first):
        (self.format, self.srgb), = [(name, bool(srgb)) for name, row in FORMATS.items()
                                     for srgb in (0, 1) if row[first + srgb] == number]

    def shape(self, level):
        return tuple(max(side >> level, 1) for side in self.size)

    def level_bytes(self, level):
        depth, height, width = self.shape(level)
        if self.format in BLOCKS:
            return depth * -(-height // 4) * -(-width // 4) * BLOCKS[self.format][1]
        return depth * height * width * int(self.format[0]) * int(self.format[2])

    def read_dds(self):
        words = struct.unpack_from("<32I", self.file)
        assert words[1] == 124 and words[19] == 32
        self.size = words[6] if words[28] & 0x200000 else 1, words[3], words[4]
        self.four_cc, self.srgb, at = self.file[84:88], False, 128
        if self.four_cc == b"DX10":
            number, dimension, _, count, self.alpha_mode = struct.unpack_from("<5I", self.file, at)
            assert count == 1 and dimension == 3 + (self.size[0] > 1)
            self.name_format(number, 0)
            at += 20
        elif words[20] == 4:
            self.format = {b"DXT1": "bc1", b"ATI1": "bc4", b"ATI2": "bc5"}[self.four_cc]
        else:
            layouts = {(0x20000, 8, 255, 0, 0, 0): "1u1",
                       (0x41, 32, 255, 255 << 8, 255 << 16, 255 << 24): "4u1"}
            self.format = layouts[words[20:21] + words[22:27]]
        data = []
        for level in range(words[7]):
            data.append(self.file[at:at + self.level_bytes(level)])
            at += self.level_bytes(level)
        assert at == len(self.file)
        return data

    def read_ktx2(self):
        assert self.file[:12] == b"\xabKTX 20\xbb\r\n\x1a\n"
        number, _, width, height, depth, layers, faces, levels, _, at, size, keys_at, keys_size = \
            struct.unpack_from("<13I", self.file, 12)
        assert (layers, faces, at, keys_at) == (0, 1, 80 + 24 * levels, at + size)
        self.size = max(depth, 1), height, width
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
