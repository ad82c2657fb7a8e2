/* Row loops that turn distance from a background into coverage. */
#ifndef FXBAKE_SHAPE_MATTE_KERNEL_H
#define FXBAKE_SHAPE_MATTE_KERNEL_H

#include "shape/mask.h"

/* Distances from the background, in the mask's samples. */
typedef struct {
    int noise;      /* up to here is background */
    int paper;      /* a pixel is on an edge if one within `radius` is no further than this */
    int faintest;   /* and is then ringing, unless another is at least this far */
    int inner_ink;  /* full coverage, away from edges */
    int edge_ink;   /* the least that is full coverage on an edge */
    int radius;     /* 0 to 2 */
    float contrast; /* 1, or more to steepen edges about half coverage */
} fxb_matte_levels;

typedef struct {
    void (*cover)(const fxb_mask *distances, int y, const fxb_matte_levels *levels, void *coverage);
    /*
     * Marks with 1 each pixel that is at most `low` between two above it, `reach` away on opposite sides.
     * Returns whether there is any. Row y is at least `reach` from the top and the bottom.
     */
    bool (*mark_dips)(const fxb_mask *distances, int y, int reach, int low, uint8_t *marks);
} fxb_matte_kernels;

FXB_DECLARE_KERNELS(fxb_matte_kernels);

#endif
