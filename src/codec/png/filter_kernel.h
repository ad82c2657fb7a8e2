/* Row loops of PNG coding. */
#ifndef FXBAKE_CODEC_PNG_FILTER_KERNEL_H
#define FXBAKE_CODEC_PNG_FILTER_KERNEL_H

#include "image/field.h"

enum { FXB_FILTER_NONE, FXB_FILTER_SUB, FXB_FILTER_UP, FXB_FILTER_AVERAGE, FXB_FILTER_PAETH };

typedef struct {
    /* Byte by byte. `wide` samples, of 16 bits, also turn to have their high byte first. */
    void (*subtract)(const uint8_t *row, const uint8_t *predicted, size_t size, bool wide, uint8_t *filtered);
    /* Undoes one of the five filters. Pixels are 1, 2, 3, 4, 6 or 8 bytes. */
    void (*unfilter)(int filter, const uint8_t *filtered, const uint8_t *above, size_t size, size_t pixel,
                     uint8_t *row);
    void (*swap_bytes)(uint16_t *samples, size_t count);
} fxb_png_kernels;

FXB_DECLARE_KERNELS(fxb_png_kernels);

#endif
