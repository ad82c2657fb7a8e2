/* Reads what an effect is drawn on: a sprite, a screen, or a mesh with its skins. */
#include "fxbake/draw.h"
#include "pipeline/render_slots.h"

#include <string.h>

static fxb_status read_sprite(const fxb_preset *preset, const fxb_image *image, const fxb_image *main,
                              fxb_arena *arena, fxb_image *sprite, fxb_error *error) {
    fxb_mask mask;
    FXB_TRY(fxb_mask_from_image(image, &preset->keys.mask, arena, &mask, error));
    return fxb_draw_sprite(&mask, image, main, arena, sprite, error);
}

/* Draws the further pictures behind the input, each over the whole of its frame. */
static fxb_status add_others(const fxb_preset *preset, fxb_list others, const fxb_image *main,
                             fxb_arena *arena, fxb_image *picture, fxb_error *error) {
    const fxb_size size = {picture->width, picture->height};
    for (int i = 0; i < others.count; i++) {
        fxb_image image;
        fxb_image other;
        FXB_TRY(fxb_picture_read(((const fxb_source *)others.items)[i].path, arena, &image, error));
        FXB_TRY(read_sprite(preset, &image, main, arena, &other, error));
        FXB_TRY(fxb_draw_resize(&other, FXB_WHOLE, size, arena, &other, error));
        fxb_draw_over(&other, 0, 0, picture);
        *picture = other;
    }
    return FXB_OK;
}

/* Materials that name one file share its pixels. */
static fxb_status read_skin(fxb_skin *skins, int index, fxb_arena *arena, fxb_error *error) {
    fxb_skin *skin = &skins[index];
    for (int i = 0; skin->material.path && i < index; i++) {
        if (skins[i].material.path && strcmp(skins[i].material.path, skin->material.path) == 0) {
            skin->picture = skins[i].picture;
            return FXB_OK;
        }
    }
    FXB_TRY(fxb_mesh_read_texture(&skin->material, arena, &skin->picture, error));
    return skin->picture.pixels ? fxb_draw_convert(&skin->picture, arena, &skin->picture, error) : FXB_OK;
}

/* `main` replaces every material. Models often travel without their textures, and are then drawn plain. */
static fxb_status read_skins(const fxb_image *main, fxb_arena *arena, fxb_loaded_scene *loaded,
                             fxb_error *error) {
    const fxb_mesh *mesh = loaded->scene.mesh = loaded->input.mesh;
    fxb_skin *skins = FXB_NEW(arena, fxb_skin, mesh->material_count);
    if (!skins) {
        return FXB_NO_MEMORY(error);
    }
    loaded->scene.skins = skins;
    fxb_skin whole = {.material = {.color = {1, 1, 1, 1}, .uv_scale = {1, 1}}};
    FXB_TRY(main ? fxb_draw_convert(main, arena, &whole.picture, error) : FXB_OK);
    for (int i = 0; i < mesh->material_count; i++) {
        skins[i] = main ? whole : (fxb_skin){.material = mesh->materials[i]};
        const char *path = skins[i].material.path;
        if (path && fxb_entry_at(path).kind == FXB_ENTRY_MISSING) {
            loaded->lost = path;
        } else if (!main) {
            FXB_TRY_IN(read_skin(skins, i, arena, error), error, "%s", mesh->files[0]);
        }
    }
    return FXB_OK;
}

static fxb_status read_picture(const fxb_preset *preset, const fxb_effect_setup *setup, fxb_arena *arena,
                               fxb_loaded_scene *loaded, fxb_error *error) {
    fxb_loaded_input *input = &loaded->input;
    fxb_image *picture = &loaded->scene.picture;
    if (input->mesh && preset->effect->screen) {
        return FXB_REFUSE(error, "%s: the %s effect cannot be drawn on a mesh", input->input->path,
                          preset->effect->name);
    }
    FXB_TRY(fxb_input_decode(input, &preset->keys.mask, arena, error));
    if (preset->effect->screen) {
        return fxb_draw_convert(&input->image, arena, picture, error);
    }
    fxb_image colors;
    const fxb_image *main = setup->main.kind == FXB_SOURCE_PICTURE ? &colors : NULL;
    if (main) {
        FXB_TRY_IN(fxb_picture_read(setup->main.path, arena, &colors, error), error, "effect.main");
    }
    if (input->mesh) {
        return read_skins(main, arena, loaded, error);
    }
    FXB_TRY(fxb_draw_sprite(&input->mask, &input->image, main, arena, picture, error));
    return add_others(preset, setup->others, main, arena, picture, error);
}

fxb_status fxb_scene_read(const fxb_plan *plan, const fxb_input *input, bool may_bake, fxb_arena *arena,
                          fxb_loaded_scene *loaded, fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    if (!preset->effect) {
        return FXB_REFUSE(error, "%s has no effect; add one such as \"effect\": { \"type\": \"cloud\" }",
                          preset->name);
    }
    *loaded = (fxb_loaded_scene){.scene.effect = {preset->effect, preset->effect_params}};
    fxb_effect_setup setup = preset->effect->setup(preset->effect_params);
    if (input->is_mesh) {
        setup.slots[FXB_SLOT_SDF].need = FXB_SLOT_UNUSED;
        if (setup.mesh.vertex_height >= 0) {
            setup.slots[FXB_SLOT_HEIGHT].need = FXB_SLOT_UNUSED;
        }
    }
    FXB_TRY(fxb_input_load(input, arena, &loaded->input, error));
    FXB_TRY(read_picture(preset, &setup, arena, loaded, error));
    return fxb_slots_read(plan, setup.slots, may_bake, arena, loaded, error);
}
