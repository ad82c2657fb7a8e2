# ${notice}
${sprite?}## Plays the ${effect} on the sprite that has this script and the material.
${screen?}## Plays the ${effect} on a ColorRect that covers the screen and has the material.
${model?}## Plays the ${effect} on this node's meshes, and on those below it, that have the materials.
${model?}extends Node3D
${model!}extends CanvasItem

signal finished

## Each uniform's values at even steps from the start to the end.
const TRACKS = {
	${tracks}
}

@export_range(0.01, 600.0, 0.01) var duration := ${duration}
@export var autoplay := true
@export var loop := false
${has_center?}## A Node2D or Node3D that the centre follows.
${has_center?}@export var target: Node
${model?}## Measures the model, for one that differs in size from the file that was exported.
${model?}@export var measure := ${measure}

var _materials: Array[ShaderMaterial] = []
var _elapsed := 0.0
var _playing := false


func _ready() -> void:
${model!}	material = _adopt(material)
${model!}	_put("fx_encoded", not get_viewport().use_hdr_2d)
${model?}	_adopt_meshes()
${model?}	_put("fx_encoded", RenderingServer.get_rendering_device() == null)
	_playing = autoplay
	seek(0.0)


func _process(delta: float) -> void:
${model?}	_put("fx_to_root", Projection(global_transform.affine_inverse()))
	if not _playing:
		return
	var share := (_elapsed + delta) / duration
	seek(fmod(share, 1.0) if loop else minf(share, 1.0))
	if share >= 1.0 and not loop:
		_playing = false
		finished.emit()


func play() -> void:
	_playing = true
	seek(0.0)


## Shows the moment that lies this share of the way through, from 0 to 1.
func seek(share: float) -> void:
	_elapsed = share * duration
	for key in TRACKS:
		var values: Array = TRACKS[key]
		var at := clampf(share, 0.0, 1.0) * (values.size() - 1)
		var index := mini(int(at), values.size() - 2)
		_put(key, lerpf(values[index], values[index + 1], at - index))
${has_center?}	if is_instance_valid(target):
${has_center?}		var center := _find_target()
${has_center?}		_put("fx_center_x", clampf(center.x, -4.0, 5.0))
${has_center?}		_put("fx_center_y", clampf(1.0 - center.y, -4.0, 5.0))


func _put(key: String, value: Variant) -> void:
	for each in _materials:
		each.set_shader_parameter(key, value)


## A copy of its own lets each node keep its own time.
func _adopt(shared: Material) -> Material:
	if not shared is ShaderMaterial:
		return shared
	var own := shared.duplicate() as ShaderMaterial
	_materials.append(own)
	return own
${has_center?}
${has_center?}
${has_center?}## From the top left, as shares of the screen. A target behind the camera gives the middle.
${has_center?}func _find_target() -> Vector2:
${has_center?}	var screen := get_viewport().get_visible_rect().size
${has_center?}	if target is Node2D:
${has_center?}		return (target as Node2D).get_global_transform_with_canvas().origin / screen
${has_center?}	var camera := get_viewport().get_camera_3d()
${has_center?}	var body := target as Node3D
${has_center?}	if camera == null or body == null or camera.is_position_behind(body.global_position):
${has_center?}		return Vector2(0.5, 0.5)
${has_center?}	return camera.unproject_position(body.global_position) / screen
${model?}
${model?}
${model?}func _adopt_meshes() -> void:
${model?}	var nodes := find_children("*", "MeshInstance3D", true, false)
${model?}	nodes.append(self)
${model?}	var bounds := AABB()
${model?}	for node in nodes:
${model?}		var part := node as MeshInstance3D
${model?}		if part == null or part.mesh == null:
${model?}			continue
${model?}		if part.material_override:
${model?}			part.material_override = _adopt(part.material_override)
${model?}		else:
${model?}			for surface in part.mesh.get_surface_count():
${model?}				part.set_surface_override_material(surface, _adopt(part.get_active_material(surface)))
${model?}		var box := global_transform.affine_inverse() * part.global_transform * part.get_aabb()
${model?}		bounds = bounds.merge(box) if bounds.has_surface() else box
${model?}	_put("fx_has_root", true)
${model?}	_put("fx_to_root", Projection(global_transform.affine_inverse()))
${model?}	if measure and bounds.has_surface():
${model?}		_put("fx_mesh_center_x", bounds.get_center().x)
${model?}		_put("fx_mesh_center_y", bounds.get_center().y)
${model?}		_put("fx_mesh_center_z", bounds.get_center().z)
${model?}		_put("fx_mesh_unit", 1.0 / bounds.get_longest_axis_size())
