#include "fxbake/curve.h"

#include "core/field_kernel.h"

void fxb_curve_apply(const fxb_curve *curve, float *values, int count) {
    FXB_KERNELS(fxb_field_kernels)->curve(curve, values, count);
}

float fxb_curve_at(const fxb_curve *curve, float x) {
    fxb_curve_apply(curve, &x, 1);
    return x;
}
