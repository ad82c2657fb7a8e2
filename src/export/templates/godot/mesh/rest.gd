@tool
extends RefCounted
## A mesh in its rest pose: points spread evenly over it, and its copy for the shader. One is made
## for each mesh, and shared by every node and look that uses it.

const MeshCopy := preload("mesh_copy.gd")
const Rest := preload("rest.gd")
const GOLDEN := 0.6180339887498949
const SILVER := 0.4142135623730950
## The steps of Roberts's R2 sequence.
const PLASTIC := Vector2(0.7548776662, 0.5698402910)


## A point of the surface, in the space of the mesh's node.
class Point:
	var place: Vector3
	## The weight of each of the skin's binds that moves it.
	var weights := {}
	var surface := 0
	var uv := Vector2.ZERO
	## The vertices' colour there.
	var tint := Color.WHITE

	## One that is like it in all but its place.
	func moved_to(at: Vector3) -> Point:
		var moved := Point.new()
		moved.place = at
		moved.weights = weights
		moved.surface = surface
		moved.uv = uv
		moved.tint = tint
		return moved


## The triangles' areas under one scale, and the points that have been drawn from them.
class Spread:
	var sums := PackedFloat64Array()
	var firsts := PackedInt32Array()
	var points: Array[Point] = []


static var _known := {}

var _mesh: WeakRef
var _surfaces: Array[Array] = []
var _places: Array[PackedVector3Array] = []
var _corners: Array[PackedInt32Array] = []
var _spreads := {}
var _copy: MeshCopy
var _bounds: AABB
var _bounded_by := Transform3D(Basis(), Vector3.INF)


## [param palette] holds each bind's transform in the rest pose, and is empty without a skin.
static func of(mesh: Mesh, palette: Array[Transform3D]) -> Rest:
	var key := [mesh.get_instance_id(), palette]
	if not _known.has(key):
		for old: Array in _known.keys():
			if not is_instance_id_valid(old[0]):
				_known.erase(old)
		_known[key] = Rest.new(mesh, palette)
	return _known[key]


func _init(mesh: Mesh, palette: Array[Transform3D]) -> void:
	_mesh = weakref(mesh)
	mesh.changed.connect(_forget, CONNECT_ONE_SHOT)
	for surface in mesh.get_surface_count():
		var arrays := mesh.surface_get_arrays(surface)
		_surfaces.append(arrays)
		_places.append(_at_rest(arrays, palette))
		_corners.append(_corners_of(mesh, surface, arrays))


## The vertices' own bounds under a transform. A turned box's would be wider.
func bounds_within(transform: Transform3D) -> AABB:
	if transform != _bounded_by:
		_bounded_by = transform
		_bounds = AABB(transform * _places[0][0], Vector3.ZERO)
		for places in _places:
			for place in transform * places:
				_bounds = _bounds.expand(place)
	return _bounds


## The surface's area under a transform.
func area(basis: Basis) -> float:
	var sums := _spread(basis).sums
	return 0.0 if sums.is_empty() else sums[-1] * pow(basis.get_scale().length(), 2.0)


## Points that lie evenly on the surface as it is under a transform.
func points(basis: Basis, count: int) -> Array[Point]:
	var spread := _spread(basis)
	for index in range(spread.points.size(), count):
		var triangle := spread.sums.bsearch(fmod(0.5 + index * GOLDEN, 1.0) * spread.sums[-1])
		var surface := spread.firsts.bsearch(triangle, false) - 1
		var shares := (PLASTIC * (index + 1)).posmod(1.0)
		if shares.x + shares.y > 1.0:
			shares = Vector2.ONE - shares
		spread.points.append(_point_in(surface, triangle - spread.firsts[surface], shares))
	return spread.points.slice(0, count)


func copy() -> MeshCopy:
	if not _copy:
		_copy = MeshCopy.new(_mesh.get_ref(), _surfaces, _places)
	return _copy


func _forget() -> void:
	_known.erase(_known.find_key(self))


## Nearly every model is bound in its rest pose, and one transform then serves all its vertices.
func _at_rest(arrays: Array, palette: Array[Transform3D]) -> PackedVector3Array:
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	if palette.is_empty() or arrays[Mesh.ARRAY_BONES] == null:
		return vertices
	if palette.all(palette[0].is_equal_approx):
		return palette[0] * vertices
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	@warning_ignore("integer_division")
	var each := bones.size() / vertices.size()
	var places := PackedVector3Array()
	for vertex in vertices.size():
		var place := Vector3.ZERO
		for slot in range(vertex * each, (vertex + 1) * each):
			if weights[slot] > 0.0:
				place += palette[bones[slot]] * vertices[vertex] * weights[slot]
		places.append(place)
	return places


func _spread(basis: Basis) -> Spread:
	var proportions := basis.get_scale().abs().normalized().snappedf(0.0001)
	if not _spreads.has(proportions):
		var spread := Spread.new()
		var sum := 0.0
		for surface in _surfaces.size():
			var places := Transform3D(Basis.from_scale(proportions)) * _places[surface]
			var corners := _corners[surface]
			spread.firsts.append(spread.sums.size())
			for corner in range(0, corners.size() - 2, 3):
				var first := places[corners[corner]]
				var side := places[corners[corner + 1]] - first
				sum += 0.5 * side.cross(places[corners[corner + 2]] - first).length()
				spread.sums.append(sum)
		_spreads[proportions] = spread
	return _spreads[proportions]


## Three for each triangle. Lines and points have none.
static func _corners_of(mesh: Mesh, surface: int, arrays: Array) -> PackedInt32Array:
	var indices: Variant = arrays[Mesh.ARRAY_INDEX]
	var listed := PackedInt32Array(indices if indices else range(arrays[Mesh.ARRAY_VERTEX].size()))
	if (
		mesh is not ArrayMesh
		or mesh.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES
	):
		return listed
	var corners := PackedInt32Array()
	if mesh.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLE_STRIP:
		for first in listed.size() - 2:
			corners.append_array(listed.slice(first, first + 3))
	return corners


func _point_in(surface: int, triangle: int, shares: Vector2) -> Point:
	var point := Point.new()
	var arrays := _surfaces[surface]
	point.surface = surface
	if arrays[Mesh.ARRAY_COLOR] != null:
		point.tint = Color(0.0, 0.0, 0.0, 0.0)
	var corners := _corners[surface]
	var blend := Vector3(1.0 - shares.x - shares.y, shares.x, shares.y)
	for corner in 3:
		var vertex := corners[3 * triangle + corner]
		point.place += _places[surface][vertex] * blend[corner]
		if arrays[Mesh.ARRAY_TEX_UV] != null:
			point.uv += arrays[Mesh.ARRAY_TEX_UV][vertex] * blend[corner]
		if arrays[Mesh.ARRAY_COLOR] != null:
			point.tint += arrays[Mesh.ARRAY_COLOR][vertex] * blend[corner]
		if arrays[Mesh.ARRAY_BONES] != null:
			_add_weights(point.weights, surface, vertex, blend[corner])
	return point


func _add_weights(sums: Dictionary, surface: int, vertex: int, share: float) -> void:
	var bones: PackedInt32Array = _surfaces[surface][Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = _surfaces[surface][Mesh.ARRAY_WEIGHTS]
	@warning_ignore("integer_division")
	var each := bones.size() / _places[surface].size()
	for slot in range(vertex * each, (vertex + 1) * each):
		if weights[slot] > 0.0:
			sums[bones[slot]] = sums.get(bones[slot], 0.0) + weights[slot] * share
