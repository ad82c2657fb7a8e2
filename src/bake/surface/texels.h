/* Which triangle a texel belongs to. */
#ifndef FXBAKE_BAKE_SURFACE_TEXELS_H
#define FXBAKE_BAKE_SURFACE_TEXELS_H

#include "bake/surface/surface.h"
#include "mesh/uv_triangle.h"

/* The first texel after `begin` that has another triangle, or `count`. */
FXB_INLINE int fxb_triangle_run_end(const int *triangles, int begin, int count) {
    int end = begin + 1;
    while (end < count && triangles[end] == triangles[begin]) {
        end++;
    }
    return end;
}

/* Gives each texel that holds -1 the triangle of the nearest that does not. There must be one. */
FXB_MUST_USE fxb_status fxb_surface_pad(int *triangles, fxb_size size, fxb_arena *scratch, fxb_error *error);

#endif
