/* What the shared maths needs from C, and then common.inc. prelude.glsl does the same for shaders. */
#ifndef FXBAKE_RENDER_PRELUDE_H
#define FXBAKE_RENDER_PRELUDE_H

#include "base/select.h"
#include "image/srgb.h"

/* The exporter drops these two words. */
#define FX_FUNCTION FXB_INLINE
#define FX_UNUSED __attribute__((unused))

#define fx_abs fabsf
#define fx_sqrt sqrtf
#define fx_floor(x) ((float)fxb_floori(x))
#define fx_pow(x, power) fxb_exp2((power)*fxb_log2(x)) /* for x > 0 */
#define fx_pick fxb_select                             /* first ? a : b */
#define fx_sin_turns fxb_sin_turns                     /* sin(x * 2 pi) */
#define fx_atan2_turns fxb_atan2_turns                 /* atan2(y, x) / (2 pi) */

/* A shader's structs need no typedef. */
typedef struct fx_layer fx_layer;
typedef struct fx_particle fx_particle;
typedef struct fx_samples fx_samples;
typedef struct fx_shade fx_shade;
typedef struct fx_splat fx_splat;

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

/* Within 0..1, from two whole numbers below 2^24. The multipliers are from Wellons's hash prospector. */
FXB_INLINE float fx_random(float index, float stream) {
    uint32_t bits = (uint32_t)(int)index * 0x2545f491U + (uint32_t)(int)stream * 0x632be5abU;
    bits = (bits ^ bits >> 16) * 0x21f0aaadU;
    bits = (bits ^ bits >> 15) * 0x735a2d97U;
    return (float)(bits >> 8) * (1.0f / (1 << 24));
}

#include "render/common.inc"

/* Between the maths' encoded colours and linear light. */
FXB_INLINE vec3 fx_encode(vec3 light) {
    return (vec3){fxb_linear_to_srgb(light.r), fxb_linear_to_srgb(light.g), fxb_linear_to_srgb(light.b)};
}

FXB_INLINE vec3 fx_decode(vec3 color) {
    return (vec3){fxb_srgb_to_linear(fx_saturate(color.r)), fxb_srgb_to_linear(fx_saturate(color.g)),
                  fxb_srgb_to_linear(fx_saturate(color.b))};
}

#endif
