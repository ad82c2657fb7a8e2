"""A mesh keeps its own material while it dissolves. Godot's own drawing of that material is the reference."""
import models
import numpy as np
import pytest
from engine import RENDERERS, Project, share_differing

THINGS = ["textured", "layered", "glass", "own shader", "blend shape", "csg", "sprite", "label", "cut label",
          "label of distances", "carved", "refracting", "near", "far", "default texture", "instances", "immediate"]


@pytest.fixture(scope="module", params=RENDERERS, ids=str)
def mode(request):
    return request.param


@pytest.fixture(scope="module")
def result(tmp_path_factory, mode):
    project = Project(tmp_path_factory.mktemp("materials"))
    project.fxbake("export", "burn-mesh", project.add(models.FIGURE, "art/figure.glb"), "-o", "fx")
    project.fxbake("export", "cloud-live", "-o", "fx")
    project.import_files()
    return project.run("materials.gd", mode)


def cell(result, picture, thing):
    return np.hsplit(result.picture(picture), len(THINGS))[result["names"].index(thing)][..., :3]


@pytest.mark.parametrize("thing", THINGS)
def test_it_begins_as_it_was_and_ends_gone(result, thing):
    before = cell(result, "before", thing)
    assert (before.max(-1) > 0.1).mean() > 0.04
    assert share_differing(cell(result, "burn-mesh taken", thing), before, 3) < 0.005
    assert cell(result, "burn-mesh end", thing).max() == 0


@pytest.mark.parametrize("thing", THINGS)
def test_a_cloud_begins_as_it_was_and_ends_gone(result, thing):
    """Godot refracts only what is opaque, and the wall behind that ball fades too."""
    assert abs(cell(result, "cloud-live taken", thing) - cell(result, "before", thing)).mean() < 0.003 or (
        thing == "refracting")
    assert cell(result, "cloud-live end", thing).max() == 0


@pytest.mark.parametrize("thing", ["textured", "own shader", "carved", "label", "instances"])
def test_a_material_may_change_meanwhile(result, thing):
    stopped = cell(result, "changed and stopped", thing)
    assert share_differing(stopped, cell(result, "before", thing)) > 0.03
    assert share_differing(cell(result, "changed", thing), stopped, 3) < 0.005


def test_a_part_may_have_a_player_of_its_own(result):
    assert cell(result, "gone before", "textured").max() == 0
    assert cell(result, "gone before", "glass").max() > 0
    assert result.picture("gone with all")[..., :3].max() == 0
    assert (result.picture("both stopped") == result.picture("changed and stopped")).all()


def test_a_mesh_is_copied_once(result):
    assert result["shares its copy"]
    assert result["resources left"] <= 0


def test_a_target_may_be_freed_meanwhile(result):
    assert result.picture("freed")[..., :3].max() == 0
