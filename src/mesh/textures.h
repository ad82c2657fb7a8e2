/* A mesh's materials with their pictures. */
#ifndef FXBAKE_MESH_TEXTURES_H
#define FXBAKE_MESH_TEXTURES_H

#include "mesh/mesh.h"

/* How one of a mesh's materials looks. */
typedef struct {
    fxb_material material;
    fxb_image picture; /* 8-bit RGBA, or without pixels */
} fxb_textured_material;

typedef struct {
    const fxb_textured_material *materials; /* for each material */
    const char *lost; /* a texture that the mesh names, but which is not there; or NULL */
} fxb_mesh_textures;

/* `main` may be NULL. */
FXB_MUST_USE fxb_status fxb_mesh_read_textures(const fxb_mesh *mesh, const fxb_image *main, fxb_arena *arena,
                                               fxb_mesh_textures *result, fxb_error *error);

#endif
