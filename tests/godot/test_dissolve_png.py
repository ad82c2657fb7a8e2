"""Godot keeps 8 bits of a PNG, and a dissolve map that was baked for it is still whole at progress 0."""
import numpy as np
from engine import RENDERERS, Project
from support import load


def test_no_texel_of_a_default_bake_is_drawn_as_zero(tmp_path):
    project = Project(tmp_path / "game")
    project.fxbake("bake", "burn", "-o", ".", "--name", "{texture}")
    project.fxbake("verify", "burn", "--baked", ".", "--name", "{texture}")
    project.import_files()
    drawn = project.run("formats.gd", RENDERERS[0], {"files": ["dissolve.png"]}).raw("dissolve.png-0")
    values = drawn[..., 0] + drawn[..., 1] / 255
    assert values.min() > 0.9 / 255
    assert np.abs(values - load(project / "dissolve.png")).max() < 0.6 / 255
