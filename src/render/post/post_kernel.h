/* Row loops of bloom, shimmer and grade. Each takes at most one block of pixels, but for the blur. */
#ifndef FXBAKE_RENDER_POST_POST_KERNEL_H
#define FXBAKE_RENDER_POST_POST_KERNEL_H

#include "image/pixel.h"
#include "render/post/params.h"

/* The halo has red, green and blue light, and then heat, which is the strength alone. */
enum { FXB_HALO_HEAT = 3, FXB_HALO_CHANNELS };

typedef struct {
    float channel[FXB_HALO_CHANNELS][FXB_BLOCK];
} fxb_halo_block;

/* The same block on the rows of cells above and below a pixel, and how far down between them it lies. */
typedef struct {
    fxb_halo_block upper, lower;
    float share;
} fxb_halo_pair;

typedef struct {
    int x, y, count;
    uint32_t *color;
    const uint8_t *strength;
} fxb_post_block;

typedef struct {
    const fxb_image *still; /* the frame before any shimmer */
    float amount;           /* pixels */
    float frequency;        /* ripples to a pixel */
    float phase;
} fxb_ripple;

typedef struct {
    fxb_color gain; /* linear */
    fxb_size frame;
    float fade; /* pixels over which the halo dies away toward the frame's sides */
    float spill;
} fxb_glare;

typedef struct {
    /* Adds the block's light to `sums`; false if it has none. */
    bool (*emit)(const fxb_post_block *block, fxb_halo_block *sums);
    /* Adds a symmetric filter of 2 * radius + 1 taps, `step` floats apart. */
    void (*blur)(const float *source, ptrdiff_t step, const float *weights, int radius, int count,
                 float *sums);
    /* From a row of cells to the pixels from x on. A cell to the left and right of the row is read too. */
    void (*stretch)(const float *cells, int cell_size, int x, int count, fxb_halo_block *halo);
    void (*shimmer)(const fxb_post_block *block, const fxb_halo_pair *halo, const fxb_ripple *ripple);
    void (*grade)(const fxb_post_block *block, const fxb_grade_params *grade);
    void (*bloom)(const fxb_post_block *block, const fxb_halo_pair *halo, const fxb_glare *glare);
} fxb_post_kernels;

FXB_DECLARE_KERNELS(fxb_post_kernels);

/* Light fainter than this rounds away even on black, so it is dropped, and blocks without more are skipped.
 */
#define FXB_FAINT_LIGHT 0.0002f

#endif
