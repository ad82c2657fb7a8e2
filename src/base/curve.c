/* Response curves, through their kernel. */
#include "base/curve.h"

#include "base/curve_kernel.h"

void fxb_curve_apply(const fxb_curve *curve, float *values, int count) {
    FXB_KERNELS(fxb_curve_kernels)->apply(curve, values, count);
}

float fxb_curve_at(const fxb_curve *curve, float x) {
    fxb_curve_apply(curve, &x, 1);
    return x;
}
