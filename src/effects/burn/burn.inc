/*
 * The burn dissolve. Its wrapper:
 *
 *   first  = noise(burn_noise_x(u, x), burn_noise_y(u, y))
 *   second = noise(burn_second_x(u, x), burn_second_y(u, y))
 *   rise   = burn_rise(u, height(x, y), y)
 *   field  = u.live > 0.5 ? burn_live(u, first, second, rise) : dissolve(x, y)
 *   fine   = detail(burn_detail_x(u, x), burn_detail_y(u, y))
 *   gap    = burn_gap(u, field, fine); the pixel is dropped unless gap > 0
 *   base   = picture(x, y)
 *   red    = burn_color(u, base.r, u.inner_r, u.outer_r, u.char_r, gap, fine), and so green and blue
 *   alpha  = base.a
 *
 * The strength picture is burn_edge(u, gap) * alpha.
 */

FX_FUNCTION float burn_noise_x(fx_burn u, float x) {
    return fx_layer_x(x, u.aspect, u.noise_scale, u.noise_scroll_x * u.time);
}

FX_FUNCTION float burn_noise_y(fx_burn u, float y) {
    return fx_layer_y(y, u.aspect, u.noise_scale, u.noise_scroll_y * u.time);
}

FX_FUNCTION float burn_second_x(fx_burn u, float x) {
    return fx_layer_x(x, u.aspect, u.second_scale, u.second_scroll_x * u.time) + 0.13f;
}

FX_FUNCTION float burn_second_y(fx_burn u, float y) {
    return fx_layer_y(y, u.aspect, u.second_scale, u.second_scroll_y * u.time) + 0.59f;
}

FX_FUNCTION float burn_detail_x(fx_burn u, float x) {
    return fx_layer_x(x, u.aspect, u.detail_scale, u.detail_scroll_x * u.time) + 0.37f;
}

FX_FUNCTION float burn_detail_y(fx_burn u, float y) {
    return fx_layer_y(y, u.aspect, u.detail_scale, u.detail_scroll_y * u.time) + 0.21f;
}

/* Height, as stored or from the place within the shape's extent. */
FX_FUNCTION float burn_rise(fx_burn u, float stored, float y) {
    return fx_mix(stored, fx_stretch(y, u.extent_low, u.extent_high), u.height_from_extent);
}

FX_FUNCTION float burn_live(fx_burn u, float first, float second, float rise) {
    float added = (first + u.second_strength * second) * (1.0f / (1.0f + u.second_strength));
    float multiplied = first * fx_mix(1.0f, second, u.second_strength);
    float sum = fx_mix(added, multiplied, u.second_multiplies) + fx_weigh(rise, u.influence);
    float mean = sum * (1.0f / (1.0f + fx_abs(u.influence)));
    float stretched = fx_stretch(mean, u.field_low, u.field_high);
    return fx_pace(stretched, u.pace_a, u.pace_b, u.pace_c, u.pace_d, u.pace_e);
}

/* How far ahead of the threshold the surface is changed. */
FX_FUNCTION float burn_band(fx_burn u) {
    return fx_some(u.width) + u.char_width;
}

/* The share of its width that the band has. It grows from nothing, so that the first holes open on time. */
FX_FUNCTION float burn_growth(fx_burn u) {
    float rest = fx_saturate(1.0f - 10.0f * u.progress);
    return fx_max(1.0f - rest * rest, 0.001f);
}

/* Starts further below 0 than the band then reaches. */
FX_FUNCTION float burn_threshold(fx_burn u) {
    float clock =
        fx_clock(u.progress, u.lead_1, u.lead_2, u.lead_3, u.lead_4, u.lead_5, u.lead_6, u.lead_7, u.lead_8,
                 u.lead_9, u.lead_10, u.lead_11, u.lead_12, u.lead_13, u.lead_14, u.lead_15, u.lead_16,
                 u.lead_17, u.lead_18, u.lead_19, u.lead_20, u.lead_21, u.lead_22, u.lead_23, u.lead_24);
    return fx_min(clock, 2.0f * clock - 0.004f);
}

FX_FUNCTION float burn_gap(fx_burn u, float field, float fine) {
    return (fx_saturate(field + u.jitter * (fine - 0.5f)) - burn_threshold(u)) * (1.0f / burn_growth(u));
}

FX_FUNCTION float burn_edge(fx_burn u, float gap) {
    return 1.0f - fx_saturate(gap * (1.0f / fx_some(u.width)));
}

/* 1 beside the edge, and 0 where the charred band ends. */
FX_FUNCTION float burn_scorch(fx_burn u, float gap) {
    float scale = 1.0f / fx_some(u.char_width);
    return fx_saturate((burn_band(u) - gap) * scale) * (u.char_width * scale);
}

FX_FUNCTION float burn_color(fx_burn u, float base, float inner, float outer, float charred, float gap,
                             float fine) {
    float flicker = u.flicker * (2.0f * fine - 1.0f);
    float scorch = burn_scorch(u, gap);
    /* Light falls as a square, which the eye sees as an even fade. */
    float spared = 1.0f - fx_smooth(scorch * (1.25f - flicker));
    float surface = fx_mix(base, charred, (1.0f - spared * spared) * u.char_opacity);
    float cinders = outer * scorch * scorch * scorch * fx_smooth(2.5f * flicker - 0.25f);

    float heat = fx_saturate(burn_edge(u, gap) * (1.0f + flicker));
    float core = heat * heat * heat;
    float fire = fx_mix(outer, inner, core) * u.brightness;
    float cover = fx_smooth(heat * 1.6f);
    return fx_mix(surface + 0.5f * cinders, fire, cover * cover) + u.highlight * core * core * inner;
}
