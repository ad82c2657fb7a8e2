/* The loops that each round of fitting repeats: sampling a map, ranking the samples, and pulling on it. */
#include "bake/dissolve/taps.h"

#include <string.h>

FXB_INLINE void find_bins(const fxb_taps *taps, int index, fxb_tap_reading reading, int bins,
                          int32_t *restrict found) {
    const fxb_tap_batch *batch = &taps->batches[index];
    const float *upper = taps->texels + fxb_area(taps->stride, batch->y) + batch->x;
    const float a = upper[0];
    const float b = upper[taps->right];
    const float c = upper[taps->below];
    const float d = upper[taps->below + taps->right];
#pragma omp simd simdlen(FXB_TAPS)
    for (int i = 0; i < FXB_TAPS; i++) {
        const bool right = batch->across[i] >= 0.5f;
        const float nearest = batch->down[i] >= 0.5f ? (right ? d : c) : (right ? b : a);
        const float mixed =
            fxb_lerp(fxb_lerp(a, b, batch->across[i]), fxb_lerp(c, d, batch->across[i]), batch->down[i]);
        float value = reading == FXB_TAPS_ALIGNED ? nearest : mixed;
        if (reading == FXB_TAPS_PLAIN) {
            value = fxb_saturate(value * taps->leaks[index].own[i] + taps->leaks[index].others[i]);
        }
        found[i] = fxb_histogram_bin(bins, value);
    }
}

/* `below` has the weight below each bin, and then the total. */
static void rank(const int32_t *below, fxb_histogram *restrict histogram) {
    const int bins = histogram->bins;
    const float scale = 1 / (float)fxb_maxi(below[bins], 1);
    const float step = 1 / (float)bins;
    int32_t worst = 0; /* sizes order as their bits do, and a maximum of integers vectorises */
    for (int i = 0; i < bins; i++) {
        const float gone = (float)below[i + 1] * scale;
        histogram->ranks[i] = 0.5f * ((float)below[i] * scale + gone);
        histogram->gaps[i] = histogram->ranks[i] - ((float)i + 0.5f) * step;
        worst = fxb_maxi(worst, (fxb_float_bits){.value = fabsf(gone - (float)(i + 1) * step)}.bits);
    }
    histogram->error = (fxb_float_bits){.bits = worst}.value;
}

FXB_INLINE void find_all_bins(fxb_taps taps, fxb_tap_reading reading, int bins, int32_t (*found)[FXB_TAPS]) {
    for (int index = 0; index < taps.count; index++) {
        find_bins(&taps, index, reading, bins, found[index]);
    }
}

/* Constant arguments give each reading a loop of its own. */
static void measure(const fxb_taps *taps, fxb_tap_reading reading, fxb_histogram *histogram) {
    const int bins = histogram->bins;
    if (reading == FXB_TAPS_MIXED) {
        find_all_bins(*taps, FXB_TAPS_MIXED, bins, histogram->of_tap);
    } else if (reading == FXB_TAPS_ALIGNED) {
        find_all_bins(*taps, FXB_TAPS_ALIGNED, bins, histogram->of_tap);
    } else {
        find_all_bins(*taps, FXB_TAPS_PLAIN, bins, histogram->of_tap);
    }
    int32_t below[FXB_TAPS_MOST_BINS + 1];
    memset(below, 0, (size_t)(bins + 1) * sizeof *below);
    for (int index = 0; index < taps->count; index++) {
        for (int i = 0; i < FXB_TAPS; i++) {
            below[histogram->of_tap[index][i] + 1] += taps->batches[index].weight[i];
        }
    }
    for (int i = 1, total = 0; i <= bins; i++) {
        below[i] = total += below[i];
    }
    rank(below, histogram);
}

FXB_INLINE float sum_of(const float values[FXB_TAPS]) {
    return (values[0] + values[2]) + (values[1] + values[3]);
}

FXB_INLINE void share_out(const fxb_tap_batch *batch, const float gaps[FXB_TAPS], float *upper, int stride) {
    float shares[4][FXB_TAPS];
#pragma omp simd simdlen(FXB_TAPS)
    for (int i = 0; i < FXB_TAPS; i++) {
        const float whole = (float)batch->weight[i] * gaps[i];
        const float low = whole * batch->down[i];
        shares[0][i] = (whole - low) * (1 - batch->across[i]);
        shares[1][i] = (whole - low) * batch->across[i];
        shares[2][i] = low * (1 - batch->across[i]);
        shares[3][i] = low * batch->across[i];
    }
    upper[0] += sum_of(shares[0]);
    upper[stride] += sum_of(shares[2]);
    upper[1] += sum_of(shares[1]);
    upper[stride + 1] += sum_of(shares[3]);
}

static void pull(const fxb_taps *taps, const fxb_histogram *mixed, const fxb_histogram *plain,
                 float *restrict sums, int stride) {
    for (int index = 0; index < taps->count; index++) {
        const fxb_tap_batch *batch = &taps->batches[index];
        float gaps[FXB_TAPS];
        for (int i = 0; i < FXB_TAPS; i++) {
            gaps[i] = mixed ? mixed->gaps[mixed->of_tap[index][i]] : 1;
        }
        for (int i = 0; mixed && taps->leaks && i < FXB_TAPS; i++) {
            gaps[i] = (gaps[i] + taps->leaks[index].own[i] * plain->gaps[plain->of_tap[index][i]]) / 2;
        }
        share_out(batch, gaps, sums + fxb_area(stride, batch->y) + batch->x, stride);
    }
}

FXB_DEFINE_KERNELS(fxb_taps_kernels) = {measure, pull};
