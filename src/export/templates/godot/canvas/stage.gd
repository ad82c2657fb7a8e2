@tool
extends "../stage.gd"
## Dissolves a 2D node and all that is below it, as one shape.

const Part := preload("part.gd")
const Particles := preload("particles.gd")
const Picture := preload("picture.gd")
const Pool := preload("pool.gd")
const Shape := preload("shape.gd")
const Survey := preload("survey.gd")

## The kinds of Node2D that draw. Particle emitters are left to finish by themselves.
const DRAWING: Array[StringName] = [
	&"Sprite2D",
	&"AnimatedSprite2D",
	&"Polygon2D",
	&"Line2D",
	&"MeshInstance2D",
	&"MultiMeshInstance2D",
	&"TileMapLayer",
	&"TouchScreenButton",
]
## Stands for what a script draws, since the server does not say where that lies.
const UNKNOWN_BOUNDS := Rect2(-64.0, -64.0, 128.0, 128.0)
const KEPT_SURVEYS := 256

## The nodes that draw, and those that get a material: a CanvasGroup does so for all below it.
var _drawing: Array[CanvasItem] = []
var _dressed: Array[CanvasItem] = []
## The node in whose space the shape is measured: the sprite itself, if it is the only one seen.
var _space: CanvasItem
var _is_lone := false
var _local_origin: Variant

var _pool: Pool
var _parts: Array[Part] = []
## From each part's space to the frame, as they stood when the shape was measured.
var _to_frames: Array[Transform2D] = []
var _shape: Shape
var _shapes := {}
var _particles: Particles
var _progress := 0.0
var _time := 0.0


func open() -> void:
	_gather_all()
	if _space == null:
		return
	if _is_lone:
		look = effect.look_for(_input_of(Picture.new(_space)))
	if origin is Vector2 or origin is Vector2i:
		_local_origin = _inverse(_space.get_global_transform()) * Vector2(origin)
	elif origin != null:
		push_error("fxbake: the origin of an effect on %s must be a Vector2." % target.name)


func take() -> void:
	var before := _space if is_instance_valid(_space) else null
	_gather_all()
	if _dressed.is_empty() and not Engine.is_editor_hint():
		push_warning("fxbake: %s draws nothing in 2D, and is no Node3D." % target.name)
	if _space == null:
		return
	if _space != before and before != null and _local_origin != null:
		_local_origin = _inverse(_place_of(_space, before)) * _local_origin
	if not look.cache.has(_space.get_canvas()):
		look.cache[_space.get_canvas()] = Pool.new(look, _space)
	_pool = look.cache[_space.get_canvas()]
	_pool.join(_update)
	for item in _dressed:
		_parts.append(Part.new(item, look, _pool))
	if _space is Control:
		_space.resized.connect(_forget_shape)
	_pool.ask_for_frame()


func show(progress: float, time: float) -> void:
	if progress != _progress and _pool != null:
		_pool.ask_for_frame()
	_progress = progress
	_time = time


func release() -> void:
	if _pool == null:
		return
	if is_instance_valid(_space) and _space is Control:
		_space.resized.disconnect(_forget_shape)
	for part in _parts:
		part.close()
	_parts.clear()
	_forget_shape()
	_pool.leave(_update)
	_pool = null


func _gather_all() -> void:
	_drawing.clear()
	_dressed.clear()
	_gather(target, false)
	var seen := _drawing.filter(_is_seen)
	_is_lone = seen.size() == 1 and Picture.new(seen[0]).texture != null
	_space = target as CanvasItem
	if _is_lone or (_space == null and not _drawing.is_empty()):
		_space = seen[0] if not seen.is_empty() else _drawing[0]


func _gather(node: Node, grouped: bool) -> void:
	if node is CanvasItem:
		var draws := _draws(node)
		if draws:
			_drawing.append(node)
		var masks: bool = node.clip_children == CanvasItem.CLIP_CHILDREN_ONLY
		if not grouped and (node is CanvasGroup or (draws and not masks)):
			_dressed.append(node)
		grouped = grouped or node is CanvasGroup
	for child in node.get_children(true):
		if child is not CanvasLayer and child is not Viewport:
			_gather(child, grouped)


static func _draws(item: CanvasItem) -> bool:
	if item.has_method(&"_draw") or item.draw.has_connections():
		return true
	if item is Control:
		var lays_out := item is Container and item is not PanelContainer
		lays_out = lays_out and item is not SubViewportContainer and item is not TabContainer
		return not lays_out and item.get_class() != "Control"
	return DRAWING.any(item.is_class)


