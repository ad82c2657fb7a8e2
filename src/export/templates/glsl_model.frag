${@glsl_head.glsl}

uniform vec3 fx_to_sun = vec3(-0.4, 0.84, 0.36);
uniform vec3 fx_sunlight = vec3(0.8);
uniform vec3 fx_ambient = vec3(0.25);

in fx_point point;
in vec3 facing;
out vec4 pixel;

// Draw shadow maps with this shader too: what it discards casts none.
void main() {
    fx_effect u = effect_values();
    vec3 state = effect_sample(u, point);
    vec4 base = surface_color(point);
    if (base.a * state.z <= 0.0) {
        discard;
    }
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 lit = base.rgb * (fx_ambient + fx_sunlight * max(dot(normal, fx_to_sun), 0.0));
    pixel = vec4(from_light(effect_color(u, state, !gl_FrontFacing, lit)), state.z);
}
