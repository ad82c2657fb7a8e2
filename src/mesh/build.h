/* Gathers triangles into an fxb_mesh, joining corners that lie at one position. */
#ifndef FXBAKE_MESH_BUILD_H
#define FXBAKE_MESH_BUILD_H

#include "mesh/mesh.h"

typedef struct {
    fxb_mesh *mesh;
    fxb_vec3 *points, *outward;
    fxb_corner *corners;
    uint16_t *material_of;
    int *slots; /* a hash table of points, each plus 1 */
    size_t slot_mask;
} fxb_mesh_builder;

/* Makes room for that many triangles. `scratch` must last until the mesh is finished. */
FXB_MUST_USE fxb_status fxb_mesh_begin(int triangles, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                                       fxb_mesh_builder *builder, fxb_error *error);

/* Sets each corner's `point` itself. A corner whose normal is zero gets one when the mesh is finished. */
FXB_MUST_USE fxb_status fxb_mesh_add(fxb_mesh_builder *builder, const fxb_vec3 positions[3],
                                     const fxb_corner corners[3], int material, fxb_error *error);

FXB_MUST_USE fxb_status fxb_mesh_finish(fxb_mesh_builder *builder, fxb_error *error);

#endif
