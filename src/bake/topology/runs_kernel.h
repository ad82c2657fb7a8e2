/* Row loops that find which pixels are inside a shape. */
#ifndef FXBAKE_BAKE_TOPOLOGY_RUNS_KERNEL_H
#define FXBAKE_BAKE_TOPOLOGY_RUNS_KERNEL_H

#include "base/maths.h"

typedef struct {
    /* Sets the lowest bit of `sides` where a mask's sample reaches `level`. */
    void (*mark_inside)(const void *samples, bool wide, int level, int count, uint8_t *sides);
    /* Mixes two rows of an SDF into (value - 0.5) * sign, and sets `sides` to whether that is negative. */
    void (*mix_rows)(const float *upper, const float *lower, float share, float sign, int count,
                     float *distances, uint8_t *sides);
} fxb_runs_kernels;

FXB_DECLARE_KERNELS(fxb_runs_kernels);

#endif
