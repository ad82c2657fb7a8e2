/* Bringing a field to 0..1. `weight` is of the same size, in 0..1; NULL or all zero weighs texels alike. */
#ifndef FXBAKE_BAKE_PACE_H
#define FXBAKE_BAKE_PACE_H

#include "image/field.h"

typedef struct {
    float low, high; /* low > high if no texel counts */
} fxb_interval;

/* The range of the values whose weight is above `floor`. */
fxb_interval fxb_pace_range(const fxb_field *values, const fxb_field *weight, float floor);

/* A view that maps `range` to 0..1, clamped. A range of one value maps it to 0.5. */
FXB_MUST_USE fxb_status fxb_pace_fit(fxb_field *values, fxb_interval range, fxb_arena *arena,
                                     fxb_error *error);

/* Stretches the values that have weight to fill 0..1. */
FXB_MUST_USE fxb_status fxb_pace_stretch(fxb_field *values, const fxb_field *weight, fxb_arena *arena,
                                         fxb_error *error);

/*
 * Histogram equalization: replaces each value by the share of the weight that lies below it. Equal values
 * stay equal, unless they hold so much weight that they could not keep time: then a smooth pattern orders
 * them.
 */
FXB_MUST_USE fxb_status fxb_pace_equalize(fxb_field *values, const fxb_field *weight, fxb_arena *arena,
                                          fxb_error *error);

#endif
