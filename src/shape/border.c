/* Robust statistics of a picture's border. Each looks at a few hundred pixels, whatever the picture's size.
 */
#include "shape/border.h"

#include "shape/mask_kernel.h"

#include <stdlib.h>

enum {
    OUTLINE_SAMPLES = 384,
    MOST_NOISE = 80 * FXB_LEVEL,
    MOST_SHADING = 24 * FXB_LEVEL, /* of paper that is unevenly lit */
    ROUNDING = 3 * FXB_LEVEL       /* what a lossy format may do even to a flat colour */
};

FXB_INLINE int stored(const fxb_image *image, size_t index) {
    if (image->depth == FXB_U8) {
        return ((const uint8_t *)image->pixels)[index] * FXB_LEVEL;
    }
    return image->depth == FXB_U16 ? ((const uint16_t *)image->pixels)[index]
                                   : fxb_quantize(((const float *)image->pixels)[index], 65535.0f);
}

fxb_rgb fxb_rgb_at(const fxb_image *image, int x, int y) {
    const size_t at = (fxb_area(image->width, y) + (size_t)x) * (size_t)image->channels;
    return image->channels < 3 ? fxb_rgb_grey(stored(image, at))
                               : (fxb_rgb){{stored(image, at), stored(image, at + 1), stored(image, at + 2)}};
}

int fxb_rgb_distance(fxb_rgb a, fxb_rgb b) {
    return fxb_maxi(abs(a.value[0] - b.value[0]),
                    fxb_maxi(abs(a.value[1] - b.value[1]), abs(a.value[2] - b.value[2])));
}

int fxb_rgb_luma(fxb_rgb color) {
    return (54 * color.value[0] + 183 * color.value[1] + 19 * color.value[2]) / 256;
}

int fxb_rgb_chroma(fxb_rgb color) {
    return fxb_rgb_distance(color, (fxb_rgb){{color.value[1], color.value[2], color.value[0]}});
}

/* By bisection on the value, which ends at once when all are the same. */
int fxb_quantile(const uint16_t *values, int count, float share) {
    const fxb_sample_range range = FXB_KERNELS(fxb_mask_kernels)->range(values, true, count);
    int low = range.low;
    int high = range.high;
    const int rank = fxb_mini((int)(share * (float)count), count - 1);
    while (low < high) {
        const int middle = (low + high) / 2;
        int below = 0;
#pragma omp simd reduction(+ : below)
        for (int i = 0; i < count; i++) {
            below += values[i] <= middle;
        }
        low = below > rank ? low : middle + 1;
        high = below > rank ? middle : high;
    }
    return low;
}

int fxb_side_span(fxb_rect rect, fxb_side side) {
    return side < FXB_LEFT ? rect.height : rect.width;
}

fxb_rect fxb_side_line(fxb_rect rect, fxb_side side, int depth) {
    const int offset = side == FXB_TOP || side == FXB_LEFT ? depth : fxb_side_span(rect, side) - 1 - depth;
    return side < FXB_LEFT ? (fxb_rect){rect.x, rect.y + offset, rect.width, 1}
                           : (fxb_rect){rect.x + offset, rect.y, 1, rect.height};
}

fxb_rect fxb_side_trim(fxb_rect rect, fxb_side side, int depth) {
    const int offset = side == FXB_TOP || side == FXB_LEFT ? depth : 0;
    return side < FXB_LEFT ? (fxb_rect){rect.x, rect.y + offset, rect.width, rect.height - depth}
                           : (fxb_rect){rect.x + offset, rect.y, rect.width - depth, rect.height};
}

/* The middle of the `index`th of `count` equal parts of `length`. */
static int spaced(int index, int count, int length) {
    return (2 * index + 1) * length / (2 * count);
}

