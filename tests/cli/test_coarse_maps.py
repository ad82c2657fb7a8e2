"""The clock makes up for a baked map that has too few texels to be even."""
import numpy as np
import pytest

from effects import stray
from support import save


@pytest.mark.parametrize("side, scale", [(32, 0.125), (20, 0.2), (24, 0.125)])
@pytest.mark.parametrize("preset, flags", [("burn", ()), ("burn", ("--bare",)), ("wipe", ()), ("cloud", ())], ids=str)
def test_a_solid_frame_of_a_few_texels_keeps_time(preset, flags, side, scale):
    sheet = save("in.png", np.ones((2 * side, 3 * side)))
    keys = ("--cells", "3x2", "--set", f"textures.dissolve.scale={scale}", *flags)
    for region in (1, 5):
        assert stray(preset, sheet, 41, "--region", region, *keys) < 0.016
