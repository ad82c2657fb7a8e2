/* Row loops that find and extract a picture's shape. Samples are uint16_t if `wide`, else uint8_t. */
#ifndef FXBAKE_SHAPE_MASK_KERNEL_H
#define FXBAKE_SHAPE_MASK_KERNEL_H

#include "shape/mask.h"

/* Stands for luminance where a channel's place in the pixel is asked for. */
enum { FXB_MASK_LUMA = -1 };

typedef struct {
    int low, high;
} fxb_sample_range;

typedef struct {
    /* Copies one channel of a row of the picture, which may hold floats. */
    void (*extract)(const fxb_image *image, int y, int place, void *samples);
    fxb_sample_range (*range)(const void *samples, bool wide, int count);
    void (*invert)(const void *samples, bool wide, int count, void *inverted);
} fxb_mask_kernels;

FXB_DECLARE_KERNELS(fxb_mask_kernels);

#endif
