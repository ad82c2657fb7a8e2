/* The loops of fxb_geodesic. A plane holds distances, and these two marks. */
#ifndef FXBAKE_BAKE_GEODESIC_GEODESIC_KERNEL_H
#define FXBAKE_BAKE_GEODESIC_GEODESIC_KERNEL_H

#include "base/maths.h"

#define FXB_UNREACHED 1e30f
#define FXB_WALL 2e30f

/* In pixels. A smaller gain is kept, but is not worth passing on. */
#define FXB_GEODESIC_SLACK 0.02f

/* A tile's side, with the halo of one pixel that it borrows from its neighbours. */
enum { FXB_GEODESIC_TILE = 64, FXB_GEODESIC_AREA = FXB_GEODESIC_TILE * FXB_GEODESIC_TILE };

/*
 * A pixel's distance from those of a side neighbour and of a corner neighbour beside that one: the front is
 * taken to be straight between them (Tsitsiklis, 1995).
 */
FXB_INLINE float fxb_geodesic_step(float side, float corner) {
    const float slope = fxb_clampf(side - corner, 0.0f, 0.70710678f);
    return fxb_minf(side, corner + 0.70710678f) + sqrtf(1.0f - slope * slope);
}

typedef struct {
    /* Marks a row of mask samples as unreached or wall. */
    void (*mark)(const void *samples, bool wide, int level, int count, float *row);
    /* Sweeps a tile down and up; says whether any pixel gained. A row's room must lie on either side. */
    bool (*sweep)(float *tile);
    /* Overwrites both; the result is in `to`. */
    void (*transpose)(float *from, float *to);
    /* Raises `most` to the row's distances, and says whether any of its pixels is unreached. */
    bool (*raise_maxima)(const float *row, int count, float *most);
    /* A row at half size from four: the mean distance about each pixel, or a wall if there is none. */
    void (*pull)(const float *const rows[4], int width, float *scratch, float *half);
    /* Replaces a row's walls from the nearer and farther rows of the plane at half size. */
    void (*push)(const float *nearer, const float *farther, int width, float *scratch, float *row);
} fxb_geodesic_kernels;

FXB_DECLARE_KERNELS(fxb_geodesic_kernels);

#endif
