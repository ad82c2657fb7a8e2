"""The height gradient, against formulas."""
import numpy as np
import pytest
from support import centres, disc, load, run, save

X, Y = centres(80, 60)
BOX = (X > 10) & (X < 50) & (Y > 20) & (Y < 45)


def height(mask, *flags):
    run("height", save("mask.png", mask), "-o", "height.png", *flags)
    return load("height.png")


def stretched(values, visible):
    return np.clip((values - values[visible].min()) / np.ptp(values[visible]), 0, 1)


@pytest.mark.parametrize("flags, formula", [
    ((), -Y),
    (("--direction", "down"), Y),
    (("--direction", "left"), -X),
    (("--direction", "right"), X),
    (("--direction", 30), X * np.cos(np.pi / 6) - Y / 2),
    (("--shape", "radial", "--center", "0.25,0.1"), np.hypot(X - 20, Y - 54)),
    (("--shape", "angular"), np.arctan2(X - 40, 30 - Y) % (2 * np.pi)),
])
def test_it_spans_the_visible_shape(flags, formula):
    assert height(BOX, *flags) == pytest.approx(stretched(formula, BOX), abs=3e-5)


def test_a_curve_reshapes_it():
    assert height(BOX, "--curve", 2.5) == pytest.approx(stretched(-Y, BOX) ** 2.5, abs=3e-5)


def test_a_dirty_background_is_not_part_of_the_shape():
    assert np.array_equal(height(np.maximum(BOX, 2 / 255)), height(BOX))


def test_without_an_input_it_spans_the_frame():
    run("height", "--size", "3x5", "-o", "height.png")
    assert load("height.png")[:, 1] == pytest.approx([1, 0.75, 0.5, 0.25, 0], abs=1e-5)


def test_each_cell_spans_its_own_shape():
    cells = [disc(64, 10), disc(64, 25)]
    assert np.array_equal(height(np.vstack(cells), "--cells", "1x2"), np.vstack([height(cell) for cell in cells]))
