/*
 * Maths that gives the same bits everywhere and vectorises. Anything that reaches a pixel uses these,
 * sqrtf and fabsf: the C library's other functions differ between systems.
 */
#ifndef FXBAKE_BASE_MATHS_H
#define FXBAKE_BASE_MATHS_H

#include "base/cpu.h"

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || (FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16)
#error "fxbake's pixels depend on strict single-precision arithmetic: build without -ffast-math or x87"
#endif

#define FXB_TAU 6.28318531f
#define FXB_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct {
    float x, y;
} fxb_vec2;

typedef struct {
    float x, y, z;
} fxb_vec3;

typedef struct {
    int width, height;
} fxb_size;

/* Pixels, counted from the top left. */
typedef struct {
    int x, y, width, height;
} fxb_rect;

FXB_INLINE size_t fxb_area(int width, int height) {
    return (size_t)width * (size_t)height;
}

FXB_INLINE int fxb_mini(int a, int b) {
    return a < b ? a : b;
}

FXB_INLINE int fxb_maxi(int a, int b) {
    return a > b ? a : b;
}

FXB_INLINE int fxb_clampi(int x, int low, int high) {
    return fxb_mini(fxb_maxi(x, low), high);
}

/* x modulo n, in 0..n-1 also for negative x. */
FXB_INLINE int fxb_modi(int x, int n) {
    const int rest = x % n;
    return rest < 0 ? rest + n : rest;
}

FXB_INLINE int fxb_ceil_div(int x, int n) {
    return (x + n - 1) / n;
}

FXB_INLINE float fxb_minf(float a, float b) {
    return a < b ? a : b;
}

FXB_INLINE float fxb_maxf(float a, float b) {
    return a > b ? a : b;
}

/* NaN becomes `low`. */
FXB_INLINE float fxb_clampf(float x, float low, float high) {
    return fxb_minf(fxb_maxf(x, low), high);
}

FXB_INLINE float fxb_saturate(float x) {
    return fxb_clampf(x, 0.0f, 1.0f);
}

FXB_INLINE float fxb_lerp(float a, float b, float t) {
    return a + (b - a) * t;
}

/* For |x| < 2^31. */
FXB_INLINE int fxb_floori(float x) {
    const int whole = (int)x;
    return whole - ((float)whole > x);
}

FXB_INLINE int fxb_roundi(float x) {
    return fxb_floori(x + 0.5f);
}

typedef union {
    float value;
    int32_t bits;
} fxb_float_bits;

/* Within 4e-7; exact at quarter turns. */
FXB_INLINE float fxb_sin_turns(float turns) {
    const float centred = turns - (float)fxb_roundi(turns);
    const float size = fabsf(centred);
    const float quarter = fxb_minf(size, 0.5f - size);
    const float x = quarter * FXB_TAU;
    const float s = x * x;
    const float tail = 1.0f / 120 + s * (-1.0f / 5040 + s * (1.0f / 362880 - s * (1.0f / 39916800.0f)));
    const float sine = quarter == 0.25f ? 1.0f : x + x * s * (-1.0f / 6 + s * tail);
    return centred < 0.0f ? -sine : sine;
}

FXB_INLINE float fxb_cos_turns(float turns) {
    return fxb_sin_turns(turns + 0.25f);
}

/* The angle of (x, y) in turns, -0.5..0.5, within 2e-6 (Abramowitz and Stegun, 4.4.47). */
FXB_INLINE float fxb_atan2_turns(float y, float x) {
    const float ax = fabsf(x);
    const float ay = fabsf(y);
    const float r = fxb_minf(ax, ay) / fxb_maxf(fxb_maxf(ax, ay), FLT_MIN);
    const float s = r * r;
    const float series =
        0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f)));
    const float octant = r * series * (1.0f / FXB_TAU);
    const float quadrant = ay > ax ? 0.25f - octant : octant;
    const float half = x < 0.0f ? 0.5f - quadrant : quadrant;
    return y < 0.0f ? -half : half;
}

/* For normal x > 0. */
FXB_INLINE float fxb_log2(float x) {
    /* Split off the exponent so that the mantissa lies within sqrt(1/2)..sqrt(2). */
    const int32_t bits = (fxb_float_bits){.value = x}.bits;
    const int32_t exponent = (bits - 0x3f3504f3) >> 23;
    const float mantissa = (fxb_float_bits){.bits = bits - exponent * (1 << 23)}.value;
    const float z = (mantissa - 1.0f) / (mantissa + 1.0f);
    const float s = z * z;
    return (float)exponent + 2.88539008f * z * (1.0f + s * (1.0f / 3 + s * (1.0f / 5 + s * (1.0f / 7))));
}

FXB_INLINE float fxb_exp2(float x) {
    const float bounded = fxb_clampf(x, -126.0f, 126.0f);
    const int whole = fxb_roundi(bounded);
    const float t = (bounded - (float)whole) * 0.693147181f;
    const float tail = 1.0f / 6 + t * (1.0f / 24 + t * (1.0f / 120 + t * (1.0f / 720)));
    return (1.0f + t * (1.0f + t * (0.5f + t * tail))) * (fxb_float_bits){.bits = (whole + 127) << 23}.value;
}

/* 0 for x <= 0. */
FXB_INLINE float fxb_pow(float x, float power) {
    const float result = fxb_exp2(power * fxb_log2(fxb_maxf(x, FLT_MIN)));
    return x > 0.0f ? result : 0.0f;
}

#endif
