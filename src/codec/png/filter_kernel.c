/* The loops over a PNG's rows: applying and undoing the filters. */
#include "codec/png/filter_kernel.h"

#include <stdlib.h>
#include <string.h>

static void subtract(const uint8_t *row, const uint8_t *predicted, size_t size, bool wide,
                     uint8_t *restrict filtered) {
    for (size_t i = 0; !wide && i < size; i++) {
        filtered[i] = (uint8_t)(row[i] - predicted[i]);
    }
    for (size_t i = 0; wide && i < size / 2; i++) {
        filtered[2 * i] = (uint8_t)(row[2 * i + 1] - predicted[2 * i + 1]);
        filtered[2 * i + 1] = (uint8_t)(row[2 * i] - predicted[2 * i]);
    }
}

FXB_INLINE int predict(int filter, int left, int up, int corner) {
    if (filter != FXB_FILTER_PAETH) {
        return filter == FXB_FILTER_SUB ? left : (left + up) / 2;
    }
    const int to_left = abs(up - corner);
    const int to_up = abs(left - corner);
    const int to_corner = abs(left + up - 2 * corner);
    const int other = to_up <= to_corner ? up : corner;
    return to_left <= fxb_mini(to_up, to_corner) ? left : other;
}

/* A whole number of pixels of any size. */
enum { BLOCK = 48 };

FXB_INLINE bool all_zero(const uint8_t *block) {
    uint64_t words[BLOCK / 8];
    memcpy(words, block, BLOCK);
    return !(words[0] | words[1] | words[2] | words[3] | words[4] | words[5]);
}

/*
 * These filters chain each pixel to the last, so they cannot vectorise. But masks are mostly flat, and in
 * a block without differences Sub repeats its pixel, and Paeth, once it agrees with the row above, copies it.
 */
FXB_INLINE void unchain(int filter, const uint8_t *restrict filtered, const uint8_t *restrict above,
                        size_t size, size_t pixel, uint8_t *restrict row) {
    uint8_t left[8] = {0};
    uint8_t corner[8] = {0};
    for (size_t at = 0; at < size; at += BLOCK) {
        const bool flat = size - at >= BLOCK && all_zero(filtered + at);
        if (flat && filter == FXB_FILTER_SUB) {
            for (size_t i = 0; i < BLOCK; i += pixel) {
                memcpy(row + at + i, left, pixel);
            }
        } else if (flat && filter == FXB_FILTER_PAETH && memcmp(left, corner, pixel) == 0) {
            memcpy(row + at, above + at, BLOCK);
            memcpy(left, above + at + BLOCK - pixel, pixel);
            memcpy(corner, left, pixel);
        } else {
            for (size_t i = at; i < at + BLOCK && i < size; i += pixel) {
#pragma GCC unroll 8
                for (size_t c = 0; c < pixel; c++) {
                    row[i + c] = left[c] =
                        (uint8_t)(filtered[i + c] + predict(filter, left[c], above[i + c], corner[c]));
                    corner[c] = above[i + c];
                }
            }
        }
    }
}

/* With constant filters and pixel sizes, the chain stays in registers. */
FXB_INLINE void unchain_by_size(int filter, const uint8_t *filtered, const uint8_t *above, size_t size,
                                size_t pixel, uint8_t *row) {
    if (pixel == 1) {
        unchain(filter, filtered, above, size, 1, row);
    } else if (pixel == 2) {
        unchain(filter, filtered, above, size, 2, row);
    } else if (pixel == 3) {
        unchain(filter, filtered, above, size, 3, row);
    } else if (pixel == 4) {
        unchain(filter, filtered, above, size, 4, row);
    } else {
        unchain(filter, filtered, above, size, pixel == 6 ? 6 : 8, row);
    }
}

static void unfilter(int filter, const uint8_t *filtered, const uint8_t *above, size_t size, size_t pixel,
                     uint8_t *restrict row) {
    if (filter == FXB_FILTER_NONE) {
        memcpy(row, filtered, size);
    } else if (filter == FXB_FILTER_UP) {
        for (size_t i = 0; i < size; i++) {
            row[i] = (uint8_t)(filtered[i] + above[i]);
        }
    } else if (filter == FXB_FILTER_SUB) {
        unchain_by_size(FXB_FILTER_SUB, filtered, above, size, pixel, row);
    } else if (filter == FXB_FILTER_AVERAGE) {
        unchain_by_size(FXB_FILTER_AVERAGE, filtered, above, size, pixel, row);
    } else {
        unchain_by_size(FXB_FILTER_PAETH, filtered, above, size, pixel, row);
    }
}

static void swap_bytes(uint16_t *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        samples[i] = (uint16_t)(samples[i] << 8 | samples[i] >> 8);
    }
}

FXB_DEFINE_KERNELS(fxb_png_kernels) = {subtract, unfilter, swap_bytes};
