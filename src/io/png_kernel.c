#include "io/png_kernel.h"

FXB_INLINE void store_every(const float *values, int count, fxb_depth depth, int step,
                            void *restrict samples) {
    if (depth == FXB_U8) {
        for (int i = 0; i < count; i++) {
            ((uint8_t *)samples)[i * step] = (uint8_t)fxb_quantize(values[i], 255.0f);
        }
    } else {
        for (int i = 0; i < count; i++) {
            const uint16_t sample = (uint16_t)fxb_quantize(values[i], 65535.0f);
            ((uint16_t *)samples)[i * step] = (uint16_t)(sample << 8 | sample >> 8);
        }
    }
}

static void store(const float *values, int count, fxb_depth depth, int step, void *samples) {
    if (step == 1) {
        store_every(values, count, depth, 1, samples);
    } else {
        store_every(values, count, depth, step, samples);
    }
}

static void subtract(const uint8_t *row, const uint8_t *predicted, size_t size, uint8_t *filtered) {
#pragma omp simd
    for (size_t i = 0; i < size; i++) {
        filtered[i] = (uint8_t)(row[i] - predicted[i]);
    }
}

FXB_DEFINE_KERNELS(fxb_png_kernels) = {store, subtract};
