/* Solves the eikonal equation over a plane of walls and unreached pixels (geodesic_kernel.h). */
#ifndef FXBAKE_BAKE_GEODESIC_MARCH_H
#define FXBAKE_BAKE_GEODESIC_MARCH_H

#include "bake/geodesic/geodesic_kernel.h"
#include "bake/geodesic/heap.h"

typedef struct {
    float *values;
    int width, height;
} fxb_geodesic_plane;

typedef struct {
    fxb_geodesic_plane plane;
    int columns, rows; /* of tiles */
    struct fxb_geodesic_tile *tiles;
    fxb_heap waiting;
} fxb_march;

FXB_INLINE float *fxb_geodesic_row(fxb_geodesic_plane plane, int y) {
    return plane.values + fxb_area(plane.width, y);
}

FXB_MUST_USE fxb_status fxb_march_begin(fxb_geodesic_plane plane, fxb_arena *scratch, fxb_march *march,
                                        fxb_error *error);

/* Lowers a pixel that is not a wall to `distance`. */
void fxb_march_seed(fxb_march *march, int x, int y, float distance);

FXB_MUST_USE fxb_status fxb_march_run(fxb_march *march, fxb_error *error);

#endif
