extends "probe_3d.gd"
## A row of things with materials of every kind: as they are, as the effect begins, and at its end.

const CELL := 64
const OWN_SHADER := """shader_type spatial;
render_mode world_vertex_coords;
// These are names in the maths too. }
uniform vec3 dissolve_alpha : source_color;
uniform float inside = 0.2;
float read_noise(vec2 at) { return step(0.5, fract(4.0 * at.x)); }
void vertex() { VERTEX.y += 0.1; }
void fragment() { if (true) { ALBEDO = dissolve_alpha * read_noise(UV) + inside; } }
"""
const TEXTURED_SHADER := """shader_type spatial;
uniform sampler2D picture;
void fragment() { ALBEDO = texture(picture, UV).rgb; }
"""


func run() -> void:
	var things := {
		"textured": _ball(_textured()),
		"layered": _ball(_layered()),
		"glass": _ball(_glass()),
		"own shader": _ball(_own()),
		"blend shape": _blended(),
		"csg": CSGBox3D.new(),
		"sprite": _sprite(),
		"label": _label({}),
		"cut label": _label({"alpha_cut": 1, "shaded": true, "billboard": 2}),
		"label of distances": _label({"font": _distance_font(), "modulate": Color.ORANGE}),
		"carved": _ball(_carved()),
		"refracting": _before_a_wall(_material(_glass(), {"refraction_enabled": true})),
		"near": _before_a_wall(_material(_glass(), {"proximity_fade_enabled": true})),
		"far":
		_ball(_material(_glass(), {"distance_fade_mode": 2, "distance_fade_max_distance": 4})),
		"default texture": _ball(_with_default_texture()),
		"instances": _instances(),
		"immediate": _immediate(),
	}
	var viewport := stage_3d(
		Vector2i(CELL * things.size(), CELL), Color.BLACK, Color(0.3, 0.3, 0.3)
	)
	look_along(viewport, Vector3.BACK, Vector3(0.75 * (things.size() - 1), 0, 0), 1.5)
	add_light(viewport, Vector3(1, 1, 1.5))
	var row := Node3D.new()
	viewport.add_child(row)
	for thing: Node3D in things.values():
		thing.position.x = 1.5 * row.get_child_count()
		thing.rotation = Vector3(0.3, 0.4, 0)
		row.add_child(thing)
	# The effect starts out of sight, since a little goes at once.
	var fuse := _ball(null)
	fuse.position.x = -60.0
	row.add_child(fuse)
	await frames(2)
	report("names", things.keys())
	await capture(viewport, "before")
	var player: Node
	for effect: String in ["cloud-live", "burn-mesh"]:
		player = hold(effect, row, 1.0, {"origin": fuse.position})
		await capture(viewport, effect + " end")
		player.progress = 0.00001
		await capture(viewport, effect + " taken")
	things.carved.mesh.material.heightmap_enabled = false
	things.label.text = "MP"
	things.instances.multimesh.visible_instance_count = 2
	things.textured.mesh.material.emission = Color.GREEN
	things["own shader"].set_surface_override_material(0, _textured())
	await capture(viewport, "changed")
	player.stop()
	await capture(viewport, "changed and stopped")
	await _nested(viewport, row, things.textured)
	await _copies(things["blend shape"])
	await _freed(viewport, row)


## One thing has gone by a player of its own when another begins on them all.
func _nested(viewport: Viewport, row: Node3D, thing: Node3D) -> void:
	var own := hold("burn-mesh", thing, 1.0)
	var all := hold("burn-mesh", row, 0.00001)
	await capture(viewport, "gone before")
	all.progress = 1.0
	own.stop()
	await capture(viewport, "gone with all")
	all.stop()
	await capture(viewport, "both stopped")


