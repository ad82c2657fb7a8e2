/* The row loop that weighs a sprite's pixels. */
#include "bake/dissolve/samples_kernel.h"

#include "image/field.h"

static fxb_weight_sum weigh(const float *weights, int count, int *restrict amounts) {
    int total = 0;
    int covered = 0;
    int heaviest = 0;
    for (int i = 0; i < count; i++) {
        amounts[i] = fxb_quantize(weights[i], UINT16_MAX);
        total += amounts[i];
        covered += amounts[i] > 0;
        heaviest = fxb_maxi(heaviest, amounts[i]);
    }
    return (fxb_weight_sum){total, covered, heaviest};
}

FXB_DEFINE_KERNELS(fxb_samples_kernels) = {weigh};
