/* The row loop of response curves. */
#include "base/curve_kernel.h"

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

FXB_DEFINE_KERNELS(fxb_curve_kernels) = {curve};
