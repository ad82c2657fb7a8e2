/* Measures a scene's sprite or mesh as a renderer does, but with no frame. */
#include "render/measure.h"

#include "render/mesh/stage.h"
#include "render/sprite/sprite.h"

fxb_status fxb_measurer_open(const fxb_scene *scene, fxb_arena *arena, fxb_measurer *measurer,
                             fxb_error *error) {
    *measurer = (fxb_measurer){.shared[FXB_SLOT_NOISE] = scene->slots[FXB_SLOT_NOISE],
                               .shared[FXB_SLOT_DETAIL] = scene->slots[FXB_SLOT_DETAIL]};
    return fxb_bindings_share_patterns(measurer->shared, arena, error);
}

void fxb_measure_nothing(const fxb_scene *scene, fxb_measurements *measured) {
    *measured = (fxb_measurements){
        .aspect = 1, .area = 1, .sdf = {0, 1}, .extent = {0, 1}, .field = {0, 0.25f, 0.75f, 1}};
    for (int i = 0; i < FXB_CLOCK_KNOTS; i++) {
        measured->clock[i] = (float)i / (FXB_CLOCK_KNOTS - 1);
    }
    for (int slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        measured->filled[slot] = scene->slots[slot].image.pixels != NULL;
    }
}

static fxb_status measure_mesh(const fxb_scene *scene, fxb_arena *scratch, fxb_measurements *measured,
                               fxb_error *error) {
    fxb_stage stage;
    FXB_TRY(fxb_stage_measure(scene, measured, scratch, &stage, error));
    *measured = stage.measured;
    return FXB_OK;
}

static fxb_status measure_picture(const fxb_scene *scene, fxb_arena *scratch, fxb_measurements *measured,
                                  fxb_error *error) {
    measured->aspect = (float)scene->picture.width / (float)scene->picture.height;
    if (scene->effect.type->screen) {
        return FXB_OK;
    }
    fxb_shading shading;
    FXB_TRY(fxb_shading_open(scene, FXB_KERNELS(fxb_sprite_fetch_kernels), scratch, &shading, error));
    return fxb_sprite_measure(scene, &shading, measured, error);
}

fxb_status fxb_measure(const fxb_measurer *measurer, const fxb_scene *scene, fxb_measurements *measured,
                       fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_scene own = *scene;
    for (int slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        if (fxb_bindings_match(&own.slots[slot], &measurer->shared[slot])) {
            own.slots[slot].pairs = measurer->shared[slot].pairs;
        }
    }
    fxb_measure_nothing(scene, measured);
    const fxb_status status = (scene->mesh ? measure_mesh : measure_picture)(&own, &scratch, measured, error);
    fxb_arena_free(&scratch);
    return status;
}
