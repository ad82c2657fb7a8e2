@tool
extends Node
## Finds the shader that Godot wrote for a StandardMaterial3D or an ORMMaterial3D.
##
## Only [method Material.inspect_native_shader_code] gives it out. That makes a deferred call to
## a group of nodes, so the answer comes later in the same frame.

## A material's code is known, or has changed.
signal learned

const GROUP := &"_native_shader_source_visualizer"
## For when no answer comes, as in a game that runs headless.
const PLAIN := """shader_type spatial;
uniform vec4 albedo : source_color;
uniform sampler2D texture_albedo : source_color;
void fragment() { ALBEDO = albedo.rgb * texture(texture_albedo, UV).rgb; }
"""

var _codes: Dictionary[Material, String] = {}
var _shaders: Dictionary[Material, RID] = {}
var _answer: RID


## It is empty until [signal learned].
func code_of(material: BaseMaterial3D) -> String:
	if not _codes.has(material):
		_codes[material] = ""
		_ask([material])
	return _codes[material]


## A material does not say when one of its features is switched.
func ask_again() -> void:
	_ask(_codes.keys())


## The editor has a node in the group, which would open its window.
func _ask(materials: Array) -> void:
	var others := get_tree().get_nodes_in_group(GROUP)
	for other in others:
		other.remove_from_group(GROUP)
	add_to_group(GROUP)
	for material: Material in materials:
		material.inspect_native_shader_code()
		_learn.call_deferred(material)
	remove_from_group(GROUP)
	for other in others:
		other.add_to_group(GROUP)


func _inspect_shader(shader: RID) -> void:
	_answer = shader


func _learn(material: Material) -> void:
	if _shaders.get(material) != _answer:
		_shaders[material] = _answer
		var code := RenderingServer.shader_get_code(_answer) if _answer.is_valid() else ""
		_codes[material] = code if code else PLAIN
		learned.emit()
	_answer = RID()
