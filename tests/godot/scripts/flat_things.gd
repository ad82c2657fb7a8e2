extends "probe_3d.gd"
## Things that are no MeshInstance3D, each played on in the frame in which it is made.

const SIDE := 256


func run() -> void:
	var makers := {"label": _label, "sprite": _sprite, "instances": _instances, "csg": _slab}
	for name: String in makers:
		var viewport := stage_3d(Vector2i(SIDE, SIDE))
		viewport.transparent_bg = true
		look_along(viewport, Vector3.BACK, Vector3(5, 2, 0), 3.0)
		var thing: Node3D = makers[name].call()
		thing.transform = Transform3D(Basis(Vector3.BACK, 0.2) * 1.2, Vector3(5, 2, 0))
		viewport.add_child(thing)
		var player := hold("plain", thing, 1.0, {"origin": Vector3(4, 2, 0)})
		await capture(viewport, name + " 1.0")
		for progress: float in arguments.moments:
			player.progress = progress
			await capture(viewport, "%s %s" % [name, progress])
		thing.position.y += 3.0 * 16 / SIDE
		await capture(viewport, name + " moved")
		viewport.free()
	await _flakes("mesh", _painted())
	var sprite := Sprite3D.new()
	sprite.texture = load("res://art/flag.png")
	sprite.pixel_size = 1.0 / 64
	await _flakes("sprite", sprite)


## Its left half has gone, and the flakes stay where they were born.
func _flakes(name: String, thing: Node3D) -> void:
	var viewport := stage_3d(Vector2i(SIDE, SIDE))
	viewport.transparent_bg = true
	look_along(viewport, Vector3.BACK, Vector3.ZERO, 1.0)
	viewport.add_child(thing)
	hold("still", thing, 0.7, {"origin": Vector3.LEFT})
	await capture(viewport, name + " flakes")
	viewport.free()


## The material's colour takes the picture's green out.
func _painted() -> Node3D:
	var material := StandardMaterial3D.new()
	material.albedo_texture = load("res://art/yellow and cyan.png")
	material.albedo_color = Color.MAGENTA
	var node := MeshInstance3D.new()
	node.mesh = QuadMesh.new()
	node.material_override = material
	return node


func _label() -> Node3D:
	var label := Label3D.new()
	label.text = "Game over,\nplay again?"
	label.pixel_size = 0.012
	return label


## Its ink lies to one side of its rectangle.
func _sprite() -> Node3D:
	var sprite := Sprite3D.new()
	sprite.texture = load("res://art/lopsided.png")
	sprite.hframes = 2
	sprite.frame = 1
	sprite.flip_h = true
	sprite.pixel_size = 0.014
	return sprite


## More than are measured, and larger to the right.
func _instances() -> Node3D:
	var instances := MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.mesh = QuadMesh.new()
	instances.instance_count = 48 * 48
	for i in instances.instance_count:
		var at := Vector3(i % 48, floorf(i / 48.0), 0) / 48.0
		var size := Basis() * lerpf(0.015, 0.04, at.x)
		instances.set_instance_transform(i, Transform3D(size, 2.0 * at - Vector3(1, 1, 0)))
	var node := MultiMeshInstance3D.new()
	node.multimesh = instances
	return node


func _slab() -> Node3D:
	var slab := CSGBox3D.new()
	slab.size = Vector3(2, 1, 0.001)
	return slab
