/* The gap to the front, the fine noise and alpha. */
vec3 effect_probe(fx_burn u, fx_mesh m, fx_spot s) {
    float field = read_dissolve(s.uv);
    if (u.live > 0.5) {
        float second = 0.0;
        if (u.second_strength > 0.0) {
            second = read_layer(m, s, false, u.second_scale, vec2(u.second_scroll_x, u.second_scroll_y) * u.time, 0.13);
        }
        field = burn_live(u, first_layer(u, m, s), second, burn_rise(u, stored_height(m, s), s.place.y + 0.5));
    }
    float fine = fine_layer(u, m, s);
    float gap = burn_gap(u, field, fine);
    return vec3(gap, fine, gap > 0.0 ? 1.0 : 0.0);
}

/* How far a vertex moves, along the world's axes. */
vec3 effect_move(fx_burn u, fx_mesh m, fx_spot s, vec3 normal) {
    vec3 probe = effect_probe(u, m, s);
    return normal * mesh_swell(m, 1.0 - probe.x / burn_band(u));
}

float effect_channel(fx_burn u, vec3 probe, bool inside, float base, float inner, float outer, float charred) {
    float under = inside ? mesh_inside(base, outer, probe.x, u.progress) : base;
    return burn_color(u, under, inner, outer, charred, probe.x, probe.y);
}

vec3 effect_color(fx_burn u, vec3 probe, bool inside, vec3 base) {
    return vec3(effect_channel(u, probe, inside, base.r, u.inner_r, u.outer_r, u.char_r),
                effect_channel(u, probe, inside, base.g, u.inner_g, u.outer_g, u.char_g),
                effect_channel(u, probe, inside, base.b, u.inner_b, u.outer_b, u.char_b));
}
