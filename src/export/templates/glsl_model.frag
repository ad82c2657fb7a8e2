${@glsl_head.glsl}

uniform vec3 fx_to_sun = vec3(-0.4, 0.84, 0.36);
uniform vec3 fx_sunlight = vec3(0.8);
uniform vec3 fx_ambient = vec3(0.25);

in fx_spot spot;
in vec3 facing;
out vec4 pixel;

// Draw shadow maps with this shader too: what it discards casts none.
void main() {
    fx_${effect} u = effect_values();
    vec3 probe = effect_probe(u, mesh_values(), spot);
    vec4 base = surface_color(spot);
    if (base.a * probe.z <= 0.0) {
        discard;
    }
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 lit = base.rgb * (fx_ambient + fx_sunlight * max(dot(normal, fx_to_sun), 0.0));
    pixel = vec4(from_light(effect_color(u, probe, !gl_FrontFacing, lit)), probe.z);
}
