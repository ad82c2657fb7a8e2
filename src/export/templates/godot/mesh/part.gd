@tool
extends RefCounted
## One node of a model: where its mesh lies at rest, and where its points are in the present pose.

const Crowd := preload("crowd.gd")
const Ink := preload("ink.gd")
const Look := preload("../look.gd")
const Part := preload("part.gd")
const Rest := preload("rest.gd")

var node: GeometryInstance3D
## It is null for a sprite or a label, whose mesh is only in the renderer.
var mesh: Mesh
var rest: Rest
## From the node's space to the model's, at rest.
var to_model: Transform3D

var _skeleton: Skeleton3D
var _bones := PackedInt32Array()
var _binds: Array[Transform3D] = []
var _from_rest: Array[Transform3D] = []
var _pose := {}


## The nodes at and under [param root] that draw, leaving out those of players.
static func geometry_under(root: Node) -> Array[GeometryInstance3D]:
	var found: Array[GeometryInstance3D] = []
	if root is GeometryInstance3D:
		found.append(root)
	for child in root.get_children():
		found.append_array(geometry_under(child))
	return found


## Null for a node that has no surface to dissolve.
static func of(geometry: GeometryInstance3D, root: Node3D, look: Look) -> Part:
	var shape := _mesh_of(geometry)
	if shape is ImmediateMesh or geometry is SpriteBase3D or geometry is Label3D:
		shape = _as_drawn(geometry.get_base())
	if not (shape is ArrayMesh or shape is PrimitiveMesh) or shape.get_surface_count() == 0:
		return null
	if shape is ArrayMesh and shape.surface_get_format(0) & Mesh.ARRAY_FLAG_USE_2D_VERTICES:
		return null
	return Part.new(geometry, shape, root, look)


## From the model's space to shares of the longest side of these parts, from their centre.
static func frame_of(parts: Array[Part]) -> Transform3D:
	var box := AABB()
	for part in parts:
		var own := part.rest.bounds_within(part.to_model)
		box = own if part == parts[0] else box.merge(own)
	var unit := 1.0 / maxf(box.get_longest_axis_size(), 1e-9)
	return Transform3D(Basis.from_scale(Vector3.ONE * unit), -unit * box.get_center())


static func area_of(parts: Array[Part]) -> float:
	var sum := 0.0
	for part in parts:
		sum += part.rest.area(part.to_model.basis)
	return sum


## For each part, its share of [param count] points that lie evenly on them all.
static func spread_over(parts: Array[Part], count: int) -> Dictionary:
	var density := count / maxf(area_of(parts), 1e-30)
	var spread := {}
	var owed := 0.5
	for part in parts:
		owed += density * part.rest.area(part.to_model.basis)
		spread[part] = part.rest.points(part.to_model.basis, int(owed))
		owed -= int(owed)
	return spread


static func _mesh_of(geometry: GeometryInstance3D) -> Mesh:
	if geometry is MeshInstance3D:
		return geometry.mesh
	if geometry.is_class("CSGShape3D"):
		var meshes: Array = geometry.call("get_meshes")
		return meshes[1] if meshes else null
	var instances: MultiMesh = geometry.multimesh if geometry is MultiMeshInstance3D else null
	if instances and instances.transform_format == MultiMesh.TRANSFORM_3D:
		return instances.mesh if Crowd.shown(instances) > 0 else null
	return null


## A copy of a mesh that the renderer has, as it is now.
static func _as_drawn(base: RID) -> ArrayMesh:
	var copy := ArrayMesh.new()
	for surface in RenderingServer.mesh_get_surface_count(base) if base.is_valid() else 0:
		var primitive: Mesh.PrimitiveType = (
			RenderingServer.mesh_get_surface(base, surface).primitive
		)
		var arrays := RenderingServer.mesh_surface_get_arrays(base, surface)
		copy.add_surface_from_arrays(primitive, arrays)
	return copy


