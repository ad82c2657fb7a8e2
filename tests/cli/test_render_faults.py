"""A render that runs out of memory says so, and leaves no broken file."""
import errno

import pytest

from effects import sprite
from support import run
from test_faults import contents, each_fault, shim  # noqa: F401


@pytest.mark.parametrize("preset, layout", [("burn-live", "--sheet"), ("cloud-wind", "--frames=2")])
def test_each_allocation_of_a_render(shim, preset, layout):  # noqa: F811
    small = ["--set", "textures.*.size=8"]
    run("bake", preset, sprite("in.png"), *small)
    job = ["render", preset, "in.png", *small, "--frames=2", layout, "--size", 16, "-o", "out/x.png"]
    run(*job)
    whole = contents()
    for done in each_fault(shim, "alloc", errno.ENOMEM, *job):
        assert done.returncode in (0, 3), done.stderr
        assert contents() == (whole if done.returncode == 0 else {})
