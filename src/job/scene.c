/* Reads what an effect is drawn on: a sprite, a screen, or a mesh with its materials. */
#include "job/scene.h"

#include "image/draw.h"
#include "job/drawing.h"
#include "job/slots.h"
#include "shape/sprite.h"

static fxb_status read_sprite(const fxb_preset *preset, const fxb_image *image, const fxb_image *main,
                              fxb_arena *arena, fxb_image *sprite, fxb_error *error) {
    fxb_mask mask;
    FXB_TRY(fxb_mask_from_image(image, &preset->keys.mask, arena, &mask, error));
    return fxb_mask_sprite(&mask, image, main, arena, sprite, error);
}

/* Draws the further pictures behind the input, each over the whole of its frame. */
static fxb_status add_others(const fxb_preset *preset, fxb_list others, const fxb_image *main,
                             fxb_arena *arena, fxb_image *picture, fxb_error *error) {
    const fxb_size size = {picture->width, picture->height};
    for (int i = 0; i < others.count; i++) {
        fxb_image image;
        fxb_image other;
        FXB_TRY(fxb_picture_read_at(((const fxb_source *)others.items)[i].path, size, arena, &image, error));
        FXB_TRY(read_sprite(preset, &image, main, arena, &other, error));
        FXB_TRY(fxb_draw_resize(&other, FXB_WHOLE, size, arena, &other, error));
        fxb_draw_over(&other, 0, 0, picture);
        *picture = other;
    }
    return FXB_OK;
}

static fxb_status read_subject(const fxb_preset *preset, const fxb_loaded_input *input,
                               const fxb_effect_setup *setup, fxb_arena *arena, fxb_scene *scene,
                               const char **lost, fxb_error *error) {
    if (input->mesh && preset->effect->screen) {
        return FXB_REFUSE(error, "%s: the %s effect cannot be drawn on a mesh", input->input->path,
                          preset->effect->name);
    }
    if (preset->effect->screen) {
        return fxb_draw_convert(&input->image, arena, &scene->picture, error);
    }
    fxb_image colors;
    const fxb_image *main = setup->main.kind == FXB_SOURCE_PICTURE ? &colors : NULL;
    if (main) {
        const fxb_size size = {input->image.width, input->image.height};
        FXB_TRY_IN(fxb_picture_read_at(setup->main.path, size, arena, &colors, error), error, "effect.main");
    }
    if (input->mesh) {
        fxb_mesh_textures textures;
        FXB_TRY(fxb_mesh_read_textures(input->mesh, main, arena, &textures, error));
        scene->mesh = input->mesh;
        scene->materials = textures.materials;
        *lost = textures.lost;
        return FXB_OK;
    }
    FXB_TRY(fxb_mask_sprite(&input->mask, &input->image, main, arena, &scene->picture, error));
    return add_others(preset, setup->others, main, arena, &scene->picture, error);
}

fxb_status fxb_scene_make(fxb_job *job, const fxb_texture_store *store, fxb_size frame, fxb_arena *arena,
                          fxb_scene *scene, const char **lost, fxb_error *error) {
    const fxb_preset *preset = job->preset;
    if (!preset->effect) {
        return FXB_REFUSE(error, "%s has no effect; add one such as \"effect\": { \"type\": \"cloud\" }",
                          preset->name);
    }
    *scene = (fxb_scene){.effect = {.type = preset->effect, .params = preset->effect_params},
                         .atlas = job->loaded->atlas};
    *lost = NULL;
    fxb_effect_setup setup = preset->effect->setup(preset->effect_params);
    if (job->loaded->mesh) {
        setup.slots[FXB_SLOT_SDF].need = FXB_SLOT_UNUSED;
        if (setup.mesh.vertex_height >= 0) {
            setup.slots[FXB_SLOT_HEIGHT].need = FXB_SLOT_UNUSED;
        }
    }
    fxb_loaded_input input = *job->loaded;
    if (fxb_picture_is_vector(input.bytes)) {
        FXB_TRY_IN(fxb_drawing_for_frame(preset, input.bytes, frame, arena, &input.image, error), error, "%s",
                   input.input->path);
        FXB_TRY(fxb_input_find_mask(preset, &input, arena, error));
    }
    FXB_TRY(read_subject(preset, &input, &setup, arena, scene, lost, error));
    return fxb_slots_fill(job, setup.slots, store, arena, scene->slots, error);
}
