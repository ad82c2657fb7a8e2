@tool
extends RefCounted
## What a node is drawn with, also where it has no material that a script can read.

const Inspector := preload("inspector.gd")

## The transparency for each alpha_cut of a sprite or a label.
const CUTS: Array[BaseMaterial3D.Transparency] = [
	BaseMaterial3D.TRANSPARENCY_ALPHA,
	BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
	BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
	BaseMaterial3D.TRANSPARENCY_ALPHA_HASH,
]
const SHARED_SETTINGS: Array[StringName] = [
	&"texture_filter", &"no_depth_test", &"fixed_size", &"alpha_antialiasing_mode"
]


## One pass over a surface.
class Layer:
	## It has the layer's shader.
	var material: Material
	## The renderer's material that has its values.
	var values: RID
	var priority: int
	var code: String
	var next: Layer

	## Equal for layers that differ at most in their values.
	func key() -> Array:
		return [material, values, priority, code, next.key() if next else []]

	func is_known() -> bool:
		return not code.is_empty() and (not next or next.is_known())


var _node: GeometryInstance3D
var _inspector: Inspector
var _cache: Dictionary
## A sprite's or a label's, without and with a font of distance fields.
var _flat: Dictionary[bool, StandardMaterial3D] = {}
## The priority of each of a label's surfaces, by its material.
var _priorities: Dictionary[RID, int] = {}


## [param cache] outlives it.
func _init(node: GeometryInstance3D, inspector: Inspector, cache: Dictionary) -> void:
	_cache = cache
	_node = node
	_inspector = inspector


## The overlay, the override and each surface's, with null for those that are not drawn.
## [param mesh] has the node's materials. It is null for a sprite or a label.
func layers(mesh: Mesh) -> Array[Layer]:
	var found: Array[Layer] = [_layer(_node.material_overlay), _layer(_node.material_override)]
	for surface in surface_count(mesh):
		if found[1]:
			found.append(null)
		elif mesh:
			var own := material_of(_node, mesh, surface)
			found.append(_layer(own if own else _plain_material()))
		else:
			found.append(_flat_layer(surface))
	return found


## Null for a surface that has none.
static func material_of(node: GeometryInstance3D, mesh: Mesh, surface: int) -> Material:
	if node is MeshInstance3D and surface < node.get_surface_override_material_count():
		return node.get_active_material(surface)
	return node.material_override if node.material_override else mesh.surface_get_material(surface)


func surface_count(mesh: Mesh) -> int:
	if mesh:
		return mesh.get_surface_count()
	var base := _node.get_base()
	return RenderingServer.mesh_get_surface_count(base) if base.is_valid() else 0


func _layer(material: Material) -> Layer:
	if not material:
		return null
	var layer := Layer.new()
	var shader: Shader = material.shader if material is ShaderMaterial else null
	layer.material = material if shader or material is BaseMaterial3D else _plain_material()
	layer.values = layer.material.get_rid()
	layer.priority = material.render_priority
	layer.code = shader.code if shader else _inspector.code_of(layer.material)
	layer.next = _layer(material.next_pass)
	return layer


## What the renderer draws a surface with that has no material.
func _plain_material() -> StandardMaterial3D:
	if not _cache.has(&"plain material"):
		var plain := StandardMaterial3D.new()
		var encoded := RenderingServer.get_current_rendering_method() == "gl_compatibility"
		var grey := Color(0.6, 0.6, 0.6)
		plain.albedo_color = grey if encoded else grey.linear_to_srgb()
		plain.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
		plain.roughness = 0.8
		plain.metallic = 0.2
		_cache[&"plain material"] = plain
	return _cache[&"plain material"]


## Sprites and labels keep their materials in the renderer, with a StandardMaterial3D's shader.
func _flat_layer(surface: int) -> Layer:
	var values := RenderingServer.mesh_surface_get_material(_node.get_base(), surface)
	var msdf := RenderingServer.material_get_param(values, &"msdf_pixel_range") != null
	var layer := _layer(_flat_material(msdf))
	layer.values = values
	layer.priority = _label_priority(surface, values) if _node is Label3D else _node.render_priority
	if _node.alpha_cut != 0:
		layer.priority = 0
	return layer


func _flat_material(msdf: bool) -> StandardMaterial3D:
	if not _flat.has(msdf):
		_flat[msdf] = StandardMaterial3D.new()
	var material := _flat[msdf]
	var blends: bool = _node is Label3D or _node.transparent
	material.transparency = (
		CUTS[_node.alpha_cut] if blends else BaseMaterial3D.TRANSPARENCY_DISABLED
	)
	material.shading_mode = int(_node.shaded) as BaseMaterial3D.ShadingMode
	material.cull_mode = (
		BaseMaterial3D.CULL_DISABLED if _node.double_sided else BaseMaterial3D.CULL_BACK
	)
	if material.billboard_mode != _node.billboard:
		material.billboard_mode = _node.billboard
	material.billboard_keep_scale = _node.billboard != BaseMaterial3D.BILLBOARD_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.texture_repeat = false
	material.albedo_texture_msdf = msdf
	for setting in SHARED_SETTINGS:
		if material.get(setting) != _node.get(setting):
			material.set(setting, _node.get(setting))
	return material


## The renderer does not tell a material's priority, but an outline is known by its colour.
func _label_priority(surface: int, values: RID) -> int:
	if not _priorities.has(values):
		var arrays := RenderingServer.mesh_surface_get_arrays(_node.get_base(), surface)
		var color: Color = arrays[Mesh.ARRAY_COLOR][0]
		var is_outline := _gap(color, _node.outline_modulate) < _gap(color, _node.modulate)
		_priorities[values] = _node.outline_render_priority if is_outline else _node.render_priority
	return _priorities[values]


static func _gap(one: Color, other: Color) -> float:
	var step := one - other.clamp()
	return Vector4(step.r, step.g, step.b, step.a).length()