## A node's transform within [param root], with every bone at rest.
static func _rest_within(inner: Node3D, root: Node3D) -> Transform3D:
	if inner == root:
		return Transform3D.IDENTITY
	var parent := inner.get_parent() as Node3D
	if inner is BoneAttachment3D and inner.bone_idx >= 0:
		var skeleton := parent as Skeleton3D
		if inner.use_external_skeleton:
			skeleton = inner.get_node_or_null(inner.external_skeleton)
		if skeleton and (skeleton == root or root.is_ancestor_of(skeleton)):
			return _rest_within(skeleton, root) * skeleton.get_bone_global_rest(inner.bone_idx)
	if parent and not inner.top_level:
		return _rest_within(parent, root) * inner.transform
	if inner.is_inside_tree():
		return root.global_transform.affine_inverse() * inner.global_transform
	return inner.transform


## [param shape] is the mesh that is measured.
func _init(geometry: GeometryInstance3D, shape: Mesh, root: Node3D, look: Look) -> void:
	node = geometry
	mesh = _mesh_of(node)
	to_model = _rest_within(node, root)
	if node is MeshInstance3D and mesh is ArrayMesh:
		if mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_BONES and node.skeleton:
			_skeleton = node.get_node_or_null(node.skeleton) as Skeleton3D
	if node is MultiMeshInstance3D:
		rest = Crowd.new(node.multimesh)
	elif node is SpriteBase3D:
		rest = Ink.new(shape, look.image_of(Ink.texture_of(node)))
	else:
		rest = Rest.of(shape, _bind())


## Whether the node is still there, with the mesh that was measured.
func is_intact() -> bool:
	if not is_instance_valid(node):
		return false
	return not (node is MeshInstance3D or node is MultiMeshInstance3D) or _mesh_of(node) == mesh


## Whether bones or blend shapes move its vertices.
func deforms() -> bool:
	return _skeleton != null or (mesh is ArrayMesh and mesh.get_blend_shape_count() > 0)


## Makes [method posed] read the bones again.
func forget_pose() -> void:
	_pose.clear()


## From the node's space at rest to the world, as the surface lies at [param point].
func posed(point: Rest.Point) -> Transform3D:
	if point.weights.is_empty() or not is_instance_valid(_skeleton):
		return node.global_transform
	var sum := Transform3D(Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Vector3.ZERO)
	for bind: int in point.weights:
		if not _pose.has(bind):
			_pose[bind] = _bind_pose(bind) * _from_rest[bind]
		var share: Transform3D = _pose[bind] * point.weights[bind]
		sum = Transform3D(
			sum.basis.x + share.basis.x,
			sum.basis.y + share.basis.y,
			sum.basis.z + share.basis.z,
			sum.origin + share.origin
		)
	return node.global_transform * sum


## Finds the bone of each of the skin's binds, and returns the binds' transforms at rest.
func _bind() -> Array[Transform3D]:
	var palette: Array[Transform3D] = []
	if not _skeleton:
		return palette
	var skin: Skin = node.skin if node.skin else _skeleton.create_skin_from_rest_transforms()
	for bind in skin.get_bind_count():
		var bone_name := skin.get_bind_name(bind)
		_bones.append(
			maxi(_skeleton.find_bone(bone_name) if bone_name else skin.get_bind_bone(bind), 0)
		)
		_binds.append(skin.get_bind_pose(bind))
		palette.append(_skeleton.get_bone_global_rest(_bones[bind]) * _binds[bind])
		_from_rest.append(palette[bind].affine_inverse())
	return palette


## A skeleton forgets what a ragdoll or another modifier did to it, so then the renderer is asked.
func _bind_pose(bind: int) -> Transform3D:
	var skin: SkinReference = node.get_skin_reference()
	if skin and _skeleton.get_children().any(_moves_bones):
		var drawn := RenderingServer.skeleton_bone_get_transform(skin.get_skeleton(), bind)
		if drawn.basis.determinant() != 0.0:
			return drawn
	return _skeleton.get_bone_global_pose(_bones[bind]) * _binds[bind]


static func _moves_bones(child: Node) -> bool:
	return child is SkeletonModifier3D or child.is_class("PhysicalBone3D")
