/* The place within the front, the fine noise and alpha. */
vec3 effect_sample(fx_effect u, fx_point p) {
    float field = read_dissolve(p.uv);
    if (u.live > 0.5) {
        vec2 shape = fetch_shape(p);
        vec2 within = place_within(p);
        float first = fetch_layer(p, false, dissolve_first(u));
        float second = fetch_layer(p, false, dissolve_second(u));
        field = fx_equalize(u, dissolve_live(u, fx_samples_of(shape.x, shape.y, first, second, within.x, within.y)));
    }
    float fine = fetch_layer(p, true, dissolve_detail(u));
    float front = dissolve_front(u, dissolve_threshold(u), field, fine);
    return vec3(front, fine, dissolve_alpha(front));
}

${sprite?}/* The pixel at `at`, given the picture's texel at `source`. */
${sprite?}vec4 effect_pixel(fx_effect u, vec2 at, vec2 source, vec4 texel) {
${sprite?}    vec3 state = effect_sample(u, point_at(source, at, u.aspect));
${sprite?}    vec3 color = dissolve_color(u, to_light(texel.rgb), state.x, state.y);
${sprite?}    return vec4(from_light(color), texel.a * state.z * effect_border(u, at, source));
${sprite?}}
${model?}/* How far a vertex moves, along the world's axes. */
${model?}vec3 effect_move(fx_effect u, fx_point p, vec3 normal) {
${model?}    float front = effect_sample(u, p).x;
${model?}    return normal * mesh_swell(mesh_values(), 1.0 - front / dissolve_reach(u)) + effect_drift(u, p, front);
${model?}}
${model?}
${model?}vec3 effect_color(fx_effect u, vec3 state, bool inside, vec3 base) {
${model?}    return dissolve_color(u, inside ? dissolve_inside(u, base, state.x) : base, state.x, state.y);
${model?}}
