/* The files that make up a mesh. Each is listed in the mesh before it is read, and is read once. */
#ifndef FXBAKE_MESH_FILES_H
#define FXBAKE_MESH_FILES_H

#include "base/limits.h"
#include "mesh/mesh.h"

/* A file that holds some of the mesh: its own, a .bin or a .mtl. */
typedef struct {
    int listed_at;   /* its place in the mesh's `files` */
    fxb_bytes bytes; /* NULL data until it is read */
} fxb_mesh_source;

typedef struct {
    fxb_mesh *mesh;
    fxb_arena *arena, *scratch;      /* for the list, and for the contents */
    fxb_list paths, entries, hashed; /* what the mesh points to */
    fxb_mesh_source sources[FXB_MAX_LIST];
    int source_count;
} fxb_mesh_files;

/* Starts the mesh's list with its own file. */
FXB_MUST_USE fxb_status fxb_mesh_files_begin(const char *path, fxb_arena *arena, fxb_arena *scratch,
                                             fxb_mesh *mesh, fxb_mesh_files *files, fxb_error *error);

/* A file's place among the sources, or their count. */
int fxb_mesh_files_place(const fxb_mesh_files *files, const char *path);

/* Lists a source, whether or not it is there. */
FXB_MUST_USE fxb_status fxb_mesh_files_list(fxb_mesh_files *files, const char *path, fxb_error *error);

/* Lists a file that the mesh names and that is not read with it, such as a picture. */
FXB_MUST_USE fxb_status fxb_mesh_files_mention(fxb_mesh_files *files, const char *name, fxb_error *error);

/* Lists a source, reads it and folds it into the mesh's hash. */
FXB_MUST_USE fxb_status fxb_mesh_files_read(fxb_mesh_files *files, const char *path, fxb_bytes *bytes,
                                            fxb_error *error);

/*
 * The path of a file that the mesh at `mesh_path` names, or NULL for want of memory. It is the first of these
 * that exists: the name as written; with its %-escapes and backslashes read; and its last part, beside the
 * mesh, since exporters keep paths of the artist's machine. Failing all, it is the second, or
 * the name itself if that is an address.
 */
FXB_MUST_USE const char *fxb_mesh_files_find(const char *mesh_path, const char *name, fxb_arena *arena);

/* Refuses a path that fxb_mesh_files_find left as an address. */
FXB_MUST_USE fxb_status fxb_mesh_files_refuse_address(const char *path, fxb_error *error);

#endif
