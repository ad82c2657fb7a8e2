/* Row loops that widen samples and interpolate between them. */
#include "image/field_kernel.h"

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

static void mix(const float *from, const float *to, float share, int count, float *values) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] = fxb_lerp(from[i], to[i], share);
    }
}

static void stretch(const float *line, int first, const int *left, const float *share, int count,
                    float *values) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] = fxb_lerp(line[left[i] - first], line[left[i] - first + 1], share[i]);
    }
}

enum { CHUNK = 16 };

/* It needs no gather. A chunk may spill past its two texels' values, and the next chunk mends that. */
static void enlarge(const float *line, const int *starts, int x, const float *share, int count,
                    float *restrict values) {
    for (int done = 0, k = 0; done < count; k++) {
        const float from = line[k];
        const float to = line[k + 1];
        const int end = fxb_mini(starts[k + 1] - x, count);
        for (; done < end && done + CHUNK <= count; done += CHUNK) {
#pragma omp simd
            for (int i = 0; i < CHUNK; i++) {
                (values + done)[i] = fxb_lerp(from, to, (share + done)[i]);
            }
        }
        for (; done < end; done++) {
            values[done] = fxb_lerp(from, to, share[done]);
        }
        done = end;
    }
}

FXB_DEFINE_KERNELS(fxb_field_kernels) = {widen, mix, stretch, enlarge};
