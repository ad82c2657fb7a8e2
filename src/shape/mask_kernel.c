#include "shape/mask_kernel.h"

FXB_INLINE uint32_t sample_at(const void *row, fxb_depth depth, int i) {
    if (depth == FXB_FLOAT) {
        return (uint32_t)fxb_quantize(((const float *)row)[i], 65535.0f);
    }
    return depth == FXB_U8 ? ((const uint8_t *)row)[i] : ((const uint16_t *)row)[i];
}

FXB_INLINE void put(void *samples, bool wide, int i, uint32_t value) {
    if (wide) {
        ((uint16_t *)samples)[i] = (uint16_t)value;
    } else {
        ((uint8_t *)samples)[i] = (uint8_t)value;
    }
}

/* Luminance has Rec. 709's weights in 16 bits. They sum to one exactly, so a grey keeps its value. */
FXB_INLINE void extract_as(const void *restrict row, fxb_depth depth, int step, int place, int count,
                           void *restrict samples) {
    if (place != FXB_MASK_LUMA) {
        for (int i = 0; i < count; i++) {
            put(samples, depth != FXB_U8, i, sample_at(row, depth, i * step + place));
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        const uint32_t sum = 13933 * sample_at(row, depth, i * step) +
                             46871 * sample_at(row, depth, i * step + 1) +
                             4732 * sample_at(row, depth, i * step + 2);
        put(samples, depth != FXB_U8, i, (sum + 32768) >> 16);
    }
}

/* The usual layouts get constant steps, which vectorise. */
static void extract(const fxb_image *image, int y, int place, void *samples) {
    const void *row = fxb_image_row(image, y);
    if (image->depth == FXB_U8 && image->channels == 4) {
        extract_as(row, FXB_U8, 4, place, image->width, samples);
    } else if (image->depth == FXB_U8 && image->channels == 3) {
        extract_as(row, FXB_U8, 3, place, image->width, samples);
    } else if (image->depth == FXB_U8) {
        extract_as(row, FXB_U8, image->channels, place, image->width, samples);
    } else if (image->depth == FXB_U16) {
        extract_as(row, FXB_U16, image->channels, place, image->width, samples);
    } else {
        extract_as(row, FXB_FLOAT, image->channels, place, image->width, samples);
    }
}

/* In the samples' own type, so that a vector holds as many as it can. */
#define RETURN_RANGE(type) \
    type low = *(const type *)samples; \
    type high = low; \
    for (int i = 0; i < count; i++) { \
        const type sample = ((const type *)samples)[i]; \
        low = sample < low ? sample : low; \
        high = sample > high ? sample : high; \
    } \
    return (fxb_sample_range) { \
        low, high \
    }

static fxb_sample_range range(const void *samples, bool wide, int count) {
    if (wide) {
        RETURN_RANGE(uint16_t);
    }
    RETURN_RANGE(uint8_t);
}

static void invert(const void *samples, bool wide, int count, void *inverted) {
#pragma omp simd
    for (int i = 0; i < count << wide; i++) {
        ((uint8_t *)inverted)[i] = (uint8_t) ~((const uint8_t *)samples)[i];
    }
}

FXB_DEFINE_KERNELS(fxb_mask_kernels) = {extract, range, invert};