/* The colour `place` pixels clockwise from a rectangle's top left corner. */
static fxb_rgb on_outline(const fxb_image *image, fxb_rect rect, int place) {
    const int half = rect.width + rect.height;
    const int halves = place / half;
    const int along = place - halves * half;
    const int x = fxb_mini(along, rect.width - 1);
    const int y = fxb_maxi(along - rect.width, 0);
    return fxb_rgb_at(image, rect.x + (halves % 2 ? rect.width - 1 - x : x),
                      rect.y + (halves % 2 ? rect.height - 1 - y : y));
}

typedef struct {
    const fxb_image *image;
    fxb_rect rect;
    int length, count;
    fxb_rgb colors[OUTLINE_SAMPLES];
} outline;

static fxb_rgb median_color(const outline *ring) {
    fxb_rgb median;
    uint16_t values[OUTLINE_SAMPLES];
    for (int c = 0; c < 3; c++) {
        for (int i = 0; i < ring->count; i++) {
            values[i] = (uint16_t)ring->colors[i].value[c];
        }
        median.value[c] = fxb_quantile(values, ring->count, 0.5f);
    }
    return median;
}

/*
 * Sigma clipping, from below: the limit grows until it lies five deviations past the mean of the distances
 * within it, so a shape that touches the border stays out. Distances of 0 are left out too, as noise on
 * black or white is half clipped away.
 */
static int noise_limit(const uint16_t *distances, int count) {
    int limit = fxb_mini(fxb_quantile(distances, count, 0.25f) + ROUNDING, MOST_NOISE);
    for (int round = 0;; round++) {
        int64_t within = 0;
        int64_t sum = 0;
        int64_t squares = 0;
        for (int i = 0; i < count; i++) {
            const int64_t distance = distances[i] <= limit ? distances[i] : 0;
            within += distance > 0;
            sum += distance;
            squares += distance * distance;
        }
        if (within == 0) {
            return 0;
        }
        const float deviations = 5 * sqrtf((float)(squares * within - sum * sum));
        const int next = fxb_mini((int)(((float)sum + deviations) / (float)within), MOST_NOISE);
        if (next <= limit || round == 8) {
            return within * 10 < count ? 0 : next;
        }
        limit = next;
    }
}

/* Grain makes many pixels lighter or darker than both their neighbours; a gradient makes hardly any. */
static bool is_grainy(const outline *ring, const uint16_t *distances, const fxb_backdrop *backdrop) {
    enum { APART = 3 }; /* as JPEG smears grain over a few pixels */
    int within = 0;
    int extremes = 0;
    for (int i = 0; i < ring->count; i++) {
        if (distances[i] <= backdrop->noise) {
            const int place = spaced(i, ring->count, ring->length) + ring->length;
            const int own = fxb_rgb_luma(ring->colors[i]);
            const int before = fxb_rgb_luma(on_outline(ring->image, ring->rect, place - APART)) - own;
            const int after = fxb_rgb_luma(on_outline(ring->image, ring->rect, place + APART)) - own;
            within++;
            extremes += (before < 0 && after < 0) || (before > 0 && after > 0);
        }
    }
    return extremes * 5 > within;
}

static fxb_backdrop fit(const outline *ring, fxb_rgb color) {
    uint16_t distances[OUTLINE_SAMPLES];
    for (int i = 0; i < ring->count; i++) {
        distances[i] = (uint16_t)fxb_rgb_distance(ring->colors[i], color);
    }
    fxb_backdrop backdrop = {color, .noise = noise_limit(distances, ring->count)};
    backdrop.grainy = backdrop.noise && is_grainy(ring, distances, &backdrop);
    /* Grain that knows no bound is a texture, and no backdrop. */
    backdrop.grainy = backdrop.grainy && backdrop.noise < MOST_NOISE;
    backdrop.noise = backdrop.grainy ? backdrop.noise : fxb_mini(backdrop.noise, MOST_SHADING);
    int matching = 0;
    for (int i = 0; i < ring->count; i++) {
        matching += distances[i] <= backdrop.noise + ROUNDING;
    }
    backdrop.share = (float)matching / (float)ring->count;
    return backdrop;
}

