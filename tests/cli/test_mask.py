"""Which channel is the shape, and where it begins."""
import numpy as np
import pytest
from PIL import Image
from support import disc, load, run, save

SHAPE = disc()
ONES = np.ones_like(SHAPE)
JUNK = np.random.default_rng(1).random((64, 64, 3))


def baked(picture, *flags, name="mask.png"):
    summary = run("sdf", save(name, picture), "-o", "sdf.png", "--spread", 16, *flags).stdout
    return load("sdf.png"), summary


@pytest.mark.parametrize("picture, chosen", [
    pytest.param(np.dstack([0 * JUNK, SHAPE]), "alpha, invert false", id="black art"),
    pytest.param(np.dstack([ONES, SHAPE]), "alpha, invert false", id="white art"),
    pytest.param(np.dstack([JUNK, SHAPE]), "alpha, invert false", id="leftover colours"),
    pytest.param(np.dstack([SHAPE, SHAPE, SHAPE, ONES]), "luma, invert false", id="opaque alpha"),
    pytest.param(1 - SHAPE, "luma, invert true", id="black on white"),
    pytest.param(np.dstack([ONES, 0.3 * SHAPE]), "alpha, invert false, threshold 0.149", id="faint"),
])
def test_the_shape_is_found(picture, chosen):
    found, summary = baked(picture)
    assert chosen in summary
    assert abs(found - baked(SHAPE)[0]).max() * 32 < 0.05


def test_line_art_as_a_jpeg():
    assert np.array_equal(baked(1 - (SHAPE > 0.5), name="art.jpg")[0] < 0.5, SHAPE > 0.5)


def test_a_flat_white_mask_is_full():
    assert baked(ONES)[0].max() < 0.5


def test_choices_can_be_forced():
    picture = np.dstack([JUNK[..., 0], 1 - SHAPE, JUNK[..., 1], JUNK[..., 2]])
    assert np.array_equal(baked(picture, "--channel", "g", "--invert", "true")[0], baked(SHAPE)[0])
    assert "has no alpha" in run("sdf", "mask.png", "--channel", "alpha", "-o", "x.png", status=2).stderr


def test_sixteen_bits_stay_sixteen():
    """A shape that 8 bits would round away."""
    Image.fromarray(np.round(SHAPE * 100).astype(np.uint16)).save("faint.png")
    run("sdf", "faint.png", "-o", "faint_sdf.png", "--spread", 16)
    assert abs(load("faint_sdf.png") - baked(SHAPE)[0]).max() * 32 < 0.05
