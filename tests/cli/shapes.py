"""What the tests of shapes share: the shape and the coverage that fxbake finds, and those that a file holds."""
import numpy as np
from PIL import Image
from support import load, pace_error, run


def inside(path, *flags):
    """The pixels that an SDF of the picture has inside."""
    run("sdf", path, "-o", "inside.png", "--spread", 4, *flags)
    return load("inside.png") < 0.5


def drawn(path, *flags):
    """The picture as a sprite, before anything has burnt: RGBA in 0..1."""
    run("render", "burn", path, "--progress", 0, "--bare", "-o", "drawn.png", *flags)
    return load("drawn.png")


def overlap(one, other):
    return (one & other).sum() / (one | other).sum()


def assert_gives_the_shape(path, coverage):
    """The SDF, the height and the dissolve of a picture are those of a clean coverage."""
    assert overlap(inside(path), coverage >= 0.5) >= 0.95
    run("height", path, "-o", "height.png")
    heights = load("height.png")[coverage > 0]
    assert heights.min() <= 0.03 and heights.max() >= 0.97
    run("dissolve", path, "-o", "dissolve.png")
    assert pace_error(load("dissolve.png"), coverage) <= 0.01


def coverage_of(path, chosen):
    """A clean picture's coverage, as its record says that it was read. Of a JPEG only what is drawn counts."""
    if path.suffix == ".jpg":
        return drawn(path)[..., 3]
    with Image.open(path) as image:
        rgba = None if image.mode.startswith("I") else np.asarray(image.convert("RGBA")) / 255
    if chosen["channel"] == "alpha":
        return rgba[..., 3]
    luminance = load(path) if rgba is None else rgba[..., :3] @ [0.2126, 0.7152, 0.0722]
    ink = 1 - luminance if chosen["invert"] else luminance
    return np.where(ink > ink.min(), ink, 0)
