"""The distance field of masks without greys, against formulas and against the pixels' squares."""
import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from support import centres, corpus, isas, load, run, save, write_preset

SPREAD = 16
PADDING = {"empty": "constant", "extend": "edge", "wrap": "wrap"}


def distances(mask, *flags):
    run("sdf", save("mask.png", mask), "-o", "sdf.png", "--spread", SPREAD, "--invert=false", *flags)
    return (load("sdf.png") - 0.5) * 2 * SPREAD


def to_squares(mask, border="empty", pad=0):
    """The nearest point of any square is a corner or the middle of a side: a point of the half-pixel grid."""
    margin = SPREAD + 2
    wide = np.pad(mask, margin + pad, PADDING[border])

    def distance_to(pixels):
        if not pixels.any():
            return np.full(pixels.shape, SPREAD)
        points = np.zeros(2 * np.array(pixels.shape) + 1, bool)
        points[1::2, 1::2] = pixels
        return ndimage.distance_transform_edt(~ndimage.binary_dilation(points, np.ones((3, 3))))[1::2, 1::2] / 2

    return np.clip(distance_to(wide) - distance_to(~wide), -SPREAD, SPREAD)[margin:-margin, margin:-margin]


def rounded_box(size, centre, half, radius, angle):
    x, y = centres(size)
    x, y = x - centre[0], y - centre[1]
    u = abs(x * np.cos(angle) + y * np.sin(angle)) - half[0] + radius
    v = abs(y * np.cos(angle) - x * np.sin(angle)) - half[1] + radius
    return np.hypot(np.maximum(u, 0), np.maximum(v, 0)) + np.minimum(np.maximum(u, v), 0) - radius


def blobs(seed, blur, size=(150, 170), level=0.6):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).standard_normal(size), blur, mode="wrap")
    return noise > level * noise.std()


def bake_and_verify(mask, edges="smooth"):
    inputs = [save("mask.png", mask)]
    run("bake", write_preset("p.json", {"sdf": {"type": "sdf"}}, inputs=inputs, mask={"edges": edges, "invert": False}))
    run("verify", "p.json")


def streaks(miss, where):
    """How far the gradient is from the true one, as a rule."""
    return np.hypot(*np.gradient(miss))[where].mean()


@pytest.mark.parametrize("radius", [30, 47.5, 120])
@pytest.mark.parametrize("length, rounding", [(1, 1), (2, 1), (1.5, 0)], ids=["disc", "capsule", "box"])
def test_the_curve_behind_the_stairs_is_found(length, rounding, radius):
    """Near 0 and 45 degrees, many lines give the same pixels: those angles are left out."""
    random = np.random.default_rng(int(radius))
    size = int(4.2 * radius) + 2 * SPREAD
    for angle in [0.06, 0.21, 0.4, 0.7, 1.0, 1.37]:
        truth = rounded_box(size, size / 2 + random.random(2), (length * radius, radius), rounding * radius, angle)
        found = distances(truth < 0)
        assert np.array_equal(found < 0, truth < 0)
        for band in (abs(truth) < 2, abs(truth) < SPREAD - 2):
            assert abs(found - truth)[band].mean() < 0.07
            assert streaks(found - truth, band) < 0.03


def test_a_tilted_corner_keeps_its_tip():
    truth = rounded_box(160, (80.3, 79.6), (50, 35), 0, 0.4)
    assert abs(distances(truth < 0) - truth)[abs(truth) < SPREAD - 1].max() < 0.25


@pytest.mark.parametrize("width, height", [(1, 1), (1, 2), (2, 2), (1, 40), (2, 3), (7, 5), (90, 41)])
def test_an_upright_rectangle_is_exact(width, height):
    truth = rounded_box(130, (20 + width / 2, 60 + height / 2), (width / 2, height / 2), 0, 0)
    assert distances(truth < 0) == pytest.approx(np.clip(truth, -SPREAD, SPREAD), abs=0.001)


@pytest.mark.parametrize("border", PADDING)
@pytest.mark.parametrize("block", [2, 3, 7])
def test_upright_edges_and_corners_are_exact(block, border):
    mask = np.kron(blobs(block, 2, (60, 50), 1), np.ones((block, block))) > 0
    assert distances(mask, "--border", border) == pytest.approx(to_squares(mask, border), abs=0.001)


def test_upright_edges_are_exact_between_round_corners():
    truth = rounded_box(200, (100, 100), (80, 60), 12, 0)
    miss = distances(truth < 0) - np.clip(truth, -SPREAD, SPREAD)
    assert abs(miss[:, 50:150]).max() < 0.001 and abs(miss[70:130]).max() < 0.001


@pytest.mark.parametrize("border", PADDING)
@pytest.mark.parametrize("blur", [0.3, 1, 6])
def test_pixels_measures_to_the_squares(blur, border):
    """Where two corners are almost equally near, the sweeps may pass the nearer by."""
    mask = blobs(1, blur)
    miss = abs(distances(mask, "--border", border, "--edges", "pixels") - to_squares(mask, border))
    assert (miss > 0.001).mean() < 0.001 and miss.max() < 0.1


def test_dither_is_measured_to_its_squares():
    mask = blobs(2, 0.3)
    assert distances(mask) == pytest.approx(to_squares(mask), abs=0.001)


