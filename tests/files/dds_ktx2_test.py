"""Decodes DDS and KTX2 files, and compares them with NumPy references."""
import struct

import numpy as np
import OpenImageIO as oiio
import PIL.Image

from textures import Texture, halved, psnr


def linear(values):
    return np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=3, keepdims=True)


def check_mipmaps():
    for i in range(5):
        files = [Texture(name) for name in (f"data{i}.dds", f"color{i}.ktx2", f"normal{i}.dds")]
        plain = np.load(f"{i}.npy").astype("f8").reshape(files[0].size + (4,))
        weight = np.maximum(plain[..., 3:], 1e-18)
        light = linear(plain[..., :3]) * weight
        vector = unit(2 * plain[..., :3] - 1)
        assert (files[0].pixels() == plain).all()
        for level in range(len(files[0].data)):
            if level:
                plain, weight, light, vector = map(halved, (plain, weight, light, vector))
            data, colour, normal = [file.pixels(level) for file in files]
            assert abs(data - plain).max() < 1e-6 and (colour[..., 3] == data[..., 3]).all()
            assert abs(colour[..., :3] - light / weight).max() < 1e-5
            assert abs(2 * normal[..., :3] - 1 - unit(vector)).max() < 1e-4
        assert plain.shape == (1, 1, 1, 4)


def check_half_white():
    for i in range(3):
        for name, wanted in (f"data{i}.dds", 128), (f"color{i}.ktx2", 188):
            found = round(255 * Texture(name).pixels(6)[0, 0, 0, 0])
            assert found == wanted, (name, found)


def check_premultiplied_levels():
    texture = Texture("a.dds")
    first = texture.pixels()
    assert texture.alpha_mode == 2 and (first[..., :3] <= first[..., 3:]).all()
    assert abs(halved(first) - texture.pixels(1)).max() < 1e-6


def check_codec_quality():
    plain = Texture("plain.dds")
    # The least PSNR of the first level, and of any level: small ones have more detail in a block.
    codecs = ("bc1", 3, 36, 22), ("bc4", 1, 50, 38), ("bc5", 2, 46, 35), ("bc7", 3, 43, 27)
    codecs += ("bc3", 3, 36, 22), ("bc6h", 3, 43, 24)
    for codec, channels, first, least in codecs:
        dds = Texture(codec + ".dds")
        assert dds.format == codec and len(dds.data) == 8
        assert dds.data == Texture(codec + ".ktx2").data
        found = [psnr(dds.pixels(level)[..., :channels], plain.pixels(level)[..., :channels])
                 for level in range(8)]
        assert found[0] > first and min(found) > least, (codec, found)
        assert (dds.pixels()[..., 3] == 1).all()


def check_bc7_modes():
    texture, wanted = Texture("a.dds"), np.load("a.npy")
    modes = {(byte & -byte).bit_length() - 1 for byte in texture.data[0][::16]}
    assert modes == {1, 3, 4, 5, 6, 7}, modes
    found = texture.pixels()[0]
    quality, worst = psnr(found, wanted), abs(found - wanted).max()
    assert quality > 47 and worst < 0.1, (quality, worst)
    assert (found[:128, :, 3] == 1).all() and (found[-8:, :, 3] == 0).all()


def check_exact_blocks():
    for name in "flat", "slow":
        wanted = np.atleast_3d(np.load(name + ".npy"))
        found = Texture(name + ".dds").pixels()[0, ..., :wanted.shape[2]]
        assert (np.round(255 * found) == wanted).all(), name
    mask = np.load("mask.npy")
    assert (Texture("mask.dds").pixels()[0] == mask * mask[..., 3:]).all()


def check_smooth_bc1():
    for name, most, least in ("flat", 2, 51.5), ("slope", 3, 50):
        found, wanted = 255 * Texture(name + ".dds").pixels()[0, ..., :3], np.load(name + ".npy")
        worst, quality = abs(np.round(found) - wanted).max(), psnr(found / 255, wanted / 255)
        assert worst <= most and quality > least, (name, worst, quality)


def write_partitions():
    # Blocks of mode 1, whose second subset alone is red.
    texture = Texture.__new__(Texture)
    texture.format, texture.size = "bc7", (1, 4, 256)
    texture.data = [b"".join((2 | i << 2 | 0xFFF << 20).to_bytes(16, "little") for i in range(64))]
    is_second = texture.pixels()[0, ..., :1] > 0.5
    is_odd = np.random.default_rng(1).integers(2, size=is_second.shape)
    colours = np.array([[0.1, 0.1, 0.1], [0.9, 0.1, 0.3], [0.1, 0.9, 0.5], [0.7, 0.7, 0.9]], "f4")
    np.save("partitions.npy", colours[(2 * is_second + is_odd)[..., 0]])


