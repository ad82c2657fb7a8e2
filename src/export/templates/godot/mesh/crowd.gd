@tool
extends "rest.gd"
## The surface of all a MultiMesh's instances. Of very many, an even sample stands for all.

const MOST_INSTANCES := 1024

var _transforms: Array[Transform3D] = []
## The sum of the squares of their scales, up to each.
var _sums := PackedFloat64Array()
var _each_stands_for: float


func _init(instances: MultiMesh) -> void:
	super(instances.mesh, [])
	var count := shown(instances)
	var taken := mini(count, MOST_INSTANCES)
	_each_stands_for = float(count) / taken
	var sum := 0.0
	for i in taken:
		# An even stride would pick whole columns of a grid.
		var index := i if taken == count else int((i + fmod(i * GOLDEN, 1.0)) * _each_stands_for)
		_transforms.append(instances.get_instance_transform(index))
		sum += _transforms[i].basis.get_scale().length_squared() / 3.0
		_sums.append(sum)


static func shown(instances: MultiMesh) -> int:
	var visible := instances.visible_instance_count
	return visible if visible >= 0 else instances.instance_count


func bounds_within(transform: Transform3D) -> AABB:
	var own := super(Transform3D())
	var box := transform * _transforms[0] * own
	for instance in _transforms:
		box = box.merge(transform * instance * own)
	return box


func area(basis: Basis) -> float:
	return super(basis) * _sums[-1] * _each_stands_for


func points(basis: Basis, count: int) -> Array[Point]:
	var spread: Array[Point] = []
	for point in super(basis, count):
		var share := fmod(0.5 + spread.size() * SILVER, 1.0)
		spread.append(point.moved_to(_transforms[_sums.bsearch(share * _sums[-1])] * point.place))
	return spread
