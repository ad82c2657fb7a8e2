/*
 * Encoding and decoding BC4 (Khronos Data Format Specification, "RGTC"). Each vector lane encodes a block
 * of its own. It tries pairs of ends around the block's least and greatest values, refits the best pair by
 * least squares, and then tries the mode that has 0 and 1 beside its steps.
 */
#include "codec/bc4_kernel.h"

#include <string.h>

enum { LANES = 16, TEXELS = FXB_BC4_SIDE * FXB_BC4_SIDE };

/* The steps from end to end in either mode. The narrow one spends two indices on 0 and 1. */
#define WIDE 7.0f
#define NARROW 5.0f
#define TOP 255.0f

/* Values and ends are in 0..TOP. */
typedef struct {
    float low[LANES], high[LANES];
} ends;

typedef struct {
    float steps;
    float weight[TEXELS][LANES]; /* 0 for a texel that has an index of its own */
    ends least;                  /* that each end may be */
    float most_low[LANES];
    ends best;
    float error[LANES];
} block_mode;

typedef struct {
    float value[TEXELS][LANES];
} block_values;

FXB_INLINE float nearest(float x) {
    return (float)(int)(x + 0.5f);
}

FXB_INLINE float step_of(float value, float low, float gain, float steps) {
    return nearest(fxb_clampf((value - low) * gain, 0, steps));
}

FXB_INLINE float gain_of(float low, float high, float steps) {
    return high > low ? steps / fxb_maxf(high - low, 1) : 0;
}

/* Rounds a pair of ends, and keeps it in the blocks where it beats the best. */
FXB_INLINE void try_ends(const block_values *blocks, ends pair, block_mode *restrict mode) {
    const float steps = mode->steps;
    float gain[LANES];
    float stride[LANES];
    float error[LANES] = {0};
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        const float low = nearest(fxb_clampf(pair.low[b], mode->least.low[b], mode->most_low[b]));
        const float high = nearest(fxb_clampf(pair.high[b], fxb_maxf(mode->least.high[b], low), TOP));
        pair.low[b] = low;
        pair.high[b] = high;
        gain[b] = gain_of(low, high, steps);
        stride[b] = (high - low) / steps;
    }
    for (int i = 0; i < TEXELS; i++) {
#pragma omp simd
        for (int b = 0; b < LANES; b++) {
            const float value = blocks->value[i][b];
            const float miss = pair.low[b] + stride[b] * step_of(value, pair.low[b], gain[b], steps) - value;
            error[b] += mode->weight[i][b] * miss * miss;
        }
    }
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        const bool better = error[b] < mode->error[b];
        mode->best.low[b] = better ? pair.low[b] : mode->best.low[b];
        mode->best.high[b] = better ? pair.high[b] : mode->best.high[b];
        mode->error[b] = better ? error[b] : mode->error[b];
    }
}

/* The line through the values, against the steps that the best ends give them. */
FXB_INLINE ends refit(const block_values *blocks, const block_mode *mode) {
    float count[LANES] = {0};
    float steps[LANES] = {0};
    float squares[LANES] = {0};
    float values[LANES] = {0};
    float products[LANES] = {0};
    float gain[LANES];
    ends pair = mode->best;
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        gain[b] = gain_of(pair.low[b], pair.high[b], mode->steps);
    }
    for (int i = 0; i < TEXELS; i++) {
#pragma omp simd
        for (int b = 0; b < LANES; b++) {
            const float weight = mode->weight[i][b];
            const float value = blocks->value[i][b];
            const float step = weight * step_of(value, pair.low[b], gain[b], mode->steps);
            count[b] += weight;
            steps[b] += step;
            squares[b] += step * step;
            values[b] += weight * value;
            products[b] += step * value;
        }
    }
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        const float spread = fxb_maxf(count[b] * squares[b] - steps[b] * steps[b], 1);
        const float slope = (count[b] * products[b] - steps[b] * values[b]) / spread;
        pair.low[b] = (values[b] - slope * steps[b]) / fxb_maxf(count[b], 1);
        pair.high[b] = pair.low[b] + slope * mode->steps;
    }
    return pair;
}

/* Gives the range of the values that the steps must serve. An end stays on a 0 or a 1 among those. */
FXB_INLINE ends start_mode(const block_values *blocks, float steps, block_mode *restrict mode) {
    ends range;
    mode->steps = steps;
    for (int b = 0; b < LANES; b++) {
        range.low[b] = TOP;
        range.high[b] = 0;
    }
    for (int i = 0; i < TEXELS; i++) {
#pragma omp simd
        for (int b = 0; b < LANES; b++) {
            const float value = blocks->value[i][b];
            const bool apart = (steps == NARROW) & ((value == 0) | (value == TOP));
            mode->weight[i][b] = apart ? 0 : 1;
            range.low[b] = fxb_minf(range.low[b], apart ? TOP : value);
            range.high[b] = fxb_maxf(range.high[b], apart ? 0 : value);
        }
    }
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        mode->least.low[b] = range.low[b] == 0 ? 0 : 1;
        mode->most_low[b] = range.low[b] == 0 ? 0 : TOP;
        mode->least.high[b] = range.high[b] == TOP ? TOP : 0;
        mode->best.low[b] = mode->best.high[b] = 0;
        mode->error[b] = FLT_MAX;
    }
    return range;
}

/* Moves each end by as many nudges: a quarter of a step, and at least one level. */
FXB_INLINE ends nudged(ends range, int low, int high) {
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        const float nudge = fxb_maxf((range.high[b] - range.low[b]) / (4 * WIDE), 1);
        range.low[b] += (float)low * nudge;
        range.high[b] += (float)high * nudge;
    }
    return range;
}

