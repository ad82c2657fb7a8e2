"""What the tests of mesh files share: a model's frame and bake, and a command's memory."""
import subprocess
import sys
from pathlib import Path

import numpy as np

from support import FXBAKE, load, run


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


def peak_memory(*args, status=0):
    """In MiB, with what fxbake said. A child starts with its parent's peak, so a small Python goes between."""
    script = ("import resource, subprocess, sys; status = subprocess.call(sys.argv[1:], stdout=sys.stderr); "
              "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss); sys.exit(status)")
    done = subprocess.run([sys.executable, "-S", "-c", script, FXBAKE, *map(str, args), "--threads", "1"],
                          capture_output=True, text=True, timeout=300)
    assert done.returncode == status, done.stderr
    return int(done.stdout) / 1024, done.stderr
