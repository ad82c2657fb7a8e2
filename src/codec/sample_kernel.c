/* Row loops that round, widen and filter the samples of files. */
#include "codec/sample_kernel.h"

/* The nearest half to a value in 0..1, ties to even. Adding 0.5 rounds the smallest to whole steps. */
FXB_INLINE uint16_t half_of(float value) {
    const int32_t bits = (fxb_float_bits){.value = value}.bits;
    const int32_t normal = (bits - (112 << 23) + 0xfff + ((bits >> 13) & 1)) >> 13;
    const int32_t tiny = (fxb_float_bits){.value = value + 0.5f}.bits - (126 << 23);
    return (uint16_t)(value < 0x1p-14f ? tiny : normal);
}

FXB_INLINE void store_every(const float *values, int count, fxb_depth depth, int step,
                            void *restrict samples) {
    for (int i = 0; depth == FXB_U8 && i < count; i++) {
        ((uint8_t *)samples)[i * step] = (uint8_t)fxb_quantize(values[i], UINT8_MAX);
    }
    for (int i = 0; depth == FXB_U16 && i < count; i++) {
        ((uint16_t *)samples)[i * step] = (uint16_t)fxb_quantize(values[i], UINT16_MAX);
    }
    for (int i = 0; depth == FXB_HALF && i < count; i++) {
        ((uint16_t *)samples)[i * step] = half_of(fxb_saturate(values[i]));
    }
    for (int i = 0; depth == FXB_FLOAT && i < count; i++) {
        ((float *)samples)[i * step] = fxb_saturate(values[i]);
    }
}

static void store(const float *values, int count, fxb_depth depth, int step, void *samples) {
    if (step == 1) {
        store_every(values, count, depth, 1, samples);
    } else if (step == 4) {
        store_every(values, count, depth, 4, samples);
    } else {
        store_every(values, count, depth, step, samples);
    }
}

static void widen_halves(const uint8_t *halves, int count, float *restrict values) {
    for (int i = 0; i < count; i++) {
        values[i] = fxb_half_to_float(halves[2 * i] | halves[2 * i + 1] << 8);
    }
}

static void predict(const uint8_t *plain, size_t size, uint8_t *restrict filtered) {
    const size_t pairs = size / 2;
    filtered[0] = plain[0];
    filtered[pairs] = (uint8_t)(plain[1] - plain[size - 2] + 128);
    for (size_t i = 1; i < pairs; i++) {
        filtered[i] = (uint8_t)(plain[2 * i] - plain[2 * i - 2] + 128);
        filtered[pairs + i] = (uint8_t)(plain[2 * i + 1] - plain[2 * i - 1] + 128);
    }
}

static void add_weighted(const float *values, float weight, int count, float *restrict sum) {
    for (int i = 0; i < count; i++) {
        sum[i] += weight * values[i];
    }
}

FXB_INLINE void swap_every(const uint8_t *from, int step, int count, uint8_t *restrict to) {
    for (int i = 0; i < count; i++) {
        to[i * step] = from[i * step + 2];
        to[i * step + 1] = from[i * step + 1];
        to[i * step + 2] = from[i * step];
        if (step == 4) {
            to[i * step + 3] = from[i * step + 3];
        }
    }
}

static void swap_red_and_blue(const uint8_t *from, int channels, int count, uint8_t *to) {
    if (channels == 3) {
        swap_every(from, 3, count, to);
    } else {
        swap_every(from, 4, count, to);
    }
}

FXB_DEFINE_KERNELS(fxb_sample_kernels) = {store, widen_halves, predict, add_weighted, swap_red_and_blue};
