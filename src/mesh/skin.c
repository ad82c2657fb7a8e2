/* Decoding the colour textures of a mesh's materials. */
#include "mesh/skin.h"

#include "image/draw.h"
#include "mesh/files.h"

/* Materials with one picture share its pixels. */
static fxb_status read_skin(fxb_skin *skins, int index, fxb_arena *arena, fxb_error *error) {
    fxb_skin *skin = &skins[index];
    if (skin->material.picture_of < index) {
        skin->picture = skins[skin->material.picture_of].picture;
        return FXB_OK;
    }
    FXB_TRY(fxb_mesh_read_texture(&skin->material, arena, &skin->picture, error));
    return skin->picture.pixels ? fxb_draw_convert(&skin->picture, arena, &skin->picture, error) : FXB_OK;
}

/* `main` replaces every material. Models often travel without their textures, and are then drawn plain. */
fxb_status fxb_mesh_skins(const fxb_mesh *mesh, const fxb_image *main, fxb_arena *arena, fxb_skins *result,
                          fxb_error *error) {
    fxb_skin *skins = FXB_NEW(arena, fxb_skin, mesh->material_count);
    if (!skins) {
        return FXB_NO_MEMORY(error);
    }
    *result = (fxb_skins){.skins = skins};
    fxb_skin whole = {.material = {.color = {1, 1, 1, 1}, .uv_scale = {1, 1}, .stored_scale = {1, 1}}};
    FXB_TRY(main ? fxb_draw_convert(main, arena, &whole.picture, error) : FXB_OK);
    for (int i = 0; i < mesh->material_count; i++) {
        skins[i] = main ? whole : (fxb_skin){.material = mesh->materials[i]};
        skins[i].material.uv_set = mesh->materials[i].uv_set;
        const char *path = skins[i].material.path;
        if (path && fxb_entry_at(path).kind == FXB_ENTRY_MISSING) {
            FXB_TRY_IN(fxb_mesh_files_refuse_address(path, error), error, "%s", mesh->files[0]);
            result->lost = path;
        } else if (!main) {
            FXB_TRY_IN(read_skin(skins, i, arena, error), error, "%s", mesh->files[0]);
        }
    }
    return FXB_OK;
}
