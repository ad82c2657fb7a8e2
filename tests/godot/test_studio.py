"""Meshes in Godot at its default settings, against the whole of `render`, with the same camera and lights."""
import json

import models
import pytest
from engine import COMPATIBILITY, MODES, Project, share_differing
from support import load

BACKGROUND = "#14161e"
UV_SETS = (1, 2, 5)
PLAIN = {"embers": {"count": 0}, "ash": {"count": 0}}


def shot(name, model, effect, side=256, moments=(0.4,), flags=("--set", "effect.mesh.antialias=1")):
    """Godot does not smooth edges unless it is told to, and in a small frame they are over 2% of it."""
    return {"name": name, "model": f"res://art/{model}.glb", "effect": effect, "side": side, "moments": moments,
            "flags": flags}


SHOTS = [shot("burn-mesh", "figure", "burn-mesh", 512, [step / 10 for step in range(11)], flags=()),
         shot("rigged", "rigged", "burn-mesh"),
         *(shot(f"set {n}", "sheet", f"set{n}") for n in UV_SETS)]
CLOUD = shot("cloud", "figure", "cloud-live", moments=(0.0, 0.8, 1.0))


@pytest.fixture(scope="module", params=MODES, ids=str)
def mode(request):
    return request.param


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("studio"))
    project.add(models.FIGURE, "art/figure.glb")
    models.rigged(project / "art/rigged.glb")
    models.sheet_with_uv_sets(project / "art/sheet.glb")
    project.fxbake("export", "burn-mesh", "art/figure.glb", "art/rigged.glb", "-o", "fx")
    project.fxbake("export", "cloud-live", "art/figure.glb", "-o", "fx")
    for n in UV_SETS:
        (project / f"set{n}.json").write_text(json.dumps({"extends": "burn", "mesh": {"uv_set": n}, "effect": PLAIN}))
        project.fxbake("export", f"set{n}.json", "art/sheet.glb", "-o", "fx")
    project.import_files()
    return project


def shots_for(mode):
    """The others test the importer and the scripts, which are the same in every mode."""
    return SHOTS if mode == COMPATIBILITY else SHOTS[:1]


@pytest.fixture(scope="module")
def result(project, mode):
    return project.run("studio.gd", mode, {"shots": [*shots_for(mode), CLOUD]})


def rendered(project, mode, shot, progress):
    """In 3D, Forward+ blends light and Compatibility encoded colours, whatever HDR 2D is."""
    blend = "linear" if mode.renderer == "forward_plus" else "encoded"
    path = project / f".godot/{shot['name']} {progress}.png"
    preset = f"{shot['effect']}.json" if (project / f"{shot['effect']}.json").exists() else shot["effect"]
    project.fxbake("render", preset, shot["model"].removeprefix("res://"), "--progress", progress,
                   "--size", shot["side"], "--background", BACKGROUND, "--blend", blend, "--force", "-o", path,
                   *shot["flags"])
    return load(path)


def test_it_draws_what_render_does(project, mode, result, record_property):
    differing = {f"{shot['name']} {progress}": share_differing(result.picture(f"{shot['name']} {progress}"),
                                                               rendered(project, mode, shot, progress))
                 for shot in shots_for(mode) for progress in shot["moments"]}
    record_property("differing", differing)
    assert max(differing.values()) <= 0.02, differing


def test_a_cloud_casts_as_much_shadow_as_in_render(project, mode, result):
    def darkness(frames):
        whole, thin, gone = (frame[170:, 150:, 1].sum() for frame in frames)
        return (gone - thin) / (gone - whole)

    drawn = darkness(result.picture(f"cloud {progress}") for progress in CLOUD["moments"])
    assert drawn == pytest.approx(darkness(rendered(project, mode, CLOUD, at) for at in CLOUD["moments"]), abs=0.1)
