/* Bilinear samples of a colour picture, summed along a line for each pixel. */
#ifndef FXBAKE_RENDER_SMEAR_H
#define FXBAKE_RENDER_SMEAR_H

#include "render/sampler.h"

/* The most samples in one smear. */
#define FXB_MAX_TAPS 32

/* Each line has `taps` samples, spread evenly: (x, y) is its middle and (dx, dy) its length. */
typedef struct {
    const float *x, *y, *dx, *dy;
    int taps, count;
} fxb_lines;

/* The samples' means, and those of red and blue weighted by the place on the line, -0.5..0.5. */
typedef struct {
    float color[4][FXB_BLOCK];
    float red_lean[FXB_BLOCK], blue_lean[FXB_BLOCK];
} fxb_smear;

/* The maths takes encoded colours, so means that were taken in linear light are encoded. */
FXB_INLINE void fxb_smear_encode(const fxb_color_sampler *sampler, int count, fxb_smear *restrict means) {
    for (int c = 0; sampler->blend == FXB_BLEND_LINEAR && c < 3; c++) {
        FXB_EACH(i, count) {
            means->color[c][i] = fxb_linear_to_srgb(means->color[c][i]);
        }
    }
}

typedef struct {
    /* For up to FXB_BLOCK pixels. */
    void (*smear)(const fxb_color_sampler *sampler, const fxb_lines *lines, fxb_smear *means);
} fxb_smear_kernels;

FXB_DECLARE_KERNELS(fxb_smear_kernels);

#endif
