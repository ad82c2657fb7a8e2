/* A weighted sample of a sprite's pixels, which stands for the whole sprite when its pace is measured. */
#ifndef FXBAKE_BAKE_DISSOLVE_SAMPLES_H
#define FXBAKE_BAKE_DISSOLVE_SAMPLES_H

#include "image/field.h"

typedef struct {
    uint16_t x, y;
    int weight;
} fxb_sample;

typedef struct {
    fxb_sample *items; /* row by row */
    int count;
    bool complete;  /* it holds every pixel that has weight */
    float heaviest; /* the greatest share of the weight that one pixel holds */
} fxb_sampling;

/* Takes every pixel of `rect` that has weight or, if there are more than `most`, about that many. */
FXB_MUST_USE fxb_status fxb_samples_draw(const fxb_field *weight, fxb_rect rect, int most, fxb_arena *arena,
                                         fxb_sampling *samples, fxb_error *error);

/* One of each `stride` samples, from a place among them that varies so that no grid shows. */
const fxb_sample *fxb_samples_pick(const fxb_sampling *samples, int stride, int index);

#endif