/* A sprite that is cropped tight may take most of the border, but leaves the corners. */
static fxb_backdrop likeliest(const outline *ring) {
    const fxb_backdrop usual = fit(ring, median_color(ring));
    if (usual.share > 0.5f) {
        return usual;
    }
    const int half = ring->length / 2;
    const int corners[] = {ring->rect.width, half, half + ring->rect.width};
    const fxb_backdrop first = fit(ring, on_outline(ring->image, ring->rect, 0));
    for (int i = 0; i < FXB_COUNT(corners); i++) {
        if (!fxb_backdrop_matches(&first, on_outline(ring->image, ring->rect, corners[i]))) {
            return first.share > usual.share ? first : usual;
        }
    }
    return first;
}

fxb_backdrop fxb_backdrop_of(const fxb_image *image, fxb_rect rect, const fxb_rgb *named) {
    outline ring = {image, rect, .length = 2 * (rect.width + rect.height)};
    ring.count = fxb_clampi(ring.length, 1, OUTLINE_SAMPLES);
    uint16_t lumas[OUTLINE_SAMPLES];
    for (int i = 0; i < ring.count; i++) {
        ring.colors[i] = on_outline(image, rect, spaced(i, ring.count, ring.length));
        lumas[i] = (uint16_t)fxb_rgb_luma(ring.colors[i]);
    }
    fxb_backdrop backdrop = named ? fit(&ring, *named) : likeliest(&ring);
    backdrop.darkest = fxb_quantile(lumas, ring.count, 0.05f);
    backdrop.lightest = fxb_quantile(lumas, ring.count, 0.95f);
    return backdrop;
}

bool fxb_backdrop_matches(const fxb_backdrop *backdrop, fxb_rgb color) {
    return fxb_rgb_distance(color, backdrop->color) <= backdrop->noise + ROUNDING;
}

float fxb_backdrop_share(const fxb_backdrop *backdrop, const fxb_image *image, fxb_rect rect) {
    const int across = fxb_mini(rect.width, 64);
    const int down = fxb_mini(rect.height, 64);
    int matching = 0;
    for (int j = 0; j < down; j++) {
        for (int i = 0; i < across; i++) {
            matching +=
                fxb_backdrop_matches(backdrop, fxb_rgb_at(image, rect.x + spaced(i, across, rect.width),
                                                          rect.y + spaced(j, down, rect.height)));
        }
    }
    return (float)matching / (float)(across * down);
}

/* The grid gets finer until it has met enough ink to judge by. */
bool fxb_is_grey(const fxb_image *image, const fxb_backdrop *backdrop) {
    enum { FAINTEST_HUE = 8 * FXB_LEVEL, ENOUGH_INK = 100 };
    if (image->channels < 3 || fxb_rgb_chroma(backdrop->color) > FAINTEST_HUE / 2) {
        return image->channels < 3;
    }
    const int hue = FAINTEST_HUE + (backdrop->grainy ? backdrop->noise * 3 / 2 : 0);
    const int finest = fxb_clampi(fxb_maxi(image->width, image->height) / 4, 64, 512);
    for (int lines = 32;; lines *= 2) {
        const int across = fxb_mini(image->width, lines);
        const int down = fxb_mini(image->height, lines);
        int ink = 0;
        int colored = 0;
        for (int j = 0; j < down; j++) {
            const int y = spaced(j, down, image->height);
            for (int i = 0; i < across; i++) {
                const fxb_rgb color = fxb_rgb_at(image, spaced(i, across, image->width), y);
                ink += !fxb_backdrop_matches(backdrop, color);
                colored += fxb_rgb_chroma(color) > hue;
            }
        }
        if (ink >= ENOUGH_INK || lines >= finest) {
            return colored * 32 <= ink;
        }
    }
}
