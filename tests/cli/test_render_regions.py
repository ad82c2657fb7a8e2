"""Rendering an atlas: one region, the whole sheet, and an animation."""
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from descriptions import Frame, blob, pack, packer_json, read_description
from effects import pixels
from support import SOURCE, corpus, is_sanitized, run, save

DISSOLVES = sorted(path.stem for path in (SOURCE / "presets").glob("*.json")
                   if re.search(r"samples/(knight|cloud)\.png", path.read_text()))
SPRITES = {f"walk{number}.png": blob(number) for number in (9, 10, 8)}


def film(preset, source, count, *flags):
    run("render", preset, source, "--atlas", "--columns", 1, "--frames", count, "-o", "film.png", *flags)
    frames = pixels("film.png").astype(int)
    frames = frames.reshape(count, -1, *frames.shape[1:])
    return frames * (frames[..., 3:] > 0)


def atlas(sprites=SPRITES, name="sheet", trim=True, **keys):
    frames = pack(f"{name}.png", sprites, trim)
    Path(f"{name}.json").write_text(packer_json(frames, **keys))
    return frames


def alone(preset, sprite, count, *flags):
    Image.fromarray(sprite).save("alone.png")
    return film(preset, "alone.png", count, *flags)


def stray(frames):
    """How far the pace is off, as a share of what is allowed: 1%, or one texel's share."""
    left = frames[..., 3].sum((1, 2)) / 255
    return np.abs(left / left[0] - np.linspace(1, 0, len(left))).max() / max(0.01, 1 / left[0])


@pytest.mark.parametrize("preset", DISSOLVES)
def test_a_region_is_drawn_as_its_sprite_alone(preset):
    atlas(trim=False)
    assert np.abs(film(preset, "sheet.png", 6, "--region", "walk10") - alone(preset, blob(10), 6)).max() <= 1


@pytest.mark.parametrize("preset", DISSOLVES)
def test_a_rotated_and_trimmed_region_is_too(preset):
    assert atlas()[1].rotated
    drawn, expected = film(preset, "sheet.png", 6, "--region", "walk10.png"), alone(preset, blob(10), 6)
    assert np.abs(drawn - expected)[..., 3].sum() < 0.001 * expected[..., 3].sum()


@pytest.mark.parametrize("flags", [("--pad", 5), ("--scale", 2), ("--set", "textures.sdf.inside=high")])
def test_a_regions_maps_are_read_at_any_size_and_padding(flags):
    atlas()
    drawn = film("cloud-live", "sheet.png", 6, "--region", 1, *flags)
    expected = alone("cloud-live", blob(10), 6, *flags)
    assert np.abs(drawn - expected)[..., 3].sum() < 0.01 * expected[..., 3].sum()


@pytest.mark.parametrize("preset", ["burn", "burn-live", "cloud"])
def test_the_whole_sheet_is_its_regions_where_they_lie(preset):
    frames = atlas(trim=False)
    whole = film(preset, "sheet.png", 5)
    for frame in frames:
        assert np.array_equal(frame.stored(whole), film(preset, "sheet.png", 5, "--region", frame.name))
    assert np.array_equal(whole[0], pixels("sheet.png")) and not whole[-1].any()


@pytest.mark.parametrize("preset", DISSOLVES)
def test_equal_frames_dissolve_alike_whatever_their_neighbours(preset):
    frames = atlas({"a": blob(1), "b": blob(1), "c": blob(2)})
    whole = film(preset, "sheet.png", 6)
    assert np.array_equal(frames[0].stored(whole), np.rot90(frames[1].stored(whole), axes=(1, 2)))
    atlas({"a": blob(1), "b": blob(3), "c": blob(4)}, "other")
    assert np.array_equal(frames[0].stored(whole), frames[0].stored(film(preset, "other.png", 6)))


def test_a_sheet_takes_a_size_a_margin_and_a_background_on_any_threads():
    frames = atlas()
    height, width = pixels("sheet.png").shape[:2]
    large = film("cloud", "sheet.png", 5, "--size", f"{3 * width}x{3 * height}", "--threads", 1)
    assert np.array_equal(large, film("cloud", "sheet.png", 5, "--size", f"{3 * width}x{3 * height}", "--threads", 3))
    assert max(stray(Frame("", [3 * n for n in frame.rect]).stored(large)) for frame in frames) < 1
    margin = round(0.25 * width)
    roomy = film("cloud", "sheet.png", 5, "--margin", margin / width)
    assert np.array_equal(roomy[:, margin:-margin, margin:-margin], film("cloud", "sheet.png", 5))
    backed = film("cloud", "sheet.png", 3, "--background", "#204060", "--size", 9)
    assert (backed[..., 3] == 255).all() and (backed[-1] == (32, 64, 96, 255)).all()


def test_a_drawing_has_regions_at_any_size():
    Path("sheet.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="24" height="12">'
                                 '<circle cx="6" cy="6" r="5"/><circle cx="18" cy="6" r="3"/></svg>')
    drawn = film("burn", "sheet.svg", 5, "--cells", "2x1", "--scale", 4, "--region", 1)
    assert drawn[0, ..., 3].mean() / 255 == pytest.approx(np.pi * 9 / 144, rel=0.03) and drawn.shape[1:3] == (48, 48)
    whole = film("burn", "sheet.svg", 5, "--cells", "2x1", "--scale", 4, "--size", "250x125")
    assert max(stray(whole[:, :, :125]), stray(whole[:, :, 125:])) < 2


