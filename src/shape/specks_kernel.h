/* The row loop that measures a mask's grain, and finds where a speck could begin. */
#ifndef FXBAKE_SHAPE_SPECKS_KERNEL_H
#define FXBAKE_SHAPE_SPECKS_KERNEL_H

#include "shape/mask.h"

/* Bits that mark a pixel which is unlike its left and three upper neighbours: it may be a region's first. */
enum {
    FXB_BEGINS_COVERED = 1, /* it is above 0 */
    FXB_BEGINS_INSIDE = 2,
    FXB_BEGINS_OUTSIDE = 4
};

typedef struct {
    int inside;  /* pixels */
    int runs;    /* of pixels inside */
    int partial; /* pixels above 0 and below the peak */
    int marks;   /* the bits of all its pixels */
} fxb_row_grain;

typedef struct {
    fxb_row_grain (*measure)(const fxb_mask *mask, int y, int peak);
    /* Gives each pixel its bits. */
    void (*mark)(const fxb_mask *mask, int y, uint8_t *marks);
} fxb_specks_kernels;

FXB_DECLARE_KERNELS(fxb_specks_kernels);

#endif
