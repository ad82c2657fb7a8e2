/*
 * Maths that every dissolve shares. A dissolve's own maths follows it, and defines:
 *
 *   dissolve_second(u)                    the live field's second layer of the noise texture
 *   dissolve_live(u, samples)             the live field, within 0..1, before it is equalized. It is linear
 *                                         in each sample, or clamps it, and never falls as a noise rises.
 *   dissolve_front(u, field, fine)        the place within the front, rising from 0 where all has gone
 *   dissolve_gone(u), dissolve_whole(u)   the field's values beyond which no detail matters, or is fetched
 *   dissolve_reach(u)                     the place at which the surface is untouched
 *   dissolve_alpha(front)                 multiplies the surface's alpha
 *   dissolve_paint(u, base, front, fine)  what becomes of the surface's colour, and the light that is added
 *   dissolve_inside(u, shade, front)      what then becomes of a mesh's back faces
 *   dissolve_strength(u, front)           drives the grade
 *   dissolve_halo(u, front)               drives bloom and shimmer
 *   dissolve_spilt(u)                     the halo's integral over the field that has gone
 *   dissolve_glow(u)                      the colour of the light that blooms
 *
 * shade.inc then puts those together. The wrappers fetch the textures, in the same way on sprites and meshes.
 */

/* A point as it shows. An engine lights and tints `surface`, and then adds `light`. */
struct fx_shade {
    vec3 surface;
    vec3 light;
    float alpha;
    float kept; /* the share of the surface's own look that is left, such as its gloss */
};

FX_FUNCTION fx_shade fx_shade_of(vec3 surface, vec3 light, float kept) {
    fx_shade shade;
    shade.surface = surface;
    shade.light = light;
    shade.alpha = 1.0f;
    shade.kept = kept;
    return shade;
}

/* The live field's first layer. It takes no seed, as the shape's clock was measured for this one. */
FX_FUNCTION fx_layer fx_first(fx_effect u) {
    return fx_layer_of(u.noise_scale, u.noise_scroll_x * u.time, u.noise_scroll_y * u.time, 0.0f, 0.0f);
}

/*
 * The layer of the detail texture, which gives `fine`. Detail moves a soft front, which the free field's
 * clock does not allow for, so there it is finer and evens out.
 */
FX_FUNCTION fx_layer fx_detail(fx_effect u) {
    float scale = u.detail_scale * fx_pick(u.field > 1.5f && u.soft_width > 0.0f, 3.0f, 1.0f);
    return fx_layer_of(scale, u.detail_scroll_x * u.time, u.detail_scroll_y * u.time, 0.37f + u.seed,
                       0.21f + u.seed);
}

/* The free field's noise stands still, so that one sorted list of points paces it. */
FX_FUNCTION fx_layer fx_free_layer(fx_effect u) {
    return fx_layer_of(u.noise_scale, 0.0f, 0.0f, u.seed, u.seed);
}

/* The free field at a place, before it is stretched from field_low to field_high. */
FX_FUNCTION float fx_free(fx_effect u, float x, float y, float z, float noise) {
    float dx = x - u.origin_x;
    float dy = y - u.origin_y;
    float dz = z - u.origin_z;
    return fx_sqrt(dx * dx + dy * dy + dz * dz) + u.free_noise * noise;
}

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
 * A sum of layers crowds round its middle, so a live field's edge would swell there. This spreads it out,
 * given its ends and the values that 12% and 88% of the shape lie below. Its tails thin out as squares.
 */
FX_FUNCTION float fx_equalize(fx_effect u, float field) {
    float head = fx_stretch(field, u.field_low, u.field_early);
    float tail = fx_stretch(field, u.field_late, u.field_high);
    return 0.12f * (head * head + tail * (2.0f - tail)) +
           0.76f * fx_stretch(field, u.field_early, u.field_late);
}

/* The span of the field over which alpha fades. */
FX_FUNCTION float fx_softness(fx_effect u) {
    return u.soft_width * fx_mix(1.0f, 4.0f * u.progress * (1.0f - u.progress), u.soft_swell);
}

/* The value of the field up to which all has gone. At the two ends it lies far outside, whatever the clock.
 */
FX_FUNCTION float fx_threshold(fx_effect u) {
    float beyond = fx_pick(u.progress <= 0.0f, -9.0f, fx_pick(u.progress >= 1.0f, 9.0f, 0.0f));
    return u.clock - (1.0f - u.clock) * fx_softness(u) + beyond;
}

FX_FUNCTION bool fx_snaps(fx_effect u) {
    return u.snap > 0.5f && u.pixels > 0.0f;
}

/* The centre of the pixel that x lies in, along a side of the sprite that is `side` long. */
FX_FUNCTION float fx_snap(fx_effect u, float x, float side) {
    float count = fx_max(fx_floor(u.pixels * side + 0.5f), 1.0f);
    return (fx_floor(x * count) + 0.5f) / count;
}