## Every node and look shares a mesh's copy.
func _copies(node: MeshInstance3D) -> void:
	var rest: GDScript = load("res://addons/fxbake/mesh/rest.gd")
	var palette: Array[Transform3D] = []
	var first: Mesh = rest.of(node.mesh, palette).copy().mesh
	var memory := Performance.get_monitor(Performance.OBJECT_RESOURCE_COUNT)
	for i in 5:
		hold("burn-mesh", node, 0.5).stop()
		await frames(2)
	report("shares its copy", rest.of(node.mesh, palette).copy().mesh == first)
	report("resources left", Performance.get_monitor(Performance.OBJECT_RESOURCE_COUNT) - memory)


## A game may free parts, or all, in the middle of the effect.
func _freed(viewport: Viewport, row: Node3D) -> void:
	var player := hold("burn-mesh", row, 0.2)
	await draw(viewport)
	row.get_child(0).free()
	row.get_child(0).mesh = null
	row.get_node("Label").free()
	player.progress = 0.6
	await draw(viewport)
	row.free()
	await capture(viewport, "freed")


func _picture(seed_number: int, least := 0.0, alpha := false) -> ImageTexture:
	seed(seed_number)
	var image := Image.create_empty(8, 8, false, Image.FORMAT_RGBA8)
	for i in 64:
		var color := Color(randf(), randf(), randf()).lerp(Color.WHITE, least)
		image.set_pixel(i & 7, i >> 3, Color(color, randf_range(0.3, 1.0) if alpha else 1.0))
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


func _material(material: Object, properties: Dictionary) -> Object:
	for property: String in properties:
		assert(property in material, property)
		material.set(property, properties[property])
	return material


func _textured() -> Material:
	var properties := {
		"albedo_color": Color(0.9, 0.8, 0.6),
		"albedo_texture": _picture(1, 0.3),
		"uv1_scale": Vector3(2, 1, 1),
		"uv1_offset": Vector3(0.1, 0.2, 0),
		"normal_enabled": true,
		"normal_texture": _picture(2),
		"normal_scale": 0.6,
		"roughness": 0.7,
		"roughness_texture": _picture(3, 0.3),
		"roughness_texture_channel": BaseMaterial3D.TEXTURE_CHANNEL_GREEN,
		"metallic": 0.8,
		"metallic_specular": 0.9,
		"metallic_texture": _picture(4),
		"metallic_texture_channel": BaseMaterial3D.TEXTURE_CHANNEL_BLUE,
		"emission_enabled": true,
		"emission": Color(0.1, 0.0, 0.3),
		"emission_texture": _picture(5),
		"emission_energy_multiplier": 0.3,
		"ao_enabled": true,
		"ao_texture": _picture(6),
		"ao_light_affect": 0.4,
		"rim_enabled": true,
		"clearcoat_enabled": true,
		"anisotropy_enabled": true,
		"anisotropy": 0.5,
		"backlight_enabled": true,
		"backlight": Color(0.4, 0.1, 0.1),
		"detail_enabled": true,
		"detail_albedo": _picture(7, 0.0, true),
		"detail_blend_mode": BaseMaterial3D.BLEND_MODE_MUL,
		"detail_mask": _picture(8),
	}
	return _material(StandardMaterial3D.new(), properties)


func _layered() -> Material:
	var outline := {"shading_mode": 0, "cull_mode": 1, "grow": true, "grow_amount": 0.08}
	var properties := {
		"albedo_texture": _picture(9, 0.3, true),
		"orm_texture": _picture(10),
		"ao_enabled": true,
		"uv1_triplanar": true,
		"uv1_triplanar_sharpness": 3.0,
		"transparency": BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
		"texture_filter": BaseMaterial3D.TEXTURE_FILTER_NEAREST,
		"next_pass": _material(StandardMaterial3D.new(), outline),
	}
	return _material(ORMMaterial3D.new(), properties)


func _glass() -> Material:
	var properties := {
		"albedo_color": Color(0.3, 0.6, 1.0, 0.6),
		"transparency": BaseMaterial3D.TRANSPARENCY_ALPHA,
		"diffuse_mode": BaseMaterial3D.DIFFUSE_TOON,
		"specular_mode": BaseMaterial3D.SPECULAR_TOON,
		"roughness": 0.3,
	}
	return _material(StandardMaterial3D.new(), properties)


