/* The row loop that finds which texels of an SDF are inside its shape. */
#ifndef FXBAKE_BAKE_TOPOLOGY_RUNS_KERNEL_H
#define FXBAKE_BAKE_TOPOLOGY_RUNS_KERNEL_H

#include "base/maths.h"

typedef struct {
    /* Mixes two rows of an SDF into (value - 0.5) * sign, and sets `sides` to whether that is negative. */
    void (*mix_rows)(const float *upper, const float *lower, float share, float sign, int count,
                     float *distances, uint8_t *sides);
} fxb_runs_kernels;

FXB_DECLARE_KERNELS(fxb_runs_kernels);

#endif
