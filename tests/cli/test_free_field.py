"""The free field: a direction or an origin, plus noise, paced from the shape's points alone."""
import numpy as np
import pytest

from effects import BURNS, CLOUDS, drawn, frame, settings, stray
from support import centres, corpus, disc, run, save, write_preset

LIMIT = 0.03


def free(**keys):
    return settings(field="free", **{f"free__{key}": value for key, value in keys.items()})


@pytest.mark.parametrize("direction", [0, 90, 200])
def test_without_noise_it_wipes_along_its_direction(direction):
    x, y = centres(200)
    along = (x - 100) * np.cos(np.radians(direction)) + (100 - y) * np.sin(np.radians(direction))
    alpha = frame("burn", save("in.png", disc(200, 90)), 0.5, "--bare", *free(direction=direction, roughness=0))
    within = disc(200, 88) == 1
    assert not alpha[within & (along < -2), 3].any() and np.all(alpha[within & (along > 2), 3] == 255)


def test_without_noise_it_opens_a_round_hole_at_its_origin():
    x, y = centres(300, 150)
    card = save("in.png", np.ones((150, 300)))
    alpha = frame("burn", card, 0.1, "--bare", *free(origin="0.3,0.6", roughness=0))[..., 3]
    beyond = np.hypot(x - 90, y - 60) - np.sqrt(0.1 * 300 * 150 / np.pi)
    assert not alpha[beyond < -2].any() and np.all(alpha[beyond > 2] == 255)


def test_noise_moves_the_front_by_at_most_its_roughness():
    _, y = centres(200)
    alpha = frame("burn", save("in.png", np.ones((200, 200))), 0.5, "--bare", *free(roughness=0.2))[..., 3]
    assert 10 < y[alpha == 255].max() - y[alpha == 0].min() < 40


def test_it_needs_no_baked_map_and_no_noise():
    write_preset("p.json", {"height": {}}, effect={"type": "cloud", "field": "free"})
    assert stray("p.json", save("in.png", disc(100, 40)), 11) < LIMIT


@pytest.mark.parametrize("keys", [{}, {"origin": "0.3,0.7"}], ids=str)
@pytest.mark.parametrize("kind", ["disc", "strokes", "card"])
@pytest.mark.parametrize("preset", CLOUDS + BURNS)
def test_a_drawn_sprite_keeps_time(preset, kind, keys):
    assert stray(preset, save("in.png", drawn(kind)), 11, *free(**keys)) < LIMIT


@pytest.mark.parametrize("path", corpus("masks"))
def test_a_real_sprite_keeps_time_from_a_hit_point(path):
    for preset in ("cloud", "cloud-wind", "burn"):
        assert stray(preset, path, 5, "--margin", 0.1, *free(origin="0.4,0.6")) < LIMIT, preset


def test_a_mesh_burns_from_its_origin():
    head, feet = (frame("burn-mesh", None, 0.3, "--bare", "--size", 128, *free(origin=origin))[..., 3]
                  for origin in ("0.5,1,0.5", "0.5,0,0.5"))
    assert not head[:24].any() and head[104:].any() and feet[:24].any() and not feet[108:].any()


@pytest.mark.parametrize("origin", ["0.5", "0,0,0,0"])
def test_an_origin_has_two_or_three_numbers(origin):
    assert "two numbers" in run("render", "burn", "-o", "out.png", *free(origin=origin), status=2).stderr
