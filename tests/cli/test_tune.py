"""fxbake tune without a browser: who is served, what an edit does to the file, and that its pictures are render's."""
import json
import os
import random
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import FXBAKE, SOURCE, disc, load, run, save
from tuning import MARGIN, Refusal, Server, until

# A texture may give these, but their controls are at the top level.
ELSEWHERE = {"mask", "regions", "cells", "cell_size", "cell_margin", "cell_spacing"}
HAND_WRITTEN = """{
  "//": "The \\"fire\\" look, {in} [brackets]",
  "textures": {
    "noise": {"size": 32, "seed": 1.0},
    "dissolve": {
      "layers": [ {"source": "sdf"}, {"source": "noise", "weight": 5e-1} ]
    }
  },
  "effect": {
    "edge": { "inner": "#FFF", "width": 0.20 },
    "type": "burn"
  },
  "inputs": ["art"]
}
"""


def serve(*args, **options):
    try:
        return Server([FXBAKE, "tune", *args, *([] if options else ["--no-open"])], **options)
    except Refusal as refusal:
        if "without libmicrohttpd" in str(refusal):
            pytest.skip(str(refusal))
        raise


def sprite(path, radius=20, size=64):
    return save(path, np.dstack([np.full((size, size, 3), (0.2, 0.7, 0.4)), disc(size, radius)]))


def project(text=HAND_WRITTEN, names=("a.png", "b.png")):
    for name in names:
        sprite(f"art/{name}")
    Path("look.json").write_bytes(text.encode())


@pytest.fixture
def server():
    project()
    with serve("look.json") as started:
        yield started


def id_of(server, name=None):
    return next(item["id"] for item in server.ask("inputs")["inputs"] if name in (None, item["name"]))


def edit(server, key, value=None, of=None, **more):
    return server.ask("edit", input=id_of(server, of), alone=bool(of), key=key, value=value, **more)["state"]


def saved(server):
    return Path(server.ask("save")["state"]["path"]).read_bytes().decode()


def controls(server, of=None):
    def flat(members):
        return [each for member in members for each in (member, *flat(member.get("members", [])))]
    tree = server.ask("controls", input=id_of(server, of), alone=bool(of))["controls"]
    return {each["key"]: each for each in flat(tree)}


def frame(server, of=None, **show):
    return server.ask("picture", input=id_of(server, of), show={"tick": 500, **show})["pixels"]


def rendered(*args, margin=MARGIN):
    run("render", *args, "--progress", 0.5, *(["--margin", margin] if margin else []), "-o", "frame.png", "--force")
    return np.asarray(Image.open("frame.png").convert("RGBA"))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_the_address_is_on_loopback_with_a_new_secret_each_time(server):
    with serve("look.json", "--quiet") as other:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", server.address)
        assert other.url.path != server.url.path
    listening = [line.split() for table in ("tcp", "tcp6") if Path("/proc/net", table).exists()
                 for line in Path("/proc/net", table).read_text().splitlines()[1:]]
    assert [row[1] for row in listening if row[3] == "0A" and row[1].endswith(f":{server.url.port:04X}")] == [
        f"0100007F:{server.url.port:04X}"]


def test_only_a_request_with_the_secret_and_the_right_host_is_served(server):
    root, port = server.url.path, server.url.port
    edit(server, "effect.duration", 3)
    for body, name in ((None, ""), (b"{}", "save")):
        for path in ("/", root[:-2] + "/", root[:-2] + "x/", "/x" + root):
            assert server.send(path + name, body)[:2] == (403, b"")
        for host in (f"example.test:{port}", f"localhost:{port}", "127.0.0.1", f"127.0.0.1:{port}.example.test"):
            assert server.send(root + name, body, Host=host)[:2] == (403, b"")
        for origin in ("http://example.test", "null", f"http://127.0.0.1:{port + 1}"):
            assert server.send(root + name, body, Origin=origin)[:2] == (403, b"")
    assert server.send(root + "save")[0] == 404
    assert Path("look.json").read_text() == HAND_WRITTEN
    assert server.send(root + "save", b"{}", Origin=f"http://127.0.0.1:{port}")[0] == 200


def test_it_serves_its_page_and_no_other_file(server):
    status, page, headers = server.send(server.url.path)
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    for name in re.findall(rb'(?:src|href)="(.*?)"', page):
        assert server.send(server.url.path + name.decode())[0] == 200
    for name in ("look.json", "art/a.png", "../server.c", "../../../presets/burn.json"):
        assert server.send(server.url.path + name)[0] == 404


