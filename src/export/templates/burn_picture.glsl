vec2 effect_source(fx_burn u, vec2 at) {
    return at;
}

vec4 effect_pixel(fx_burn u, vec2 at, vec2 source, vec4 texel) {
    float field = read_dissolve(source);
    if (u.live > 0.5) {
        float first = read_noise(vec2(burn_noise_x(u, at.x), burn_noise_y(u, at.y)));
        float second = 0.0;
        if (u.second_strength > 0.0) {
            second = read_noise(vec2(burn_second_x(u, at.x), burn_second_y(u, at.y)));
        }
        field = burn_live(u, first, second, burn_rise(u, read_height(source), at.y));
    }
    float fine = read_detail(vec2(burn_detail_x(u, at.x), burn_detail_y(u, at.y)));
    float gap = burn_gap(u, field, fine);
    vec3 base = to_light(texel.rgb);
    vec3 color = vec3(burn_color(u, base.r, u.inner_r, u.outer_r, u.char_r, gap, fine),
                      burn_color(u, base.g, u.inner_g, u.outer_g, u.char_g, gap, fine),
                      burn_color(u, base.b, u.inner_b, u.outer_b, u.char_b, gap, fine));
    return vec4(from_light(color), gap > 0.0 ? texel.a : 0.0);
}
