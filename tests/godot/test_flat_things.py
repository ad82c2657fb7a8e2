"""Labels, sprites, instances and CSG shapes in 3D dissolve on time, as meshes do."""
import json

import numpy as np
import pytest
from engine import RENDERERS, Project
from shots import NO_PARTICLES, STILL, figure
from support import centres, save

MOMENTS = (0.0, 0.2, 0.5, 0.8)
each_thing = pytest.mark.parametrize("thing", ["label", "sprite", "instances", "csg"])


@pytest.fixture(scope="module", params=RENDERERS, ids=str)
def mode(request):
    return request.param


@pytest.fixture(scope="module")
def result(tmp_path_factory, mode):
    project = Project(tmp_path_factory.mktemp("flat_things"))
    save(project / "art/lopsided.png", np.pad(figure(), ((0, 0), (160, 64), (0, 0))))
    (project / "plain.json").write_text(json.dumps({"extends": "burn", "effect": NO_PARTICLES}))
    project.fxbake("export", "plain.json", "-o", "fx")
    _, y = centres(64)
    save(project / "art/flag.png", np.dstack([y < 32, 0 * y, y > 32]))
    save(project / "art/yellow and cyan.png", np.dstack([y < 32, 1 + 0 * y, y > 32]))
    (project / "still.json").write_text(json.dumps({"extends": "dust", "effect": STILL}))
    project.fxbake("export", "still.json", "-o", "fx")
    project.import_files()
    return project.run("flat_things.gd", mode, {"moments": MOMENTS})


def alpha(result, thing, moment):
    return result.picture(f"{thing} {moment}")[..., 3]


@each_thing
def test_it_has_gone_in_the_frame_in_which_it_is_made(result, thing):
    assert alpha(result, thing, 1.0).max() == 0


@each_thing
def test_pace_is_within_3_percent(result, thing):
    whole = alpha(result, thing, 0.0).sum()
    assert whole > 1000
    assert [1 - alpha(result, thing, moment).sum() / whole for moment in MOMENTS] == pytest.approx(MOMENTS, abs=0.03)


@each_thing
def test_it_spreads_from_the_left_and_moves_with_the_node(result, thing):
    whole, last = alpha(result, thing, 0.0), alpha(result, thing, MOMENTS[-1])
    assert np.nonzero(last)[1].mean() > np.nonzero(whole)[1].mean() + 10
    assert abs(last[16:] - alpha(result, thing, "moved")[:-16]).sum() < 0.02 * last.sum()


@pytest.mark.parametrize("thing", ["mesh", "sprite"])
def test_flakes_take_the_colour_of_the_place_that_they_leave(result, thing):
    gone = result.picture(f"{thing} flakes")[:, :100]
    for part, channel in (gone[:115], 0), (gone[141:], 2):
        flakes = part[part[..., 3] > 0.3][:, :3]
        assert len(flakes) > 50
        assert flakes[:, channel].min() > 0.1 and np.delete(flakes, channel, axis=1).max() < 0.05
