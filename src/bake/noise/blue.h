/* Blue noise: a value for each pixel, such that those below any threshold lie evenly apart. It tiles. */
#ifndef FXBAKE_BAKE_NOISE_BLUE_H
#define FXBAKE_BAKE_NOISE_BLUE_H

#include "base/arena.h"
#include "base/maths.h"

/* Spreads values evenly over -1..1. `stride` is the floats from one row to the next. */
FXB_MUST_USE fxb_status fxb_blue_noise(fxb_size size, uint32_t seed, float *values, size_t stride,
                                       fxb_error *error);

enum {
    FXB_BLUE_BLOCK = 32, /* the most pixels along a block's side */
    FXB_BLUE_FULL = FXB_BLUE_BLOCK * FXB_BLUE_BLOCK,
    FXB_BLUE_GROUP = 4, /* the most blocks that a kernel takes at once */
    FXB_BLUE_PLACE_BITS = 10,
    FXB_BLUE_REACH = 7,
    FXB_BLUE_SPLAT_ROWS = 2 * FXB_BLUE_REACH + 1,
    FXB_BLUE_SPLAT_COLUMNS = 16
};

/* From the top, a pixel's key has: one bit that is set once it has a value, its crowding, its place in its
 * block. */
typedef struct {
    uint32_t *keys;
    size_t key_stride;
    float *values;
    size_t stride;
    fxb_size size;
    uint32_t seed;
    _Alignas(64)
        uint32_t splat[FXB_BLUE_SPLAT_ROWS][FXB_BLUE_SPLAT_COLUMNS]; /* what a pixel adds to those around */
} fxb_blue_field;

typedef struct {
    void (*start)(const fxb_blue_field *field, fxb_rect block);
    /*
     * Gives the ranks from `first` to before `end`, counted as in a full block, to each block's least crowded
     * pixels. The blocks must not touch.
     */
    void (*fill_voids)(const fxb_blue_field *field, const fxb_rect *blocks, int count, int first, int end);
} fxb_blue_kernels;

FXB_DECLARE_KERNELS(fxb_blue_kernels);

#endif
