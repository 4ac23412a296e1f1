"""Reads the files of engine= as each engine would."""
import pathlib

import numpy as np
import PIL.Image

from textures import Texture


def print_formats(folder):
    files = [(path.stem, Texture(path)) for path in sorted(pathlib.Path(folder).iterdir())]
    print(*(f"{name} {'bgra' if file.is_bgra else file.format}" for name, file in files))


def check_legacy_headers(folder):
    assert {Texture(path).four_cc for path in pathlib.Path(folder).iterdir()} == {b"DXT1", bytes(4)}


def check_unity():
    plain = {name: np.atleast_3d(np.load(f"plain/{name}.npy"))
             for name in ("albedo", "normal", "height", "orm")}
    occlusion, roughness, metal = np.moveaxis(plain.pop("orm"), 2, 0)
    assert (occlusion == 0.75).all() and (metal == 0.25).all()
    plain["mask"] = np.stack([metal, occlusion, 0 * metal, 1 - roughness], 2)
    assert abs(np.array(PIL.Image.open("unity/mask.png")) / 255 - plain["mask"]).max() < 0.002
    for name, wanted in plain.items():
        texture = Texture(f"unity/{name}.dds")
        found = texture.pixels()[0, ::-1 if texture.format == "bc7" else 1]
        channels = 2 if name == "normal" else wanted.shape[2]
        assert abs(found[..., :channels] - wanted[..., :channels]).max() < 0.04, name
