/* Row loops over samples that are little-endian, and may be floats. */
#ifndef FXBAKE_CODEC_SAMPLE_KERNEL_H
#define FXBAKE_CODEC_SAMPLE_KERNEL_H

#include "image/field.h"

typedef struct {
    /* Clamps values to 0..1 and rounds them into every `step`th sample. */
    void (*store)(const float *values, int count, fxb_depth depth, int step, void *samples);
    void (*widen_halves)(const uint8_t *halves, int count, float *values);
    /* OpenEXR's ZIP filter, for an even size: even bytes, then odd ones, each less the one before. */
    void (*predict)(const uint8_t *plain, size_t size, uint8_t *filtered);
    void (*add_weighted)(const float *values, float weight, int count, float *sum);
    /* For 3 or 4 channels of 8 bits. */
    void (*swap_red_and_blue)(const uint8_t *from, int channels, int count, uint8_t *to);
} fxb_sample_kernels;

FXB_DECLARE_KERNELS(fxb_sample_kernels);

/* Infinities and NaNs come out as numbers over 65535. */
FXB_INLINE float fxb_half_to_float(int32_t half) {
    const int32_t size = half & 0x7fff;
    const float normal = (fxb_float_bits){.bits = (size << 13) + (112 << 23)}.value;
    const float value = size < 0x400 ? (float)size * 0x1p-24f : normal;
    return half & 0x8000 ? -value : value;
}

/* In a file, where a half takes two. */
FXB_INLINE size_t fxb_sample_bytes(fxb_depth depth) {
    return depth == FXB_U8 ? 1 : depth == FXB_FLOAT ? 4 : 2;
}

#endif
