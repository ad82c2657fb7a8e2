@tool
extends RefCounted
## Draws one part with copies of its materials that dissolve. The node is not touched: the renderer
## is told directly, so nothing of this can be saved with a scene.

const Inspector := preload("inspector.gd")
const Look := preload("../look.gd")
const Outfit := preload("outfit.gd")
const Part := preload("part.gd")
const Shaders := preload("shaders.gd")
const Splice := preload("../splice.gd")

const OWN_UNIFORMS := "^(fxbake_.*|fx_.*_map)$"


## A dissolving material, and the layer whose values it follows.
class Twin:
	var source: Outfit.Layer
	var copy: ShaderMaterial
	var values := {}

	func follow() -> void:
		for uniform: StringName in values:
			var name := Splice.own_name(uniform)
			var value: Variant
			if source.material is ShaderMaterial:
				value = Splice.parameter_of(source.material, name)
			else:
				value = RenderingServer.material_get_param(source.values, name)
			if not is_same(value, values[uniform]):
				values[uniform] = value
				copy.set_shader_parameter(uniform, value)


## The dress that each node is drawn with.
static var _worn := {}

var _part: Part
var _node_id: int
var _progress := 0.0
var _look: Look
var _maps: Dictionary
var _changes: Dictionary
var _macros: Dictionary
var _uniforms: Dictionary
## What is drawn in place of the node's mesh, if anything.
var _copy: Mesh
## A MultiMesh takes materials only from its mesh, which other nodes may share.
var _instances: MultiMesh
var _outfit: Outfit
var _keys := []
var _twins: Array[Twin] = []


## [param changes] alter the look's values. [param macros] and [param uniforms] are those of
## dissolve.gdshaderinc.
func _init(
	part: Part,
	look: Look,
	maps: Dictionary,
	changes: Dictionary,
	macros: Dictionary,
	uniforms: Dictionary
) -> void:
	_part = part
	_node_id = part.node.get_instance_id()
	_look = look
	_maps = maps
	_changes = changes
	_uniforms = uniforms
	_macros = macros.merged({"REST": "FXBAKE_OWN_VERTEX", "OUTWARD": "vec3(0.0)"})
	_macros.INSTANCES = int(part.node is MultiMeshInstance3D)
	if part.node is MultiMeshInstance3D:
		_copy = part.mesh.duplicate()
		_instances = MultiMesh.new()
		for setting: StringName in [&"transform_format", &"use_colors", &"use_custom_data"]:
			_instances.set(setting, part.node.multimesh.get(setting))
		_instances.mesh = _copy
	elif _needs_copy() and part.rest.copy().mesh:
		_copy = part.rest.copy().mesh
		_macros.REST = part.rest.copy().rest_attribute
		_macros.OUTWARD = part.rest.copy().outward_attribute


## The game may change a material, or put another in its place, while the effect plays.
func show(moment: Vector4, inspector: Inspector) -> void:
	_progress = moment.x
	if not _part.is_intact():
		return
	if not _outfit:
		_outfit = Outfit.new(_part.node, inspector, _look.cache)
	var layers := _outfit.layers(_part.mesh)
	if not layers.all(_is_known) or not _put_on():
		return
	var keys := layers.map(func(layer: Outfit.Layer) -> Array: return layer.key() if layer else [])
	if keys != _keys:
		_keys = keys
		_twins.clear()
		_put(layers.map(_twin_of))
	for twin in _twins:
		twin.follow()
		twin.copy.set_shader_parameter(&"fxbake_moment", moment)
	if _instances:
		_follow_instances()


func release() -> void:
	if _worn.get(_node_id) == self:
		_worn.erase(_node_id)
		if is_instance_valid(_part.node):
			_take_off()
	_outfit = null
	_keys = []
	_twins.clear()


## A mesh that is drawn from a copy may lose its lightmap, which a swell is not worth.
func _needs_copy() -> bool:
	if _part.node is not MeshInstance3D or _part.mesh is ImmediateMesh:
		return false
	return _part.deforms() or (_look.data.mesh.swell != 0.0 and not _part.mesh.lightmap_size_hint)


