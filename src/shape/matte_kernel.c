/* Coverage from each pixel's distance to the background and that of the ink beside it. */
#include "shape/matte_kernel.h"

#include "base/select.h"
#include "shape/mask_kernel.h"

#include <string.h>

enum { MOST_RADIUS = 2, RUN = 128 };

/* The least and the most of each column of a few rows; MOST_RADIUS columns come before the first. */
typedef struct {
    uint16_t least[FXB_SPAN + 2 * MOST_RADIUS], most[FXB_SPAN + 2 * MOST_RADIUS];
} columns;

FXB_INLINE uint16_t lesser(uint16_t a, uint16_t b) {
    return a < b ? a : b;
}

FXB_INLINE uint16_t greater(uint16_t a, uint16_t b) {
    return a > b ? a : b;
}

FXB_INLINE void gather(const fxb_mask *distances, bool wide, int x, int y, int count, int radius,
                       columns *restrict range) {
    const int first = fxb_maxi(x - MOST_RADIUS, 0);
    const int length = fxb_mini(x + count + MOST_RADIUS, distances->width) - first;
    const int skipped = first - x + MOST_RADIUS;
    const void *rows[2 * MOST_RADIUS + 1];
    for (int i = 0; i < FXB_COUNT(rows); i++) {
        const int row = y + fxb_clampi(i - MOST_RADIUS, -radius, radius);
        rows[i] = (const char *)fxb_mask_row(distances, fxb_clampi(row, 0, distances->height - 1)) +
                  (first << wide);
    }
    for (int i = 0; i < MOST_RADIUS; i++) {
        range->least[i] = range->least[MOST_RADIUS + count + i] = UINT16_MAX;
        range->most[i] = range->most[MOST_RADIUS + count + i] = 0;
    }
#pragma omp simd
    for (int i = 0; i < length; i++) {
        const uint16_t a = fxb_sample_get(rows[0], wide, i);
        const uint16_t b = fxb_sample_get(rows[1], wide, i);
        const uint16_t c = fxb_sample_get(rows[2], wide, i);
        const uint16_t d = fxb_sample_get(rows[3], wide, i);
        const uint16_t e = fxb_sample_get(rows[4], wide, i);
        range->least[skipped + i] = lesser(lesser(lesser(a, b), lesser(c, d)), e);
        range->most[skipped + i] = greater(greater(greater(a, b), greater(c, d)), e);
    }
}

/* Noise lifts the strongest pixel above its ink, and is taken off both ends alike, so that edges stay put. */
FXB_INLINE void cover_run(const void *distances, bool wide, const uint16_t *least, const uint16_t *most,
                          int count, fxb_matte_levels levels, void *restrict coverage) {
    const int near = fxb_mini(levels.radius, 1);
    const int far = levels.radius;
    const float top = wide ? UINT16_MAX : UINT8_MAX;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const int low = lesser(lesser(lesser(least[i - far], least[i - near]), least[i]),
                               lesser(least[i + near], least[i + far]));
        const int high = greater(greater(greater(most[i - far], most[i - near]), most[i]),
                                 greater(most[i + near], most[i + far]));
        const int own = fxb_sample_get(distances, wide, i);
        const int beside = fxb_maxi(high - levels.noise / 4, levels.edge_ink);
        const int ink = low <= levels.paper ? beside : levels.inner_ink;
        const int share =
            (int)(fxb_zero_to(((float)own / (float)ink - 0.5f) * levels.contrast + 0.5f, 1) * top + 0.5f);
        const int full = own + levels.noise / 2 >= ink ? (int)top : share;
        fxb_sample_put(coverage, wide, i,
                       (own > levels.noise) & ((high >= levels.faintest) | (low > levels.paper)) ? full : 0);
    }
}

/* Most runs are all background or all ink, and need no division. */
FXB_INLINE void cover_as(const fxb_mask *distances, bool wide, int y, fxb_matte_levels levels,
                         char *coverage) {
    const char *row = fxb_mask_row(distances, y);
    for (int x = 0; x < distances->width; x += FXB_SPAN) {
        const int count = fxb_mini(FXB_SPAN, distances->width - x);
        columns range;
        gather(distances, wide, x, y, count, levels.radius, &range);
        for (int at = 0; at < count; at += RUN) {
            const int length = fxb_mini(RUN, count - at);
            const uint16_t *least = range.least + MOST_RADIUS + at;
            const uint16_t *most = range.most + MOST_RADIUS + at;
            uint16_t low = lesser(lesser(least[-2], least[-1]), lesser(least[length], least[length + 1]));
            uint16_t high = 0;
            for (int i = 0; i < length; i++) {
                low = lesser(low, least[i]);
                high = greater(high, most[i]);
            }
            const int offset = (x + at) << wide;
            if (high <= levels.noise || low > levels.inner_ink) {
                memset(coverage + offset, high <= levels.noise ? 0 : UINT8_MAX, (size_t)length << wide);
            } else {
                cover_run(row + offset, wide, least, most, length, levels, coverage + offset);
            }
        }
    }
}

static void cover(const fxb_mask *distances, int y, const fxb_matte_levels *levels, void *coverage) {
    if (distances->wide) {
        cover_as(distances, true, y, *levels, coverage);
    } else {
        cover_as(distances, false, y, *levels, coverage);
    }
}

/* In the samples' own type, so that a vector holds as many as it can. */
#define MARK_DIPS(type) \
    const type *above = fxb_mask_row(distances, y - reach); \
    const type *row = fxb_mask_row(distances, y); \
    const type *below = fxb_mask_row(distances, y + reach); \
    const type limit = (type)low; \
    for (int x = reach; x < end; x++) { \
        const uint8_t across = (row[x - reach] > limit) & (row[x + reach] > limit); \
        const uint8_t down = (above[x] > limit) & (below[x] > limit); \
        marks[x] = (row[x] <= limit) & (across | down); \
        any |= marks[x]; \
    }

static bool mark_dips(const fxb_mask *distances, int y, int reach, int low, uint8_t *restrict marks) {
    const int end = distances->width - reach;
    uint8_t any = 0;
    if (distances->wide) {
        MARK_DIPS(uint16_t)
    } else {
        MARK_DIPS(uint8_t)
    }
    return any;
}

FXB_DEFINE_KERNELS(fxb_matte_kernels) = {cover, mark_dips};
