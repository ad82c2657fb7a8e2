"""What the tests of rendered effects share."""
import numpy as np
from PIL import Image

from support import disc, run, save

CLOUDS = ["cloud", "cloud-wind", "cloud-live"]
BURNS = ["burn", "burn-live", "acid", "magic"]
ROARS = ["roar", "roar-blast", "roar-growl"]
PRESETS = CLOUDS + BURNS + ROARS


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def sprite(path, opaque=False):
    """Random colours, also under alpha 0, in a soft disc that runs off the frame."""
    colors = np.random.default_rng(1).random((60, 80, 3))
    alpha = np.mean([disc(80, radius, (36, 34)) for radius in range(26, 34)], axis=0)[:60]
    return save(path, colors if opaque else np.dstack([colors, alpha]))


def settings(**keys):
    """--set flags for the effect's keys, with __ for a dot."""
    return [f"--set=effect.{key.replace('__', '.')}={value}" for key, value in keys.items()]


def frame(preset, picture, progress, *flags):
    run("render", preset, *([picture] if picture else []), "--progress", progress, "-o", "frame.png", *flags)
    return pixels("frame.png")
