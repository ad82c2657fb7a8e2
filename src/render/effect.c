#include "render/shared.h"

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

fxb_moment fxb_effect_frame(const fxb_effect_setup *setup, int index, int count) {
    const float share = (float)index / (float)fxb_maxi(count - 1, 1);
    return (fxb_moment){fxb_saturate(fxb_curve_at(&setup->curve, share)), share * setup->duration};
}

fxb_moment fxb_effect_moment(const fxb_effect_setup *setup, float progress) {
    return (fxb_moment){progress, progress * setup->duration};
}
