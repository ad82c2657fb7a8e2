@tool
extends "rest.gd"
## The surface of a Sprite3D or an AnimatedSprite3D: its quad, counted by its picture's alpha.

const Patch := preload("../canvas/patch.gd")
const Picture := preload("../canvas/picture.gd")

## It lies among the picture's UVs.
var _patch: Patch
## From those, as x and y, to the node's space.
var _to_place: Transform3D


## [param image] is null for a picture that cannot be read.
func _init(quad: Mesh, image: Image) -> void:
	super(quad, [])
	var uvs: PackedVector2Array = _surfaces[0][Mesh.ARRAY_TEX_UV]
	var places := _places[0]
	var shown := Rect2(uvs[0], Vector2.ZERO).expand(uvs[1]).expand(uvs[2])
	_patch = Patch.new(Picture.across(shown), 1.0)
	if image:
		var size := Vector2(image.get_size())
		_patch.fill_from(image, Rect2((shown.position * size).round(), (shown.size * size).round()))
	if shown.has_area():
		var back := Transform2D(uvs[1] - uvs[0], uvs[2] - uvs[0], uvs[0]).affine_inverse()
		var sides := Basis(places[1] - places[0], places[2] - places[0], Vector3.ZERO)
		_to_place = Transform3D(sides, places[0]) * _solid(back)


## The texture that holds a sprite's pixels, or null.
static func texture_of(sprite: SpriteBase3D) -> Texture2D:
	var texture: Texture2D = null
	if sprite is Sprite3D:
		texture = sprite.texture
	elif sprite.sprite_frames and sprite.sprite_frames.has_animation(sprite.animation):
		texture = sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame)
	while texture is AtlasTexture:
		texture = texture.atlas
	return texture


func area(basis: Basis) -> float:
	return super(basis) * _patch.ink() / maxf(_patch.bounds.get_area(), 1e-30)


func points(_basis: Basis, count: int) -> Array[Point]:
	var spread: Array[Point] = []
	for index in count:
		var within := (PLASTIC * (index + 1)).posmod(1.0)
		var point := Point.new()
		point.uv = _patch.point(fmod(0.5 + index * GOLDEN, 1.0), within)
		point.place = _to_place * Vector3(point.uv.x, point.uv.y, 0.0)
		spread.append(point)
	return spread


static func _solid(flat: Transform2D) -> Transform3D:
	var origin := Vector3(flat.origin.x, flat.origin.y, 0.0)
	return Transform3D(
		Vector3(flat.x.x, flat.x.y, 0.0), Vector3(flat.y.x, flat.y.y, 0.0), Vector3.ZERO, origin
	)