def test_a_bad_request_is_refused_and_the_server_goes_on(server):
    for body in (b"", b"[]", b"{", b"\0", b'{"key": 3}', b'{"input": "?"}', b'{"show": {"room": 1e9}}', b"[" * 60000):
        for name in ("picture", "edit", "findings", "nothing"):
            assert server.send(server.url.path + name, body)[0] == 422
    assert server.send(server.url.path + "edit", b" " * (1 << 20))[0] == 413
    assert frame(server).any()


def test_the_page_cannot_name_a_file(server):
    sprite("other.png")
    for key in ("effect.main", "effect.map.texture", "textures.dissolve.layers.0.source", "textures.dissolve.keys",
                "textures.dissolve.origin_mask", "regions", "inputs", "extends", "output.dir", "rules", "effect.type",
                "textures.dissolve.layers", "textures.dissolve", "textures.new.source", "effect.map"):
        for value in ("other.png", ["other.png"], [{"source": "other.png"}], {"texture": "other.png"}):
            for of in (None, "a.png"):
                with pytest.raises(Refusal):
                    edit(server, key, value, of)
    assert saved(server) == HAND_WRITTEN


def test_it_writes_only_the_preset_and_only_when_asked(server):
    before = files()
    edit(server, "textures.noise.seed", 5)
    server.ask("findings", input=id_of(server))
    assert files() == before
    saved(server)
    assert [path.name for path, data in files().items() if before.get(path) != data] == ["look.json"]


@pytest.mark.parametrize("form", [lambda text: text, lambda text: "\ufeff" + text.replace("\n", "\r\n"),
                                  lambda text: text.replace("  ", "\t")], ids=["plain", "mark and CRLF", "tabs"])
def test_save_changes_only_what_was_edited(form):
    project(form(HAND_WRITTEN))
    with serve("look.json") as server:
        edit(server, "effect.edge.width", 0.3)
        edit(server, "effect.edge.brightness", 2)
        edit(server, "effect.embers.drift", [0, 0.5])
        edit(server, "textures.dissolve.layers.1.weight", 0.75)
        edit(server, "effect.duration", 4, of="b.png")
        assert saved(server) == form(
            HAND_WRITTEN.replace('0.20 }', '0.3, "brightness": 2 }').replace("5e-1", "0.75")
            .replace('"burn"', '"burn",\n    "embers": { "drift": [0, 0.5] }')
            .replace('["art"]', '["art"],\n  "rules": [\n'
                     '    { "match": "art/b.png", "set": { "effect.duration": 4 } }\n  ]'))


@pytest.mark.parametrize("text", [HAND_WRITTEN, '{"extends":"burn","inputs":"art","textures":{"noise":{"size":32}}}'],
                         ids=["own", "extended"])
def test_any_edits_hold_and_resetting_them_leaves_no_trace(text):
    project(text)
    values = {"effect.edge.width": 0.11, "effect.edge.inner": "#102030", "effect.post.bloom.intensity": 2,
              "effect.curve": [[0, 0], [0.5, 0.2], [1, 1]], "textures.noise.seed": 9, "textures.noise.bits": 8,
              "textures.sdf.spread": 5,
              "textures.dissolve.layers.1.weight": 2, "textures.dissolve.layers.0.curve": "ease-in",
              "textures.dissolve.pace": "raw", "mask.threshold": 0.25, "mask.invert": False, "cells": [2, 1]}
    shuffle = random.Random(1)
    with serve("look.json") as server:
        for of in (None, "a.png"):
            for key in shuffle.sample(list(values), len(values)):
                assert edit(server, key, values[key], of)["changed"]
            assert {key: each["value"] for key, each in controls(server, of).items() if key in values} == values
            for key in shuffle.sample(list(values), len(values)):
                state = edit(server, key, of=of, action="reset")
            assert not state["changed"] and saved(server) == text


def test_a_second_reset_takes_the_key_out(server):
    edit(server, "effect.edge.inner", action="reset")
    edit(server, "effect.edge.width", action="reset")
    assert saved(server) == re.sub(r'"edge".*\n *', "", HAND_WRITTEN)