static func _is_known(layer: Outfit.Layer) -> bool:
	return not layer or layer.is_known()


## A sword and its bearer may each have a player. The sword shows the one that has come further.
func _put_on() -> bool:
	var worn: Variant = _worn.get(_node_id)
	if worn != self:
		if worn:
			if worn._progress >= _progress:
				return false
			worn.release()
		_worn[_node_id] = self
		if _copy:
			_set_base(_instances.get_rid() if _instances else _copy.get_rid())
	return true


func _take_off() -> void:
	var node := _part.node
	if _copy:
		_set_base(node.get_base())
	var own: Array[Material] = [node.material_overlay, node.material_override]
	var is_meshed: bool = node is MeshInstance3D and node.mesh != null
	var overrides: int = node.get_surface_override_material_count() if is_meshed else 0
	for surface in _outfit.surface_count(_part.mesh) if _part.is_intact() else overrides:
		own.append(node.get_surface_override_material(surface) if surface < overrides else null)
	_put(own)


func _put(materials: Array) -> void:
	var instance := _part.node.get_instance()
	var ids := materials.map(
		func(material: Material) -> RID: return material.get_rid() if material else RID()
	)
	RenderingServer.instance_geometry_set_material_overlay(instance, ids[0])
	RenderingServer.instance_geometry_set_material_override(instance, ids[1])
	for surface in ids.size() - 2:
		var id: RID = ids[surface + 2]
		if _instances:
			RenderingServer.mesh_surface_set_material(_copy.get_rid(), surface, id)
		else:
			RenderingServer.instance_set_surface_override_material(instance, surface, id)


## A new base forgets the blend shapes' weights.
func _set_base(base: RID) -> void:
	var node := _part.node
	RenderingServer.instance_set_base(node.get_instance(), base)
	for shape: int in node.get_blend_shape_count() if node is MeshInstance3D else 0:
		node.set_blend_shape_value(shape, node.get_blend_shape_value(shape))


## A shader cannot tell the node's transform from an instance's, so it finds places from the world.
func _follow_instances() -> void:
	var own: MultiMesh = _part.node.multimesh
	if _instances.instance_count != own.instance_count:
		_instances.visible_instance_count = -1
		_instances.instance_count = own.instance_count
	var buffer := own.buffer
	if buffer:
		_instances.buffer = buffer
	_instances.visible_instance_count = own.visible_instance_count
	var to_world := _part.node.global_transform
	if to_world.basis.determinant() != 0.0:
		var to_place: Projection = _uniforms[&"fxbake_to_place"]
		to_place *= Projection(to_world.affine_inverse())
		for twin in _twins:
			twin.copy.set_shader_parameter(&"fxbake_to_place", to_place)


func _twin_of(source: Outfit.Layer) -> Material:
	if not source:
		return null
	var recipe := _recipe(source)
	var twin := Twin.new()
	twin.source = source
	twin.copy = _look.material(recipe[0], "model", _maps, _changes)
	twin.copy.render_priority = source.priority
	twin.copy.next_pass = _twin_of(source.next)
	for uniform: StringName in recipe[1]:
		twin.values[uniform] = null
	for uniform: StringName in _uniforms:
		twin.copy.set_shader_parameter(uniform, _uniforms[uniform])
	_twins.append(twin)
	return twin.copy


## The body of a layer's dissolving shader, and the names of the layer's own uniforms.
func _recipe(source: Outfit.Layer) -> Array:
	var is_standard := source.material is BaseMaterial3D
	var path: String = "" if is_standard else source.material.shader.resource_path
	var key := [source.code, path, is_standard, _macros]
	if not _look.cache.has(key):
		var body := Shaders.spliced(_look, Splice.new(source.code, path), is_standard, _macros)
		var names: Array[StringName] = []
		var ours := RegEx.create_from_string(OWN_UNIFORMS)
		var spliced := _look.shader(body, "model", _maps, _changes)
		for uniform: Dictionary in spliced.get_shader_uniform_list():
			if not ours.search(uniform.name):
				names.append(uniform.name)
		_look.cache[key] = [body, names]
	return _look.cache[key]
