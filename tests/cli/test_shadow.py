"""A model's shadow goes in step with the model."""
from pathlib import Path

import pytest

from effects import settings
from support import load, run

# An upright square whose red rises to the right, and two specks that widen the ground to hold all of its shadow.
WALL = "".join(f"v {x} {y} 0 {x} 1 1\n" for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]) + "f 1 2 3 4\n"
SPECKS = "".join(f"v 0.5 0.5 {z} 0 1 1\nv 0.501 0.5 {z} 0 1 1\nv 0.5 0.501 {z} 0 1 1\nf -3 -2 -1\n" for z in (-2, 2))
PLAIN = {"mesh__swell": 0, "mesh__camera__yaw": 0, "mesh__camera__fov": 1, "post__bloom__intensity": 0,
         "post__shimmer__amount": 0}
NO_PARTICLES = {"embers__count": 0, "ash__count": 0}


def area(preset, progress, **keys):
    run("render", preset, "wall.obj", "--progress", progress, "--size", 256, *settings(**PLAIN, **keys), "-o", "x.png")
    return load("x.png")[..., 3].sum()


@pytest.mark.parametrize("preset, keys", [
    pytest.param("burn-mesh", NO_PARTICLES, id="burning upward"),
    pytest.param("burn-mesh", {**NO_PARTICLES, "height__influence": 0}, id="burning in holes"),
    pytest.param("burn-mesh", {**NO_PARTICLES, "mesh__vertex_height": "r"}, id="burning sideways"),
    pytest.param("cloud-live", {}, id="fading")])
def test_as_much_of_the_shadow_is_left_as_of_the_model(preset, keys):
    """A flat wall's shadow is an affine copy of it. From above the wall is a line, which hides only its foot."""
    def wall(progress):
        return area(preset, progress, **keys, ground="false", mesh__camera__pitch=0)

    def shadow(progress):
        above = {**keys, "mesh__camera__pitch": 89, "mesh__ground_color": "#00000000"}
        return area(preset, progress, **above, ground="true") - area(preset, progress, **above, ground="false")

    Path("wall.obj").write_text(WALL + SPECKS)
    whole_wall, whole_shadow = wall(0), shadow(0)
    assert whole_shadow > 500 and shadow(1) == 0
    for progress in (0.1, 0.3, 0.5, 0.7, 0.9):
        left = wall(progress) / whole_wall
        assert left == pytest.approx(1 - progress, abs=0.03)
        assert shadow(progress) / whole_shadow == pytest.approx(left, abs=0.03)