def check_partitions():
    error = abs(Texture("a.dds").pixels()[0, ..., :3] - np.load("partitions.npy"))
    assert error.max() < 3 / 255, error.reshape(4, 64, 12).max((0, 2))


def check_bc4_slope():
    blocks = np.frombuffer(Texture("a.dds").data[0], "<u8").astype(object)[:, None]
    first, second, code = blocks & 255, blocks >> 8 & 255, blocks >> 16 + 3 * np.arange(4) & 7
    share = np.where(code < 2, code, (code - 1) / np.where(first > second, 7, 5))
    error = (first + (second - first) * share).ravel() - 255 * np.load("a.npy")[0]
    assert abs(error).max() < 0.15, abs(error).max()


def check_bc3():
    found, wanted = Texture("a.dds").pixels()[0], np.load("a.npy")
    quality = psnr(found[..., :3], wanted[..., :3]), psnr(found[..., 3], wanted[..., 3])
    assert quality[0] > 34 and quality[1] > 48, quality


def check_bc6h():
    texture = Texture("a.dds")
    modes = {byte & (31 if byte & 2 else 3) for byte in texture.data[0][::16]}
    assert texture.format == "bc6h" and len(modes) >= 10, modes
    stops = np.log2(texture.pixels()[0, ..., :3] + 1e-4) - np.log2(np.load("a.npy") + 1e-4)
    assert stops.std() < 0.1 and abs(stops.mean()) < 0.005, (stops.std(), stops.mean())
    assert (Texture("ends.ktx2").pixels()[..., :3] == (0, 0, 65504)).all()
    flat = np.load("flat.npy")
    assert (abs(Texture("flat.dds").pixels()[0, ..., :3] - flat) <= flat / 1024).all()


def check_astc():
    texture, wanted = Texture("a.ktx2"), np.array(PIL.Image.open("a.png")) / 255
    ours = psnr(texture.pixels()[0], wanted)
    texture.data[0] = open("a.astc", "rb").read()[16:]
    theirs = psnr(texture.pixels()[0], wanted)
    assert ours > 27 and abs(ours - theirs) < 0.05, (ours, theirs)


def agrees_with_mesa(pixels, texture, level, channels):
    pixels = np.atleast_3d(pixels)
    error = abs(pixels - texture.pixels(level)[0, ..., :pixels.shape[2]])
    return error[..., :channels].max() < 2.5 / 255


def check_other_decoders():
    straight = oiio.ImageSpec()
    straight.attribute("oiio:UnassociatedAlpha", 1)
    for name, channels in dict(bc1=3, bc3=4, bc4=1, bc5=2, bc7=4, srgb=4, rgba=4, grey=1).items():
        path = name + ".dds"
        texture = Texture(path)
        assert agrees_with_mesa(np.array(PIL.Image.open(path)) / 255, texture, 0, channels), name
        for level in range(0 if texture.srgb else 7):
            pixels = oiio.ImageBuf(path, 0, level, straight).get_pixels(oiio.FLOAT)
            assert agrees_with_mesa(pixels, texture, level, channels), (name, level)


def print_formats(count):
    for i in range(count):
        dds, ktx = Texture(f"{i}.dds"), Texture(f"{i}.ktx2")
        assert (dds.format, dds.srgb, dds.data) == (ktx.format, ktx.srgb, ktx.data)
        assert len(dds.data) == 4 and ktx.descriptor[14] == 1 + ktx.srgb
        print(dds.format, dds.srgb, dds.four_cc.decode().strip("\0"))


def descriptor_words(texture):
    return struct.unpack(f"<{len(texture.descriptor) // 4}I", texture.descriptor)


def check_ktx2_descriptors():
    bc5, srgb = Texture("bc5.ktx2"), Texture("srgb.ktx2")
    assert descriptor_words(bc5) == (60, 0, 0x380002, 0x10084, 0x303, 16, 0,
                                     0x3F0000, 0, 0, 2**32 - 1, 0x13F0040, 0, 0, 2**32 - 1)
    assert descriptor_words(srgb)[:7] == (92, 0, 0x580002, 0x20101, 0, 4, 0)
    assert descriptor_words(srgb)[7::4] == (0x70000, 0x1070008, 0x2070010, 0x1F070018)
    assert len(bc5.data) == 1
    assert b"orientation\0ru\0" in bc5.keys and b"orientation\0rd\0" in srgb.keys
