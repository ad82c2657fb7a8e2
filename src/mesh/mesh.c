/* Loading a mesh: choosing its reader by name, and finishing what that gives. */
#include "base/limits.h"
#include "base/path.h"
#include "codec/picture.h"
#include "mesh/read.h"

#include <strings.h>

FXB_DEFINE_PARAMS(fxb_mesh_file_params, FXB_MESH_FILE_PARAMS, .finish = NULL);

typedef struct {
    const char *ending;
    fxb_status (*read)(fxb_mesh_files *files, fxb_mesh_builder *builder, fxb_error *error);
    uint64_t (*count)(fxb_stream *stream);
    int64_t counted_from; /* bytes. A smaller file is cheap to refuse once it has been read. */
} mesh_format;

/* A triangle takes at least two bytes of an OBJ. An FBX may be compressed, so any can hold too many. */
static const mesh_format formats[] = {{".obj", fxb_assimp_read, fxb_obj_count, 2 * FXB_MAX_TRIANGLES},
                                      {".gltf", fxb_gltf_read, fxb_gltf_count, 1 << 24},
                                      {".glb", fxb_gltf_read, fxb_gltf_count, 1 << 24},
                                      {".fbx", fxb_assimp_read, fxb_fbx_count, 0}};

static const mesh_format *format_of(const char *path) {
    for (int i = 0; i < FXB_COUNT(formats); i++) {
        if (strcasecmp(fxb_path_ending(path), formats[i].ending) == 0) {
            return &formats[i];
        }
    }
    return NULL;
}

bool fxb_mesh_has_ending(const char *path) {
    return format_of(path) != NULL;
}

static fxb_status check_size(const mesh_format *format, const fxb_mesh_files *files, fxb_error *error) {
    if (files->mesh->entries[0].kind != FXB_ENTRY_FILE ||
        files->mesh->entries[0].size < format->counted_from) {
        return FXB_OK;
    }
    fxb_stream *stream = FXB_NEW(files->scratch, fxb_stream, 1);
    if (!stream) {
        return FXB_NO_MEMORY(error);
    }
    stream->path = files->mesh->files[0];
    stream->size = (uint64_t)files->mesh->entries[0].size;
    return fxb_mesh_check_count(format->count(stream), error);
}

static fxb_status build(const mesh_format *format, fxb_mesh_files *files, int uv_set, fxb_error *error) {
    fxb_mesh_builder builder;
    FXB_TRY(format->read(files, &builder, error));
    FXB_TRY(fxb_mesh_finish(&builder, error));
    return fxb_mesh_choose_uvs(&builder, uv_set, error);
}

static fxb_status load(fxb_mesh_files *files, int uv_set, fxb_error *error) {
    const char *path = files->mesh->files[0];
    const mesh_format *format = format_of(path);
    if (!format) {
        return FXB_REFUSE(error, "%s: a mesh's name must end in .obj, .gltf, .glb or .fbx", path);
    }
    fxb_bytes bytes;
    FXB_TRY_IN(check_size(format, files, error), error, "%s", path);
    FXB_TRY(fxb_mesh_files_read(files, path, &bytes, error));
    FXB_TRY_IN(build(format, files, uv_set, error), error, "%s", path);
    return FXB_OK;
}

fxb_status fxb_mesh_load(const char *path, const fxb_mesh_file_params *params, fxb_arena *arena,
                         fxb_mesh *mesh, fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_mesh_files files;
    *mesh = (fxb_mesh){0};
    fxb_status status = fxb_mesh_files_begin(path, arena, &scratch, mesh, &files, error);
    status = status == FXB_OK ? load(&files, params->uv_set, error) : status;
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_mesh_read_texture(const fxb_material *material, fxb_arena *arena, fxb_image *image,
                                 fxb_error *error) {
    *image = (fxb_image){0};
    if (material->embedded.data) {
        FXB_TRY_IN(fxb_picture_decode(material->embedded, arena, image, error), error, "embedded texture");
    }
    return material->path ? fxb_picture_read(material->path, arena, image, error) : FXB_OK;
}
