/* Spreads distances over a plane that holds walls and unreached pixels (travel_kernel.h). */
#ifndef FXBAKE_BAKE_TRAVEL_MARCH_H
#define FXBAKE_BAKE_TRAVEL_MARCH_H

#include "bake/travel_heap.h"
#include "bake/travel_kernel.h"

typedef struct {
    float *values;
    int width, height;
} fxb_travel_plane;

typedef struct {
    fxb_travel_plane plane;
    int columns, rows; /* of tiles */
    struct fxb_travel_tile *tiles;
    fxb_heap waiting;
} fxb_march;

FXB_INLINE float *fxb_travel_row(fxb_travel_plane plane, int y) {
    return plane.values + fxb_area(plane.width, y);
}

FXB_MUST_USE fxb_status fxb_march_begin(fxb_travel_plane plane, fxb_arena *scratch, fxb_march *march,
                                        fxb_error *error);

/* Lowers a pixel that is not a wall to `distance`. */
void fxb_march_seed(fxb_march *march, int x, int y, float distance);

FXB_MUST_USE fxb_status fxb_march_run(fxb_march *march, fxb_error *error);

#endif
