/* A point of the undisplaced surface. Lengths are in model sizes; space is right-handed, with y up. */
struct fx_point {
    vec3 place; /* from the model's centre */
    vec3 world;
    vec2 uv; /* of the set that the textures were baked into */
    vec2 picture_uv;
    vec4 color;
};

/* Both of a vertex's UVs, from those that the mesh stores. */
vec4 uvs_of(vec2 baked, vec2 picture) {
${quantized?}    return vec4(baked, picture) * ${u}uv_window.xyxy + ${u}uv_window.zwzw;
${quantized!}    return vec4(baked, picture);
}

fx_point point_at(vec3 place, vec3 world, vec4 uvs, vec4 color) {
    fx_point p;
    p.place = place;
    p.world = world;
    p.uv = uvs.xy;
    p.picture_uv = uvs.zw;
    p.color = color;
    return p;
}

vec3 place_of(fx_mesh m, vec3 own) {
    return vec3(mesh_x(m, own.x), mesh_y(m, own.y), mesh_z(m, own.z));
}

vec2 place_within(fx_point p) { return p.place.xy + vec2(0.5, 0.5); }

/* What stands in for a distance field, and height. */
vec2 fetch_shape(fx_point p) {
    fx_mesh m = mesh_values();
    float height = m.vertex_height > 0.5 ? p.color.${height_channel} : read_height(p.uv);
    return vec2(mesh_depth(p.place.x, p.place.y, p.place.z), height);
}

float fetch_layer(fx_point p, bool fine, fx_layer layer) {
    fx_mesh m = mesh_values();
    vec2 moved = vec2(layer.moved_x, layer.moved_y);
    if (layer.scale == 0.0) {
        return 0.0;
    }
    if ((fine ? m.detail_baked : m.noise_baked) > 0.5) {
        return read_either(fine, p.uv);
    }
    if (m.uv_space > 0.5) {
        return read_either(fine, (p.uv - moved) * layer.scale + vec2(layer.shift_x, layer.shift_x));
    }
    vec3 at = (m.world_space > 0.5 ? p.world : p.place) - vec3(moved, 0.0);
    float a = mesh_noise_a(at.x, at.y, at.z, layer.scale, layer.shift_x);
    float b = mesh_noise_b(at.x, at.y, at.z, layer.scale, layer.shift_x);
    float c = mesh_noise_c(at.x, at.y, at.z, layer.scale, layer.shift_x);
    return mesh_solid(read_either(fine, vec2(a, b)), read_either(fine, vec2(b, c)), read_either(fine, vec2(c, a)));
}

/* The surface's own colour, in linear light. Alpha is 0 in a cut-out's holes, and else 1. */
vec4 surface_color(fx_point p) {
    vec2 at = p.picture_uv * ${u}picture_window.xy + ${u}picture_window.zw;
${rotates?}    at += p.picture_uv.yx * ${u}picture_shear.xy;
    vec4 texel = read_picture(at);
    vec3 color = to_light(texel.rgb) * color_of(${u}tint.rgb);
${vertex_colors?}    color *= p.color.rgb;
    return vec4(color, ${u}cutout > 0.5 && texel.a < 0.5 ? 0.0 : 1.0);
}
