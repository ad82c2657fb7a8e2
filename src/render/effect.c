/* What all effects share: the tables of their common settings, their slots and their clock. */
#include "render/dissolve/timing.h"
#include "render/params.h"

FXB_DEFINE_PARAMS(fxb_slot_params, FXB_SLOT_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_particle_params, FXB_PARTICLE_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_bloom_params, FXB_BLOOM_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_shimmer_params, FXB_SHIMMER_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_grade_params, FXB_GRADE_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_post_params, FXB_POST_PARAMS, .finish = NULL);

const char *fxb_slot_name(fxb_slot slot) {
    static const char *const names[FXB_SLOT_COUNT] = {"dissolve", "sdf", "height", "noise", "detail"};
    return names[slot];
}

const char *fxb_slot_type(fxb_slot slot) {
    return fxb_slot_name(slot == FXB_SLOT_DETAIL ? FXB_SLOT_NOISE : slot);
}

void fxb_effect_fill(fxb_effect effect, const fxb_measurements *measured, fxb_moment moment, float *values) {
    effect.type->fill(effect.params, measured, moment, values);
    values[FXB_UNIFORM_PROGRESS] = moment.progress;
    values[FXB_UNIFORM_TIME] = moment.time;
    values[FXB_UNIFORM_ASPECT] = measured->aspect;
    if (!effect.type->screen) {
        fxb_timing_fill(measured, values, effect.type->uniform_count);
    }
}

fxb_moment fxb_effect_frame(const fxb_effect_setup *setup, int index, int count) {
    const float share = (float)index / (float)fxb_maxi(count - 1, 1);
    return (fxb_moment){fxb_saturate(fxb_curve_at(&setup->curve, share)), share * setup->duration};
}

fxb_moment fxb_effect_moment(const fxb_effect_setup *setup, float progress) {
    return (fxb_moment){progress, progress * setup->duration};
}
