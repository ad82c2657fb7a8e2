/* Decoding the colour textures of a mesh's materials. */
#include "mesh/textures.h"

#include "image/draw.h"
#include "mesh/files.h"

/* Materials with one picture share its pixels. */
static fxb_status read_picture(fxb_textured_material *materials, int index, fxb_arena *arena,
                               fxb_error *error) {
    fxb_textured_material *own = &materials[index];
    if (own->material.picture_of < index) {
        own->picture = materials[own->material.picture_of].picture;
        return FXB_OK;
    }
    FXB_TRY(fxb_mesh_read_texture(&own->material, arena, &own->picture, error));
    return own->picture.pixels ? fxb_draw_convert(&own->picture, arena, &own->picture, error) : FXB_OK;
}

/* `main` replaces every material. Models often travel without their textures, and are then drawn plain. */
fxb_status fxb_mesh_read_textures(const fxb_mesh *mesh, const fxb_image *main, fxb_arena *arena,
                                  fxb_mesh_textures *result, fxb_error *error) {
    fxb_textured_material *materials = FXB_NEW(arena, fxb_textured_material, mesh->material_count);
    if (!materials) {
        return FXB_NO_MEMORY(error);
    }
    *result = (fxb_mesh_textures){.materials = materials};
    fxb_textured_material whole = {
        .material = {.color = {1, 1, 1, 1}, .uv_scale = {1, 1}, .stored_scale = {1, 1}}};
    FXB_TRY(main ? fxb_draw_convert(main, arena, &whole.picture, error) : FXB_OK);
    for (int i = 0; i < mesh->material_count; i++) {
        materials[i] = main ? whole : (fxb_textured_material){.material = mesh->materials[i]};
        materials[i].material.uv_set = mesh->materials[i].uv_set;
        const char *path = materials[i].material.path;
        if (path && fxb_entry_at(path).kind == FXB_ENTRY_MISSING) {
            FXB_TRY_IN(fxb_mesh_files_refuse_address(path, error), error, "%s", mesh->files[0]);
            result->lost = path;
        } else if (!main) {
            FXB_TRY_IN(read_picture(materials, i, arena, error), error, "%s", mesh->files[0]);
        }
    }
    return FXB_OK;
}
