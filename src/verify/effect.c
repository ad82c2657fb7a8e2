/* The roar's streaks on both sides of the screen's left axis, where the angle jumps by a whole turn. */
#include "bake/noise/noise.h"
#include "render/uniforms.h"
#include "verify/checks.h"
#include "verify/verify_kernel.h"

#include <string.h>

enum { MOMENTS = 32, RADII = 32 };

/* Linear along the strip, in its nearest row. */
static float sample(const fxb_field *strip, bool repeats, float u, float v) {
    const float at = (repeats ? u - floorf(u) : fxb_saturate(u)) * (float)strip->width - 0.5f;
    const int row = fxb_mini((int)((ceilf(v) - v) * (float)strip->height), strip->height - 1);
    float pair[2];
    for (int i = 0; i < 2; i++) {
        const int x = fxb_floori(at) + i;
        fxb_field_read(strip, repeats ? fxb_modi(x, strip->width) : fxb_clampi(x, 0, strip->width - 1), row,
                       1, pair + i);
    }
    return fxb_lerp(pair[0], pair[1], at - floorf(at));
}

static float streak_at(const fxb_field *strip, bool repeats, fx_roar u, float turn, float radius) {
    const float v = roar_strip_y(u, radius);
    return roar_streak(sample(strip, repeats, roar_first_x(u, turn), v),
                       sample(strip, repeats, roar_second_x(u, turn), v + 0.5f));
}

static float greatest_step_within(const fxb_field *strip) {
    float most = 0;
    for (int y = 0; y < strip->height; y++) {
        for (int x = 0; x < strip->width - 1; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, strip->width - 1 - x);
            float values[FXB_SPAN + 1];
            fxb_field_read(strip, x, y, count + 1, values);
            most = fxb_maxf(most,
                            FXB_KERNELS(fxb_verify_kernels)->greatest_difference(values, values + 1, count));
        }
    }
    return most;
}

/* A roar that names a pack, or nothing, could read any noise. */
static bool feeds_the_roar(const fxb_subject *subject) {
    const fxb_preset *preset = subject->plan->preset;
    if (preset->effect != &fxb_roar_effect || subject->texture->type != &fxb_noise_type) {
        return false;
    }
    const fxb_source named = preset->effect->setup(preset->effect_params).slots[FXB_SLOT_NOISE].source;
    return named.kind == FXB_SOURCE_NONE ||
           (named.kind == FXB_SOURCE_TEXTURE &&
            (subject->about.channel || preset->textures[named.index].params == subject->params));
}

fxb_status fxb_verify_effect(const fxb_subject *subject) {
    if (!feeds_the_roar(subject)) {
        return FXB_OK;
    }
    const fxb_preset *preset = subject->plan->preset;
    const fxb_effect_setup setup = preset->effect->setup(preset->effect_params);
    const fxb_effect_facts facts = {.aspect = 1};
    const bool repeats = subject->record->wrap[0] == FXB_REPEAT;
    float most = 0;
    for (int moment = 0; moment < MOMENTS; moment++) {
        float values[FXB_MAX_UNIFORMS];
        fx_roar u;
        preset->effect->fill(preset->effect_params, &facts, fxb_effect_frame(&setup, moment, MOMENTS),
                             values);
        memcpy(&u, values, sizeof u);
        /* The two sides lie one texel of the first layer apart. */
        const float turn = 0.5f - 0.5f / ((float)subject->stored.width * roar_repeats(u.frequency));
        for (int i = 0; i < RADII; i++) {
            const float radius = (float)i / RADII;
            most = fxb_maxf(most, fabsf(streak_at(&subject->stored, repeats, u, turn, radius) -
                                        streak_at(&subject->stored, repeats, u, -turn, radius)));
        }
    }
    const float ordinary =
        2 * fxb_maxf(greatest_step_within(&subject->stored), fxb_depth_step(subject->depth));
    return fxb_subject_note(subject, "axis", fxb_clampf(most / ordinary, 0, FLT_MAX), subject->limits->seam,
                            "times the strip's largest step, across the roar's left axis");
}
