/* Row loops that find which pixels are inside a shape. */
#include "bake/topology/runs_kernel.h"

static void mark_inside(const void *samples, bool wide, int level, int count, uint8_t *restrict sides) {
    if (level > (wide ? UINT16_MAX : UINT8_MAX)) {
        return;
    }
    for (int i = 0; wide && i < count; i++) {
        sides[i] |= ((const uint16_t *)samples)[i] >= (uint16_t)level;
    }
    for (int i = 0; !wide && i < count; i++) {
        sides[i] |= ((const uint8_t *)samples)[i] >= (uint8_t)level;
    }
}

static void mix_rows(const float *upper, const float *lower, float share, float sign, int count,
                     float *restrict distances, uint8_t *restrict sides) {
    for (int i = 0; i < count; i++) {
        distances[i] = (fxb_lerp(upper[i], lower[i], share) - 0.5f) * sign;
        sides[i] = distances[i] < 0;
    }
}

FXB_DEFINE_KERNELS(fxb_runs_kernels) = {mark_inside, mix_rows};
