/* The cloud: a soft dissolve with a glowing front. */

FX_FUNCTION fx_layer dissolve_second(FX_UNUSED fx_effect u) {
    return fx_layer_of(0.0f, 0.0f, 0.0f, 0.0f, 0.0f);
}

/* The gradient runs from 0 in one corner of the sprite to 1 in the opposite one. */
FX_FUNCTION float dissolve_live(fx_effect u, fx_samples s) {
    float across = u.bias_x * u.aspect;
    float slope = 0.5f + ((s.x - 0.5f) * across + (s.y - 0.5f) * u.bias_y) *
                             (1.0f / (fx_abs(across) + fx_abs(u.bias_y)));
    float depth = fx_stretch(s.sdf, u.sdf_first, u.sdf_last);
    float sum = u.sdf_weight * fx_mix(depth, 1.0f - depth, u.from_inside) +
                fx_weigh(fx_mix(slope, s.height, u.bias_from_texture), u.bias) + u.noise_strength * s.first;
    return sum * (1.0f / fx_some(u.sdf_weight + fx_abs(u.bias) + u.noise_strength));
}

/*
 * 0 where the cloud has gone and 1 where it is whole. Detail moves only what lies between. The free field's
 * clock does not allow for it, so it gets less.
 */
FX_FUNCTION float dissolve_front(fx_effect u, float field, float fine) {
    float t = fx_saturate((field - fx_threshold(u)) * (1.0f / fx_some(fx_softness(u))));
    return fx_saturate(t + u.detail_strength * (fine - 0.5f) * fx_pick(u.field > 1.5f, 1.25f, 4.0f) * t *
                               (1.0f - t));
}

FX_FUNCTION float dissolve_gone(fx_effect u) {
    return fx_threshold(u);
}

FX_FUNCTION float dissolve_whole(fx_effect u) {
    return fx_threshold(u) + fx_some(fx_softness(u));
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

/* The glow is dimmer on dark parts. Encoded colours grow about as the root of their light. */
FX_FUNCTION float cloud_light(fx_effect u, float base, float edge) {
    return edge * fx_sqrt(u.brightness) * fx_mix(1.0f, fx_saturate(1.15f * base), u.dimming * u.dimming);
}

/* The glow replaces the cloud's own light as far as it can, so that it shows on white too. */
FX_FUNCTION fx_shade dissolve_paint(fx_effect u, vec3 base, float front, FX_UNUSED float fine) {
    float strength = dissolve_strength(u, front);
    float kept = 1.0f - strength * fx_min(fx_sqrt(u.brightness), 1.0f);
    vec3 light = fx_rgb(cloud_light(u, base.r, u.edge_r), cloud_light(u, base.g, u.edge_g),
                        cloud_light(u, base.b, u.edge_b));
    return fx_shade_of(fx_scaled(base, kept), fx_scaled(light, strength), kept);
}

FX_FUNCTION float dissolve_halo(FX_UNUSED fx_effect u, float front) {
    return 2.0f * front * (1.0f - front);
}

FX_FUNCTION float dissolve_spilt(fx_effect u) {
    return fx_softness(u) * (1.0f / 6.0f);
}

FX_FUNCTION vec3 dissolve_glow(fx_effect u) {
    return fx_rgb(u.edge_r, u.edge_g, u.edge_b);
}

FX_FUNCTION fx_shade dissolve_inside(FX_UNUSED fx_effect u, fx_shade outside, FX_UNUSED float front) {
    return outside;
}
