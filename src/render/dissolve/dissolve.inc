/*
 * Maths that every dissolve shares. A dissolve's own maths follows it, and defines:
 *
 *   dissolve_first(u), dissolve_second(u)      the live field's two layers of the noise texture
 *   dissolve_live(u, samples)                  the live field, within 0..1, before it is equalized
 *   dissolve_threshold(u)                      the value of the field that the front has reached
 *   dissolve_detail(u)                         the layer of the detail texture, which gives `fine`
 *   dissolve_front(u, threshold, field, fine)  the place within the front, rising from 0 where all has gone
 *   dissolve_reach(u)                          the place at which the surface is untouched
 *   dissolve_alpha(front)                      multiplies the surface's alpha
 *   dissolve_color(u, base, front, fine)       the colour that a surface's own becomes
 *   dissolve_inside(u, base, front)            the base colour of a mesh's back faces
 *   dissolve_strength(u, front)                drives bloom, shimmer and grade
 *
 * The wrappers fetch the textures and call these, in the same way on sprites and on meshes.
 */

/* What a live field is made from, at one point. */
struct fx_samples {
    float sdf; /* on a mesh, the distance from its centre */
    float height;
    float first;
    float second;
    float x; /* 0..1 across the picture, or across the cube round a mesh */
    float y;
};

FX_FUNCTION fx_samples fx_samples_of(float sdf, float height, float first, float second, float x, float y) {
    fx_samples s;
    s.sdf = sdf;
    s.height = height;
    s.first = first;
    s.second = second;
    s.x = x;
    s.y = y;
    return s;
}

/*
 * A sum of layers crowds round its middle, so a live field would dawdle and then rush. This spreads it out,
 * given the values that 8%, 29%, 50%, 71% and 92% of the shape lie below. Its tails thin out as squares.
 */
FX_FUNCTION float fx_equalize(fx_effect u, float field) {
    float x = fx_stretch(field, u.field_low, u.field_high);
    float middle = fx_stretch(x, u.pace_a, u.pace_b) + fx_stretch(x, u.pace_b, u.pace_c) +
                   fx_stretch(x, u.pace_c, u.pace_d) + fx_stretch(x, u.pace_d, u.pace_e);
    float head = fx_stretch(x, 0.0f, u.pace_a);
    float tail = fx_stretch(x, u.pace_e, 1.0f);
    return 0.08f * (head * head + tail * (2.0f - tail)) + 0.21f * middle;
}

FX_FUNCTION float fx_tent(float x) {
    return fx_max(1.0f - fx_abs(x), 0.0f);
}

/* Interpolates six knots, `t` knots after the one before them. */
FX_FUNCTION float fx_knots(float t, float a, float b, float c, float d, float e, float f) {
    float early = a * fx_tent(t - 1.0f) + b * fx_tent(t - 2.0f) + c * fx_tent(t - 3.0f);
    return early + d * fx_tent(t - 4.0f) + e * fx_tent(t - 5.0f) + f * fx_tent(t - 6.0f);
}

/* How far a front has come: progress, plus the offset that keeps it on time. */
FX_FUNCTION float fx_clock(fx_effect u) {
    float t = fx_knot(u.progress);
    float a = fx_knots(t, u.retime_1, u.retime_2, u.retime_3, u.retime_4, u.retime_5, u.retime_6);
    float b = fx_knots(t - 6.0f, u.retime_7, u.retime_8, u.retime_9, u.retime_10, u.retime_11, u.retime_12);
    float c =
        fx_knots(t - 12.0f, u.retime_13, u.retime_14, u.retime_15, u.retime_16, u.retime_17, u.retime_18);
    float d =
        fx_knots(t - 18.0f, u.retime_19, u.retime_20, u.retime_21, u.retime_22, u.retime_23, u.retime_24);
    return fx_saturate(u.progress + a + b + c + d);
}
