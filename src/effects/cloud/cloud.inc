/*
 * The cloud dissolve. Its wrapper:
 *
 *   gust   = noise(cloud_gust_x(u, x), cloud_gust_y(u, y))
 *   sx, sy = cloud_source_x(u, x, gust), cloud_source_y(u, y, gust)
 *   grain  = noise(cloud_noise_x(u, x), cloud_noise_y(u, y))
 *   field  = u.live > 0.5 ? cloud_live(u, sdf(sx, sy), height(sx, sy), grain, sx, sy) : dissolve(sx, sy)
 *   fine   = detail(cloud_detail_x(u, x), cloud_detail_y(u, y))
 *   front  = cloud_front(u, cloud_threshold(u), field, fine)
 *   base   = picture(sx, sy)
 *   red    = cloud_color(u, base.r, u.edge_r, front), and so green and blue
 *   alpha  = base.a * cloud_alpha(front) * cloud_border(u, x, y, sx, sy)
 *
 * Without wind, (sx, sy) is (x, y) and the border is 1. The strength picture is cloud_glow(front) * alpha.
 */

FX_FUNCTION float cloud_noise_x(fx_cloud u, float x) {
    return fx_layer_x(x, u.aspect, u.noise_scale, u.noise_scroll_x * u.time);
}

FX_FUNCTION float cloud_noise_y(fx_cloud u, float y) {
    return fx_layer_y(y, u.aspect, u.noise_scale, u.noise_scroll_y * u.time);
}

FX_FUNCTION float cloud_detail_x(fx_cloud u, float x) {
    return fx_layer_x(x, u.aspect, u.detail_scale, u.detail_scroll_x * u.time) + 0.37f;
}

FX_FUNCTION float cloud_detail_y(fx_cloud u, float y) {
    return fx_layer_y(y, u.aspect, u.detail_scale, u.detail_scroll_y * u.time) + 0.21f;
}

/* The share of its way that the wind has carried the cloud. It starts from rest. */
FX_FUNCTION float cloud_travel(fx_cloud u) {
    return u.progress * u.progress * (1.5f - 0.5f * u.progress);
}

/* Gusts ride with the cloud, so that it is pulled apart and does not ripple like a flag. */
FX_FUNCTION float cloud_gust_x(fx_cloud u, float x) {
    return fx_layer_x(x, u.aspect, u.gust_scale, u.wind_x * cloud_travel(u)) + 0.13f;
}

FX_FUNCTION float cloud_gust_y(fx_cloud u, float y) {
    return fx_layer_y(y, u.aspect, u.gust_scale, u.wind_y * cloud_travel(u)) + 0.59f;
}

/* How far the wind has carried a point along one axis. A gust pushes it on, and a little to the side. */
FX_FUNCTION float cloud_drift(fx_cloud u, float along, float across, float gust) {
    return cloud_travel(u) * (along + (along + 0.5f * across) * u.turbulence * (2.0f * gust - 1.0f));
}

/* Where a point has come from. The wind drops toward the picture's side, which would else cut the cloud. */
FX_FUNCTION float cloud_upwind(float shown, float drift) {
    float room = fx_max(drift * (1.0f - shown), -drift * shown);
    float shelter = 1.0f - fx_saturate(room / fx_max(2.5f * drift * drift, 0.000000001f));
    return shown - drift * (1.0f - shelter * shelter);
}

FX_FUNCTION float cloud_source_x(fx_cloud u, float x, float gust) {
    return cloud_upwind(x, cloud_drift(u, u.wind_x, -u.wind_y, gust) * (1.0f / fx_sprite_width(u.aspect)));
}

FX_FUNCTION float cloud_source_y(fx_cloud u, float y, float gust) {
    return cloud_upwind(y, cloud_drift(u, u.wind_y, u.wind_x, gust) * (1.0f / fx_sprite_height(u.aspect)));
}

FX_FUNCTION float cloud_fade(fx_cloud u, float shown, float source) {
    float room = 0.5f - fx_abs(source - 0.5f);
    return fx_smooth(room / fx_max(1.5f * u.progress * fx_abs(shown - source), 0.000001f));
}

/* Feathers the picture's upwind sides as they are drawn into view. */
FX_FUNCTION float cloud_border(fx_cloud u, float x, float y, float sx, float sy) {
    return cloud_fade(u, x, sx) * cloud_fade(u, y, sy);
}

FX_FUNCTION float cloud_live(fx_cloud u, float sdf, float height, float grain, float x, float y) {
    float slope = 0.5f + (x - 0.5f) * u.bias_x + (y - 0.5f) * u.bias_y;
    float sum = u.sdf_weight * fx_stretch(sdf, u.sdf_first, u.sdf_last) +
                fx_weigh(fx_mix(slope, height, u.bias_from_texture), u.bias) + u.noise_strength * grain;
    float mean = sum * (1.0f / fx_some(u.sdf_weight + fx_abs(u.bias) + u.noise_strength));
    float stretched = fx_stretch(mean, u.field_low, u.field_high);
    return fx_pace(stretched, u.pace_a, u.pace_b, u.pace_c, u.pace_d, u.pace_e);
}

FX_FUNCTION float cloud_width(fx_cloud u) {
    return fx_some(u.width * fx_mix(1.0f, 4.0f * u.progress * (1.0f - u.progress), u.swell));
}

/*
 * How much further the edge has come than the share gone, while it hangs over an end of an even field. With a
 * part x of it inside, the share is width * (x^3 - x^4 / 2). This is a fit to the inverse of that.
 */
FX_FUNCTION float cloud_overhang(float share, float width) {
    float part = fx_saturate(2.0f * share / width);
    float root = fx_sqrt(part);
    return width * (0.53f * (fx_sqrt(root) - part) + 0.25f * (root - part) + 0.5f * part);
}

/* Sweeps from -width to 1, so that an evenly paced field keeps time at any width. */
FX_FUNCTION float cloud_threshold(fx_cloud u) {
    float clock =
        fx_clock(u.progress, u.lead_1, u.lead_2, u.lead_3, u.lead_4, u.lead_5, u.lead_6, u.lead_7, u.lead_8,
                 u.lead_9, u.lead_10, u.lead_11, u.lead_12, u.lead_13, u.lead_14, u.lead_15, u.lead_16,
                 u.lead_17, u.lead_18, u.lead_19, u.lead_20, u.lead_21, u.lead_22, u.lead_23, u.lead_24);
    float width = cloud_width(u);
    return clock + (cloud_overhang(clock, width) - cloud_overhang(1.0f - clock, width) - 0.5f * width);
}

/* 0 where the cloud has gone and 1 where it is whole. Detail moves only what lies between. */
FX_FUNCTION float cloud_front(fx_cloud u, float threshold, float field, float fine) {
    float t = fx_saturate((field - threshold) * (1.0f / cloud_width(u)));
    return fx_saturate(t + u.detail_strength * (fine - 0.5f) * 4.0f * t * (1.0f - t));
}

FX_FUNCTION float cloud_alpha(float front) {
    return fx_smooth(front);
}

FX_FUNCTION float cloud_glow(float front) {
    return fx_smooth(front * 8.0f) * fx_smooth((1.0f - front) * 2.0f);
}

/* The glow replaces the cloud's own light as far as it can, so that it shows on white too. */
FX_FUNCTION float cloud_color(fx_cloud u, float base, float edge, float front) {
    float light = edge * u.brightness * fx_mix(1.0f, fx_saturate(1.4f * base), u.dimming);
    return base + cloud_glow(front) * (light - base * fx_min(u.brightness, 1.0f));
}
