@tool
extends RefCounted
## A group's embers and ash, in one draw call. Each starts where its point of the body is at its
## birth, and then stays in the world. The shader moves it from there.

const Group := preload("group.gd")
const Paint := preload("paint.gd")

const BODY := """shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, skip_vertex_transform;
//FXBAKE_HEAD
#include "FXBAKE_ADDON/mesh/particles.gdshaderinc"
"""
## Compatibility keeps an instance's own data in half floats, so a birth takes two.
const BIRTH_STEPS := 256.0
## No particle flies further from its start, in sizes of the shape.
const REACH := 2.0

var _group: Group
var _node := MultiMeshInstance3D.new()
var _material: ShaderMaterial
## Each particle's birth and number, in the order of birth.
var _births := PackedVector2Array()
var _progress := 0.0
var _life: float


## The group has [param share] of the target's surface, and so of its particles.
func _init(group: Group, share: float, parent: Node) -> void:
	_group = group
	var look := group.look
	var ash := roundi(look.value("ash_count") * share)
	var count := ash + roundi(look.value("ember_count") * share)
	_life = maxf(look.value("ash_life"), look.value("ember_life"))
	_material = look.material(BODY, "model", {}, group.changes)
	var quad := QuadMesh.new()
	quad.size = Vector2(2, 2)
	quad.custom_aabb = AABB(Vector3.ONE * -REACH, Vector3.ONE * 2.0 * REACH)
	var quads := MultiMesh.new()
	quads.transform_format = MultiMesh.TRANSFORM_3D
	quads.use_custom_data = true
	quads.use_colors = true
	quads.mesh = quad
	quads.instance_count = count
	var colors := _colors()
	for k in count:
		quads.set_instance_color(k, colors[k % colors.size()])
		var birth := group.gone[k % group.gone.size()]
		var steps := birth * BIRTH_STEPS
		quads.set_instance_custom_data(
			k, Color(floorf(steps), fmod(steps, 1.0), float(k >= ash), 0.0)
		)
		_births.append(Vector2(birth, k))
	_births.sort()
	_node.multimesh = quads
	_node.material_override = _material
	_node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_node.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	if is_instance_valid(group.owners[0].node):
		_node.layers = group.owners[0].node.layers
	_node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	parent.add_child(_node, false, Node.INTERNAL_MODE_BACK)


static func wanted(group: Group) -> bool:
	var look := group.look
	return not group.points.is_empty() and look.value("ash_count") + look.value("ember_count") > 0.0


## Backwards, the particles fly to the body, so all that are in the air follow its pose.
func show(moment: Vector4, visible: bool) -> void:
	var since := moment.x - _life
	if moment.x >= _progress:
		since = maxf(since, _progress)
	_progress = moment.x
	for part: Group.Part in _group.to_place:
		part.forget_pose()
	for i in range(_births.bsearch(Vector2(since, -1)), _births.bsearch(Vector2(_progress, -1))):
		var k := int(_births[i].y)
		var index := k % _group.points.size()
		var node: Variant = _group.owners[index].node
		if is_instance_valid(node) and node.is_inside_tree():
			_node.multimesh.set_instance_transform(k, _group.posed(index))
	_material.set_shader_parameter(&"fxbake_moment", moment)
	_node.visible = visible


func release() -> void:
	if is_instance_valid(_node):
		_node.hide()
		_node.queue_free()


## The colour at each point, if the look takes it. A surface's are found together, as the look
## keeps few pictures.
func _colors() -> PackedColorArray:
	var look := _group.look
	var colors := PackedColorArray()
	colors.resize(_group.points.size())
	colors.fill(Color.TRANSPARENT)
	if look.value("ash_from_picture") + look.value("ember_from_picture") == 0.0:
		return colors
	var by_surface := {}
	for i in colors.size():
		by_surface.get_or_add([_group.owners[i], _group.points[i].surface], []).append(i)
	for indices: Array in by_surface.values():
		for i: int in indices:
			colors[i] = Paint.color_at(_group.owners[i], _group.points[i], look)
	return colors
