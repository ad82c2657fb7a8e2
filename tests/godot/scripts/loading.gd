extends "probe.gd"
## How many milliseconds a large export takes to load, and then to play for the first time.


func run() -> void:
	var sprite := Sprite2D.new()
	sprite.texture = load(arguments.picture)
	sprite.region_enabled = true
	sprite.region_rect = Rect2(0, 0, arguments.size[0], arguments.size[1])
	stage(sprite.region_rect.size).add_child(sprite)
	var scripts := load("res://addons/fxbake/effect.gd")
	var start := Time.get_ticks_usec()
	var effect: FxbakeEffect = load(arguments.effect)
	report("load", (Time.get_ticks_usec() - start) / 1000.0)
	start = Time.get_ticks_usec()
	effect.play(sprite).progress = 0.5
	RenderingServer.frame_pre_draw.emit()
	report("play", (Time.get_ticks_usec() - start) / 1000.0)
	assert(effect.get_script() == scripts)
	await process_frame