func _carved() -> Material:
	var properties := {
		"albedo_texture": _picture(12),
		"heightmap_enabled": true,
		"heightmap_scale": 12.0,
		"heightmap_deep_parallax": true,
		"heightmap_texture": _picture(13),
		"detail_enabled": true,
		"detail_albedo": _picture(14, 0.0, true),
		"detail_uv_layer": BaseMaterial3D.DETAIL_UV_2,
		"uv2_triplanar": true,
	}
	return _material(StandardMaterial3D.new(), properties)


func _before_a_wall(material: Material) -> MeshInstance3D:
	var wall := MeshInstance3D.new()
	wall.mesh = QuadMesh.new()
	wall.mesh.material = _material(StandardMaterial3D.new(), {"albedo_texture": _picture(15)})
	var ball := _ball(material)
	ball.add_child(wall)
	return ball


## A visual shader keeps its textures so.
func _with_default_texture() -> Material:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = TEXTURED_SHADER
	material.shader.set_default_texture_parameter("picture", _picture(16))
	return material


func _instances() -> MultiMeshInstance3D:
	var mesh := ArrayMesh.new()
	for material: Material in [_textured(), _own()]:
		var box := BoxMesh.new()
		box.size = Vector3(0.3, 0.4, 0.2) if material is ShaderMaterial else Vector3(0.5, 0.2, 0.3)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, box.get_mesh_arrays())
		mesh.surface_set_material(mesh.get_surface_count() - 1, material)
	var node := MultiMeshInstance3D.new()
	node.multimesh = _material(MultiMesh.new(), {"transform_format": 1, "instance_count": 4})
	node.multimesh.mesh = mesh
	for i in 4:
		var place := Vector3((i & 1) - 0.5, (i >> 1) - 0.5, 0) * 0.6
		node.multimesh.set_instance_transform(i, Transform3D(Basis(Vector3.UP, i), place))
	return node


func _immediate() -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = ImmediateMesh.new()
	node.mesh.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP, _glass())
	for i in 4:
		node.mesh.surface_set_normal(Vector3.BACK)
		node.mesh.surface_add_vertex(Vector3((i >> 1) - 0.5, (i & 1) - 0.5, 0))
	node.mesh.surface_end()
	return node


func _distance_font() -> Font:
	var font := FontFile.new()
	font.data = ThemeDB.fallback_font.data
	font.multichannel_signed_distance_field = true
	return font


func _own() -> Material:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = OWN_SHADER
	material.set_shader_parameter("dissolve_alpha", Color.ORANGE)
	return material


func _ball(material: Material) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = SphereMesh.new()
	node.mesh.radial_segments = 24
	node.mesh.rings = 12
	node.mesh.material = material
	return node


func _blended() -> MeshInstance3D:
	var arrays := BoxMesh.new().get_mesh_arrays()
	var shape := []
	shape.resize(Mesh.ARRAY_MAX)
	for array: int in [Mesh.ARRAY_NORMAL, Mesh.ARRAY_TANGENT]:
		shape[array] = arrays[array]
	shape[Mesh.ARRAY_VERTEX] = Transform3D(Basis() * 0.4) * arrays[Mesh.ARRAY_VERTEX]
	var mesh := ArrayMesh.new()
	mesh.add_blend_shape("small")
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [shape])
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.set_blend_shape_value(0, 0.7)
	return node


func _sprite() -> Sprite3D:
	var sprite := Sprite3D.new()
	sprite.texture = _picture(11, 0.0, true)
	sprite.pixel_size = 0.14
	sprite.modulate = Color(1.0, 0.7, 0.5)
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	return sprite


func _label(properties: Dictionary) -> Label3D:
	var label := Label3D.new()
	label.name = "Label"
	label.text = "HP"
	label.pixel_size = 0.025
	return _material(label, properties)
