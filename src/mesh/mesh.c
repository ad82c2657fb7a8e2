#include "config.h"

#include "codec/picture.h"
#include "mesh/assimp.h"

#include <string.h>
#include <strings.h>

FXB_DEFINE_PARAMS(fxb_mesh_file_params, FXB_MESH_FILE_PARAMS, .finish = NULL);

bool fxb_mesh_has_ending(const char *path) {
    static const char *const endings[] = {".obj", ".gltf", ".glb", ".fbx"};
    const char *dot = strrchr(path, '.');
    for (int i = 0; dot && i < FXB_COUNT(endings); i++) {
        if (strcasecmp(dot, endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

#ifdef HAVE_ASSIMP

static fxb_status load(const char *path, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                       fxb_error *error) {
    const struct aiScene *scene = NULL;
    FXB_TRY(fxb_mesh_import(path, arena, scratch, mesh, &scene, error));
    FXB_TRY_IN(fxb_mesh_take_materials(scene, path, arena, mesh, error), error, "%s", path);
    FXB_TRY_IN(fxb_mesh_flatten(scene, arena, scratch, mesh, error), error, "%s", path);
    return FXB_OK;
}

fxb_status fxb_mesh_load(const char *path, const fxb_mesh_file_params *params, fxb_arena *arena,
                         fxb_mesh *mesh, fxb_error *error) {
    (void)params;
    fxb_arena scratch = {0};
    *mesh = (fxb_mesh){0};
    const fxb_status status = load(path, arena, &scratch, mesh, error);
    fxb_arena_free(&scratch);
    return status;
}

#else

fxb_status fxb_mesh_load(const char *path, const fxb_mesh_file_params *params, fxb_arena *arena,
                         fxb_mesh *mesh, fxb_error *error) {
    (void)arena;
    (void)mesh;
    return FXB_REFUSE(error, "%s: this build reads no meshes: it was configured without assimp", path);
}

#endif

fxb_status fxb_mesh_read_texture(const fxb_material *material, fxb_arena *arena, fxb_image *image,
                                 fxb_error *error) {
    *image = (fxb_image){0};
    if (material->embedded.data) {
        FXB_TRY_IN(fxb_picture_decode(material->embedded, arena, image, error), error, "embedded texture");
    }
    return material->path ? fxb_picture_read(material->path, arena, image, error) : FXB_OK;
}
