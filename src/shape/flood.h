/* Small connected regions of a mask. */
#ifndef FXBAKE_SHAPE_FLOOD_H
#define FXBAKE_SHAPE_FLOOD_H

#include "shape/mask.h"

enum { FXB_MOST_FLOODED = 256 };

typedef struct {
    int16_t x, y;
} fxb_flood_pixel;

/* Samples from `least` to `most` belong. Each weighs its value up to `cap`, or 1 if that is 0. */
typedef struct {
    int least, most, cap, budget;
} fxb_flood_rule;

typedef struct {
    fxb_flood_rule rule;
    fxb_flood_pixel pixels[FXB_MOST_FLOODED];
    int count, highest;
    int rim_low, rim_high; /* of the samples around it */
} fxb_flood;

/* Floods the 8-connected region round a pixel. Returns false as soon as it proves too heavy or too wide. */
bool fxb_flood_fill(const fxb_mask *mask, int x, int y, fxb_flood_rule rule, fxb_flood *found);

#endif
