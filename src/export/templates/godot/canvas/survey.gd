@tool
extends RefCounted
## Spreads points evenly over what some nodes draw, for a shape that the export did not measure.
##
## The nodes' alpha is laid end to end, and a point is put in each of many equal parts of it. One
## that a later node covers is dropped, so that overlaps count once.

const Look := preload("../look.gd")
const Patch := preload("patch.gd")
const Picture := preload("picture.gd")

## Roberts's R2 sequence, which places a point within its cell.
const R2 := Vector2(0.7548776662, 0.5698402910)
const POINTS_OF_ONE := 512
const POINTS_OF_SEVERAL := 1024
const MOST_LETTERS := 128
## The side of the picture that a tile map's cells are drawn in.
const TILE_PIXELS := 192

## Any prefix of them is spread evenly too.
var points: PackedVector2Array
## Each point's, as particles.gdshaderinc reads it.
var colors: PackedFloat32Array
var bounds: Rect2
## The size of a pixel of the first picture.
var pixel := Vector2.ZERO
## The share of the bounds that is drawn.
var covered := 0.0

var _patches: Array[Patch] = []
var _look: Look


func _init(look: Look) -> void:
	_look = look


## Adds what a node draws itself. [param place] takes its space to the survey's.
func add(item: CanvasItem, place: Transform2D) -> void:
	var picture := Picture.new(item)
	if picture.texture != null:
		_add_picture(picture, place)
	elif item is Control:
		_add_control(item, place)
	elif item is Polygon2D:
		_add_outline(item.polygon, place.translated_local(item.offset), item.color)
	elif item is Line2D:
		_add_line(item, place)
	elif item is TileMapLayer and item.tile_set != null:
		_add_tiles(item, place)
	elif item is MeshInstance2D and item.mesh != null:
		var box: AABB = item.mesh.get_aabb()
		_add_patch(place, Rect2(box.position.x, box.position.y, box.size.x, box.size.y))
	elif item.get_script() != null and item.has_method(&"get_rect") and item is not Sprite2D:
		_add_patch(place, item.get_rect())


## Sets the variables. [param fallback] stands for the shape if no node's ink is known.
func spread(fallback: Rect2) -> void:
	_patches = _patches.filter(func(patch: Patch) -> bool: return patch.ink() > 0.0)
	var known := not _patches.is_empty()
	if not known:
		_add_patch(Transform2D(), fallback)
	var sums := PackedFloat64Array([0.0])
	bounds = _patches[0].bounds
	for patch in _patches:
		sums.append(sums[-1] + patch.ink())
		bounds = bounds.merge(patch.bounds)
	var count := POINTS_OF_ONE if _patches.size() == 1 else POINTS_OF_SEVERAL
	_scatter(sums, count)
	covered = sums[-1] * points.size() / (count * bounds.get_area()) if known else 0.0
	pixel = pixel if pixel.x * pixel.y > 0.0 else Vector2.ONE
	_patches.clear()
	# The look keeps this survey.
	_look = null


func _scatter(sums: PackedFloat64Array, count: int) -> void:
	var covers: Dictionary[int, Array] = {}
	for part in _bit_reversed(count):
		var ink := (part + fmod(part * 0.4142135624, 1.0)) / count * sums[-1]
		var index := mini(sums.bsearch(ink, false), _patches.size()) - 1
		var within := Vector2(fmod(0.5 + part * R2.x, 1.0), fmod(0.5 + part * R2.y, 1.0))
		var point := _patches[index].point(inverse_lerp(sums[index], sums[index + 1], ink), within)
		if not covers.has(index):
			covers[index] = _patches.slice(index + 1).filter(_overlaps.bind(_patches[index]))
		var seen := 1.0
		for cover: Patch in covers[index]:
			seen *= 1.0 - cover.alpha_at(point)
		if seen > fmod(part * 0.6180339887, 1.0):
			points.append(point)
			colors.append(_patches[index].color_at(point))


static func _overlaps(one: Patch, other: Patch) -> bool:
	return one.bounds.intersects(other.bounds)


## The numbers below a power of two, in an order that halves the gaps between them again and again.
static func _bit_reversed(count: int) -> PackedInt32Array:
	var order := PackedInt32Array([0])
	var gap := count >> 1
	while gap > 0:
		for i in order.size():
			order.append(order[i] + gap)
		gap >>= 1
	return order


func _add_patch(place: Transform2D, rect: Rect2, opacity := 1.0) -> Patch:
	_patches.append(Patch.new(place * Picture.across(rect), opacity))
	return _patches[-1]


func _add_picture(picture: Picture, place: Transform2D) -> void:
	var patch := _add_patch(place * picture.to_local, picture.region)
	if pixel == Vector2.ZERO:
		pixel = (place * picture.to_local).get_scale().abs()
	var image := _look.image_of(picture.colors())
	if image != null:
		var scale := Vector2(image.get_size()) / picture.texture.get_size()
		patch.fill_from(image, Rect2(picture.region.position * scale, picture.region.size * scale))


