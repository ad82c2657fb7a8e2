"""Ramps, the picture's colours, the wind and the pixel grid hold on what was never exported, and from a hit."""
import json

import numpy as np
import pytest
from engine import MODES, Project, share_differing
from shots import HEIGHT, STILL, WIDTH, art, color, figure, node, rendered, shoot, shot, target, value, vector
from support import save

STEPS = (0.2, 0.5, 0.8)
SCREEN = (320, 180)
ZOOM = 4
RED, GREEN = (1, 0, 0), (0, 1, 0)
BLOCK = {"centered": False, "position": vector(16, 32)}
SQUARE = value("PackedVector2Array", 16, 32, 80, 32, 80, 96, 16, 96)
DUSTY = {"hit": target("Sprite2D", texture=art("art/red.png"), **BLOCK),
         "stranger": target("Sprite2D", texture=art("other/red.png"), **BLOCK),
         "polygon": target("Polygon2D", polygon=SQUARE, color=color(*RED)),
         "rect": target("ColorRect", color=color(*RED), position=vector(16, 32), size=vector(64, 64))}
COARSE = {"scale": vector(ZOOM, ZOOM), "centered": False, "texture_filter": 1}
PIXELATED = {"exported": target("Sprite2D", texture=art("art/small.png"), **COARSE),
             "stranger": target("Sprite2D", texture=art("other/small.png"), **COARSE),
             "tree": target("Node2D", node("Sprite2D", texture=art("art/small.png"), **COARSE),
                            node("Sprite2D", texture=art("art/small.png"), position=vector(2 * ZOOM, 0), **COARSE))}


@pytest.fixture(scope="module", params=MODES, ids=str)
def mode(request):
    return request.param


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("looks"))
    for folder in "art", "other":
        save(project / f"{folder}/red.png", np.pad(np.full((64, 64, 4), (*RED, 1.0)), ((0, 1), (0, 0), (0, 0))))
        save(project / f"{folder}/small.png", np.round(figure()[::ZOOM, ::ZOOM] * (4, 4, 4, 1)) / (4, 4, 4, 1))
    save(project / "other/screen.png", np.full((*SCREEN[::-1], 4), (*GREEN, 1.0)))
    (project / "still.json").write_text(json.dumps({"extends": "dust", "effect": STILL}))
    project.fxbake("export", "still.json", "art/red.png", "-o", "fx")
    project.fxbake("export", "pixel", "art/small.png", "-o", "fx")
    project.fxbake("export", "wipe", "-o", "fx")
    project.import_files()
    return project


@pytest.fixture(scope="module")
def result(project, mode):
    cover = node("ColorRect", color=color(*GREEN), anchor_right=1, anchor_bottom=1)
    shots = {"wipe": shot("wipe", target("CanvasLayer", cover), steps=STEPS, size=SCREEN)}
    for name, shape in DUSTY.items():
        shots[f"dust_{name}"] = shot("still", shape, steps=[0.6], size=(128, 128), background="", origin=vector(20, 60))
    for name, shape in PIXELATED.items():
        shots[f"pixel_{name}"] = shot("pixel", shape, steps=[0.5], size=(WIDTH + 2 * ZOOM, HEIGHT))
    return shoot(project, mode, shots)


def test_the_wipe_crosses_a_whole_screen_that_was_never_exported(project, mode, result):
    for index, progress in enumerate(STEPS):
        expected = rendered(project, mode, "wipe", "other/screen.png", progress, "--set", "effect.field=free")
        # The game paces the field from its own points, so the front may lie a few pixels off.
        drawn = result.picture(f"wipe.{index}")
        for band in np.array([[48, 64, 88], [23, 18, 38], [0, 255, 0]]) / 255:  # gone, inked and untouched
            ours, theirs = (abs(each[..., :3] - band).max(-1) < 0.01 for each in (drawn, expected))
            assert ours.any() == theirs.any() and np.mean(ours != theirs) < 0.04


@pytest.mark.parametrize("name", DUSTY)
def test_dust_has_the_colour_of_what_it_leaves_and_no_wind_on_the_free_field(result, name):
    picture = result.picture(f"dust_{name}.0")
    gone = picture[32:96, 16:52]
    flakes = gone[gone[..., 3] > 0.3]
    assert len(flakes) > 50
    assert flakes[:, 0].min() > 0.1 and flakes[:, 1:3].max() < 0.05
    assert picture[:, 92:, 3].max() == 0


@pytest.mark.parametrize("name", PIXELATED)
def test_enlarged_pixel_art_burns_in_whole_pixels(result, name):
    picture = result.picture(f"pixel_{name}.0")
    assert share_differing(picture, result.picture(f"pixel_{name}.before")) > 0.1
    assert share_differing(picture, picture[1::ZOOM, 1::ZOOM].repeat(ZOOM, 0).repeat(ZOOM, 1)) < 0.002
