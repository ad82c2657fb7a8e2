/* What the shared maths needs from C, and then common.inc. prelude.glsl does the same for shaders. */
#ifndef FXBAKE_RENDER_PRELUDE_H
#define FXBAKE_RENDER_PRELUDE_H

#include "base/select.h"

/* The exporter drops these two words. */
#define FX_FUNCTION FXB_INLINE
#define FX_UNUSED __attribute__((unused))

#define fx_abs fabsf
#define fx_sqrt sqrtf
#define fx_floor(x) ((float)fxb_floori(x))
#define fx_sin_turns fxb_sin_turns     /* sin(x * 2 pi) */
#define fx_atan2_turns fxb_atan2_turns /* atan2(y, x) / (2 pi) */

/* A shader's structs need no typedef. */
typedef struct fx_layer fx_layer;
typedef struct fx_samples fx_samples;

/* The shared maths uses a vector only to carry a colour, and does no arithmetic on one. */
typedef struct {
    float r, g, b;
} vec3;

FXB_INLINE vec3 fx_rgb(float r, float g, float b) {
    return (vec3){r, g, b};
}

FXB_INLINE float fx_min(float a, float b) {
    return __builtin_constant_p(b) && b >= 0.0f ? fxb_at_most(a, b) : fxb_select(a < b, a, b);
}

FXB_INLINE float fx_max(float a, float b) {
    return __builtin_constant_p(b) && b >= 0.0f ? fxb_at_least(a, b) : fxb_select(a > b, a, b);
}

#include "render/common.inc"

#endif
