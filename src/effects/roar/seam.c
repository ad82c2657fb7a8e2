/* The roar's streaks on both sides of the screen's left axis, where the angle jumps by a whole turn. */
#include "effects/roar/roar.h"

#include "render/post.inc"

#include "effects/roar/roar.inc"

enum { MOMENTS = 32, RADII = 32 };

/* Linear along the strip, in its nearest row. */
static float sample(const fxb_field *strip, bool repeats, float u, float v) {
    const float at = (repeats ? u - floorf(u) : fxb_saturate(u)) * (float)strip->width - 0.5f;
    const int row = fxb_mini((int)((ceilf(v) - v) * (float)strip->height), strip->height - 1);
    float pair[2];
    for (int i = 0; i < 2; i++) {
        const int x = fxb_floori(at) + i;
        fxb_field_read(strip, fxb_wrap_index(repeats ? FXB_REPEAT : FXB_CLAMP, x, strip->width), row, 1,
                       pair + i);
    }
    return fxb_lerp(pair[0], pair[1], at - floorf(at));
}

static float streak_at(const fxb_field *strip, bool repeats, fx_effect u, float turn, float radius) {
    const float v = roar_strip_y(u, radius);
    return roar_streak(sample(strip, repeats, roar_first_x(u, turn), v),
                       sample(strip, repeats, roar_second_x(u, turn), v + 0.5f));
}

static float greatest_step(const void *params, const fxb_field *strip, bool repeats) {
    const fxb_effect roar = {.type = &fxb_roar_effect, .params = params};
    const fxb_effect_setup setup = roar.type->setup(params);
    float most = 0;
    for (int moment = 0; moment < MOMENTS; moment++) {
        float values[FXB_MAX_UNIFORMS];
        fxb_effect_fill(roar, &(fxb_measurements){.aspect = 1}, fxb_effect_frame(&setup, moment, MOMENTS),
                        values);
        const fx_effect u = uniforms_of(values);
        /* The two sides lie one texel of the first layer apart. */
        const float turn = 0.5f - 0.5f / ((float)strip->width * roar_repeats(u.frequency));
        for (int i = 0; i < RADII; i++) {
            const float radius = (float)i / RADII;
            most = fxb_maxf(most, fabsf(streak_at(strip, repeats, u, turn, radius) -
                                        streak_at(strip, repeats, u, -turn, radius)));
        }
    }
    return most;
}

const fxb_effect_seam fxb_roar_seam = {
    .slot = FXB_SLOT_NOISE,
    .name = "axis",
    .where = "the roar's left axis",
    .greatest_step = greatest_step,
};
