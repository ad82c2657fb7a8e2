/* Keeping a dissolve on time, so that the share of the shape that has gone equals progress. */
#ifndef FXBAKE_RENDER_DISSOLVE_TIMING_H
#define FXBAKE_RENDER_DISSOLVE_TIMING_H

#include "render/effect.h"

/* The share of a shape that may lie beyond each end of a range, lest an effect idle over a few specks. */
#define FXB_OUTLIERS 0.001f

#define FXB_RETIME_UNIFORM(U, n) U(retime_##n, "Added to progress at moment " #n ", to keep time.")

/* A dissolve's last uniforms. Each knot has its own, as the shared maths has no arrays. */
/* clang-format off */
#define FXB_TIMING_UNIFORMS(U) \
    U(field_low, "The live field's least value.") \
    U(field_high, "The live field's greatest value.") \
    U(pace_a, "The stretched live field's value that 8% of the shape lies below.") \
    U(pace_b, "The stretched live field's value that 29% of the shape lies below.") \
    U(pace_c, "The stretched live field's value that 50% of the shape lies below.") \
    U(pace_d, "The stretched live field's value that 71% of the shape lies below.") \
    U(pace_e, "The stretched live field's value that 92% of the shape lies below.") \
    FXB_RETIME_UNIFORM(U, 1) FXB_RETIME_UNIFORM(U, 2) FXB_RETIME_UNIFORM(U, 3) \
    FXB_RETIME_UNIFORM(U, 4) FXB_RETIME_UNIFORM(U, 5) FXB_RETIME_UNIFORM(U, 6) \
    FXB_RETIME_UNIFORM(U, 7) FXB_RETIME_UNIFORM(U, 8) FXB_RETIME_UNIFORM(U, 9) \
    FXB_RETIME_UNIFORM(U, 10) FXB_RETIME_UNIFORM(U, 11) FXB_RETIME_UNIFORM(U, 12) \
    FXB_RETIME_UNIFORM(U, 13) FXB_RETIME_UNIFORM(U, 14) FXB_RETIME_UNIFORM(U, 15) \
    FXB_RETIME_UNIFORM(U, 16) FXB_RETIME_UNIFORM(U, 17) FXB_RETIME_UNIFORM(U, 18) \
    FXB_RETIME_UNIFORM(U, 19) FXB_RETIME_UNIFORM(U, 20) FXB_RETIME_UNIFORM(U, 21) \
    FXB_RETIME_UNIFORM(U, 22) FXB_RETIME_UNIFORM(U, 23) FXB_RETIME_UNIFORM(U, 24)
/* clang-format on */

/* What a renderer can tell of its shape, under the measurements made so far. */
typedef struct {
    /* The field's value that `share` of the shape lies below. Noise scrolls, so it is at that progress. */
    float (*quantile_at)(void *state, float share);
    /* The alpha that is left, in any unit. NULL if the shape is not to keep time by itself. */
    float (*coverage_at)(void *state, float progress);
    void *state;
} fxb_shape_statistics;

/* Sets the measurements' `field`, `pace` and `retime`. */
void fxb_timing_measure(const fxb_effect_setup *setup, fxb_shape_statistics shape,
                        fxb_measurements *measured);

/* Sets FXB_TIMING_UNIFORMS, at the end of `count` values. */
void fxb_timing_fill(const fxb_measurements *measured, float *values, int count);

/* The range, or 0..1 if it is so narrow that stretching it would only magnify rounding. */
fxb_range fxb_range_usable(fxb_range range);

#endif
