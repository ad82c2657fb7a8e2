/* Row loops of the PNG writer. */
#ifndef FXBAKE_IO_PNG_KERNEL_H
#define FXBAKE_IO_PNG_KERNEL_H

#include "fxbake/field.h"

typedef struct {
    /* Rounds values into every `step`th sample; 16-bit samples go high byte first. */
    void (*store)(const float *values, int count, fxb_depth depth, int step, void *samples);
    void (*subtract)(const uint8_t *row, const uint8_t *predicted, size_t size, uint8_t *filtered);
} fxb_png_kernels;

FXB_DECLARE_KERNELS(fxb_png_kernels);

#endif
