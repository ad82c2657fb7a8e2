@tool
extends RefCounted
## One node of a dissolving shape. Its material is changed in the rendering server alone, so the
## node's properties stay as they are, and a scene that is saved meanwhile holds nothing of it.

const Look := preload("../look.gd")
const Picture := preload("picture.gd")
const Pool := preload("pool.gd")
const Shaders := preload("shaders.gd")
const Shape := preload("shape.gd")
const Splice := preload("../splice.gd")

## The part that has each node, since one effect may play on a node and another on its parent.
static var _holders: Dictionary[int, int] = {}

var item: CanvasItem

var _look: Look
var _pool: Pool
var _id: int
var _row: int
var _own: Material
var _material: ShaderMaterial
## The names in the node's own shader of the uniforms that the spliced one has from it.
var _uniforms: Dictionary[StringName, StringName] = {}
## Whether the node has drawn itself anew since [method dress].
var _redrawn := false
## The picture that is drawn in the node's stead, if any.
var _drawn: Picture
## From the node's space to the frame, kept only where the row must take global positions.
var _to_frame: Variant


func _init(node: CanvasItem, look: Look, pool: Pool) -> void:
	item = node
	_look = look
	_pool = pool
	_id = node.get_instance_id()
	_row = pool.table.take_row()
	_holders[_id] = get_instance_id()
	if node is Sprite2D or node is AnimatedSprite2D or node is TextureRect:
		node.draw.connect(_on_draw)


func close() -> void:
	_pool.table.return_row(_row)
	_forget_material()
	if is_instance_valid(item) and item.draw.is_connected(_on_draw):
		item.draw.disconnect(_on_draw)
	if _holders.get(_id) != get_instance_id():
		return
	_holders.erase(_id)
	if is_instance_valid(item):
		_set_material(item.material, item.use_parent_material)
		_draw_as_before()


## Whether it must be dressed again: its picture or material has changed, or its node is free again.
func is_stale() -> bool:
	if not _holders.has(_id):
		_holders[_id] = get_instance_id()
		return true
	return _redrawn or _material_of(item) != _own


## Puts a shape's dissolve on the node. [param to_frame] takes the node's space to its frame.
func dress(shape: Shape, to_frame: Transform2D) -> void:
	_redrawn = false
	if _holders.get(_id) != get_instance_id():
		return
	var picture := Picture.new(item)
	_own = _material_of(item)
	_to_frame = null
	_pool.table.put_all(_row, Pool.SHAPE, shape.values)
	_put_places(to_frame, picture)
	var flags := Shaders.lighting_of(picture.texture if picture.texture else item.get(&"texture"))
	for slot: String in shape.own_slots:
		flags.append("OWN_" + slot.to_upper())
	if _is_plain(picture):
		_forget_material()
		_set_material(
			_pool.shared_material(Shaders.sprite(flags), shape.maps, shape.changes(true)), false
		)
		_draw(picture, to_frame, shape)
	else:
		_splice(shape, to_frame, flags)


func update(moment: Color) -> void:
	_pool.table.put(_row, Pool.MOMENT, moment)
	if _material == null:
		return
	if _to_frame != null and item.get_global_transform().determinant() != 0.0:
		var to_local := item.get_global_transform().affine_inverse()
		_put_places(_to_frame * to_local, Picture.new(item), to_local.affine_inverse())
	for uniform: StringName in _uniforms:
		_material.set_shader_parameter(uniform, Splice.parameter_of(_own, _uniforms[uniform]))


## Whether the player can draw this node itself, which lets the picture move and sprites batch.
func _is_plain(picture: Picture) -> bool:
	if picture.texture == null or not picture.is_plain() or _material_of(item) != null:
		return false
	if item.clip_children != CanvasItem.CLIP_CHILDREN_DISABLED or item.has_method(&"_draw"):
		return false
	return item.draw.get_connections().all(_is_a_part)


