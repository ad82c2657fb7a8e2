${@glsl_head.glsl}

in vec2 uv;
out vec4 pixel;

void main() {
    fx_effect u = effect_values();
${screen?}    pixel = effect_screen(u, uv);
${sprite?}    vec2 source = effect_source(u, uv);
${sprite?}    pixel = effect_pixel(u, uv, source, read_picture(source));
${sprite?}    if (pixel.a <= 0.0) {
${sprite?}        discard;
${sprite?}    }
}
