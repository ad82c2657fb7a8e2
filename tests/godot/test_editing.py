"""The runtime in Godot's editor, and under its strictest warnings."""
import json
import re
import shutil

from engine import Project, display, launch
from shots import figure
from support import save

SCENE = """[gd_scene format=3]
[ext_resource type="Texture2D" path="res://figure.png" id="picture"]
[ext_resource type="Script" path="res://addons/fxbake/player.gd" id="script"]
[ext_resource type="Resource" path="res://fx/burn_effect.tres" id="effect"]
[node name="Scene" type="Node2D"]
[node name="Sprite" type="Sprite2D" parent="."]
position = Vector2(100, 100)
texture = ExtResource("picture")
[node name="Player" type="Node" parent="Sprite"]
script = ExtResource("script")
effect = ExtResource("effect")
"""
PLUGIN = '[plugin]\nname="editing"\ndescription=""\nauthor=""\nversion="1"\nscript="../../probes/editing.gd"\n'
# Those that Godot gives by default, and the one for static typing.
WARNINGS = """untyped_declaration unassigned_variable unused_variable unused_local_constant unused_parameter
unused_private_class_variable unused_signal shadowed_variable shadowed_variable_base_class shadowed_global_identifier
unreachable_code standalone_expression standalone_ternary incompatible_ternary static_called_on_instance
missing_tool redundant_await integer_division narrowing_conversion int_as_enum_without_cast confusable_local_usage
confusable_local_declaration confusable_capture_reassignment""".split()


def exported(folder, settings={}):
    project = Project(folder, settings)
    save(project / "figure.png", figure())
    project.fxbake("export", "burn", "figure.png", "-o", "fx")
    return project


def test_a_placed_player_previews_and_leaves_nothing_in_the_scene(tmp_path):
    project = exported(tmp_path)
    (project / "placed.tscn").write_text(SCENE)
    project.import_files()
    (project / "addons/editing").mkdir()
    (project / "addons/editing/plugin.cfg").write_text(PLUGIN)
    with open(project / "project.godot", "a") as settings:
        settings.write('[editor_plugins]\nenabled=PackedStringArray("res://addons/editing/plugin.cfg")\n')
    with display() as screen:
        log = launch(["--editor", "--path", project.folder, "--rendering-method", "gl_compatibility", "--audio-driver",
                      "Dummy", "--", "--edit"], project.folder, screen)
    whole, burning, blue, saved, back = json.loads(re.search("SEEN (.*)", log)[1])
    assert len({whole, burning, blue}) == 3
    assert (saved, back) == (blue, whole)
    assert json.loads(re.search("MODEL (.*)", log)[1]) == [[False], True]

    scene = (project / "placed.tscn").read_text()
    assert "progress = 0.5" in scene
    assert not re.search("material|sub_resource|metadata", scene)
    resource = (project / "fx/burn_effect.tres").read_text()
    assert re.search(r'overrides = \{\s*"outer": Color\(0, 0, 1, 1\)\s*\}', resource)


def test_every_script_compiles_with_warnings_as_errors(tmp_path):
    project = exported(tmp_path, {f"debug/gdscript/warnings/{name}": 2 for name in WARNINGS})
    # Godot spares what lies in addons/.
    shutil.move(project / "addons/fxbake", project / "runtime")
    shutil.rmtree(project / "fx")
    scripts = [f"res://{path.relative_to(project.folder)}" for path in (project / "runtime").rglob("*.gd")]
    (project / "compile.gd").write_text("extends SceneTree\nfunc _init() -> void:\n"
                                        f"\tfor path: String in {json.dumps(scripts)}:\n"
                                        '\t\tprint(path, " ", (load(path) as GDScript).can_instantiate())\n\tquit()\n')
    log = project.editor("--script", "res://compile.gd")
    assert len(scripts) > 10
    assert all(f"{script} true" in log for script in scripts)
