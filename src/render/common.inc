/* Helpers of every effect. */

FX_FUNCTION float fx_saturate(float x) {
    return fx_min(fx_max(x, 0.0f), 1.0f);
}

FX_FUNCTION float fx_mix(float a, float b, float t) {
    return a + (b - a) * t;
}

/* smoothstep(0, 1, x) */
FX_FUNCTION float fx_smooth(float x) {
    float t = fx_saturate(x);
    return t * t * (3.0f - 2.0f * t);
}

/* Keeps a width of 0 from dividing by it. */
FX_FUNCTION float fx_some(float width) {
    return fx_max(width, 0.0001f);
}

/* 0 at low and 1 at high, which may be the smaller. */
FX_FUNCTION float fx_stretch(float x, float low, float high) {
    return fx_saturate((x - low) * (1.0f / (high - low)));
}

/*
 * A sum of layers crowds round its middle, so a live field would dawdle and then rush. This spreads it out,
 * given the values that 8%, 29%, 50%, 71% and 92% of the shape lie below. Its tails thin out as squares.
 */
FX_FUNCTION float fx_pace(float x, float a, float b, float c, float d, float e) {
    float middle = fx_stretch(x, a, b) + fx_stretch(x, b, c) + fx_stretch(x, c, d) + fx_stretch(x, d, e);
    float head = fx_stretch(x, 0.0f, a);
    float tail = fx_stretch(x, e, 1.0f);
    return 0.08f * (head * head + tail * (2.0f - tail)) + 0.21f * middle;
}

/*
 * Progress in knots, which lie closer at both ends, where a field is least even. It overshoots 0 and 25 a
 * little, so that no lead is left there however a GPU rounds its roots.
 */
FX_FUNCTION float fx_knot(float progress) {
    float share = fx_saturate(progress);
    return 15.01f * share + 5.0f * (0.999f + fx_sqrt(share) - fx_sqrt(1.0f - share));
}

FX_FUNCTION float fx_tent(float x) {
    return fx_max(1.0f - fx_abs(x), 0.0f);
}

/* The lead that six knots give, `t` knots after the one before them. */
FX_FUNCTION float fx_lead(float t, float a, float b, float c, float d, float e, float f) {
    float early = a * fx_tent(t - 1.0f) + b * fx_tent(t - 2.0f) + c * fx_tent(t - 3.0f);
    return early + d * fx_tent(t - 4.0f) + e * fx_tent(t - 5.0f) + f * fx_tent(t - 6.0f);
}

/* How far a front has come: progress, plus the lead that keeps it on time, given at 24 knots. */
FX_FUNCTION float fx_clock(float progress, float a1, float a2, float a3, float a4, float a5, float a6,
                           float b1, float b2, float b3, float b4, float b5, float b6, float c1, float c2,
                           float c3, float c4, float c5, float c6, float d1, float d2, float d3, float d4,
                           float d5, float d6) {
    float t = fx_knot(progress);
    return fx_saturate(
        progress + fx_lead(t, a1, a2, a3, a4, a5, a6) + fx_lead(t - 6.0f, b1, b2, b3, b4, b5, b6) +
        fx_lead(t - 12.0f, c1, c2, c3, c4, c5, c6) + fx_lead(t - 18.0f, d1, d2, d3, d4, d5, d6));
}

/* A gradient times its weight. A negative weight turns the gradient round. */
FX_FUNCTION float fx_weigh(float x, float weight) {
    return x * weight + fx_max(-weight, 0.0f);
}

/* A sprite's width and height as shares of its longer side, the unit of its lengths. */
FX_FUNCTION float fx_sprite_width(float aspect) {
    return fx_min(aspect, 1.0f);
}

FX_FUNCTION float fx_sprite_height(float aspect) {
    return fx_min(1.0f / aspect, 1.0f);
}

/* Where a layer of noise is read, so that its cells stay square. It has moved by `travel` sprite sizes. */
FX_FUNCTION float fx_layer_x(float x, float aspect, float scale, float travel) {
    return ((x - 0.5f) * fx_sprite_width(aspect) - travel) * scale + 0.5f;
}

FX_FUNCTION float fx_layer_y(float y, float aspect, float scale, float travel) {
    return ((y - 0.5f) * fx_sprite_height(aspect) - travel) * scale + 0.5f;
}
