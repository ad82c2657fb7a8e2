/* Row loops of the geodesic distance: sweeps over a tile, and pull-push interpolation. */
#include "bake/geodesic/geodesic_kernel.h"

enum { SIDE = FXB_GEODESIC_TILE, AREA = FXB_GEODESIC_AREA };

static void mark(const void *samples, bool wide, int level, int count, float *restrict row) {
    if (wide) {
        for (int i = 0; i < count; i++) {
            row[i] = ((const uint16_t *)samples)[i] >= level ? FXB_UNREACHED : FXB_WALL;
        }
    } else {
        for (int i = 0; i < count; i++) {
            row[i] = ((const uint8_t *)samples)[i] >= level ? FXB_UNREACHED : FXB_WALL;
        }
    }
}

/* Added to a neighbour's distance, these hide the pixel that lies across the end of a row. */
static const float beyond_ends[SIDE + 2] = {[0] = FXB_WALL, [SIDE + 1] = FXB_WALL};

FXB_INLINE void relax_row(const float *restrict before, float *restrict row, float *restrict gains) {
    /* In one loop, clang 14 would carry neighbours over from step to step and leave it scalar. */
    float corners[SIDE];
#pragma omp simd
    for (int i = 0; i < SIDE; i++) {
        corners[i] = fxb_minf(before[i - 1] + beyond_ends[i], before[i + 1] + beyond_ends[i + 2]);
    }
#pragma omp simd
    for (int i = 0; i < SIDE; i++) {
        const float old = row[i];
        const float lowered = fxb_minf(fxb_geodesic_step(before[i], corners[i]), old);
        const float kept = old == FXB_WALL ? old : lowered;
        gains[i] = fxb_maxf(gains[i], old - kept);
        row[i] = kept;
    }
}

/* Each row waits on the one before it, so the two directions take turns to keep the processor busy. */
static bool sweep(float *tile) {
    float gains[SIDE] = {0};
    for (int y = 1; y < SIDE; y++) {
        relax_row(tile + (y - 1) * SIDE, tile + y * SIDE, gains);
        relax_row(tile + (SIDE - y) * SIDE, tile + (SIDE - 1 - y) * SIDE, gains);
    }
    int gained = 0;
    for (int i = 0; i < SIDE; i++) {
        gained |= gains[i] > FXB_GEODESIC_SLACK;
    }
    return gained;
}

/* Rotates each index left by two bits. */
FXB_INLINE void shuffle(const float *restrict from, float *restrict to) {
    for (int i = 0; i < AREA / 4; i++) {
        to[4 * i] = from[i];
        to[4 * i + 1] = from[i + AREA / 4];
        to[4 * i + 2] = from[i + AREA / 2];
        to[4 * i + 3] = from[i + AREA / 4 * 3];
    }
}

/* Three perfect shuffles swap an index's row and column (Stone, 1971), and each of them vectorises. */
static void transpose(float *from, float *to) {
    shuffle(from, to);
    shuffle(to, from);
    shuffle(from, to);
}

static bool raise_maxima(const float *restrict row, int count, float *restrict most) {
    int unreached = 0;
    for (int i = 0; i < count; i++) {
        most[i] = fxb_maxf(most[i], row[i] < FXB_UNREACHED ? row[i] : -1.0f);
        unreached |= row[i] == FXB_UNREACHED;
    }
    return unreached;
}

FXB_INLINE float known(float value) {
    return value < FXB_UNREACHED ? 1.0f : 0.0f;
}

FXB_INLINE float tent(float a, float b, float c, float d) {
    return a + d + 3.0f * (b + c);
}

static void pull(const float *const rows[4], int width, float *scratch, float *restrict half) {
    float *restrict sums = scratch + 1;
    float *restrict weights = sums + width + 3;
    const float *a = rows[0];
    const float *b = rows[1];
    const float *c = rows[2];
    const float *d = rows[3];
#pragma omp simd
    for (int i = 0; i < width; i++) {
        sums[i] = tent(a[i] * known(a[i]), b[i] * known(b[i]), c[i] * known(c[i]), d[i] * known(d[i]));
        weights[i] = tent(known(a[i]), known(b[i]), known(c[i]), known(d[i]));
    }
    sums[-1] = sums[width] = sums[width + 1] = weights[-1] = weights[width] = weights[width + 1] = 0;
#pragma omp simd
    for (int i = 0; i < (width + 1) / 2; i++) {
        const float sum = tent(sums[2 * i - 1], sums[2 * i], sums[2 * i + 1], sums[2 * i + 2]);
        const float weight = tent(weights[2 * i - 1], weights[2 * i], weights[2 * i + 1], weights[2 * i + 2]);
        const float mean = sum / fxb_maxf(weight, 1.0f);
        half[i] = weight > 0 ? mean : FXB_WALL;
    }
}

static void push(const float *nearer, const float *farther, int width, float *scratch, float *restrict row) {
    const int half = (width + 1) / 2;
    float *restrict line = scratch + 1;
    float *restrict doubled = line + half + 1;
#pragma omp simd
    for (int i = 0; i < half; i++) {
        line[i] = fxb_lerp(nearer[i], farther[i], 0.25f);
    }
    line[-1] = line[0];
    line[half] = line[half - 1];
#pragma omp simd
    for (int i = 0; i < half; i++) {
        doubled[2 * i] = fxb_lerp(line[i], line[i - 1], 0.25f);
        doubled[2 * i + 1] = fxb_lerp(line[i], line[i + 1], 0.25f);
    }
#pragma omp simd
    for (int i = 0; i < width; i++) {
        const float own = row[i];
        const float filled = doubled[i];
        row[i] = own < FXB_UNREACHED ? own : filled;
    }
}

FXB_DEFINE_KERNELS(fxb_geodesic_kernels) = {mark, sweep, transpose, raise_maxima, pull, push};
