/* The two halves of reading a mesh: running assimp, and flattening the scene that it gives. */
#ifndef FXBAKE_MESH_ASSIMP_H
#define FXBAKE_MESH_ASSIMP_H

#include "mesh/mesh.h"

struct aiScene;

/* Sets the mesh's files and hash. The scene belongs to `scratch`. */
FXB_MUST_USE fxb_status fxb_mesh_import(const char *path, fxb_arena *arena, fxb_arena *scratch,
                                        fxb_mesh *mesh, const struct aiScene **scene, fxb_error *error);

/* Sets the mesh's materials. `path` is the mesh's own. */
FXB_MUST_USE fxb_status fxb_mesh_take_materials(const struct aiScene *scene, const char *path,
                                                fxb_arena *arena, fxb_mesh *mesh, fxb_error *error);

/* Sets the rest of the mesh. */
FXB_MUST_USE fxb_status fxb_mesh_flatten(const struct aiScene *scene, fxb_arena *arena, fxb_arena *scratch,
                                         fxb_mesh *mesh, fxb_error *error);

#endif