## Whether a node shows when the target does.
func _is_seen(node: Node) -> bool:
	while node != target:
		if node is CanvasItem and not node.visible:
			return false
		node = node.get_parent()
	return true


func _update() -> void:
	if _shape == null and not _measure():
		return
	for i in _parts.size():
		var part := _parts[i]
		if not _is_there(part.item) or not part.is_stale():
			continue
		if _is_lone and part.item == _space:
			_measure()
		else:
			part.dress(_shape, _to_frames[i])
	var moment := Color(_progress, _time, _shape.clock(_progress), variation)
	for part in _parts:
		if _is_there(part.item):
			part.update(moment)
	if _particles != null:
		_particles.update(moment)


## Finds the shape, and dresses every part in it.
func _measure() -> bool:
	if not _is_there(_space):
		return false
	var lone := Picture.new(_space) if _is_lone else null
	_shape = _shape_of_picture(lone) if lone != null and lone.texture != null else _shape_of_tree()
	var to_frame := _shape.frame.affine_inverse()
	_to_frames.resize(_parts.size())
	for i in _parts.size():
		if _is_there(_parts[i].item):
			_to_frames[i] = to_frame * _place_of(_parts[i].item, _space)
			_parts[i].dress(_shape, _to_frames[i])
	if _particles == null and _shape.ash + _shape.embers > 0:
		_particles = Particles.new(_pool, _shape, _space, _raised())
	return true


func _forget_shape() -> void:
	_shape = null
	_shapes.clear()
	if _particles != null:
		_particles.close()
		_particles = null


## An animation comes back to its frames, so each one's shape is kept.
func _shape_of_picture(picture: Picture) -> Shape:
	var key := [picture.texture, picture.region, picture.to_local]
	if _shapes.has(key):
		return _shapes[key]
	var shape := Shape.new(look)
	var input := _input_of(picture)
	var region := Shape.region_of(look, input, picture) if effect.look_for(input) == look else {}
	if region.is_empty():
		_use_survey(shape, _survey_of_picture(picture))
	else:
		shape.use_region(input, region, picture)
		if _local_origin != null or (variation != 0.0 and look.value("field") == Shape.FREE):
			shape.spread_from(_local_origin, variation)
	if _shapes.size() >= KEPT_SURVEYS:
		_shapes.clear()
	_shapes[key] = shape
	return shape


func _survey_of_picture(picture: Picture) -> Survey:
	var surveys: Dictionary = look.cache.get_or_add(&"surveys", {})
	var key := [picture.texture.get_instance_id(), picture.region, picture.to_local]
	if not surveys.has(key):
		if surveys.size() >= KEPT_SURVEYS:
			surveys.clear()
		surveys[key] = _survey([_space])
	return surveys[key]


func _shape_of_tree() -> Shape:
	var shape := Shape.new(look)
	var items: Array[CanvasItem] = []
	for i in _drawing.size():
		if _is_there(_drawing[i]) and (_drawing[i] == target or target.is_ancestor_of(_drawing[i])):
			items.append(_drawing[i])
	_use_survey(shape, _survey(items.filter(_is_seen)))
	return shape


func _survey(items: Array) -> Survey:
	var survey := Survey.new(look)
	for item: CanvasItem in items:
		survey.add(item, _place_of(item, _space))
	survey.spread(UNKNOWN_BOUNDS)
	return survey


func _use_survey(shape: Shape, survey: Survey) -> void:
	shape.use_survey(survey, _space.get_global_transform().get_scale())
	shape.spread_from(_local_origin, variation)


func _input_of(picture: Picture) -> Dictionary:
	var colors := picture.colors()
	return {} if colors == null else effect.input_for(colors.resource_path)


## How far the highest part's z_index lies above that of the shape's node.
func _raised() -> int:
	var base := Particles.z_of(_space)
	var top := base
	for part in _parts:
		if _is_there(part.item):
			top = maxi(top, Particles.z_of(part.item))
	return top - base


static func _is_there(item: Variant) -> bool:
	return is_instance_valid(item) and item.is_inside_tree()


## From one node's space to another's. It holds even while their parent is scaled to nothing.
static func _place_of(item: CanvasItem, space: CanvasItem) -> Transform2D:
	var place := Transform2D()
	while item != space:
		if item.top_level or item.get_parent() is not CanvasItem:
			return _inverse(space.get_global_transform()) * item.get_global_transform() * place
		place = item.get_transform() * place
		item = item.get_parent()
	return place


static func _inverse(transform: Transform2D) -> Transform2D:
	return transform.affine_inverse() if transform.determinant() != 0.0 else Transform2D()