func _add_tiles(layer: TileMapLayer, place: Transform2D) -> void:
	var tile := Vector2(layer.tile_set.tile_size)
	var corners := PackedVector2Array()
	var rect := Rect2()
	for cell in layer.get_used_cells():
		corners.append(layer.map_to_local(cell) - 0.5 * tile)
		var own := Rect2(corners[-1], tile)
		rect = rect.merge(own) if rect.has_area() else own
	if not rect.has_area():
		return
	var image := Image.create_empty(TILE_PIXELS, TILE_PIXELS, false, Image.FORMAT_RGBA8)
	var scale := Vector2(image.get_size()) / rect.size
	for corner in corners:
		var from := ((corner - rect.position) * scale).round()
		var to := ((corner + tile - rect.position) * scale).round()
		image.fill_rect(Rect2i(from, (to - from).max(Vector2.ONE)), Color.WHITE)
	_add_patch(place, rect).fill_alpha_from(image)


func _add_line(line: Line2D, place: Transform2D) -> void:
	var sharp := line.joint_mode == Line2D.LINE_JOINT_SHARP
	var join := Geometry2D.JOIN_MITER if sharp else Geometry2D.JOIN_ROUND
	var end := Geometry2D.END_ROUND if line.end_cap_mode else Geometry2D.END_BUTT
	for outline in Geometry2D.offset_polyline(line.points, 0.5 * line.width, join, end):
		_add_outline(outline, place, line.default_color)


func _add_outline(outline: PackedVector2Array, place: Transform2D, color: Color) -> void:
	if outline.size() < 3:
		return
	var rect := Rect2(outline[0], Vector2.ZERO)
	for corner in outline:
		rect = rect.expand(corner)
	if rect.has_area():
		var patch := _add_patch(place, rect)
		patch.color = color
		patch.fill_within(Picture.across(rect).affine_inverse() * outline)


func _add_control(control: Control, place: Transform2D) -> void:
	var rect := Rect2(Vector2.ZERO, control.size)
	var background: Variant = _background_of(control)
	if background is Color:
		_add_patch(place, rect, background.a).color = background
	else:
		_add_patch(place, rect)
	if control is Label:
		_add_label(control, place)
	elif control is Button:
		_add_caption(control, place)
	elif control is RichTextLabel:
		var content := Vector2(control.get_content_width(), control.get_content_height())
		_add_patch(place, Rect2(Vector2.ZERO, rect.size.min(content)), 0.2)


## The colour of a Control's background, or null for an opaque one whose colour is not known.
static func _background_of(control: Control) -> Variant:
	if control is ColorRect:
		return control.color
	if control is Button and control.flat:
		return Color.TRANSPARENT
	for name: StringName in [&"panel", &"normal"]:
		if control.has_theme_stylebox(name):
			var style := control.get_theme_stylebox(name)
			if style is StyleBoxFlat:
				return style.bg_color if style.draw_center else Color.TRANSPARENT
			if style is StyleBoxEmpty:
				return Color.TRANSPARENT
			break
	return null


func _add_label(label: Label, place: Transform2D) -> void:
	var settings := label.label_settings
	var font := settings.font if settings and settings.font else label.get_theme_font(&"font")
	var size := settings.font_size if settings else label.get_theme_font_size(&"font_size")
	var text := label.atr(label.text).to_upper() if label.uppercase else label.atr(label.text)
	var color := settings.font_color if settings else label.get_theme_color(&"font_color")
	for i in range(0, text.length(), ceili(maxf(text.length(), 1.0) / MOST_LETTERS)):
		var box := label.get_character_bounds(i)
		if box.has_area():
			_add_glyph(font, size, text.unicode_at(i), place.translated_local(box.position), color)


func _add_caption(button: Button, place: Transform2D) -> void:
	var font := button.get_theme_font(&"font")
	var size := button.get_theme_font_size(&"font_size")
	var text := button.atr(button.text).left(MOST_LETTERS)
	var room := button.size - font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1.0, size)
	var pen := 0.5 * room * Vector2(button.alignment % HORIZONTAL_ALIGNMENT_FILL, 1.0)
	var color := button.get_theme_color(&"font_color")
	for i in text.length():
		_add_glyph(font, size, text.unicode_at(i), place.translated_local(pen), color)
		pen.x += font.get_char_size(text.unicode_at(i), size).x


## [param place] starts at the top of the line.
func _add_glyph(font: Font, height: int, letter: int, place: Transform2D, color: Color) -> void:
	var server := TextServerManager.get_primary_interface()
	var size := Vector2i(height, 0)
	for face in font.get_rids():
		if not server.font_has_char(face, letter):
			continue
		var glyph := server.font_get_glyph_index(face, height, letter, 0)
		var corner := server.font_get_glyph_offset(face, size, glyph)
		corner.y += font.get_ascent(height)
		var page := server.font_get_glyph_texture_idx(face, size, glyph)
		if page >= 0:
			var patch := _add_patch(
				place, Rect2(corner, server.font_get_glyph_size(face, size, glyph))
			)
			var region := server.font_get_glyph_uv_rect(face, size, glyph)
			patch.color = color
			patch.fill_from(server.font_get_texture_image(face, size, page), region)
		return
	# A font of the system draws it.
	_add_patch(place, Rect2(0.0, 0.0, height, font.get_ascent(height)), 0.3).color = color
