/* Reading a mesh through the assimp module, which is handed each file from the mesh's list. */
#include "config.h"

#include "mesh/assimp.h"

#include "base/path.h"
#include "mesh/read.h"
#include "os/module.h"

#include <string.h>
#include <strings.h>

#ifdef HAVE_ASSIMP

typedef struct {
    fxb_mesh_files *files;
    bool is_obj;
    fxb_bytes plain[FXB_MAX_LIST]; /* an OBJ's files, normalised: assimp opens each several times over */
    fxb_status status;             /* of the first file that is there, but could not be given */
    fxb_error error;
} file_server;

static fxb_status give(file_server *server, const char *path, fxb_bytes *bytes, fxb_error *error);

/* assimp says nothing of a missing library, nor of any file once it has failed. */
static fxb_status list_named_files(file_server *server, int place, fxb_list names, fxb_error *error) {
    fxb_mesh_files *files = server->files;
    for (int i = 0; i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        const char *path = fxb_mesh_files_find(files->mesh->files[0], name, files->scratch);
        if (!path) {
            return FXB_NO_MEMORY(error);
        }
        fxb_bytes library;
        const bool is_library = place == 0 && fxb_entry_at(path).kind == FXB_ENTRY_FILE;
        FXB_TRY(is_library ? give(server, path, &library, error)
                           : fxb_mesh_files_mention(files, name, error));
    }
    return FXB_OK;
}

static fxb_status give(file_server *server, const char *path, fxb_bytes *bytes, fxb_error *error) {
    FXB_TRY(fxb_mesh_files_read(server->files, path, bytes, error));
    const int place = fxb_mesh_files_place(server->files, path);
    if (server->is_obj && !server->plain[place].data) {
        fxb_list names;
        FXB_TRY(fxb_obj_normalize(*bytes, server->files->scratch, &server->plain[place], &names, error));
        FXB_TRY(list_named_files(server, place, names, error));
    }
    *bytes = server->is_obj ? server->plain[place] : *bytes;
    return FXB_OK;
}

/* assimp tries many spellings of a name that it cannot find, so those that lead nowhere are not listed. */
static fxb_status serve(void *user, const char *name, fxb_bytes *bytes) {
    file_server *server = user;
    if (server->status != FXB_OK) {
        return server->status;
    }
    const char *mesh = server->files->mesh->files[0];
    const size_t folder = (size_t)(fxb_path_name(mesh) - mesh);
    const char *path = fxb_mesh_files_find(mesh, name + (strncmp(name, mesh, folder) == 0 ? folder : 0),
                                           server->files->scratch);
    if (path && fxb_entry_at(path).kind != FXB_ENTRY_FILE) {
        return FXB_BAD_INPUT;
    }
    server->status = path ? give(server, path, bytes, &server->error) : FXB_NO_MEMORY(&server->error);
    return server->status;
}

fxb_status fxb_assimp_read(fxb_mesh_files *files, fxb_mesh_builder *builder, fxb_error *error) {
    const void *table = NULL;
    FXB_TRY(fxb_module_load("assimp", &table, error));
    const fxb_assimp_module *module = table;
    const char *path = files->mesh->files[0];
    file_server server = {.files = files, .is_obj = strcasecmp(fxb_path_ending(path), ".obj") == 0};
    fxb_assimp_model model;
    const fxb_status status =
        module->import(path, (fxb_assimp_source){serve, &server}, files->scratch, &model, error);
    if (server.status != FXB_OK) {
        *error = server.error;
        return server.status;
    }
    FXB_TRY(status);
    for (int i = 0; !server.is_obj && i < model.pictures.count; i++) {
        FXB_TRY(fxb_mesh_files_mention(files, ((const char **)model.pictures.items)[i], error));
    }
    FXB_TRY(fxb_mesh_check_count(model.triangles, error));
    FXB_TRY(fxb_mesh_take_materials(files, model.materials, model.material_count, error));
    FXB_TRY(fxb_mesh_begin((int)model.triangles, files->arena, files->scratch, files->mesh, builder, error));
    return module->add_parts(model.scene, fxb_mesh_add_part, builder, error);
}

#else

fxb_status fxb_assimp_read(fxb_mesh_files *files, fxb_mesh_builder *builder, fxb_error *error) {
    (void)files;
    (void)builder;
    return FXB_REFUSE(error,
                      "this build reads no OBJ, FBX, glTF 1 or Draco: it was configured without assimp");
}

#endif
