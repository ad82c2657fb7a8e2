/* The row loop of response curves. */
#ifndef FXBAKE_BASE_CURVE_KERNEL_H
#define FXBAKE_BASE_CURVE_KERNEL_H

#include "base/curve.h"

typedef struct {
    void (*apply)(const fxb_curve *curve, float *values, int count);
} fxb_curve_kernels;

FXB_DECLARE_KERNELS(fxb_curve_kernels);

#endif
