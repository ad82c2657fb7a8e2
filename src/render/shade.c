/* Readies an effect's kernels and textures, and its uniforms for each moment. */
#include "render/shade.h"

fxb_status fxb_shading_open(const fxb_scene *scene, const fxb_fetch_kernels *fetch, fxb_arena *arena,
                            fxb_shading *shading, fxb_error *error) {
    *shading = (fxb_shading){.effect = scene->effect,
                             .kernels = scene->effect.type->kernels(),
                             .sampling = FXB_KERNELS(fxb_sampler_kernels),
                             .smearing = FXB_KERNELS(fxb_smear_kernels),
                             .fetch = fetch};
    const fxb_effect_setup setup = fxb_effect_setup_of(scene->effect);
    shading->blown = !scene->effect.type->screen && setup.displaces && setup.field != FXB_FIELD_FREE;
    return fxb_samplers_open(scene->slots, arena, shading->slots, error);
}

void fxb_shading_set_moment(fxb_shading *shading, const fxb_measurements *measured, fxb_moment moment) {
    fxb_effect_fill(shading->effect, measured, moment, shading->uniforms);
    if (shading->kernels->threshold) {
        shading->threshold = shading->kernels->threshold(shading->uniforms);
    }
}
