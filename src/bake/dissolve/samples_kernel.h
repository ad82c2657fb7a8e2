/* The row loop that weighs a sprite's pixels. */
#ifndef FXBAKE_BAKE_DISSOLVE_SAMPLES_KERNEL_H
#define FXBAKE_BAKE_DISSOLVE_SAMPLES_KERNEL_H

#include "base/maths.h"

/* Weights are counted in 65535ths, so that their sums do not depend on the order. */
typedef struct {
    int64_t total;
    int count; /* of the pixels that have any */
    int heaviest;
} fxb_weight_sum;

typedef struct {
    /* For up to FXB_SPAN weights. */
    fxb_weight_sum (*weigh)(const float *weights, int count, int *amounts);
} fxb_samples_kernels;

FXB_DECLARE_KERNELS(fxb_samples_kernels);

#endif
