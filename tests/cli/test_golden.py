"""Pixels change only together with FXB_ALGORITHM_VERSION, which is what makes older outputs count as out of date."""
import json
import re
import shutil

import pytest

from golden import HASHES, JOBS, OWN_PRESETS, TEXTURES, algorithm_version, hashes_of, unannounced_changes
from support import run

PINNED = json.loads(HASHES.read_text())


@pytest.mark.parametrize("job", JOBS)
def test_the_pixels_are_the_pinned_ones(job, tmp_path):
    if "exr" in job and not shutil.which("iinfo"):
        pytest.skip("OpenImageIO's iinfo is not installed")
    assert hashes_of(job, tmp_path) == PINNED["jobs"][job], \
        "If this change is meant, raise FXB_ALGORITHM_VERSION in src/bake/texture.h and run 'make golden'."


def test_the_hashes_are_of_this_version_and_these_jobs():
    assert (PINNED["algorithm_version"], list(PINNED["jobs"])) == (algorithm_version(), JOBS), "Run 'make golden'."
    assert all(PINNED["jobs"].values())


def test_every_texture_type_has_a_job():
    in_presets = {keys.get("type", name) for textures in OWN_PRESETS.values() for name, keys in textures.items()}
    assert set(re.findall(r"For each (\w+) texture:", run("bake", "--help").stdout)) == {*TEXTURES, *in_presets}


def test_only_a_higher_version_lets_a_hash_change():
    pinned = {"algorithm_version": 4, "jobs": {"same": {"x.png": "1"}, "changed": {"x.png": "2"}}}
    now = {"same": {"x.png": "1"}, "changed": {"x.png": "3"}, "new": {"x.png": "4"}}
    assert [unannounced_changes(pinned, version, now) for version in (3, 4, 5)] == [["changed"], ["changed"], []]
