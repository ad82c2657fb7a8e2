/* Row loops that the texture types share. */
#include "bake/value_kernel.h"

static void ramp(float start, float step, int first, int count, float *values) {
    for (int i = 0; i < count; i++) {
        values[i] = start + step * (float)(first + i);
    }
}

static void remap(fxb_remap map, int count, float *values) {
    for (int i = 0; i < count; i++) {
        values[i] = fxb_clampf((values[i] - map.from) * map.gain + map.to, map.least, 1.0f);
    }
}

#define EACH(result) \
    for (int i = 0; i < count; i++) { \
        values[i] = (result); \
    } \
    break

static void blend(fxb_layer_blend mode, float weight, const float *layer, int count, float *restrict values) {
    const float share = fxb_minf(weight, 1.0f);
    switch (mode) {
    case FXB_BLEND_ADD:
        EACH(values[i] + weight * layer[i]);
    case FXB_BLEND_MULTIPLY:
        EACH(values[i] * (1.0f - share + share * layer[i]));
    case FXB_BLEND_MIN:
        EACH(fxb_minf(values[i], weight * layer[i]));
    case FXB_BLEND_MAX:
        EACH(fxb_maxf(values[i], weight * layer[i]));
    }
}

/* An integer that sorts as the float does, and back. Compilers vectorise integer minima without licence. */
FXB_INLINE int32_t sortable(int32_t bits) {
    return bits ^ (bits >> 31 & INT32_MAX);
}

static void widen_range(const float *values, const float *weights, float floor, int count,
                        fxb_interval *range) {
    int32_t low = sortable((fxb_float_bits){.value = range->low}.bits);
    int32_t high = sortable((fxb_float_bits){.value = range->high}.bits);
    for (int i = 0; i < count; i++) {
        const int32_t value = sortable((fxb_float_bits){.value = values[i]}.bits);
        const int32_t counts = -(weights[i] > floor);
        low = fxb_mini(low, (value & counts) | (INT32_MAX & ~counts));
        high = fxb_maxi(high, (value & counts) | (INT32_MIN & ~counts));
    }
    *range = (fxb_interval){(fxb_float_bits){.bits = sortable(low)}.value,
                            (fxb_float_bits){.bits = sortable(high)}.value};
}

/* Just short of the end, so that the top value falls in the last step. */
FXB_INLINE float place_of(fxb_ranking ranking, float value) {
    return fxb_clampf((value - ranking.low) * ranking.per_step, 0.0f,
                      (float)ranking.steps * (1.0f - FLT_EPSILON));
}

static void tally(const fxb_ranking *ranking, const float *values, const float *weights, int count,
                  uint64_t *sums) {
    int steps[FXB_SPAN];
    int amounts[FXB_SPAN];
    const fxb_ranking scale = *ranking;
    for (int i = 0; i < count; i++) {
        steps[i] = (int)place_of(scale, values[i]);
        amounts[i] = fxb_quantize(weights[i], 65535.0f);
    }
    for (int i = 0; i < count; i++) {
        if (amounts[i]) {
            sums[steps[i]] += (uint64_t)amounts[i];
        }
    }
}

static float accumulate(uint64_t *sums, int steps, float *restrict ranks) {
    int64_t total = 0;
    for (int step = 0; step < steps; step++) {
        total += (int64_t)sums[step];
        sums[step] = (uint64_t)total;
    }
    const double scale = 1 / (double)total;
    ranks[0] = 0;
    for (int step = 0; step < steps; step++) {
        ranks[step + 1] = (float)((double)(int64_t)sums[step] * scale);
    }
    int32_t heaviest = 0;
    for (int step = 0; step < steps; step++) {
        heaviest = fxb_maxi(heaviest, (fxb_float_bits){.value = ranks[step + 1] - ranks[step]}.bits);
    }
    return (fxb_float_bits){.bits = heaviest}.value;
}

static void rank(const fxb_ranking *ranking, int count, float *restrict values) {
    const fxb_ranking scale = *ranking;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float place = place_of(scale, values[i]);
        const int step = (int)place;
        values[i] = fxb_lerp(scale.ranks[step], scale.ranks[step + 1], place - (float)step);
    }
}

static void rank_ties(const fxb_ranking *ranking, float heavy, const float *order, int count, float *values) {
    const fxb_ranking scale = *ranking;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float place = place_of(scale, values[i]);
        const int step = (int)place;
        const float below = scale.ranks[step];
        const float above = scale.ranks[step + 1];
        const float imposed = order[i];
        values[i] = fxb_lerp(below, above, above - below > heavy ? imposed : place - (float)step);
    }
}

static void marble(float v, int count, float *values) {
    for (int i = 0; i < count; i++) {
        const float u = values[i];
        const float first = fxb_sin_turns(2.3f * u + 0.9f * v + 0.31f * fxb_sin_turns(3.1f * v + 0.17f));
        const float second = fxb_sin_turns(2.9f * v - 1.3f * u + 0.27f * fxb_sin_turns(3.7f * u + 0.41f));
        values[i] = 0.5f + 0.249f * (first + second);
    }
}

static void gradient(const fxb_gradient *settings, const float *y, const float *z, int count,
                     float *restrict values) {
    const fxb_vec3 c = settings->center;
    const fxb_vec3 way = settings->way;
    switch (settings->shape) {
    case FXB_HEIGHT_LINEAR:
        EACH(values[i] * way.x + y[i] * way.y + z[i] * way.z);
    case FXB_HEIGHT_RADIAL:
        EACH(sqrtf((values[i] - c.x) * (values[i] - c.x) + (y[i] - c.y) * (y[i] - c.y) +
                   (z[i] - c.z) * (z[i] - c.z)));
    case FXB_HEIGHT_ANGULAR:
        for (int i = 0; i < count; i++) {
            const float dx = values[i] - c.x;
            const float dy = y[i] - c.y;
            const float turns = fxb_atan2_turns(dx * way.y - dy * way.x, dx * way.x + dy * way.y);
            values[i] = turns < 0.0f ? turns + 1.0f : turns;
        }
    }
}

FXB_DEFINE_KERNELS(fxb_value_kernels) = {ramp,       remap, blend,     widen_range, tally,
                                         accumulate, rank,  rank_ties, marble,      gradient};
