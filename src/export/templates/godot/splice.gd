@tool
extends RefCounted
## Puts the dissolve into the text of another shader, so that a node keeps its own look meanwhile.
## Godot allows no return in a processor function, so a line added at its end always runs.

const COMMENT := r'("(?:[^"\\\n]|\\.)*")|//.*|/\*[\s\S]*?\*/'
const INCLUDE := r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"]+)"'
const DEFINITION := r"(?m)^(?:struct (\w+)|(?:const )?\w+ (\w+)(?=\(| =))"
const VARIABLE := r"\b(instance\s+|global\s+)?(?:uniform|varying)\b[^;=:]*?(\w+)\s*[;=:\[]"
const RENAMED := "_fxbake_own"

## The shader's text, without comments, and with the files that it includes in place.
var code: String


## [param path] is the shader's own, from which it includes other files.
func _init(text: String, path := "") -> void:
	code = _flatten(text, path, {})


## Whether a regular expression matches the code.
func has(pattern: String) -> bool:
	return RegEx.create_from_string(pattern).search(code) != null


func has_mode(mode: String) -> bool:
	return has(r"\brender_mode\b[^;]*\b%s\b" % mode)


func replace(pattern: String, text: String) -> void:
	code = RegEx.create_from_string(pattern).sub(code, text, true)


## Hands the body of a processor function to [param change], which returns the new one.
## Returns false if there is no such function.
func edit(function: String, change: Callable) -> bool:
	var opening := RegEx.create_from_string(r"\bvoid\s+%s\s*\(\s*(?:void\s*)?\)\s*\{" % function)
	var found := opening.search_all(code)
	# There are several where #if chooses between them.
	found.reverse()
	for start in found:
		var end := _closing_brace(start.get_end())
		var body := code.substr(start.get_end(), end - start.get_end())
		code = code.left(start.get_end()) + change.call(body) + code.substr(end)
	return not found.is_empty()


## Makes a processor function use a macro: at its end, unless the author has placed it.
func call_from(function: String, macro: String) -> void:
	var add := func(body: String) -> String:
		return body if macro in body else "%s\n\t%s;\n" % [body, macro]
	if not edit(function, add):
		code += "\nvoid %s() {\n\t%s;\n}\n" % [function, macro]


## The name that a uniform of the spliced shader has in the node's own.
static func own_name(uniform: String) -> StringName:
	return StringName(uniform.trim_suffix(RENAMED))


## A uniform's value. A visual shader keeps its own textures as defaults.
static func parameter_of(material: ShaderMaterial, uniform: StringName) -> Variant:
	var value: Variant = material.get_shader_parameter(uniform)
	if value == null and material.shader != null:
		return material.shader.get_default_texture_parameter(uniform)
	return value


## The code with [param head], which includes the file [param maths], after its shader_type.
##
## Godot has one namespace, and in Forward+ a uniform even replaces a parameter of the same name.
## So the code's names make way. Those of instance and global uniforms cannot, and the head's do.
func with_head(head: String, maths: String) -> String:
	var addon := maths.get_base_dir().get_base_dir()
	var seen := {}
	var ours := _included(maths, seen) + _flatten(head.replace("FXBAKE_ADDON", addon), "", seen)
	var clashing := {}
	for found in RegEx.create_from_string(DEFINITION).search_all(ours):
		clashing[found.get_string(1) + found.get_string(2)] = true
	for found in RegEx.create_from_string(VARIABLE).search_all(code):
		var name := found.get_string(2)
		if RegEx.create_from_string(r"\b%s\b" % name).search(ours) != null:
			clashing[name] = found.get_string(1).is_empty()
	for name: String in clashing:
		if name.to_lower().begins_with("fxbake") or name not in code:
			continue
		if clashing[name]:
			replace(r"(?<![.\w])%s\b" % name, name + RENAMED)
		else:
			head = "#define %s %s\n%s\n#undef %s" % [name, name + RENAMED, head, name]
	var type := RegEx.create_from_string(r"\bshader_type\s+\w+\s*;").search(code)
	return code.insert(type.get_end() if type != null else 0, "\n%s\n" % head)


func _closing_brace(from: int) -> int:
	var depth := 1
	for brace in RegEx.create_from_string("[{}]").search_all(code, from):
		depth += 1 if brace.get_string() == "{" else -1
		if depth == 0:
			return brace.get_start()
	return code.length()


static func _flatten(text: String, path: String, seen: Dictionary) -> String:
	var plain := RegEx.create_from_string(COMMENT).sub(text, "$1 ", true)
	var flat := ""
	var done := 0
	for found in RegEx.create_from_string(INCLUDE).search_all(plain):
		var file := found.get_string(1)
		if file.is_relative_path():
			file = path.get_slice("::", 0).get_base_dir().path_join(file)
		flat += plain.substr(done, found.get_start() - done) + _included(file.simplify_path(), seen)
		done = found.get_end()
	return flat + plain.substr(done)


## Godot includes each file once.
static func _included(path: String, seen: Dictionary) -> String:
	if seen.has(path) or not ResourceLoader.exists(path):
		return ""
	seen[path] = true
	return _flatten((load(path) as ShaderInclude).code, path, seen) + "\n"
