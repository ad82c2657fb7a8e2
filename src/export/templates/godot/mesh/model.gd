@tool
extends RefCounted
## An exported model, as its file has it: where each mesh lies, and which exported points are on it.
## A game may hide, remove, move or reuse the meshes, so they are known by resource and not by node.

const Look := preload("../look.gd")
const Part := preload("part.gd")
const Rest := preload("rest.gd")
## So many points of the engine's mesh tell the exported points their meshes and bones.
const GUIDES := 2048
const POINT_BYTES := 8


## One node of the file.
class Piece:
	var name: StringName
	## From the node's space to sizes from the model's centre.
	var to_place: Transform3D
	var points: Array[Rest.Point] = []
	## Each point's index in the exported list.
	var indices := PackedInt32Array()


## The progress at which each exported point goes.
var gone := PackedFloat32Array()

var _pieces := {}


func _init(path: String, exported: Dictionary, look: Look) -> void:
	var root := _instantiate(load(path))
	var parts: Array[Part] = []
	for node in Part.geometry_under(root):
		var part := Part.of(node, root, look)
		if part and part.mesh:
			parts.append(part)
	var frame := Part.frame_of(parts)
	var pieces := {}
	for part in parts:
		var piece := Piece.new()
		piece.name = part.node.name
		piece.to_place = frame * part.to_model
		pieces[part] = piece
		_pieces.get_or_add(part.mesh, []).append(piece)
	_attach(Marshalls.base64_to_raw(exported.points), parts, pieces)
	root.free()


## Null if the part's mesh is not from this file.
func piece_for(part: Part) -> Piece:
	var found: Piece = null
	for piece: Piece in _pieces.get(part.mesh, []):
		if not found or piece.name == part.node.name:
			found = piece
	return found


## An OBJ file is imported as a mesh, and the others as scenes.
func _instantiate(file: Resource) -> Node3D:
	var root := Node3D.new()
	if file is PackedScene:
		root.add_child(file.instantiate())
	elif file is Mesh:
		var node := MeshInstance3D.new()
		node.mesh = file
		root.add_child(node)
	return root


## Gives each exported point the mesh, the bones and the colour of the guide that is nearest to it.
func _attach(bytes: PackedByteArray, parts: Array[Part], pieces: Dictionary) -> void:
	var guides := []
	var spread := Part.spread_over(parts, GUIDES)
	for part: Part in spread:
		for point: Rest.Point in spread[part]:
			guides.append([pieces[part].to_place * point.place, pieces[part], point])
	guides.sort_custom(func(a: Array, b: Array) -> bool: return a[0] < b[0])
	var places := PackedVector3Array(guides.map(func(guide: Array) -> Vector3: return guide[0]))
	for at in range(0, bytes.size() if guides else 0, POINT_BYTES):
		var stored := Vector3(
			bytes.decode_u16(at), bytes.decode_u16(at + 2), bytes.decode_u16(at + 4)
		)
		var place := stored / 65535.0 - Vector3(0.5, 0.5, 0.5)
		var guide: Array = guides[_nearest(places, place)]
		var piece: Piece = guide[1]
		piece.points.append(guide[2].moved_to(piece.to_place.affine_inverse() * place))
		piece.indices.append(gone.size())
		gone.append(bytes.decode_u16(at + 6) / 65535.0)


## [param places] are sorted by x, so the search can stop where x alone is too far.
func _nearest(places: PackedVector3Array, place: Vector3) -> int:
	var start := mini(places.bsearch(place), places.size() - 1)
	var best := start
	var least := INF
	for step: int in [1, -1]:
		for index in range(start, places.size() if step > 0 else -1, step):
			if absf(places[index].x - place.x) > least:
				break
			var distance := places[index].distance_to(place)
			if distance < least:
				least = distance
				best = index
	return best
