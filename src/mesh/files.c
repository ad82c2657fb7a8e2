/* Finding, listing and reading the files that make up a mesh. */
#include "mesh/files.h"

#include "base/hash.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

fxb_status fxb_mesh_files_begin(const char *path, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                                fxb_mesh_files *files, fxb_error *error) {
    *files = (fxb_mesh_files){.mesh = mesh,
                              .arena = arena,
                              .scratch = scratch,
                              .paths = FXB_NEW(arena, const char *, FXB_MAX_LIST),
                              .entries = FXB_NEW(arena, fxb_entry, FXB_MAX_LIST)};
    mesh->files = files->paths;
    mesh->entries = files->entries;
    return files->paths && files->entries ? fxb_mesh_files_list(files, path, error) : FXB_NO_MEMORY(error);
}

int fxb_mesh_files_place(const fxb_mesh_files *files, const char *path) {
    int place = 0;
    while (place < files->mesh->file_count && strcmp(files->paths[place], path) != 0) {
        place++;
    }
    return place;
}

fxb_status fxb_mesh_files_list(fxb_mesh_files *files, const char *path, fxb_error *error) {
    const int place = fxb_mesh_files_place(files, path);
    if (place < files->mesh->file_count) {
        return FXB_OK;
    }
    if (place == FXB_MAX_LIST) {
        return FXB_REFUSE(error, "the mesh is spread over more than %d files", FXB_MAX_LIST);
    }
    files->entries[place] = fxb_entry_at(path);
    files->paths[place] = fxb_arena_printf(files->arena, "%s", path);
    files->mesh->file_count += files->paths[place] != NULL;
    return files->paths[place] ? FXB_OK : FXB_NO_MEMORY(error);
}

fxb_status fxb_mesh_files_read(fxb_mesh_files *files, const char *path, fxb_bytes *bytes, fxb_error *error) {
    FXB_TRY(fxb_mesh_files_list(files, path, error));
    const int place = fxb_mesh_files_place(files, path);
    if (files->entries[place].kind == FXB_ENTRY_SPECIAL) {
        return FXB_REFUSE(error, "%s: not an ordinary file", path);
    }
    if (!files->contents[place].data) {
        FXB_TRY(fxb_file_read(path, SIZE_MAX / 2, files->scratch, bytes, error));
        files->contents[place] = *bytes;
        files->mesh->hash = fxb_hash_bytes(files->mesh->hash, bytes->data, bytes->size);
    }
    *bytes = files->contents[place];
    return FXB_OK;
}

static bool exists(const char *path) {
    return fxb_entry_at(path).kind == FXB_ENTRY_FILE;
}

/* glTF names a file by URI, and FBX and OBJ often with backslashes. */
static void unescape(char *name) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        if (*from == '%' && strspn(from + 1, "0123456789abcdefABCDEF") >= 2) {
            *to++ = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = (char)(*from == '\\' ? '/' : *from);
        }
    }
    *to = '\0';
}

const char *fxb_mesh_files_find(const char *mesh_path, const char *name, fxb_arena *arena) {
    const int folder = (int)(fxb_path_name(mesh_path) - mesh_path);
    const int prefix = name[0] == '/' ? 0 : folder;
    char *path = fxb_arena_printf(arena, "%.*s%s", prefix, mesh_path, name);
    if (!path || exists(path)) {
        return path;
    }
    unescape(path + prefix);
    const char *beside = fxb_arena_printf(arena, "%.*s%s", folder, mesh_path, fxb_path_name(path));
    return !beside || (!exists(path) && exists(beside)) ? beside : path;
}
