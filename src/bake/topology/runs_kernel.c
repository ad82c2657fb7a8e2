/* The row loop that finds which texels of an SDF are inside its shape. */
#include "bake/topology/runs_kernel.h"

static void mix_rows(const float *upper, const float *lower, float share, float sign, int count,
                     float *restrict distances, uint8_t *restrict sides) {
    for (int i = 0; i < count; i++) {
        distances[i] = (fxb_lerp(upper[i], lower[i], share) - 0.5f) * sign;
        sides[i] = distances[i] < 0;
    }
}

FXB_DEFINE_KERNELS(fxb_runs_kernels) = {mix_rows};
