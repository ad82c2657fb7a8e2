/*
 * The cloud: a soft dissolve with a glowing front, which wind can carry off. On a sprite the wind moves the
 * place that each pixel is read from, and on a mesh it moves the vertices.
 */

FX_FUNCTION fx_layer dissolve_first(fx_effect u) {
    return fx_layer_of(u.noise_scale, u.noise_scroll_x * u.time, u.noise_scroll_y * u.time, 0.0f, 0.0f);
}

FX_FUNCTION fx_layer dissolve_second(FX_UNUSED fx_effect u) {
    return fx_layer_of(0.0f, 0.0f, 0.0f, 0.0f, 0.0f);
}

FX_FUNCTION fx_layer dissolve_detail(fx_effect u) {
    return fx_layer_of(u.detail_scale, u.detail_scroll_x * u.time, u.detail_scroll_y * u.time, 0.37f, 0.21f);
}

/* The share of its way that the wind has carried the cloud. It starts from rest. */
FX_FUNCTION float cloud_carried(fx_effect u) {
    return u.progress * u.progress * (1.5f - 0.5f * u.progress);
}

/*
 * Gusts ride with the cloud, so that it is pulled apart and does not ripple like a flag. `carried` is
 * cloud_carried on a sprite, and 0 on a mesh, whose noise moves with its surface anyway.
 */
FX_FUNCTION fx_layer cloud_gusts(fx_effect u, float carried) {
    return fx_layer_of(u.gust_scale, u.wind_x * carried, u.wind_y * carried, 0.13f, 0.59f);
}

/* How far the wind has carried a point along one axis. A gust pushes it on, and a little to the side. */
FX_FUNCTION float cloud_drift(fx_effect u, float along, float across, float gust) {
    return cloud_carried(u) * (along + (along + 0.5f * across) * u.turbulence * (2.0f * gust - 1.0f));
}

FX_FUNCTION float cloud_drift_x(fx_effect u, float gust) {
    return cloud_drift(u, u.wind_x, -u.wind_y, gust);
}

FX_FUNCTION float cloud_drift_y(fx_effect u, float gust) {
    return cloud_drift(u, u.wind_y, u.wind_x, gust);
}

/* Multiplies a vertex's drift: the wind takes what is fading further than what is still whole. */
FX_FUNCTION float cloud_lightness(float front) {
    return 1.5f - fx_smooth(front);
}

/* Where a point has come from. The wind drops toward the picture's side, which would else cut the cloud. */
FX_FUNCTION float cloud_upwind(float shown, float drift) {
    float room = fx_max(drift * (1.0f - shown), -drift * shown);
    float shelter = 1.0f - fx_saturate(room / fx_max(2.5f * drift * drift, 0.000000001f));
    return shown - drift * (1.0f - shelter * shelter);
}

FX_FUNCTION float cloud_source_x(fx_effect u, float x, float gust) {
    return cloud_upwind(x, cloud_drift_x(u, gust) * (1.0f / fx_sprite_width(u.aspect)));
}

FX_FUNCTION float cloud_source_y(fx_effect u, float y, float gust) {
    return cloud_upwind(y, cloud_drift_y(u, gust) * (1.0f / fx_sprite_height(u.aspect)));
}

FX_FUNCTION float cloud_fade(fx_effect u, float shown, float source) {
    float room = 0.5f - fx_abs(source - 0.5f);
    return fx_smooth(room / fx_max(1.5f * u.progress * fx_abs(shown - source), 0.000001f));
}

/* Feathers the picture's upwind sides as they are drawn into view. */
FX_FUNCTION float cloud_border(fx_effect u, float x, float y, float sx, float sy) {
    return cloud_fade(u, x, sx) * cloud_fade(u, y, sy);
}

FX_FUNCTION float dissolve_live(fx_effect u, fx_samples s) {
    float slope = 0.5f + (s.x - 0.5f) * u.bias_x + (s.y - 0.5f) * u.bias_y;
    float sum = u.sdf_weight * fx_stretch(s.sdf, u.sdf_first, u.sdf_last) +
                fx_weigh(fx_mix(slope, s.height, u.bias_from_texture), u.bias) + u.noise_strength * s.first;
    return sum * (1.0f / fx_some(u.sdf_weight + fx_abs(u.bias) + u.noise_strength));
}

FX_FUNCTION float cloud_width(fx_effect u) {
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
FX_FUNCTION float dissolve_threshold(fx_effect u) {
    float clock = fx_clock(u);
    float width = cloud_width(u);
    return clock + (cloud_overhang(clock, width) - cloud_overhang(1.0f - clock, width) - 0.5f * width);
}

/* 0 where the cloud has gone and 1 where it is whole. Detail moves only what lies between. */
FX_FUNCTION float dissolve_front(fx_effect u, float threshold, float field, float fine) {
    float t = fx_saturate((field - threshold) * (1.0f / cloud_width(u)));
    return fx_saturate(t + u.detail_strength * (fine - 0.5f) * 4.0f * t * (1.0f - t));
}

FX_FUNCTION float dissolve_reach(FX_UNUSED fx_effect u) {
    return 1.0f;
}

FX_FUNCTION float dissolve_alpha(float front) {
    return fx_smooth(front);
}

FX_FUNCTION float dissolve_strength(FX_UNUSED fx_effect u, float front) {
    return fx_smooth(front * 8.0f) * fx_smooth((1.0f - front) * 2.0f);
}

/* The glow replaces the cloud's own light as far as it can, so that it shows on white too. */
FX_FUNCTION float cloud_channel(fx_effect u, float base, float edge, float front) {
    float light = edge * u.brightness * fx_mix(1.0f, fx_saturate(1.4f * base), u.dimming);
    return base + dissolve_strength(u, front) * (light - base * fx_min(u.brightness, 1.0f));
}

FX_FUNCTION vec3 dissolve_color(fx_effect u, vec3 base, float front, FX_UNUSED float fine) {
    return fx_rgb(cloud_channel(u, base.r, u.edge_r, front), cloud_channel(u, base.g, u.edge_g, front),
                  cloud_channel(u, base.b, u.edge_b, front));
}

FX_FUNCTION vec3 dissolve_inside(FX_UNUSED fx_effect u, vec3 base, FX_UNUSED float front) {
    return base;
}