static void search(const block_values *blocks, float steps, int nudges, block_mode *restrict mode) {
    const ends range = start_mode(blocks, steps, mode);
    for (int low = -nudges; low <= nudges; low++) {
        for (int high = -nudges; high <= nudges; high++) {
            try_ends(blocks, nudged(range, low, high), mode);
        }
    }
    try_ends(blocks, refit(blocks, mode), mode);
}

/* The first end is the greater in the wide mode. The ends have the indices 0 and 1, and the steps follow. */
FXB_INLINE float index_of(float value, float step, float steps) {
    const float from_first = steps == NARROW ? step : steps - step;
    const float stepped = from_first == steps ? 1 : from_first + fxb_minf(from_first, 1);
    const float apart = value == 0 ? 6 : 7;
    return (steps == NARROW) & ((value == 0) | (value == TOP)) ? apart : stepped;
}

static void store(const block_values *blocks, const block_mode *wide, const block_mode *narrow, int count,
                  uint8_t *restrict out) {
    ends pair;
    float steps[LANES];
    float gain[LANES];
    int indices[2][LANES] = {{0}};
#pragma omp simd
    for (int b = 0; b < LANES; b++) {
        const bool is_narrow = narrow->error[b] < wide->error[b];
        pair.low[b] = is_narrow ? narrow->best.low[b] : wide->best.low[b];
        pair.high[b] = is_narrow ? narrow->best.high[b] : wide->best.high[b];
        steps[b] = is_narrow ? NARROW : WIDE;
        gain[b] = gain_of(pair.low[b], pair.high[b], steps[b]);
    }
    for (int i = 0; i < TEXELS; i++) {
        int *half = indices[i / 8];
        const int shift = 3 * (i % 8);
#pragma omp simd
        for (int b = 0; b < LANES; b++) {
            const float value = blocks->value[i][b];
            const float step = step_of(value, pair.low[b], gain[b], steps[b]);
            half[b] |= (int)index_of(value, step, steps[b]) << shift;
        }
    }
    for (int b = 0; b < count; b++) {
        const uint64_t first = (uint64_t)(int)(steps[b] == NARROW ? pair.low[b] : pair.high[b]);
        const uint64_t second = (uint64_t)(int)(steps[b] == NARROW ? pair.high[b] : pair.low[b]);
        const uint64_t block =
            first | second << 8 | (uint64_t)indices[0][b] << 16 | (uint64_t)indices[1][b] << 40;
        memcpy(out + fxb_area(FXB_BC4_BYTES, b), &block, FXB_BC4_BYTES);
    }
}

/* Lanes past `count` repeat the last block. */
static void gather(const float *values, int count, block_values *restrict blocks) {
    for (int i = 0; i < TEXELS; i++) {
        const float *first = values + fxb_area(FXB_SPAN, i / FXB_BC4_SIDE) + i % FXB_BC4_SIDE;
        for (int b = 0; b < LANES; b++) {
            blocks->value[i][b] = first[fxb_area(FXB_BC4_SIDE, fxb_mini(b, count - 1))];
        }
#pragma omp simd
        for (int b = 0; b < LANES; b++) {
            const float value = TOP * fxb_saturate(blocks->value[i][b]);
            blocks->value[i][b] = value < 0.5f ? 0 : value >= TOP - 0.5f ? TOP : value;
        }
    }
}

/* Much of a map is flat, and there each run of blocks repeats the last. */
static void encode(const float *values, int count, uint8_t *out) {
    block_values runs[2];
    for (int done = 0; done < count; done += LANES) {
        const int run = fxb_mini(LANES, count - done);
        block_values *blocks = &runs[done / LANES % 2];
        uint8_t *next = out + fxb_area(FXB_BC4_BYTES, done);
        gather(values + fxb_area(FXB_BC4_SIDE, done), run, blocks);
        if (done > 0 && memcmp((const char *)&runs[0], (const char *)&runs[1], sizeof *runs) == 0) {
            memcpy(next, next - fxb_area(FXB_BC4_BYTES, LANES), fxb_area(FXB_BC4_BYTES, run));
            continue;
        }
        block_mode wide;
        block_mode narrow;
        search(blocks, WIDE, 1, &wide);
        search(blocks, NARROW, 0, &narrow);
        store(blocks, &wide, &narrow, run, next);
    }
}

static uint8_t level_of(int first, int second, int index) {
    const int steps = first > second ? (int)WIDE : (int)NARROW;
    if (index > steps) {
        return index == 6 ? 0 : UINT8_MAX;
    }
    const int step = index == 0 ? 0 : index == 1 ? steps : index - 1;
    const int sum = first * (steps - step) + second * step;
    return (uint8_t)(first > second ? (sum + 3) / 7 : (sum + 2) / 5);
}

static void decode(const uint8_t *blocks, int row, int width, uint8_t *restrict texels) {
    for (int x = 0; x < width; x++) {
        uint64_t block = 0;
        memcpy(&block, blocks + fxb_area(FXB_BC4_BYTES, x / FXB_BC4_SIDE), FXB_BC4_BYTES);
        const int place = 16 + 3 * (row * FXB_BC4_SIDE + x % FXB_BC4_SIDE);
        texels[x] = level_of((int)(block & 0xff), (int)(block >> 8 & 0xff), (int)(block >> place & 7));
    }
}

FXB_DEFINE_KERNELS(fxb_bc4_kernels) = {encode, decode};
