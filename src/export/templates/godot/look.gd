@tool
extends RefCounted
## One look of an effect: its values, its textures, and shaders with those values compiled in.

const SLOTS: Array[String] = ["dissolve", "sdf", "height", "noise", "detail"]
## The line of a shader's body that [method shader] replaces.
const HEAD := "//FXBAKE_HEAD"
const KEPT_IMAGES := 8

## The look's part of look.json.
var data: Dictionary
## Every float of the shaders' fx_effect, with the Inspector's settings applied.
var values := {}
var duration: float
var curve: PackedFloat32Array
## For the stages to keep things in. A changed setting makes a new look, and so an empty cache.
var cache := {}

var _folder: String
var _shaders: Dictionary[Array, Shader] = {}
var _noise: Image
var _images: Dictionary[int, Image] = {}


func _init(look: Dictionary, folder: String, overrides: Dictionary) -> void:
	data = look
	_folder = folder
	duration = maxf(overrides.get("duration", look.duration), 0.001)
	curve = look.curve
	for group: String in ["moment", "shape", "values"]:
		values.merge(look[group])
	for key: String in overrides:
		if overrides[key] is Color:
			for channel in 3:
				_override(key + "_" + "rgb"[channel], overrides[key][channel])
		else:
			_override(key, overrides[key])


func value(name: String) -> float:
	return values.get(name, 0.0)


## The maps that an input reads: {slot: {file, repeat}}.
func maps(input := {}) -> Dictionary:
	var shared: Dictionary = data.maps
	return shared.merged(input.get("maps", {}), true)


func texture(file: String) -> Texture2D:
	return load(_folder.path_join(file))


## The noise map for the CPU, or null if the look has none.
func noise() -> Image:
	if _noise == null and data.maps.has("noise"):
		_noise = image_of(texture(data.maps.noise.file))
	return _noise


## A texture's pixels, or null. They are read back from the GPU, so the last few are kept.
func image_of(shown: Texture2D) -> Image:
	if shown == null or shown is ViewportTexture:
		return null
	var key := shown.get_instance_id()
	if not _images.has(key):
		if _images.size() >= KEPT_IMAGES:
			_images.erase(_images.keys()[0])
		var image := shown.get_image()
		var readable := image != null and not image.is_empty()
		if readable and image.is_compressed():
			readable = image.decompress() == OK
		_images[key] = image if readable else null
	return _images[key]


## The shader for a body, in which FXBAKE_ADDON stands for the addon's folder, and HEAD for:[br]
## - a sampler fx_SLOT_map for each of [param slots], and fx_fetch_SLOT(uv) for every slot;[br]
## - the maths of a [param kind]: sprite, model or screen;[br]
## - fx_look(), which gives the look's values, but for [param changes], as constants.
func shader(body: String, kind: String, slots: Dictionary, changes := {}) -> Shader:
	var readers := _readers(slots)
	var key := [body, kind, readers, changes]
	if not _shaders.has(key):
		var constants := _constants(values.merged(changes, true))
		var code := body.replace(HEAD, '%s#include "%s"\n%s' % [readers, maths(kind), constants])
		_shaders[key] = Shader.new()
		_shaders[key].code = code.replace("FXBAKE_ADDON", addon())
	return _shaders[key]


## A material of [method shader], with its maps.
func material(body: String, kind: String, slots: Dictionary, changes := {}) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = shader(body, kind, slots, changes)
	for slot: String in slots:
		made.set_shader_parameter("fx_%s_map" % slot, texture(slots[slot].file))
	return made


## The file that holds the maths of a kind.
func maths(kind: String) -> String:
	return "%s/maths/%s_%s.gdshaderinc" % [addon(), data.effect, kind]


## The folder that holds the runtime.
func addon() -> String:
	return (get_script() as Script).resource_path.get_base_dir()


func _override(key: String, setting: float) -> void:
	if values.has(key):
		values[key] = setting


static func _readers(slots: Dictionary) -> String:
	var text := ""
	for slot in SLOTS:
		var fetch := "0.5"
		if slots.has(slot):
			var repeat: Array = slots[slot].repeat
			var hint := "repeat_enable" if true in repeat else "repeat_disable"
			text += "uniform highp sampler2D fx_%s_map : filter_linear, %s;\n" % [slot, hint]
			fetch = "textureLod(fx_%s_map, %s, 0.0).r" % [slot, _wrapped(slot, repeat)]
		text += "float fx_fetch_%s(vec2 uv) { return %s; }\n" % [slot, fetch]
	return text


## A sampler wraps both axes alike, so a map that repeats along one is clamped along the other.
static func _wrapped(slot: String, repeat: Array) -> String:
	if repeat[0] == repeat[1]:
		return "uv"
	var axis := "y" if repeat[0] else "x"
	var rim := "0.5 / float(textureSize(fx_%s_map, 0).%s)" % [slot, axis]
	var clamped := "clamp(uv.%s, %s, 1.0 - %s)" % [axis, rim, rim]
	return ("vec2(uv.x, %s)" if repeat[0] else "vec2(%s, uv.y)") % clamped


static func _constants(floats: Dictionary) -> String:
	var text := "fx_effect fx_look() {\n\tfx_effect u;\n"
	for key: String in floats:
		text += "\tu.%s = %.9f;\n" % [key, floats[key]]
	return text + "\treturn u;\n}\n"
