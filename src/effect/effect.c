#include "effect/shared.h"

#include <string.h>

#define LEAST_RANGE 0.001f
#define LEAST_KNOT_STEP 0.02f

FXB_DEFINE_PARAMS(fxb_slot_params, FXB_SLOT_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_particle_params, FXB_PARTICLE_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_bloom_params, FXB_BLOOM_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_shimmer_params, FXB_SHIMMER_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_grade_params, FXB_GRADE_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_post_params, FXB_POST_PARAMS, .finish = NULL);

const fxb_effect_type *const fxb_effect_types[] = {&fxb_cloud_effect, &fxb_burn_effect, &fxb_roar_effect,
                                                   NULL};

const float fxb_pace_shares[FXB_PACE_KNOTS] = {0.08f, 0.29f, 0.5f, 0.71f, 0.92f};

const char *fxb_slot_name(fxb_slot slot) {
    static const char *const names[FXB_SLOT_COUNT] = {"dissolve", "sdf", "height", "noise", "detail"};
    return names[slot];
}

const char *fxb_slot_type(fxb_slot slot) {
    return fxb_slot_name(slot == FXB_SLOT_DETAIL ? FXB_SLOT_NOISE : slot);
}

fxb_range fxb_range_usable(fxb_range range) {
    return range.high - range.low < LEAST_RANGE ? (fxb_range){0, 1} : range;
}

void fxb_effect_measure_field(fxb_effect_facts *facts, float (*level_at)(void *state, float share),
                              void *state) {
    facts->field =
        fxb_range_usable((fxb_range){level_at(state, FXB_OUTLIERS), level_at(state, 1 - FXB_OUTLIERS)});
    float pace[FXB_PACE_KNOTS];
    float level = 0;
    for (int i = 0; i < FXB_PACE_KNOTS; i++) {
        const float highest = 1 - (float)(FXB_PACE_KNOTS - i) * LEAST_KNOT_STEP;
        level = fxb_clampf(level_at(state, fxb_pace_shares[i]), level + LEAST_KNOT_STEP, highest);
        pace[i] = level - fxb_pace_shares[i];
    }
    memcpy(facts->pace, pace, sizeof pace);
}

fxb_moment fxb_effect_frame(const fxb_effect_setup *setup, int index, int count) {
    const float share = (float)index / (float)fxb_maxi(count - 1, 1);
    return (fxb_moment){fxb_saturate(fxb_curve_at(&setup->curve, share)), share * setup->duration};
}

fxb_moment fxb_effect_moment(const fxb_effect_setup *setup, float progress) {
    return (fxb_moment){progress, progress * setup->duration};
}
