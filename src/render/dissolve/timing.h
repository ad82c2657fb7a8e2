/* Keeping a dissolve on time, so that the share of the shape that has gone equals progress. */
#ifndef FXBAKE_RENDER_DISSOLVE_TIMING_H
#define FXBAKE_RENDER_DISSOLVE_TIMING_H

#include "render/shade.h"

/* A sprite or mesh, as its timing is measured. The functions answer for the moment that `go_to` last set. */
typedef struct {
    fxb_shading *shading;
    fxb_measurements *measured;
    void (*go_to)(void *state, fxb_moment moment);
    fxb_probes (*probe)(void *state);
    float whole; /* the sum of the probes' weights at the start */
    /* The field at points: a mesh's own, or any of a sprite. */
    void (*field_at)(void *state, const fxb_point *points, int count, float *field);
    /* A sprite's own alpha at a place, or -1 outside its frame. NULL on a mesh. */
    float (*alpha_at)(void *state, fxb_point place);
    void *state;
    float texel; /* the share of the shape that one texel of a baked map holds, or 0 */
} fxb_timed_shape;

/* Given the shape's points and area, sets its `field` and `clock`, each point's `gone`, and the particles. */
void fxb_timing_measure(const fxb_timed_shape *shape);

/*
 * The range of weighted values in 0..1, but for a few outliers, lest an effect idle over specks. It is 0..1
 * if it would be so narrow that stretching it only magnified rounding.
 */
fxb_range fxb_range_of(const float *values, const float *weights, int count);

/* Where stratum `index` of `count`, a power of two, goes in a list of which any prefix is even. */
int fxb_point_order(int index, int count);

#endif