def test_a_painted_map_lies_as_the_sheet_does_unless_it_is_of_a_frames_size():
    save("sheet.png", np.ones((16, 32, 4)))
    for width, gone in [(32, [16, 0]), (16, [8, 8])]:
        save("map.png", np.tile((np.arange(width) + 0.5) / width, (16, 1)))
        whole = film("burn", "sheet.png", 3, "--cells", "2x1", "--bare", "--set", "effect.map.texture=map.png")
        assert [(half == 0).sum() for half in np.split(whole[1, 8, :, 3], 2)] == pytest.approx(gone, abs=1)


def test_a_rule_reaches_the_render():
    save("sheet.png", np.ones((16, 32, 4)))
    Path("p.json").write_text('{"extends": "burn", "rules": [{"match": "sheet.png", "set": {"cells": [2, 1]}}]}')
    assert film("p.json", "sheet.png", 2, "--region", 1).shape == (2, 16, 16, 4)


def test_a_wrong_name_suggests_the_nearest():
    def refusal(*flags):
        return run("render", "burn", "sheet.png", "-o", "out.png", *flags, status=2).stderr

    frames = atlas()
    assert 'the nearest is "walk10.png"' in refusal("--region", "wak10.png")
    assert 'the nearest is "walk"' in refusal("--play", "wlak")
    assert "0 to 2" in refusal("--play", "1-3")
    assert "choose one" in refusal("--play", "walk", "--region", "0")
    Path("sheet.json").write_text(packer_json([replace(frame, name="same") for frame in frames], array=True))
    assert "such as 0 or 1" in refusal("--region", "same")
    assert "no animation" in refusal("--play", "same")


def played(name, count=9):
    """Which region each frame of a film shows, at 0.1 s a frame."""
    flags = ["--bare", "--set", f"effect.duration={(count - 1) / 10}"]
    stills = [film("burn", "sheet.png", count, "--region", index, *flags) for index in range(len(SPRITES))]
    shown = film("burn", "sheet.png", count, "--play", name, *flags)
    return [next(index for index, still in enumerate(stills) if np.array_equal(still[at], shown[at]))
            for at in range(count - 2)]


@pytest.mark.parametrize("direction, order", [("forward", "0112011"), ("reverse", "2110211"), ("pingpong", "0112110"),
                                              ("pingpong_reverse", "2110112")])
def test_a_tag_plays_in_its_direction_with_its_durations(direction, order):
    atlas(array=True, durations=[100, 200, 100],
          frameTags=[{"name": "run", "from": 0, "to": 2, "direction": direction}])
    assert played("run") == list(map(int, order))


def test_numbered_frames_and_ranges_play_in_order():
    atlas()
    assert played("walk") == [2, 0, 1, 2, 0, 1, 2]
    assert played("1-0") == [1, 0, 1, 0, 1, 0, 1]


def test_frames_of_unequal_size_stand_on_one_floor():
    atlas({"a1": blob(0, 20, 30), "a2": blob(1, 40, 50)}, trim=False)
    assert np.array_equal(film("burn", "sheet.png", 4, "--play", "a")[0, 20:, 10:30], blob(0, 20, 30))


def described_atlases(stems=None):
    def is_wanted(path):
        return path.suffix == ".png" and read_description(path) and (not stems or path.stem in stems)

    return [case for case in corpus("atlases") if not case.values[0] or is_wanted(case.values[0])]


@pytest.mark.parametrize("preset", DISSOLVES)
@pytest.mark.parametrize("path", described_atlases())
def test_each_real_frame_keeps_pace(path, preset):
    run("bake", preset, path, "-o", "baked")
    whole = film(preset, path, 12)
    frames = read_description(path)
    strays = {(frame.name, "sheet"): stray(frame.stored(whole)) for frame in frames}
    # Each frame is a process, and the sanitizers make one slow to start.
    for frame in frames[::8] if is_sanitized() else frames:
        strays[frame.name, "alone"] = stray(film(preset, path, 12, "--region", frame.name, "--threads", 1))
    assert {key: round(value, 2) for key, value in strays.items() if value > 1} == {}


WALKS = {"base_charactor": [f"base_charactor {index}.ase" for index in range(16, 24)],
         "character_zombie_sheet": [f"walk{index}" for index in range(8)]}


def jump(films, others):
    """The mean change of alpha from each pose to the next at one progress, over the pixels that both cover."""
    return np.mean([np.abs(before - after)[1:-1, (before[0] == 255) & (after[0] == 255)].mean() / 255
                    for before, after in zip(films, np.roll(others, -1, 0))])


@pytest.mark.parametrize("preset", ["burn", "burn-live", "cloud"])
@pytest.mark.parametrize("path", described_atlases(WALKS))
def test_the_front_stays_put_while_a_real_animation_plays(path, preset):
    """It follows each pose, but moves far less than it would if each frame had noise of its own."""
    own, reseeded = ([film(preset, path, 11, "--region", name, "--bare", *flags)[..., 3] for name in WALKS[path.stem]]
                     for flags in ([], ["--seed", 99]))
    assert jump(own, own) < jump(own, reseeded) / 3
