/* A mesh's UV layout: which triangle each texel lies in, and whether a texture can be baked into it. */
#ifndef FXBAKE_MESH_LAYOUT_H
#define FXBAKE_MESH_LAYOUT_H

#include "mesh/uv_triangle.h"

typedef struct {
    const fxb_mesh *mesh;
    fxb_size size;
    int *triangles; /* -1 where there is none */
    size_t covered; /* texels drawn, counting each time */
} fxb_layout;

FXB_MUST_USE fxb_status fxb_layout_begin(const fxb_mesh *mesh, fxb_size size, fxb_arena *arena,
                                         fxb_layout *layout, fxb_error *error);

/* Claims the free texels whose centres a triangle covers. */
void fxb_layout_draw(fxb_layout *layout, const fxb_uv_triangle *face);

/* Refuses UVs that are missing, overlap or leave 0..1. */
FXB_MUST_USE fxb_status fxb_layout_check(const fxb_mesh *mesh, fxb_arena *scratch, fxb_error *error);

#endif
