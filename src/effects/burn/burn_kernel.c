/* The burn's kernels: those of any dissolve, round its maths. */
#include "effects/burn/burn.h"

#include "render/dissolve/dissolve.inc"

#include "effects/burn/burn.inc"
#include "render/dissolve/kernel_template.h"

/* The jittered field stops at 1, so a band that reaches past that touches every pixel. */
static fxb_threshold find_threshold(const float *uniforms) {
    const fx_effect u = uniforms_of(uniforms);
    const float threshold = dissolve_threshold(u);
    const float end = threshold + dissolve_reach(u) * burn_growth(u);
    return (fxb_threshold){.value = threshold,
                           .reach = dissolve_reach(u),
                           .gone = threshold - u.jitter / 2,
                           .whole = end > 1 ? FLT_MAX : end + u.jitter / 2};
}

FXB_DEFINE_KERNELS(fxb_burn_kernels) = {
    .shade_picture = shade_sprite,
    .threshold = find_threshold,
    .sample_field = sample_field,
    .sample_mesh = sample_mesh,
    .shade_mesh = shade_mesh,
};
