@tool
extends EditorPlugin
## In the editor: scrubs a placed player, changes a setting, looks, and saves everything.


func _enter_tree() -> void:
	if "--edit" in OS.get_cmdline_user_args():
		edit.call_deferred()


func edit() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://placed.tscn")
	EditorInterface.set_main_screen_editor("2D")
	var player: FxbakePlayer = EditorInterface.get_edited_scene_root().get_node("Sprite/Player")
	var seen := [await drawn()]
	player.progress = 0.5
	seen.append(await drawn())
	player.effect.set("edge/outer", Color.BLUE)
	seen.append(await drawn())
	ResourceSaver.save(player.effect)
	EditorInterface.save_scene_as("res://placed.tscn", false)
	seen.append(await drawn())
	player.progress = 0.0
	seen.append(await drawn())
	print("SEEN ", JSON.stringify(seen))
	await edit_model()
	get_tree().quit()


## The runtime asks for a material's shader in the way that opens a window of the editor's.
func edit_model() -> void:
	var box := MeshInstance3D.new()
	box.mesh = BoxMesh.new()
	EditorInterface.get_edited_scene_root().add_child(box)
	var player: FxbakePlayer = load("res://fx/burn_effect.tres").play(box)
	player.progress = 0.5
	await drawn()
	var windows := get_tree().get_nodes_in_group(&"_native_shader_source_visualizer")
	var codes: Array = player._stage._inspector._codes.values()
	var shown := windows.map(func(window: Window) -> bool: return window.visible)
	print("MODEL ", JSON.stringify([shown, "StandardMaterial3D" in codes[0]]))
	box.free()


## A hash of the editor's 2D view. The editor draws only when something asks it to.
func drawn() -> int:
	for frame in 4:
		await get_tree().process_frame
	var image := EditorInterface.get_editor_viewport_2d().get_texture().get_image()
	return hash(image.get_data())
