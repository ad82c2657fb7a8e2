extends TileMapLayer
## Tiles that fill less than half of their rectangle.


func _init() -> void:
	var white := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	white.fill(Color.WHITE)
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(white)
	source.create_tile(Vector2i.ZERO)
	tile_set = TileSet.new()
	var id := tile_set.add_source(source)
	for x in range(1, 12):
		for y in range(maxi(9 - x, 1), mini(13 - x, 9)):
			set_cell(Vector2i(x, y), id, Vector2i.ZERO)
