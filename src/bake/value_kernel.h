/* Row loops that the texture types share. */
#ifndef FXBAKE_BAKE_VALUE_KERNEL_H
#define FXBAKE_BAKE_VALUE_KERNEL_H

#include "bake/height/height.h"
#include "bake/pace.h"
#include "bake/value.h"

/* Equal steps of value, and the share of the weight below each. */
typedef struct {
    float low, per_step;
    int steps;
    const float *ranks; /* steps + 1 of them */
} fxb_ranking;

typedef struct {
    fxb_height_shape shape;
    fxb_vec3 center, way; /* `way` is of unit length */
} fxb_gradient;

typedef struct {
    void (*ramp)(float start, float step, int first, int count, float *values);
    void (*remap)(fxb_remap map, int count, float *values);
    void (*blend)(fxb_layer_blend blend, float weight, const float *layer, int count, float *values);
    /* Widens `range` to the values whose weight is above `floor`. */
    void (*widen_range)(const float *values, const float *weights, float floor, int count,
                        fxb_interval *range);
    /* Adds each weight, in 16 bits, to its value's step. */
    void (*tally)(const fxb_ranking *ranking, const float *values, const float *weights, int count,
                  uint64_t *sums);
    /* Turns those sums into ranks, spoiling them. Returns the greatest share of the weight in one step. */
    float (*accumulate)(uint64_t *sums, int steps, float *ranks);
    void (*rank)(const fxb_ranking *ranking, int count, float *values);
    /* The same, but within a step that holds more than `heavy` the order is taken from `order`, 0..1. */
    void (*rank_ties)(const fxb_ranking *ranking, float heavy, const float *order, int count, float *values);
    /* A smooth pattern in 0..1 without flat places, at (u, v) for each u in `values`. */
    void (*marble)(float v, int count, float *values);
    /* The position along a gradient of each point; x comes in `values`. */
    void (*gradient)(const fxb_gradient *gradient, const float *y, const float *z, int count, float *values);
} fxb_value_kernels;

FXB_DECLARE_KERNELS(fxb_value_kernels);

#endif
