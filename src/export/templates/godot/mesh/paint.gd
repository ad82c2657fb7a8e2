@tool
extends RefCounted
## The colour of a part at one of its points, for the particles that take it.

const Ink := preload("ink.gd")
const Look := preload("../look.gd")
const Outfit := preload("outfit.gd")
const Part := preload("part.gd")
const Rest := preload("rest.gd")


## It is encoded, and transparent where it is not known, as under a ShaderMaterial.
static func color_at(part: Part, point: Rest.Point, look: Look) -> Color:
	if not part.is_intact():
		return Color.TRANSPARENT
	if part.node is Label3D:
		return Color(part.node.modulate, 1.0)
	if part.node is SpriteBase3D:
		var texel := _texel(look.image_of(Ink.texture_of(part.node)), point.uv)
		return Color(texel * part.node.modulate, 1.0)
	var material := Outfit.material_of(part.node, part.mesh, point.surface) as BaseMaterial3D
	if not material:
		return Color.TRANSPARENT
	var at := Vector3(point.uv.x, point.uv.y, 0.0) * material.uv1_scale + material.uv1_offset
	var light := material.albedo_color.srgb_to_linear()
	light *= _texel(look.image_of(material.albedo_texture), Vector2(at.x, at.y)).srgb_to_linear()
	if material.vertex_color_use_as_albedo:
		light *= point.tint.srgb_to_linear() if material.vertex_color_is_srgb else point.tint
	return Color(light.linear_to_srgb(), 1.0)


static func _texel(image: Image, uv: Vector2) -> Color:
	if not image:
		return Color.WHITE
	var size := image.get_size()
	return image.get_pixelv(Vector2i(uv.posmod(1.0) * Vector2(size)).min(size - Vector2i.ONE))
