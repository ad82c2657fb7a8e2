/* Row loops of a mesh's UV layout. */
#ifndef FXBAKE_BAKE_SURFACE_SURFACE_KERNEL_H
#define FXBAKE_BAKE_SURFACE_SURFACE_KERNEL_H

#include "bake/surface/texels.h"

/* A gap that is longer than any column, and small enough to square. */
enum { FXB_NO_ROW = 30000 };

/* Runs of one triangle are short, so `locate` and `spread` write on to a whole number of this. */
enum { FXB_RUN_STEP = 16 };

typedef struct {
    /* Sets the gaps of a row that is not yet padded: 0 where it has a triangle, else FXB_NO_ROW. */
    void (*find_gaps)(const int *triangles, int count, int *gaps);
    /* Each texel takes the triangle of the one in the row beside it, if that has come less far. */
    void (*pad_from)(const int *beside, const int *beside_gaps, int count, int *triangles, int *gaps);
    /* The places of `count` texels of a triangle, from (x, y) rightwards, within the mesh's bounds. */
    void (*locate)(const fxb_mesh *mesh, const fxb_uv_triangle *face, int x, int y, int count,
                   float *const places[3]);
    /* Their distances from an origin, given the squares of the corners' and of the sides that follow them. */
    void (*spread)(const fxb_uv_triangle *face, const float corners[3], const float sides[3], int x, int y,
                   int count, float *distances);
} fxb_surface_kernels;

FXB_DECLARE_KERNELS(fxb_surface_kernels);

#endif
