@tool
extends "../stage.gd"
## Dissolves the meshes at and under a Node3D.

const Group := preload("group.gd")
const Inspector := preload("inspector.gd")
const Model := preload("model.gd")
const Part := preload("part.gd")
const Particles := preload("particles.gd")

var _groups: Array[Group] = []
var _areas := PackedFloat64Array()
var _particles := {}
## Particle emitters and the like have no surface to dissolve, and go halfway through.
var _others: Array[GeometryInstance3D] = []
var _moment: Vector4
var _is_measured := false
var _is_taken := false
var _is_queued := false
## It is there while the effect is on the target.
var _inspector: Inspector


## Labels, sprites and CSG shapes make their meshes in deferred calls, so the work here waits too.
func open() -> void:
	var inputs := _inputs_under(target)
	if inputs:
		look = effect.look_for(inputs[0])
	if typeof(origin) in [TYPE_VECTOR3, TYPE_VECTOR3I]:
		origin = Vector3(origin)
	elif origin != null:
		push_error("fxbake: the origin of an effect on a Node3D must be a Vector3.")
		origin = null
	_measure.call_deferred()


func take() -> void:
	_is_taken = true


func show(progress: float, time: float) -> void:
	_moment = Vector4(progress, time, 0.0, variation)
	if _inspector and not _is_queued:
		_inspector.ask_again()
	_queue_update()


func release() -> void:
	_is_taken = false
	if not _inspector:
		return
	_inspector.queue_free()
	_inspector = null
	RenderingServer.frame_pre_draw.disconnect(_show_particles)
	for group in _groups:
		for dress in group.dresses:
			dress.release()
	for particles: Particles in _particles.values():
		particles.release()
	_particles.clear()
	_show_others(true)


func _measure() -> void:
	if _is_measured or not is_instance_valid(target) or not target.is_inside_tree():
		return
	_is_measured = true
	var parts: Array[Part] = []
	var scale := Transform3D(Basis.from_scale(target.global_basis.get_scale().abs()))
	for node in Part.geometry_under(target):
		var part := Part.of(node, target, look)
		if part:
			part.to_model = scale * part.to_model
			parts.append(part)
		else:
			_others.append(node)
	for input in _inputs_under(target):
		parts = _group_exported(parts, input)
	if parts:
		var group := _add_group(look, parts)
		group.use_free_field(parts, origin, variation)


func _queue_update() -> void:
	if not _is_queued:
		_is_queued = true
		_update.call_deferred()


func _update() -> void:
	_is_queued = false
	if not _is_taken:
		return
	if not _inspector:
		_begin()
	for group in _groups:
		var moment := Vector4(_moment.x, _moment.y, group.clock(_moment.x), variation)
		for dress in group.dresses:
			dress.show(moment, _inspector)
	_show_others(_moment.x < 0.5)


func _begin() -> void:
	_measure()
	var whole := 0.0
	for area in _areas:
		whole += area
	for i in _groups.size():
		if Particles.wanted(_groups[i]) and whole > 0.0:
			_particles[_groups[i]] = Particles.new(_groups[i], _areas[i] / whole, player)
	RenderingServer.frame_pre_draw.connect(_show_particles)
	_inspector = Inspector.new()
	_inspector.learned.connect(_queue_update)
	player.add_child(_inspector, false, Node.INTERNAL_MODE_BACK)


## The bones have their pose for a frame only when it is about to be drawn.
func _show_particles() -> void:
	for particles: Particles in _particles.values():
		particles.show(_moment, target.is_visible_in_tree())


func _show_others(shown: bool) -> void:
	for node: Variant in _others:
		if is_instance_valid(node) and node.is_inside_tree():
			RenderingServer.instance_set_visible(
				node.get_instance(), shown and node.is_visible_in_tree()
			)


## The exported files that its meshes may be from. One that was saved apart is known by its scene.
func _inputs_under(root: Node) -> Array[Dictionary]:
	var paths := {}
	for node in Part.geometry_under(root):
		if node is MeshInstance3D and node.mesh:
			paths[node.mesh.resource_path.get_slice("::", 0)] = true
			paths[node.owner.scene_file_path if node.owner else ""] = true
	var inputs: Array[Dictionary] = []
	for path: String in paths:
		if effect.input_for(path).has("mesh"):
			inputs.append(effect.input_for(path).merged({"found_at": path}))
	return inputs


## Makes a group of the parts that are from one exported file, and returns the others.
func _group_exported(parts: Array[Part], input: Dictionary) -> Array[Part]:
	var own_look := effect.look_for(input)
	if origin != null or (own_look.value("field") == Group.FREE_FIELD and variation != 0.0):
		return parts
	if not own_look.cache.has(input.found_at):
		own_look.cache[input.found_at] = Model.new(input.found_at, input.mesh, own_look)
	var model: Model = own_look.cache[input.found_at]
	var own: Array[Part] = []
	var others: Array[Part] = []
	for part in parts:
		(own if part.node is MeshInstance3D and model.piece_for(part) else others).append(part)
	if own:
		_add_group(own_look, own).use_export(own, input, model)
	return others


func _add_group(own_look: Look, parts: Array[Part]) -> Group:
	_groups.append(Group.new(own_look))
	_areas.append(Part.area_of(parts))
	return _groups[-1]
