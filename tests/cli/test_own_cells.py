"""A dissolve map's own cells are the regions that are drawn and exported."""
import json
from pathlib import Path

import numpy as np
import pytest
from support import disc, load, run, save, write_preset

SIDE = 48


@pytest.fixture(autouse=True)
def sheet():
    save("sheet.png", np.hstack([disc(SIDE, 20), disc(SIDE, 10)]))


def preset(name, effect="burn", sdf=None, **top):
    cells = {} if top else {"cells": [2, 1]}
    textures = {"sdf": sdf or {"spread": 6}, "noise": {"size": 32}, "dissolve": cells}
    return write_preset(name, textures, effect={"type": effect}, **top)


def frame(path):
    run("render", path, "sheet.png", "--region", 1, "--progress", 0.4, "-o", "frame.png", "--force")
    return load("frame.png")


@pytest.mark.parametrize("pad", [0, 9])
@pytest.mark.parametrize("effect", ["burn", "cloud"])
def test_a_cell_is_drawn_as_with_the_grid_at_the_top_level(effect, pad):
    """No shape comes within the spread of the other cell, so the field is the same whether it is cut or not."""
    sdf = {"spread": 4, "pad": pad}
    own = frame(preset("own.json", effect, sdf))
    assert own.shape == (SIDE, SIDE, 4) and own[..., 3].any()
    assert abs(own - frame(preset("top.json", effect, sdf, cells=[2, 1]))).max() <= 1 / 255


def test_the_other_textures_stay_whole():
    run("bake", preset("own.json", sdf={"spread": 40}), "sheet.png")
    run("sdf", "sheet.png", "--spread", 40, "-o", "whole.png")
    assert np.array_equal(load("baked/sheet_sdf.png"), load("whole.png"))
    run("verify", "own.json", "sheet.png")


def test_the_cells_are_exported():
    def regions(path):
        run("export", path, "sheet.png", "--engine", "glsl", "-o", Path(path).stem)
        return json.loads(next(Path(Path(path).stem).rglob("look.json")).read_text())["inputs"][0]["regions"]

    own = regions(preset("own.json"))
    assert len(own) == 2 and own == regions(preset("top.json", cells=[2, 1]))
