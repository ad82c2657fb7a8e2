/*
 * A mesh laid out in its UV space, for baking. Texels between the islands carry on from the nearest
 * island, so bilinear filtering is right up to a seam, and a front crosses the seam unbroken.
 */
#ifndef FXBAKE_BAKE_SURFACE_SURFACE_H
#define FXBAKE_BAKE_SURFACE_SURFACE_H

#include "base/list.h"
#include "image/field.h"
#include "mesh/mesh.h"

/* The side of a mesh's texture when the settings give none. */
#define FXB_SURFACE_SIDE 1024

typedef struct {
    const fxb_mesh *mesh;
    int width, height;
    fxb_field position[3]; /* x, y and z in model space, within the mesh's bounds */
    fxb_field weight;      /* 0..1, in proportion to the surface that a texel holds; 0 between islands */
    const int *triangles;  /* for each texel, the triangle that it lies in or carries on */
} fxb_surface;

/*
 * Refuses UVs that are missing, overlap or leave 0..1. The mesh must outlive the result. `known` begins empty
 * and keeps this mesh's surfaces, so that its textures of one size share one.
 */
FXB_MUST_USE fxb_status fxb_surface_of(const fxb_mesh *mesh, fxb_size size, fxb_list *known, fxb_arena *arena,
                                       fxb_surface *surface, fxb_error *error);

/*
 * Each texel's geodesic distance, in model units, from the surface points nearest to `origins`
 * (model space; at least one). Separate components follow by their distance through the air.
 */
FXB_MUST_USE fxb_status fxb_surface_distance(const fxb_surface *surface, const fxb_vec3 *origins, int count,
                                             fxb_arena *arena, fxb_field *distance, fxb_error *error);

/*
 * The point of the surface for (x, y) in 0..1 of the model's bounds as seen from the front (from +z, y up):
 * the first that a ray meets there, or else the nearest to that ray.
 */
fxb_vec3 fxb_surface_pick(const fxb_mesh *mesh, fxb_vec2 at);

#endif
