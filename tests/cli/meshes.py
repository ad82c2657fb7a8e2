"""What the tests of mesh files share: a model's frame and bake."""
from pathlib import Path

import numpy as np

from support import load, run


def made(*args):
    """The picture that a command writes."""
    Path("made.png").unlink(missing_ok=True)
    run(*args, "-o", "made.png")
    return load("made.png")


def frame(path, *flags, preset="burn-mesh", progress=0.3):
    """Without embers and ash, which start from triangles taken in the file's order."""
    return made("render", preset, path, "--progress", progress, "--size", 96, "--set=effect.embers.count=0",
                "--set=effect.ash.count=0", *flags)


def baked(path, *flags):
    return made("height", path, "--direction", 30, "--size", 64, *flags)


def refusal(path, *flags):
    return run("height", path, *flags, "-o", "refused.png", status=2).stderr


def assert_alike(a, b, mean=0.002):
    assert np.abs(a - b).mean() < mean and (np.abs(a - b) > 0.1).mean() < 2 * mean
