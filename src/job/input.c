/* Reading one input into memory. */
#include "job/input.h"

#include "base/hash.h"
#include "codec/picture.h"
#include "job/drawing.h"
#include "mesh/mesh.h"

fxb_status fxb_input_find_picture(fxb_input *input, fxb_arena *arena, fxb_error *error) {
    if (fxb_description_has_ending(input->path)) {
        const char *picture = NULL;
        FXB_TRY(fxb_description_find_picture(input->path, arena, &picture, error));
        input->description = input->path;
        input->path = picture;
    }
    return FXB_OK;
}

static fxb_atlas_files files_of(const fxb_input *input) {
    return (fxb_atlas_files){input->kind == FXB_ENTRY_FILE && !input->undescribed ? input->path : NULL,
                             input->description};
}

fxb_status fxb_input_list_descriptions(const fxb_preset *preset, const fxb_input *input, fxb_arena *arena,
                                       fxb_list *paths, fxb_error *error) {
    const fxb_atlas_params regions = fxb_preset_atlas_params(preset);
    return input->is_mesh || input->fault
               ? FXB_OK
               : fxb_descriptions_list(&regions, files_of(input), arena, paths, error);
}

fxb_status fxb_input_read_descriptions(const fxb_preset *preset, fxb_loaded_input *loaded, fxb_arena *arena,
                                       fxb_error *error) {
    const fxb_atlas_params regions = fxb_preset_atlas_params(preset);
    FXB_TRY(fxb_descriptions_read(&regions, files_of(loaded->input), arena, &loaded->descriptions, error));
    loaded->hash = fxb_atlas_hash(loaded->hash, &regions, loaded->descriptions);
    return FXB_OK;
}

fxb_status fxb_input_load(const fxb_preset *preset, const fxb_input *input, fxb_arena *arena,
                          fxb_loaded_input *loaded, fxb_error *error) {
    *loaded = (fxb_loaded_input){.input = input};
    if (input->fault) {
        return FXB_REFUSE(error, "%s", input->fault);
    }
    if (input->kind == FXB_ENTRY_SPECIAL) {
        return FXB_REFUSE(error, "%s: not an ordinary file", input->path);
    }
    if (!input->is_mesh) {
        FXB_TRY(fxb_picture_load(input->path, arena, &loaded->bytes, error));
        loaded->hash = fxb_hash_bytes((uint64_t)input->invert, loaded->bytes.data, loaded->bytes.size);
        loaded->hash =
            fxb_picture_is_vector(loaded->bytes) ? fxb_drawing_hash(preset, loaded->hash) : loaded->hash;
        return fxb_input_read_descriptions(preset, loaded, arena, error);
    }
    fxb_mesh *mesh = FXB_NEW(arena, fxb_mesh, 1);
    if (!mesh) {
        return FXB_NO_MEMORY(error);
    }
    loaded->mesh = mesh;
    FXB_TRY(fxb_mesh_load(input->path, &preset->keys.mesh, arena, mesh, error));
    loaded->hash = mesh->hash;
    return FXB_OK;
}

static fxb_status decode(const fxb_preset *preset, fxb_loaded_input *loaded, fxb_arena *arena, int *density,
                         fxb_error *error) {
    return fxb_picture_is_vector(loaded->bytes)
               ? fxb_drawing_for_textures(preset, loaded->bytes, arena, &loaded->image, density, error)
               : fxb_picture_decode(loaded->bytes, arena, &loaded->image, error);
}

/* Whether only the preset's mask is baked from. A texture's own grid may be one cell, and its own mask is
 * read from the picture. */
static bool is_used_only_as_mask(const fxb_preset *preset, const fxb_loaded_input *loaded) {
    bool only = loaded->only_baked;
    for (int i = 0; i < preset->texture_count; i++) {
        only = only && !preset->textures[i].cells.width && !preset->textures[i].own_mask;
    }
    return only;
}

/* Whether nothing but regions will be cut from the mask. Each finds its own specks. */
static bool is_used_only_by_region(const fxb_preset *preset, const fxb_loaded_input *loaded) {
    const fxb_description *described = loaded->descriptions.items;
    return is_used_only_as_mask(preset, loaded) && loaded->descriptions.count && described->regions.count > 1;
}

fxb_status fxb_input_find_mask(const fxb_preset *preset, fxb_loaded_input *loaded, fxb_arena *arena,
                               fxb_error *error) {
    /* A screen effect draws the whole picture, whatever its shape. */
    const bool unused = (preset->effect && preset->effect->screen) || fxb_preset_mask_is_idle(preset);
    fxb_mask_params params = preset->keys.mask;
    params.invert = params.invert == FXB_INVERT_AUTO ? loaded->input->invert : params.invert;
    params.specks = is_used_only_by_region(preset, loaded) ? FXB_SPECKS_KEEP : params.specks;
    FXB_TRY_IN(
        (unused ? fxb_mask_guess : fxb_mask_from_image)(&loaded->image, &params, arena, &loaded->mask, error),
        error, "%s", loaded->input->path);
    return FXB_OK;
}

fxb_status fxb_input_decode(const fxb_preset *preset, fxb_loaded_input *loaded, fxb_arena *arena,
                            fxb_error *error) {
    if (loaded->mesh) {
        return FXB_OK;
    }
    const char *path = loaded->input->path;
    fxb_arena *pixels = fxb_arena_child(arena);
    FXB_TRY(pixels ? FXB_OK : FXB_NO_MEMORY(error));
    int density = 0;
    FXB_TRY_IN(loaded->image.pixels ? FXB_OK : decode(preset, loaded, pixels, &density, error), error, "%s",
               path);
    FXB_TRY(fxb_input_find_mask(preset, loaded, arena, error));
    loaded->mask.density = density;
    const fxb_atlas_params regions = fxb_preset_atlas_params(preset);
    FXB_TRY_IN(fxb_atlas_make(&regions, loaded->descriptions, &loaded->mask, arena, &loaded->atlas, error),
               error, "%s", path);
    /* The textures take the picture's room, unless regions will read it again for the specks that were
     * removed. */
    if (is_used_only_as_mask(preset, loaded) && loaded->mask.samples != loaded->image.pixels &&
        (!loaded->mask.retouched || fxb_atlas_is_lone(&loaded->atlas))) {
        loaded->image = (fxb_image){0};
        fxb_arena_free(pixels);
    }
    return FXB_OK;
}
