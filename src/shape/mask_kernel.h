/* Row loops that find and extract a picture's shape. Samples are uint16_t if `wide`, else uint8_t. */
#ifndef FXBAKE_SHAPE_MASK_KERNEL_H
#define FXBAKE_SHAPE_MASK_KERNEL_H

#include "shape/mask.h"

/* Stands for luminance where a channel's place in the pixel is asked for. */
enum { FXB_MASK_LUMA = -1 };

typedef struct {
    int low, high;
} fxb_sample_range;

FXB_INLINE uint16_t fxb_sample_get(const void *samples, bool wide, int i) {
    return wide ? ((const uint16_t *)samples)[i] : ((const uint8_t *)samples)[i];
}

FXB_INLINE void fxb_sample_put(void *samples, bool wide, int i, int value) {
    if (wide) {
        ((uint16_t *)samples)[i] = (uint16_t)value;
    } else {
        ((uint8_t *)samples)[i] = (uint8_t)value;
    }
}

/* The picture may hold floats, which become wide samples. */
typedef struct {
    /* Copies one channel of a row. */
    void (*extract)(const fxb_image *image, int y, int place, void *samples);
    /* Each pixel's fxb_rgb_distance from a colour, on the samples' scale. */
    void (*distance)(const fxb_image *image, int y, fxb_rgb color, void *samples);
    /* Replaces each of those distances by its mean with the distance in luma. */
    void (*mix_with_luma)(const fxb_image *image, int y, fxb_rgb color, void *samples);
    /* Pixels whose alpha, on the 16-bit scale, is below `level`. */
    int (*count_clear)(const fxb_image *image, int x, int y, int count, int level);
    /* Lowers each sample to its pixel's alpha. */
    void (*cap_by_alpha)(const fxb_image *image, int y, void *samples);
    fxb_sample_range (*range)(const void *samples, bool wide, int count);
    /* The place of the first or the last sample above `floor`, or -1. */
    int (*find_above)(const void *samples, bool wide, int count, int floor, bool last);
    void (*invert)(void *samples, bool wide, int count);
    /* Sets samples up to `noise` to 0. `result` may be `samples`. */
    void (*cut)(const void *samples, bool wide, int count, int noise, void *result);
    /* Adds to each column's flags those for the side that row y's pixel is on. */
    void (*mark_sides)(const fxb_mask *mask, int y, uint8_t inside, uint8_t outside, uint8_t *sides);
    fxb_overlap (*overlap)(const fxb_mask *mask, const fxb_mask *other, int y);
} fxb_mask_kernels;

FXB_DECLARE_KERNELS(fxb_mask_kernels);

#endif
