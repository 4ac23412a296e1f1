"""compare.py NAME.CLIENT.png... prints each picture's correlation with NAME.wanted.png."""
import sys

import numpy as np
import PIL.Image

LEAST = 0.95


def load(path):
    """Over black."""
    pixels = np.array(PIL.Image.open(path).convert("RGBA"), "f8")
    return pixels[..., :3] * pixels[..., 3:] / 255


def correlation(path):
    """Of the luma for a scene. A texture of one or two channels leaves the others black."""
    found, wanted = load(path), load(path.rsplit(".", 2)[0] + ".wanted.png")
    if path.startswith("scenes"):
        weights = [(0.2126, 0.7152, 0.0722)]
    else:
        weights = [row for row in np.eye(3) if (found @ row).std() > 2] or [(1, 1, 1)]
    return min(np.corrcoef((found @ row).ravel(), (wanted @ row).ravel())[0, 1] for row in weights)


results = {path: correlation(path) for path in sys.argv[1:]}
for path, value in results.items():
    print(f"{value:.3f} {path}" + ("" if value > LEAST else " is too different"))
sys.exit(not all(value > LEAST for value in results.values()))