@pytest.mark.parametrize("effect", ["burn", "cloud", "roar"])
def test_every_key_of_the_schema_has_a_control_with_its_help(effect):
    types = json.loads((SOURCE / "presets" / "fxbake.schema.json").read_text())["definitions"]
    textures = {"sdf": {}, "noise": {"size": 8}, "height": {}, "dissolve": {}, "pack": {"r": "sdf"}}
    project(json.dumps({"inputs": ["art"], "textures": textures, "effect": {"type": effect}}))
    with serve("look.json") as server:
        found = controls(server)
    for name, group in [(effect, "effect"), *((name, f"textures.{name}") for name in textures)]:
        keys = set(types[name]["properties"]) - {"type"} - (set() if group == "effect" else ELSEWHERE)
        assert keys and not {key for key in keys if not found.get(f"{group}.{key}", {}).get("help")}


def test_an_implied_layer_and_texture_can_be_tuned_and_give_no_new_file(server):
    edit(server, "textures.dissolve.origin", [0.5, 0.4])
    edit(server, "textures.dissolve.layers.2.weight", 0.3)
    assert '{"source": "noise", "weight": 0.3}' in saved(server)
    edit(server, "textures.dissolve.layers.0.weight", 2)
    edit(server, "textures.sdf.spread", 9)
    edit(server, "textures.dissolve.layers", action="add")
    edit(server, "textures.dissolve.layers.2", action="remove")
    assert json.loads(saved(server))["textures"]["dissolve"]["layers"] == [
        {"source": "origin", "weight": 2}, {"source": "sdf"}, {"source": "noise", "weight": 0.3}]
    run("bake", "look.json")
    assert sorted(os.listdir("baked")) == ["a_dissolve.png", "b_dissolve.png", "look_noise.png"]
    edit(server, "textures.dissolve.origin", action="reset")
    assert "origin" not in saved(server)


@pytest.mark.parametrize("name", ["a[1].png", "*.png", "{input} \"é\".png"])
def test_a_rule_is_for_its_one_input_whatever_its_name(name):
    project(names=(name, "a1.png"))
    with serve("look.json") as server:
        before = frame(server, "a1.png")
        edit(server, "textures.dissolve.layers.1.weight", 3, of=name)
        edit(server, "effect.edge.outer", "#0000ff", of=name)
        assert len(json.loads(saved(server))["rules"]) == 1
        assert (frame(server, "a1.png") == before).all() and (frame(server, name) != before).any()
        assert (frame(server, name) == rendered("look.json", f"art/{name}")).all()


def test_a_rule_keeps_those_of_the_extended_preset():
    project(json.dumps({**json.loads(HAND_WRITTEN), "rules": [{"match": "art/a.png", "skip": True}]}))
    with serve("look.json", "-o", "mine.json") as server:
        edit(server, "effect.duration", 4, of="b.png")
        assert [rule["match"] for rule in json.loads(saved(server))["rules"]] == ["art/a.png", "art/b.png"]
    assert "no such folder" in run("tune", "look.json", "-o", "far/mine.json", status=2).stderr
    os.mkdir("far")
    with serve("look.json", "-o", "far/mine.json") as server, pytest.raises(Refusal, match="replace the rules"):
        edit(server, "effect.duration", 4, of="b.png")


def test_a_list_from_another_folder_keeps_its_pictures():
    save("paint.png", disc())
    os.mkdir("far")
    project(HAND_WRITTEN.replace('"sdf"', '"paint.png"'))
    with serve("look.json", "-o", "far/mine.json") as server:
        edit(server, "textures.dissolve.layers.1.weight", 3)
        assert '"extends": "../look.json"' in saved(server) and '"../paint.png"' in saved(server)
        assert (frame(server) == rendered("far/mine.json", "art/a.png")).all()


def test_a_built_in_preset_is_saved_as_a_new_file_that_extends_it():
    sprite("art/a.png")
    Path("my-burn.json").write_text("taken")
    with serve("burn", "art") as server:
        edit(server, "effect.edge.width", 0.2)
        assert saved(server) == ('{\n  "extends": "burn",\n  "inputs": ["art"],\n'
                                 '  "effect": {\n    "edge": { "width": 0.2 }\n  }\n}\n')
        assert (frame(server) == rendered("my-burn-2.json")).all()
    assert "exists already" in run("tune", "burn", "-o", "my-burn.json", status=2).stderr


def test_a_drag_is_one_step_and_undo_reaches_past_a_save(server):
    for width in (0.3, 0.4, 0.5):
        edit(server, "effect.edge.width", width, gesture=7)
    assert "0.5 }" in saved(server)
    state = server.ask("undo")["state"]
    assert state["changed"] and state["redo"] and not state["undo"] and saved(server) == HAND_WRITTEN
    assert not edit(server, "effect.duration", 3)["redo"]


