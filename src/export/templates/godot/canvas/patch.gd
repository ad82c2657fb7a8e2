@tool
extends RefCounted
## A parallelogram that a node draws, with a coarse grid of its alpha.

const UNIT := Rect2(0.0, 0.0, 1.0, 1.0)
const MOST_CELLS := 48
const OUTLINE_CELLS := 32

## From 0..1 to the space of the survey.
var place: Transform2D
var bounds: Rect2
## Its one colour. While that is transparent, the picture gives it, if there is one.
var color := Color.TRANSPARENT

var _back: Transform2D
var _cells := Vector2i.ONE
## The sum of the alpha before each cell, row by row, and then of all.
var _sums: PackedFloat32Array
var _image: Image
var _region: Rect2i


## It is of one [param opacity] until it is filled.
func _init(transform: Transform2D, opacity: float) -> void:
	place = transform
	bounds = place * UNIT
	_back = place.affine_inverse() if place.determinant() != 0.0 else place
	_sums = [0.0, opacity]


## Takes the alpha of a region of a picture. One that leaves the picture counts as opaque.
func fill_from(image: Image, region: Rect2i) -> void:
	if not region.has_area() or not Rect2i(Vector2i.ZERO, image.get_size()).encloses(region):
		return
	_image = image
	_region = region
	fill_alpha_from(image.get_region(region))


## Takes the alpha of a picture, which it changes, and none of its colours.
func fill_alpha_from(small: Image) -> void:
	_cells = small.get_size().mini(MOST_CELLS)
	small.resize(4 * _cells.x, 4 * _cells.y, Image.INTERPOLATE_NEAREST)
	small.convert(Image.FORMAT_RGBA8)
	small.shrink_x2()
	small.shrink_x2()
	var bytes := small.get_data()
	var sum := 0.0
	_sums = [0.0]
	for at in range(3, 4 * _cells.x * _cells.y, 4):
		sum += bytes[at] / 255.0
		_sums.append(sum)


## Takes the inside of a polygon whose corners lie within 0..1.
func fill_within(outline: PackedVector2Array) -> void:
	_cells = Vector2i(OUTLINE_CELLS, OUTLINE_CELLS)
	_sums = [0.0]
	for y in OUTLINE_CELLS:
		for x in OUTLINE_CELLS:
			var center := Vector2(x + 0.5, y + 0.5) / OUTLINE_CELLS
			_sums.append(_sums[-1] + float(Geometry2D.is_point_in_polygon(center, outline)))


## The area that it covers, counted by alpha.
func ink() -> float:
	return absf(place.determinant()) * _sums[-1] / (_cells.x * _cells.y)


## A point in the cell at which a share of the ink has been passed, at [param within] that cell.
func point(share: float, within: Vector2) -> Vector2:
	var cell := clampi(_sums.bsearch(share * _sums[-1], false), 1, _sums.size() - 1) - 1
	var corner := Vector2(cell % _cells.x, floorf(float(cell) / _cells.x))
	return place * ((corner + within) / Vector2(_cells))


func alpha_at(position: Vector2) -> float:
	var at := _back * position
	if not UNIT.has_point(at):
		return 0.0
	var cell := int(at.y * _cells.y) * _cells.x + int(at.x * _cells.x)
	return _sums[cell + 1] - _sums[cell]


## Its colour there, as particles.gdshaderinc reads it.
func color_at(position: Vector2) -> float:
	var own := color
	if own.a == 0.0 and _image != null:
		var at := Vector2i(_back * position * Vector2(_region.size))
		own = Color(
			_image.get_pixelv(
				_region.position + at.clamp(Vector2i.ZERO, _region.size - Vector2i.ONE)
			),
			1.0
		)
	return 0 if own.a == 0.0 else 1 + (own.clamp().to_rgba32() >> 8)