func _splice(shape: Shape, to_frame: Transform2D, flags: Array) -> void:
	_draw_as_before()
	var code := Shaders.code_of(item, _own)
	var shader: Shader = _own.shader if _own is ShaderMaterial else null
	if _has_spaces_of_its_own() or "world_vertex_coords" in code or "skip_vertex_transform" in code:
		flags.append("IN_WORLD")
		_to_frame = to_frame
	var body := Shaders.spliced(_look, code, shader.resource_path if shader else "", flags)
	_forget_material()
	_material = _pool.own_material(body, shape.maps, shape.changes(false))
	_material.set_shader_parameter(&"fxbake_row", _row)
	_set_material(_material, false)
	if shader != null:
		var own := RenderingServer.get_shader_parameter_list(shader.get_rid()).map(_name_of)
		for uniform: Dictionary in _material.shader.get_shader_uniform_list():
			if String(Splice.own_name(uniform.name)) in own:
				_uniforms[StringName(uniform.name)] = Splice.own_name(uniform.name)


## Whether VERTEX may be in another space than the node's: a tile quadrant's, or a draw transform's.
func _has_spaces_of_its_own() -> bool:
	var listed := item is TileMapLayer or item is MultiMeshInstance2D or item is RichTextLabel
	return listed or item.has_method(&"_draw")


## Fills the columns from TO_FRAME on. [param to_vertex] takes the node's space to the shader's.
func _put_places(to_frame: Transform2D, picture: Picture, to_vertex := Transform2D()) -> void:
	var lie := Transform2D()
	var region := Rect2()
	if picture.texture != null and to_frame.determinant() != 0.0:
		lie = (to_frame * to_vertex * picture.stored_to_local()).affine_inverse()
		var size := picture.texture.get_size()
		region = Rect2(picture.region.position / size, picture.region.size / size)
	var cells := PackedVector2Array([to_frame.x, to_frame.y, lie.x, lie.y])
	cells.append_array([to_frame.origin, lie.origin, region.position, region.size])
	_pool.table.put_all(_row, Pool.TO_FRAME, cells.to_byte_array().to_float32_array())


## Replaces the node's rectangle by one whose source lies as many textures along as its row.
func _draw(picture: Picture, to_frame: Transform2D, shape: Shape) -> void:
	var rect := picture.to_local * picture.region
	if shape.is_windy() and to_frame.determinant() != 0.0:
		rect = rect.merge(to_frame.affine_inverse() * Rect2(0.0, 0.0, 1.0, 1.0))
	var texture := shape.stand_in if shape.stand_in else picture.texture
	var size := texture.get_size()
	_put_rect(picture, rect, texture, Rect2(Vector2(_row + 0.25, 0.0) * size, 0.5 * size))
	_drawn = picture


## The node's own redrawing is deferred, and a frame may be drawn before it.
func _draw_as_before() -> void:
	if _drawn != null:
		_put_rect(_drawn, _drawn.to_local * _drawn.region, _drawn.texture, _drawn.region)
		_drawn = null
		item.queue_redraw()


func _put_rect(picture: Picture, rect: Rect2, texture: Texture2D, source: Rect2) -> void:
	# A negative size flips the picture and its normal map, and leaves the rectangle where it is.
	rect.size *= Vector2(signf(picture.to_local.x.x), signf(picture.to_local.y.y))
	var rid := item.get_canvas_item()
	RenderingServer.canvas_item_clear(rid)
	RenderingServer.canvas_item_add_texture_rect_region(
		rid, rect, texture.get_rid(), source, Color.WHITE, false, false
	)


func _forget_material() -> void:
	_pool.forget(_material)
	_material = null
	_uniforms.clear()


func _set_material(material: Material, from_parent: bool) -> void:
	var rid := item.get_canvas_item()
	RenderingServer.canvas_item_set_material(rid, material.get_rid() if material else RID())
	RenderingServer.canvas_item_set_use_parent_material(rid, from_parent)


func _on_draw() -> void:
	_redrawn = true
	_drawn = null


func _is_a_part(connection: Dictionary) -> bool:
	var listener: Object = connection.callable.get_object()
	return listener != null and listener.get_script() == get_script()


static func _name_of(uniform: Dictionary) -> String:
	return uniform.name


static func _material_of(node: CanvasItem) -> Material:
	while node.use_parent_material and node.get_parent() is CanvasItem:
		node = node.get_parent()
	return node.material