def test_the_oldest_steps_are_forgotten(server):
    shown = {"input": id_of(server), "show": {"room": 8}}
    for step in range(1, 503):
        server.ask("edit", key="effect.duration", value=step + 10, **shown)
    while server.ask("undo")["state"]["undo"]:
        pass
    assert controls(server)["effect.duration"]["value"] == 13


def test_a_file_that_changed_on_disk_is_followed_and_never_overwritten(server):
    Path("look.json").write_text(HAND_WRITTEN.replace("0.20", "0.5"))
    assert not server.ask("poll")["state"]["conflict"] and controls(server)["effect.edge.width"]["value"] == 0.5
    edit(server, "effect.duration", 3)
    for text in (HAND_WRITTEN.replace("0.20", "0.6"), "{"):
        Path("look.json").write_text(text)
        with pytest.raises(Refusal, match="changed on disk"):
            server.ask("save")
        assert server.ask("poll")["state"]["changed"] and Path("look.json").read_text() == text


def test_a_bad_value_changes_nothing(server):
    for key, value, why in (("effect.edge.width", 7, "outside 0..1"), ("effect.edge.inner", "mauve", "mauve"),
                            ("cells", [5, 1], "cell_size"), ("textures.noise.bits", "half", "half")):
        with pytest.raises(Refusal, match=why):
            edit(server, key, value)
    assert not server.ask("poll")["state"]["undo"]


@pytest.mark.parametrize("preset", ["burn", "cloud-wind", "roar", "burn-mesh"])
def test_a_frame_is_that_of_render(preset):
    inputs = [] if preset == "burn-mesh" else [sprite("a.png")]
    with serve(preset, *inputs) as server:
        edit(server, "effect.curve", "linear")
        saved(server)
        margin = 0 if preset in ("roar", "burn-mesh") else MARGIN
        assert (frame(server) == rendered(f"my-{preset}.json", margin=margin)).all()


@pytest.mark.parametrize("name", ["a.png", "drawing.svg"])
def test_no_stage_is_kept_past_a_change_that_reaches_it(name):
    project()
    Path("art/drawing.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32">'
                                       '<circle cx="16" cy="16" r="12" fill="teal"/></svg>')
    with serve("look.json", f"art/{name}") as server:
        for key, value in (("textures.noise.seed", 4), ("textures.dissolve.bits", 8), ("mask.threshold", 0.9),
                           ("textures.sdf.spread", 3), ("textures.dissolve.scale", 2), ("output.max_size", 16),
                           ("cells", [2, 2]), ("textures.noise.period", 3), ("effect.edge.width", 0.4)):
            edit(server, key, value)
            saved(server)
            assert (frame(server) == rendered("look.json", f"art/{name}")).all(), key
        assert (frame(server, region=1) == rendered("look.json", f"art/{name}", "--region", 1)).all()


def test_a_texture_is_that_of_bake_and_the_checks_are_those_of_verify(server):
    edit(server, "textures.dissolve.bits", 8)
    edit(server, "textures.dissolve.scale", 0.1)
    saved(server)
    run("bake", "look.json")
    assert (frame(server, view="texture", texture="dissolve")[..., 0] == load("baked/a_dissolve.png") * 255).all()
    found = server.ask("findings", input=id_of(server))["checks"]
    said = run("verify", "look.json", "art/a.png", "--json", status=1).stdout
    assert any(check["failed"] for check in found)
    for check in found:
        assert json.dumps(check["meaning"]) in said
        assert not check["failed"] or re.search(rf'{check["name"]}[^}}]*{check["figure"]}', said)


def test_a_failed_check_lists_the_regions_that_fail_it():
    specks = np.zeros((64, 64))
    specks[8:56:4, 8:56] = 1
    save("sheet.png", np.dstack([np.ones((64, 192, 3)), np.hstack([specks, disc(), specks])]))
    Path("look.json").write_text('{"cells": [3, 1], "textures": {"sdf": {"scale": 0.25, "spread": 16}}}')
    with serve("look.json", "sheet.png") as server:
        checks = server.ask("findings", input=id_of(server))["checks"]
    assert {tuple(check["regions"]) for check in checks if check["failed"]} == {(0, 2)}


def test_new_and_changed_files_are_seen(server):
    before = frame(server, view="shape")
    sprite("art/a.png", 10)
    sprite("art/c.png")
    server.ask("poll")
    assert len(server.ask("inputs")["inputs"]) == 3
    assert frame(server, view="shape")[..., 3].sum() == pytest.approx(before[..., 3].sum() / 4, rel=0.1)


