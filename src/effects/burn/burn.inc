/*
 * The burn: a hard-clipped dissolve. Its place within the front is the gap between the field and the
 * threshold, across which lie a hot edge and then a charred band.
 */

FX_FUNCTION fx_layer dissolve_first(fx_effect u) {
    return fx_layer_of(u.noise_scale, u.noise_scroll_x * u.time, u.noise_scroll_y * u.time, 0.0f, 0.0f);
}

FX_FUNCTION fx_layer dissolve_second(fx_effect u) {
    float scale = u.second_strength > 0.0f ? u.second_scale : 0.0f;
    return fx_layer_of(scale, u.second_scroll_x * u.time, u.second_scroll_y * u.time, 0.13f, 0.59f);
}

FX_FUNCTION fx_layer dissolve_detail(fx_effect u) {
    return fx_layer_of(u.detail_scale, u.detail_scroll_x * u.time, u.detail_scroll_y * u.time, 0.37f, 0.21f);
}

/* Height is as stored, or from the place within the shape's extent. */
FX_FUNCTION float dissolve_live(fx_effect u, fx_samples s) {
    float rise = fx_mix(s.height, fx_stretch(s.y, u.extent_low, u.extent_high), u.height_from_extent);
    float added = (s.first + u.second_strength * s.second) * (1.0f / (1.0f + u.second_strength));
    float multiplied = s.first * fx_mix(1.0f, s.second, u.second_strength);
    float sum = fx_mix(added, multiplied, u.second_multiplies) + fx_weigh(rise, u.influence);
    return sum * (1.0f / (1.0f + fx_abs(u.influence)));
}

/* The width of the whole band: the edge and the charring. */
FX_FUNCTION float dissolve_reach(fx_effect u) {
    return fx_some(u.width) + u.char_width;
}

/* The share of its width that the band has. It grows from nothing, so that the first holes open on time. */
FX_FUNCTION float burn_growth(fx_effect u) {
    float rest = fx_saturate(1.0f - 10.0f * u.progress);
    return fx_max(1.0f - rest * rest, 0.001f);
}

/* Starts further below 0 than the band then reaches. */
FX_FUNCTION float dissolve_threshold(fx_effect u) {
    float clock = fx_clock(u);
    return fx_min(clock, 2.0f * clock - 0.004f);
}

FX_FUNCTION float dissolve_front(fx_effect u, float threshold, float field, float fine) {
    return (fx_saturate(field + u.jitter * (fine - 0.5f)) - threshold) * (1.0f / burn_growth(u));
}

FX_FUNCTION float dissolve_alpha(float gap) {
    return gap > 0.0f ? 1.0f : 0.0f;
}

FX_FUNCTION float dissolve_strength(fx_effect u, float gap) {
    return 1.0f - fx_saturate(gap * (1.0f / fx_some(u.width)));
}

/* 1 beside the edge, and 0 where the charred band ends. */
FX_FUNCTION float burn_scorch(fx_effect u, float gap) {
    float scale = 1.0f / fx_some(u.char_width);
    return fx_saturate((dissolve_reach(u) - gap) * scale) * (u.char_width * scale);
}

FX_FUNCTION float burn_channel(fx_effect u, float base, float inner, float outer, float charred, float gap,
                               float fine) {
    float flicker = u.flicker * (2.0f * fine - 1.0f);
    float scorch = burn_scorch(u, gap);
    /* Light falls as a square, which the eye sees as an even fade. */
    float spared = 1.0f - fx_smooth(scorch * (1.25f - flicker));
    float surface = fx_mix(base, charred, (1.0f - spared * spared) * u.char_opacity);
    float cinders = outer * scorch * scorch * scorch * fx_smooth(2.5f * flicker - 0.25f);

    float heat = fx_saturate(dissolve_strength(u, gap) * (1.0f + flicker));
    float core = heat * heat * heat;
    float fire = fx_mix(outer, inner, core) * u.brightness;
    float cover = fx_smooth(heat * 1.6f);
    return fx_mix(surface + 0.5f * cinders, fire, cover * cover) + u.highlight * core * core * inner;
}

FX_FUNCTION vec3 dissolve_color(fx_effect u, vec3 base, float gap, float fine) {
    return fx_rgb(burn_channel(u, base.r, u.inner_r, u.outer_r, u.char_r, gap, fine),
                  burn_channel(u, base.g, u.inner_g, u.outer_g, u.char_g, gap, fine),
                  burn_channel(u, base.b, u.inner_b, u.outer_b, u.char_b, gap, fine));
}

FX_FUNCTION float burn_inside(fx_effect u, float base, float outer, float gap) {
    float lit = 1.0f - fx_saturate(gap * 2.0f);
    float share = fx_saturate(20.0f * u.progress) * fx_smooth(2.0f * lit);
    return fx_mix(base, 0.08f * base + 0.4f * outer * lit * lit, share);
}

/* The inside of a shell is dark, and lit by the fire at its rim. Far from it, a cape keeps its colour. */
FX_FUNCTION vec3 dissolve_inside(fx_effect u, vec3 base, float gap) {
    return fx_rgb(burn_inside(u, base.r, u.outer_r, gap), burn_inside(u, base.g, u.outer_g, gap),
                  burn_inside(u, base.b, u.outer_b, gap));
}
