"""The text of text_matches_pillow, drawn large by Pillow and shrunk."""
import numpy as np
from PIL import Image, ImageDraw, ImageFont


def check_text():
    scale = 8
    font = ImageFont.truetype("sign.ttf", 90 * scale, layout_engine=ImageFont.Layout.BASIC)
    ascent, descent = font.getmetrics()
    image = Image.new("L", (900 * scale, 300 * scale))
    for line, baseline in (("a=b -Å", -descent), ("gjß%", ascent)):
        ImageDraw.Draw(image).text((90 * scale, 150 * scale + baseline), line, 255, font, "ls")
    wanted, got = np.array(image.reduce(scale)) / 255, np.load("a.npy")
    assert abs(got - wanted).max() < 0.5 and abs(got - wanted).sum() < 0.04 * wanted.sum()