def test_a_change_to_a_file_that_a_mesh_names_is_seen():
    Path("flag.obj").write_text("mtllib flag.mtl\nusemtl cloth\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    Path("flag.mtl").write_text("newmtl cloth\nKd 1 0 0\n")
    with serve("burn-mesh", "flag.obj") as server:
        before = frame(server)
        Path("flag.mtl").write_text("newmtl cloth\nKd 0 0 0.9\n")
        server.ask("poll")
        assert (frame(server) != before).any()
        assert (frame(server) == rendered("burn-mesh", "flag.obj", margin=0)).all()


def test_a_large_picture_is_shown_shrunk():
    with serve("burn", sprite("a.png", 100, 256)) as server:
        for view in ("effect", "sprite", "shape", "texture"):
            assert frame(server, view=view, texture="sdf", room=100).shape == (100, 100, 4)


def test_the_browser_is_opened_with_the_address_unless_that_is_declined():
    opener = Path("bin/xdg-open").resolve()
    opener.parent.mkdir()
    opener.write_text('#!/bin/sh\necho "$#:$1" >>opened\n')
    opener.chmod(0o755)
    env = {**os.environ, "PATH": str(opener.parent)}
    with serve("burn", "--no-open", env=env), serve("burn", env=env) as server:
        assert until(lambda: Path("opened").exists() and Path("opened").read_text()) == f"1:{server.address}\n"
    opener.unlink()
    with serve("burn", env=env) as server:
        assert "open the address yourself" in server.process.stderr.readline() + server.process.stderr.readline()
        assert server.send(server.url.path)[0] == 200


def test_what_cannot_be_tuned_is_refused_at_once(server):
    Path("bad.json").write_text('{"textures": {"sdf": {"spred": 1}}}')
    assert "spread" in run("tune", "bad.json", "--no-open", status=2).stderr
    assert "in use" in run("tune", "burn", "--no-open", "--port", server.url.port, status=3).stderr


def test_ctrl_c_ends_it(server):
    with subprocess.Popen([FXBAKE, "tune", "burn", "--no-open", "--json"], stdout=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["address"].startswith("http://127.0.0.1:")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == -signal.SIGINT


def test_a_ramp_the_pictures_colour_the_wind_and_the_grid_are_edited():
    project('{"extends": "burn", "inputs": "art", "textures": {"noise": {"size": 32}}}')
    values = {"effect.edge.ramp.0.color": "#ff0000", "effect.edge.ramp.1.color": "#00ff0080", "effect.snap": True,
              "effect.edge.ramp.1.at": 0.75, "effect.ash.color": "picture", "effect.wind.drift": [0.25, 0]}
    with serve("look.json") as server:
        for _ in range(3):
            edit(server, "effect.edge.ramp", action="add")
        for key, value in values.items():
            edit(server, key, value)
        edit(server, "effect.edge.ramp.2", action="remove")
        shown = controls(server)
        assert {key: shown[key]["value"] for key in values} == values
        assert "picture" in shown["effect.ash.color"]["words"] and "idle" in shown["effect.edge.inner"]
        assert json.loads(saved(server))["effect"]["edge"]["ramp"] == [
            {"color": "#ff0000"}, {"color": "#00ff0080", "at": 0.75}]
        assert np.array_equal(frame(server), rendered("look.json", "art/a.png"))


def test_a_grid_overrides_a_description_that_has_been_read():
    project(names=("a.png",))
    Path("art/a.json").write_text(json.dumps({"frames": {
        name: {"frame": {"x": x, "y": 0, "w": 32, "h": 64}} for name, x in (("left", 0), ("right", 32))}}))
    with serve("look.json") as server:
        frame(server)
        edit(server, "cells", [1, 2])
        saved(server)
        assert np.array_equal(frame(server), rendered("look.json"))


def test_a_rule_is_added_to_those_of_a_preset_in_utf16():
    project('{"extends": "base.json"}')
    rule = {"match": "art/a.png", "set": {"effect.duration": 3}}
    Path("base.json").write_text(json.dumps({**json.loads(HAND_WRITTEN), "rules": [rule]}), encoding="utf-16")
    with serve("look.json") as server:
        edit(server, "effect.duration", 5, of="b.png")
        assert json.loads(saved(server))["rules"] == [rule, {"match": "art/b.png", "set": {"effect.duration": 5}}]
