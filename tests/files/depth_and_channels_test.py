"""Writes and inspects files with OpenImageIO."""
import numpy as np
import OpenImageIO as oiio


def check_height_types():
    for extension, wanted in ("exr", "float"), ("tga", "uint8"):
        found = str(oiio.ImageBuf("bricks/height." + extension).nativespec().format)
        assert found == wanted, (extension, found)


def write_exr_channel_names():
    oiio.ImageBuf("xyz.exr").get_pixels("float").tofile("xyz.wanted")
    layers = [f"ViewLayer.{layer}.{channel}" for layer in ("Combined", "AO") for channel in "RGB"]
    for n, names in enumerate([list("rgb"), layers, list("RGBZ")]):
        values = np.random.default_rng(n).random((3, 4, len(names)), "f4")
        image = oiio.ImageBuf(values)
        image.specmod().channelnames = names
        image.write(f"x{n}.exr")
        values[..., :3].tofile(f"x{n}.wanted")


def write_multipart_exr():
    specs = [oiio.ImageSpec(2, 2, 3, "float") for _ in range(2)]
    for spec, name in zip(specs, ("beauty", "glossy")):
        spec.attribute("oiio:subimagename", name)
    output = oiio.ImageOutput.create("exr")
    output.open("parts.exr", specs)
    output.write_image(np.ones((2, 2, 3), "f4"))
    output.open("parts.exr", specs[1], "AppendSubimage")
    output.write_image(np.zeros((2, 2, 3), "f4"))
    output.close()
