"""The alpha that a dissolve leaves follows its progress, with its bloom and particles drawn."""
import numpy as np
import pytest

from effects import frame, pixels, settings
from support import centres, corpus, disc, run, save

# The most by which the share left may differ from 1 - progress.
LIMITS = {"cloud": 0.01, "cloud-live": 0.01, "cloud-wind": 0.015, "burn": 0.015, "acid": 0.02,
          "magic": 0.04, "burn-live": 0.025}


def stray(preset, picture, frames, *flags):
    run("render", preset, picture, "--atlas", "--columns", 1, "--frames", frames, "-o", "all.png", *flags)
    left = pixels("all.png")[..., 3].reshape(frames, -1).sum(1)
    assert left[-1] == 0
    return np.abs(left / left[0] - np.linspace(1, 0, frames)).max()


def drawn(kind):
    x, y = centres(300)
    return {"disc": disc(300, 130), "strokes": disc(300, 140) * ((x % 15 < 1) | (y % 15 < 1)),
            "faint": 0.2 * np.clip(1 - np.hypot(x - 150, y - 150) / 140, 0, 1), "card": 0 * x + 1}[kind]


@pytest.mark.parametrize("kind", ["disc", "strokes", "faint", "card"])
@pytest.mark.parametrize("preset", LIMITS)
def test_a_drawn_sprite_keeps_time(preset, kind):
    # Strokes thinner than a cell of the timing grid are measured less well once they move.
    limit = 0.04 if (preset, kind) == ("cloud-wind", "strokes") else LIMITS[preset]
    assert stray(preset, save("in.png", drawn(kind)), 21) < limit


@pytest.mark.parametrize("path", corpus("masks"))
def test_a_real_sprite_keeps_time(path):
    for preset in ("cloud", "cloud-wind", "burn", "burn-live"):
        assert stray(preset, path, 5) < LIMITS[preset], preset
    assert stray("burn", path, 5, "--bare") < 0.01


@pytest.mark.parametrize("kind", ["disc", "strokes", "faint", "card"])
def test_a_live_burn_keeps_time_between_its_measured_moments(kind):
    assert stray("burn-live", save("in.png", drawn(kind)), 54, "--bare") < 0.01


@pytest.mark.parametrize("width", [0, 0.3, 1])
def test_a_plain_cloud_keeps_time_at_any_width(width):
    keys = settings(edge__width=width, edge__swell=0, detail__strength=0)
    assert stray("cloud", save("in.png", disc(160, 70)), 41, *keys) < 0.004


def test_a_map_that_is_uneven_on_purpose_keeps_its_own_pace():
    save("map.png", np.tile(np.linspace(0, 1, 128) ** 2, (4, 1)))
    keys = settings(map__texture="map.png", edge__width=0.1)
    alpha = frame("cloud", save("in.png", np.ones((128, 128))), 0.25, *keys)[..., 3]
    assert alpha.mean() / 255 == pytest.approx(0.5, abs=0.02)
