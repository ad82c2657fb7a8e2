// ${notice}
shader_type canvas_item;
${screen?}render_mode unshaded, blend_disabled;

${uniforms}
${screen?}uniform sampler2D fx_picture : hint_screen_texture, repeat_disable, filter_linear;
uniform bool fx_encoded = true; // Cleared by the player in a viewport with use_hdr_2d, which is linear.

bool is_encoded() { return fx_encoded; }
${screen?}
${screen?}vec4 read_picture(vec2 at) { return textureLod(fx_picture, vec2(at.x, 1.0 - at.y), 0.0); }

${@code.glsl}

${sprite?}varying vec4 vertex_tint;
${sprite?}
${sprite?}void vertex() {
${sprite?}    vertex_tint = COLOR;
${sprite?}}
${sprite?}
void fragment() {
    fx_effect u = effect_values();
${screen?}    u.aspect = SCREEN_PIXEL_SIZE.y / SCREEN_PIXEL_SIZE.x;
${screen?}    COLOR = effect_screen(u, vec2(SCREEN_UV.x, 1.0 - SCREEN_UV.y));
${sprite?}    vec2 at = vec2(UV.x, 1.0 - UV.y);
${sprite?}    vec2 source = effect_source(u, at);
${sprite?}    COLOR = effect_pixel(u, at, source, texture(TEXTURE, vec2(source.x, 1.0 - source.y))) * vertex_tint;
}