@pytest.mark.parametrize("border, pad", [("empty", 0), ("empty", 9), ("extend", 0), ("extend", 70), ("wrap", 0)])
@pytest.mark.parametrize("blur, size", [(0.3, (1, 1)), (0.3, (1, 30)), (0.3, (20, 2)), (0.3, (25, 22)), (0.8, (40, 41)),
                                        (1.5, (64, 64)), (4, (128, 191)), (12, (200, 130))])
def test_every_centre_stays_on_its_side_and_the_edge_near_the_squares(blur, size, border, pad):
    for seed in range(3):
        mask = blobs(seed, blur, size)
        found = distances(mask, "--border", border, "--pad", pad, "--threshold", 0.5)
        squares = to_squares(mask, border, pad)
        assert np.array_equal(found < 0, squares < 0)
        assert abs(found - squares).max() < 1.5
        assert max(abs(np.diff(found, axis=axis)).max(initial=0) for axis in (0, 1)) < 1.5


def test_a_wrapping_mask_has_no_seam():
    truth = np.roll(rounded_box(150, (75.2, 74.7), (50, 31), 31, 0.5), (70, 90), (0, 1))
    found = distances(truth < 0, "--border", "wrap")
    assert abs(found - truth)[abs(truth) < 10].mean() < 0.07
    miss, near = found - truth, abs(truth) < 10
    assert abs(miss[0] - miss[-1])[near[0]].max() < 0.06 and abs(miss[:, 0] - miss[:, -1])[near[:, 0]].max() < 0.06


@pytest.mark.parametrize("across, down", [(1, 3), (0, 2), (2, 0), (-2, 5)])
def test_stripes_run_round_a_wrapping_mask(across, down):
    x, y = centres(280, 240)
    turns = across * x / 280 + down * y / 240
    truth = (abs(turns % 1 - 0.5) - 0.2) / np.hypot(across / 280, down / 240)
    assert abs(distances(truth < 0, "--border", "wrap") - np.clip(truth, -SPREAD, SPREAD)).mean() < 0.02


def test_an_edge_that_leaves_an_extending_mask_is_straight_to_the_frame():
    x, y = centres(120, 90)
    truth = (y - 30.2) * np.cos(0.3) - x * np.sin(0.3)
    miss = (distances(truth < 0, "--border", "extend") - truth)[:, 4:-4]
    assert abs(miss[abs(truth[:, 4:-4]) < 8]).max() < 0.07


def test_each_cell_is_smoothed_alone():
    cells = [blobs(seed, 5, (70, 70)) for seed in range(3)]
    assert np.array_equal(distances(np.hstack(cells), "--cells", "3x1"), np.hstack([distances(c) for c in cells]))


def test_any_two_levels_at_any_depth_are_hard():
    mask = blobs(3, 8)
    plain = distances(mask)
    assert np.array_equal(distances(0.3 * mask), plain)
    assert np.array_equal(distances(mask, "--threshold", 0.1), plain)
    Image.fromarray((mask * 40000).astype(np.uint16)).save("deep.png")
    run("sdf", "deep.png", "-o", "sdf.png", "--spread", SPREAD, "--invert=false")
    assert np.array_equal((load("sdf.png") - 0.5) * 2 * SPREAD, plain)


@pytest.mark.parametrize("shift", [0.13, 0.4, 0.87])
def test_greys_still_place_an_edge_beside_hard_shapes(shift):
    x, y = centres(120)
    mask = np.maximum(np.clip(30.5 + shift - x, 0, 1), (abs(x - 90) < 10) & (abs(y - 60) < 10))
    assert distances(mask, "--border", "extend")[:, 20:40] == pytest.approx(x[:, 20:40] - 30 - shift, abs=0.005)


@pytest.mark.parametrize("border", PADDING)
def test_threads_and_instruction_sets_agree(border):
    mask = np.hstack([blobs(4, 1.5, (700, 300), 1.5), blobs(5, 9, (700, 500))])
    first = distances(mask, "--border", border, "--threads", 1, "--isa", "baseline")
    assert abs(first - to_squares(mask, border)).max() > 0.3
    for threads, isa in [(2, "auto"), (7, "auto"), *((3, isa) for isa in isas())]:
        assert np.array_equal(distances(mask, "--border", border, "--threads", threads, "--isa", isa, "--force"), first)


@pytest.mark.parametrize("edges", ["smooth", "pixels"])
@pytest.mark.parametrize("blur", [1, 3, 10])
def test_verify_passes(blur, edges):
    bake_and_verify(np.pad(blobs(6, blur), 100), edges)


@pytest.mark.parametrize("path", corpus("masks"))
def test_real_art_cut_hard_stays_near_its_squares_and_verifies(path):
    with Image.open(path) as image:
        grey, alpha = np.moveaxis(np.asarray(image.convert("RGBA").convert("LA")), -1, 0)
    values = alpha if np.ptp(alpha) else load(path) if "16bit" in path.name else grey
    mask = np.pad(values > values.max() / 2, 4)
    found = distances(mask)
    assert np.array_equal(found < 0, mask)
    assert abs(found - to_squares(mask)).max() < 1.5
    bake_and_verify(mask)
