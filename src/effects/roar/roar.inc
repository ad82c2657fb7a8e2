/*
 * The roar: streaks and rings push the picture away from a centre, and one line of samples along the radius
 * blurs it and splits its colours. Lengths are shares of the screen's shorter side.
 */

FX_FUNCTION float roar_offset_x(fx_effect u, float x) {
    return (x - u.center_x) * fx_max(u.aspect, 1.0f);
}

FX_FUNCTION float roar_offset_y(fx_effect u, float y) {
    return (y - u.center_y) * fx_max(1.0f / u.aspect, 1.0f);
}

FX_FUNCTION float roar_radius(float dx, float dy) {
    return fx_max(fx_sqrt(dx * dx + dy * dy), 0.000001f);
}

FX_FUNCTION float roar_envelope(fx_effect u) {
    return fx_smooth(u.progress / fx_some(u.attack)) * fx_smooth((1.0f - u.progress) / fx_some(u.decay));
}

FX_FUNCTION float roar_strength(fx_effect u, float radius) {
    return u.intensity * roar_envelope(u) *
           fx_smooth((radius - u.clear_radius) * (1.0f / fx_some(u.softness)));
}

/* The angle jumps by a whole turn on the left axis, so each layer must hold a whole number of strips. */
FX_FUNCTION float roar_repeats(float frequency) {
    return fx_max(fx_floor(frequency + 0.5f), 1.0f);
}

FX_FUNCTION float roar_first_x(fx_effect u, float turn) {
    return turn * roar_repeats(u.frequency) + u.speed * u.time;
}

FX_FUNCTION float roar_second_x(fx_effect u, float turn) {
    return turn * roar_repeats(0.5f * u.frequency) - 1.3f * u.speed * u.time + 0.37f;
}

/* Streaks change along their length as the strip does from row to row, and that change flies outward. */
FX_FUNCTION float roar_strip_y(fx_effect u, float radius) {
    return u.breakup * radius - u.flow * u.time;
}

/* -1..1 */
FX_FUNCTION float roar_streak(float first, float second) {
    return 2.0f * (0.6f * first + 0.4f * second) - 1.0f;
}

/* Shock rings: each swings once outward and once inward. */
FX_FUNCTION float roar_wave(fx_effect u, float radius) {
    float phase = (u.wave_speed * u.time - (radius - u.clear_radius)) * (1.0f / u.wave_length);
    float inside = fx_smooth(2.0f * fx_min(phase, u.wave_count - phase));
    return u.wave > 0.0f ? u.wave * inside * fx_sin_turns(phase) : 0.0f;
}

FX_FUNCTION float roar_push(fx_effect u, float radius, float strength, float streak) {
    return strength * (u.shift * streak + roar_wave(u, radius));
}

/* The blur's length at this moment, for each unit of radius. */
FX_FUNCTION float roar_blur(fx_effect u) {
    return u.blur * (1.0f - u.pulse * (0.5f - 0.5f * fx_sin_turns(u.pulse_rate * u.time)));
}

FX_FUNCTION float roar_fringe(fx_effect u, float radius) {
    return u.fringe * radius * radius;
}

/* The length of the line that is sampled. One line serves both the blur and the fringes. */
FX_FUNCTION float roar_smear(fx_effect u, float radius, float strength, float blur, float streak) {
    return strength * (blur * radius * (1.0f + streak) + roar_fringe(u, radius));
}

/* How far red leans to the line's outer end, and blue to its inner end. No weight falls below 0. */
FX_FUNCTION float roar_split(fx_effect u, float radius, float blur, float streak) {
    float fringe = 2.0f * roar_fringe(u, radius);
    return 2.0f * fringe / fx_max(blur * radius * (1.0f + streak) + fringe, 0.000001f);
}

/*
 * Slides a pixel's samples by up to half the step between them, so that the steps turn into fine grain. The
 * pattern is Roberts's R2 sequence on 1,080 lines, folded into a triangle wave, which rounding cannot tip
 * over. `smear` is the length of a line without a streak.
 */
FX_FUNCTION float roar_dither(fx_effect u, float dx, float dy, float smear) {
    float phase = 815.268f * dx + 615.427f * dy;
    return (2.0f * fx_abs(phase - fx_floor(phase) - 0.5f) - 0.5f) * smear * (1.0f / u.samples);
}

/* The push is along radial + 0.5 * tangent; `slide` is along the radius alone. */
FX_FUNCTION float roar_move_x(fx_effect u, float dx, float dy, float radius, float push, float slide) {
    return ((dx - 0.5f * dy) * push + dx * slide) * (fx_min(1.0f / u.aspect, 1.0f) / radius);
}

FX_FUNCTION float roar_move_y(fx_effect u, float dx, float dy, float radius, float push, float slide) {
    return ((dy + 0.5f * dx) * push + dy * slide) * (fx_min(u.aspect, 1.0f) / radius);
}

/* The strongest streaks can be lit, so that they show on a plain sky too. */
FX_FUNCTION vec3 roar_color(fx_effect u, vec3 seen, float strength, float streak) {
    float crest = fx_smooth(1.6f * streak);
    float dark = 1.0f - fx_saturate(u.light * strength * crest * crest);
    return fx_finish_screen(u, fx_blend(seen, fx_rgb(1.0f, 1.0f, 1.0f), 1.0f - dark * fx_sqrt(dark)),
                            strength);
}
