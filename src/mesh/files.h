/* The files that make up a mesh. Each is read once, and listed in the mesh before it is. */
#ifndef FXBAKE_MESH_FILES_H
#define FXBAKE_MESH_FILES_H

#include "base/limits.h"
#include "mesh/mesh.h"

typedef struct {
    fxb_mesh *mesh;
    fxb_arena *arena, *scratch; /* for the list, and for the contents */
    const char **paths;
    fxb_entry *entries;
    fxb_bytes contents[FXB_MAX_LIST]; /* NULL data until it is read */
} fxb_mesh_files;

/* Starts the mesh's list with its own file. */
FXB_MUST_USE fxb_status fxb_mesh_files_begin(const char *path, fxb_arena *arena, fxb_arena *scratch,
                                             fxb_mesh *mesh, fxb_mesh_files *files, fxb_error *error);

/* A file's place in the list, or the list's length. */
int fxb_mesh_files_place(const fxb_mesh_files *files, const char *path);

/* Lists a file, whether or not it is there. */
FXB_MUST_USE fxb_status fxb_mesh_files_list(fxb_mesh_files *files, const char *path, fxb_error *error);

/* Lists a file, reads it and folds it into the mesh's hash. */
FXB_MUST_USE fxb_status fxb_mesh_files_read(fxb_mesh_files *files, const char *path, fxb_bytes *bytes,
                                            fxb_error *error);

/*
 * The path of a file that the mesh at `mesh_path` names, or NULL for want of memory. It is the first of these
 * that exists: the name as written; with its %-escapes and backslashes read; and its last part, beside the
 * mesh, since exporters keep paths of the artist's machine. Failing all, it is the second.
 */
FXB_MUST_USE const char *fxb_mesh_files_find(const char *mesh_path, const char *name, fxb_arena *arena);

#endif
