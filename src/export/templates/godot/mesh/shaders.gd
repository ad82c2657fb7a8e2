@tool
extends RefCounted
## Puts the dissolve into the shader of a mesh's material.

const Look := preload("../look.gd")
const Splice := preload("../splice.gd")

const BLENDED := r"\b(blend_(add|sub|mul|premul_alpha)|depth_prepass_alpha)\b"
const TRANSLUCENT := r"\bALPHA\s*\S?=|" + BLENDED
const CUT := "ALPHA_SCISSOR_THRESHOLD"


## The body for a look to complete. [param macros] are the FXBAKE_ settings of dissolve.gdshaderinc.
static func spliced(look: Look, own: Splice, is_standard: bool, macros: Dictionary) -> String:
	var head := ""
	if look.data.soft:
		head += _let_fade(own)
	elif is_standard and not own.has(TRANSLUCENT) and not own.has_mode("unshaded"):
		# A solid shows its inside through the holes. An unlit shell is an outline, and must not.
		own.replace(r"\bcull_back\b", "cull_disabled")
	macros = macros.duplicate()
	macros.SOFT = int(look.data.soft)
	macros.UNSHADED = int(own.has_mode("unshaded"))
	macros.IN_WORLD = int(own.has_mode("world_vertex_coords"))
	# Where only back faces are drawn, they are an outline or a room, and no inside.
	macros.INSIDE = "false" if own.has_mode("cull_front") else "!FRONT_FACING"
	for macro: String in macros:
		head += "#define FXBAKE_%s %s\n" % [macro, macros[macro]]
	# The shader's own lines may take VERTEX into another space.
	own.edit("vertex", _with_vertex_first)
	own.call_from("vertex", "FXBAKE_VERTEX")
	own.call_from("fragment", "FXBAKE_FRAGMENT")
	head += Look.HEAD + '\n#include "FXBAKE_ADDON/mesh/dissolve.gdshaderinc"'
	return own.with_head(head, look.maths("model"))


## Returns the render modes with which what was opaque keeps its shadow, and hides its own far side.
static func _let_fade(own: Splice) -> String:
	var cuts := own.has(CUT) and not own.has("FXBAKE_FRAGMENT")
	if cuts:
		own.edit("fragment", _with_own_cut)
	if own.has(BLENDED if cuts else TRANSLUCENT):
		return ""
	own.replace(r"\bdepth_draw_opaque\b", "depth_draw_always")
	var depth := "" if own.has_mode(r"depth_draw_\w+") else "depth_draw_always, "
	return "render_mode %sdepth_prepass_alpha;\n" % depth


## Godot's scissor would cut the fading alpha too, and leave a hard edge.
static func _with_own_cut(body: String) -> String:
	var cut := "\tif (ALPHA < fxbake_cut) { discard; }\n\tALPHA = 1.0;"
	return "\n\tfloat fxbake_cut = 0.0;%s\n%s" % [body.replace(CUT, "fxbake_cut"), cut]


static func _with_vertex_first(body: String) -> String:
	return body if "FXBAKE_VERTEX" in body else "\n\tFXBAKE_VERTEX;" + body
