/* A point of the undisplaced surface. Lengths are in model sizes; space is right-handed, with y up. */
struct fx_spot {
    vec3 place; /* from the model's centre */
    vec3 world;
    vec2 uv;
    vec4 color;
};

fx_spot spot_at(vec3 place, vec3 world, vec2 uv, vec4 color) {
    fx_spot s;
    s.place = place;
    s.world = world;
    s.uv = uv;
    s.color = color;
    return s;
}

vec3 place_of(fx_mesh m, vec3 own) {
    return vec3(mesh_x(m, own.x), mesh_y(m, own.y), mesh_z(m, own.z));
}

float read_either(bool fine, vec2 at) {
    return fine ? read_detail(at) : read_noise(at);
}

float read_layer(fx_mesh m, fx_spot s, bool fine, float scale, vec2 travel, float shift) {
    if ((fine ? m.detail_baked : m.noise_baked) > 0.5) {
        return read_either(fine, s.uv);
    }
    if (m.uv_space > 0.5) {
        return read_either(fine, (s.uv - travel) * scale + vec2(shift, shift));
    }
    vec3 p = (m.world_space > 0.5 ? s.world : s.place) - vec3(travel, 0.0);
    float a = mesh_noise_a(p.x, p.y, p.z, scale, shift);
    float b = mesh_noise_b(p.x, p.y, p.z, scale, shift);
    float c = mesh_noise_c(p.x, p.y, p.z, scale, shift);
    return mesh_solid(read_either(fine, vec2(a, b)), read_either(fine, vec2(b, c)), read_either(fine, vec2(c, a)));
}

float first_layer(fx_${effect} u, fx_mesh m, fx_spot s) {
    return read_layer(m, s, false, u.noise_scale, vec2(u.noise_scroll_x, u.noise_scroll_y) * u.time, 0.0);
}

float fine_layer(fx_${effect} u, fx_mesh m, fx_spot s) {
    return read_layer(m, s, true, u.detail_scale, vec2(u.detail_scroll_x, u.detail_scroll_y) * u.time, 0.37);
}

float stored_height(fx_mesh m, fx_spot s) {
    return m.vertex_height > 0.5 ? s.color.${height_channel} : read_height(s.uv);
}

/* The surface's own colour, in linear light. Alpha is 0 in a cut-out's holes, and else 1. */
vec4 surface_color(fx_spot s) {
    vec4 texel = read_picture(s.uv * ${u}picture_window.xy + ${u}picture_window.zw);
    vec3 color = to_light(texel.rgb) * color_of(${u}tint.rgb);
${painted?}    color *= s.color.rgb;
    return vec4(color, ${u}cutout > 0.5 && texel.a < 0.5 ? 0.0 : 1.0);
}
