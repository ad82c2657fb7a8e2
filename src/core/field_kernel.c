#include "core/field_kernel.h"

FXB_INLINE void widen_every(const void *samples, fxb_depth depth, int step, int count,
                            float *restrict values) {
    if (depth == FXB_U8) {
        for (int i = 0; i < count; i++) {
            values[i] = (float)((const uint8_t *)samples)[i * step] / 255.0f;
        }
    } else if (depth == FXB_U16) {
        for (int i = 0; i < count; i++) {
            values[i] = (float)((const uint16_t *)samples)[i * step] / 65535.0f;
        }
    } else {
        for (int i = 0; i < count; i++) {
            values[i] = ((const float *)samples)[i * step];
        }
    }
}

/* A constant step lets the compiler turn the strided loads into shuffles. */
static void widen(const void *samples, fxb_depth depth, int step, int count, float *values) {
    if (step == 1) {
        widen_every(samples, depth, 1, count, values);
    } else if (step == 4) {
        widen_every(samples, depth, 4, count, values);
    } else {
        widen_every(samples, depth, step, count, values);
    }
}

static void mix(float *values, const float *other, float share, int count) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] = fxb_lerp(values[i], other[i], share);
    }
}

static void stretch(const float *line, int first, const int *left, const float *share, int count,
                    float *values) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] = fxb_lerp(line[left[i] - first], line[left[i] - first + 1], share[i]);
    }
}

static float through_points(const fxb_curve *curve, float x) {
    const fxb_vec2 *point = curve->points;
    int low = 0;
    for (int high = curve->count - 1; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(x < point[middle].x ? &high : &low) = middle;
    }
    const float share = fxb_saturate((x - point[low].x) / (point[low + 1].x - point[low].x));
    return point[low].y * (1.0f - share) + point[low + 1].y * share;
}

#define MAP(result) \
    for (int i = 0; i < count; i++) { \
        const float x = fxb_saturate(values[i]); \
        values[i] = (result); \
    } \
    break

static void curve(const fxb_curve *curve, float *restrict values, int count) {
    const float power = curve->power;
    switch (curve->shape) {
    case FXB_CURVE_LINEAR:
        MAP(x);
    case FXB_CURVE_SMOOTHSTEP:
        MAP(x * x * (3.0f - 2.0f * x));
    case FXB_CURVE_EASE_IN:
        MAP(x * x);
    case FXB_CURVE_EASE_OUT:
        MAP(x * (2.0f - x));
    case FXB_CURVE_EASE_IN_OUT:
        MAP(0.5f - 0.5f * fxb_cos_turns(0.5f * x));
    case FXB_CURVE_BREATHE:
        MAP(0.5f - 0.5f * fxb_cos_turns(x));
    case FXB_CURVE_POWER:
        MAP(fxb_pow(x, power));
    case FXB_CURVE_POINTS:
        MAP(through_points(curve, x));
    }
}

FXB_DEFINE_KERNELS(fxb_field_kernels) = {widen, mix, stretch, curve};
