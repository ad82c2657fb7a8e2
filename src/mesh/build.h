/* Gathers triangles into an fxb_mesh, welding corners that lie at one position. */
#ifndef FXBAKE_MESH_BUILD_H
#define FXBAKE_MESH_BUILD_H

#include "mesh/mesh.h"

/* Areas are squared on the way to a length, and must still fit a float. */
#define FXB_FARTHEST 1e9f

#define FXB_BROKEN_MESH(error, ...) FXB_REFUSE(error, "broken mesh: " __VA_ARGS__)

typedef struct {
    fxb_mesh *mesh;
    fxb_arena *arena, *scratch;
    int capacity; /* in triangles */
    fxb_vec3 *points, *outward;
    fxb_corner *corners;
    uint16_t *material_of;
    int *slots; /* a hash table of points, each plus 1 */
    size_t slot_mask;
    unsigned uv_sets;                 /* a bit for each set that the triangles now being added have */
    uint8_t *uv_sets_of;              /* the same, for each triangle */
    fxb_vec2 *other_uvs[FXB_UV_SETS]; /* for each corner, or NULL. The corners themselves hold set 0. */
} fxb_mesh_builder;

/* Refuses a count that is past the limit. */
FXB_MUST_USE fxb_status fxb_mesh_check_count(uint64_t triangles, fxb_error *error);

/* Makes room for that many triangles. `scratch` must last until the mesh is finished. */
FXB_MUST_USE fxb_status fxb_mesh_begin(int triangles, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                                       fxb_mesh_builder *builder, fxb_error *error);

/* Sets each corner's `point` itself. A corner whose normal is zero gets one when the mesh is finished. */
FXB_MUST_USE fxb_status fxb_mesh_add(fxb_mesh_builder *builder, const fxb_vec3 positions[3],
                                     const fxb_corner corners[3], int material, fxb_error *error);

/* Drops the degenerate triangles that lie off the surface, and makes the normals that are missing. */
FXB_MUST_USE fxb_status fxb_mesh_finish(fxb_mesh_builder *builder, fxb_error *error);

/*
 * For a finished mesh that has its materials: puts one set of UVs into the corners. If `wanted` is negative,
 * it is the first that can be baked into, or failing that the first.
 */
FXB_MUST_USE fxb_status fxb_mesh_choose_uvs(fxb_mesh_builder *builder, int wanted, fxb_error *error);

#endif
