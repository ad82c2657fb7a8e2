/* Where a texel lies on its triangle. */
#ifndef FXBAKE_BAKE_SURFACE_TEXELS_H
#define FXBAKE_BAKE_SURFACE_TEXELS_H

#include "fxbake/surface.h"

/* A triangle as it lies in the texture. */
typedef struct {
    int triangle;
    fxb_vec2 corner[3]; /* in texels from the top left */
    float area;         /* twice the area, signed */
} fxb_chart;

fxb_chart fxb_chart_of(const fxb_mesh *mesh, int triangle, fxb_size size);

/*
 * The shares of the second and third corner in a texel's centre. Outside the triangle its plane carries on
 * as far as bilinear filtering reaches, and then holds.
 */
fxb_vec2 fxb_chart_shares(const fxb_chart *chart, int x, int y);

/* Gives each texel that holds -1 the triangle of the nearest that does not. There must be one. */
FXB_MUST_USE fxb_status fxb_surface_pad(int *triangles, fxb_size size, fxb_arena *scratch, fxb_error *error);

#endif
