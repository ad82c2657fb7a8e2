/* Response curves over 0..1, for gradients, layers and an effect's timing. */
#ifndef FXBAKE_BASE_CURVE_H
#define FXBAKE_BASE_CURVE_H

#include "base/maths.h"

#define FXB_CURVE_WORDS "linear|smoothstep|ease-in|ease-out|ease-in-out|breathe"

typedef enum {
    FXB_CURVE_LINEAR,
    FXB_CURVE_SMOOTHSTEP,
    FXB_CURVE_EASE_IN,
    FXB_CURVE_EASE_OUT,
    FXB_CURVE_EASE_IN_OUT,
    FXB_CURVE_BREATHE, /* 0 to 1 and back to 0 */
    FXB_CURVE_POWER,
    FXB_CURVE_POINTS
} fxb_curve_shape;

typedef struct {
    fxb_curve_shape shape;
    float power;
    const fxb_vec2 *points; /* x rises strictly; joined by straight lines, level beyond the ends */
    int count;
} fxb_curve;

/* Clamps the values to 0..1 and maps them in place. */
void fxb_curve_apply(const fxb_curve *curve, float *values, int count);

float fxb_curve_at(const fxb_curve *curve, float x);

#endif
