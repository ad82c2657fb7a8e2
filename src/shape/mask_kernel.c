/* Row loops that take samples from a picture, and simple ones on the samples. */
#include "shape/mask_kernel.h"

/* A row of a picture. Where a caller makes `depth` and `step` constants, its loop vectorises. */
typedef struct {
    const void *start;
    fxb_depth depth;
    int step, count;
} pixel_row;

FXB_INLINE int sample_at(pixel_row row, int i, int place) {
    if (row.depth == FXB_FLOAT) {
        return fxb_quantize(((const float *)row.start)[i * row.step + place], 65535.0f);
    }
    return fxb_sample_get(row.start, row.depth != FXB_U8, i * row.step + place);
}

/* Returns `function(row, ...)` for a row of the picture, with constants for the usual layouts. */
#define BY_LAYOUT(function, image, start, count, ...) \
    ((image)->depth > FXB_U16 \
         ? function((pixel_row){start, FXB_FLOAT, (image)->channels, count}, __VA_ARGS__) \
     : (image)->depth == FXB_U16 \
         ? function((pixel_row){start, FXB_U16, (image)->channels, count}, __VA_ARGS__) \
     : (image)->channels == 4 ? function((pixel_row){start, FXB_U8, 4, count}, __VA_ARGS__) \
     : (image)->channels == 3 ? function((pixel_row){start, FXB_U8, 3, count}, __VA_ARGS__) \
     : (image)->channels == 2 ? function((pixel_row){start, FXB_U8, 2, count}, __VA_ARGS__) \
                              : function((pixel_row){start, FXB_U8, 1, count}, __VA_ARGS__))

/* Luminance has Rec. 709's weights in 16 bits. They sum to one exactly, so a grey keeps its value. */
FXB_INLINE void extract_as(pixel_row row, int place, void *restrict samples) {
    if (place != FXB_MASK_LUMA) {
        for (int i = 0; i < row.count; i++) {
            fxb_sample_put(samples, row.depth != FXB_U8, i, sample_at(row, i, place));
        }
        return;
    }
    for (int i = 0; row.step >= 3 && i < row.count; i++) {
        const uint32_t sum = 13933 * (uint32_t)sample_at(row, i, 0) + 46871 * (uint32_t)sample_at(row, i, 1) +
                             4732 * (uint32_t)sample_at(row, i, 2);
        fxb_sample_put(samples, row.depth != FXB_U8, i, (int)((sum + 32768) >> 16));
    }
}

static void extract(const fxb_image *image, int y, int place, void *samples) {
    const void *row = fxb_image_row(image, y);
    BY_LAYOUT(extract_as, image, row, image->width, place, samples);
}

/* The casts tell the compiler how narrow its lanes may be. */
FXB_INLINE uint16_t apart(bool wide, int a, int b) {
    if (wide) {
        return (uint16_t)(fxb_maxi(a, b) - fxb_mini(a, b));
    }
    const uint8_t first = (uint8_t)a;
    const uint8_t second = (uint8_t)b;
    return (uint8_t)((first > second ? first : second) - (first < second ? first : second));
}

FXB_INLINE void distance_as(pixel_row row, fxb_rgb color, void *restrict samples) {
    const bool wide = row.depth != FXB_U8;
    const int unit = wide ? 1 : 257;
    const int red = (color.value[0] + unit / 2) / unit;
    const int green = (color.value[1] + unit / 2) / unit;
    const int blue = (color.value[2] + unit / 2) / unit;
    const int next = row.step >= 3;
    for (int i = 0; i < row.count; i++) {
        const int most = fxb_maxi(apart(wide, sample_at(row, i, next), green),
                                  apart(wide, sample_at(row, i, 2 * next), blue));
        fxb_sample_put(samples, wide, i, fxb_maxi(apart(wide, sample_at(row, i, 0), red), most));
    }
}

static void distance(const fxb_image *image, int y, fxb_rgb color, void *samples) {
    const void *row = fxb_image_row(image, y);
    BY_LAYOUT(distance_as, image, row, image->width, color, samples);
}

/* JPEG's own weights, in 8 bits. */
FXB_INLINE void mix_as(pixel_row row, fxb_rgb color, void *restrict samples) {
    const bool wide = row.depth != FXB_U8;
    const int ground =
        (77 * color.value[0] + 150 * color.value[1] + 29 * color.value[2]) / (wide ? 256 : 256 * 257);
    for (int i = 0; row.step >= 3 && i < row.count; i++) {
        const int sum = 77 * sample_at(row, i, 0) + 150 * sample_at(row, i, 1) + 29 * sample_at(row, i, 2);
        const int luma = wide ? sum >> 8 : (uint16_t)sum >> 8;
        fxb_sample_put(samples, wide, i,
                       (fxb_sample_get(samples, wide, i) + apart(wide, luma, ground) + 1) >> 1);
    }
}

static void mix_with_luma(const fxb_image *image, int y, fxb_rgb color, void *samples) {
    const void *row = fxb_image_row(image, y);
    BY_LAYOUT(mix_as, image, row, image->width, color, samples);
}

FXB_INLINE int count_clear_as(pixel_row row, int level) {
    const int own_level = row.depth == FXB_U8 ? fxb_ceil_div(level, 257) : level;
    int clear = 0;
    for (int i = 0; i < row.count; i++) {
        clear += sample_at(row, i, row.step - 1) < own_level;
    }
    return clear;
}

static int count_clear(const fxb_image *image, int x, int y, int count, int level) {
    const void *start =
        (const char *)fxb_image_row(image, y) + fxb_area(x, image->channels) * fxb_depth_bytes(image->depth);
    return BY_LAYOUT(count_clear_as, image, start, count, level);
}

FXB_INLINE void cap_as(pixel_row row, void *restrict samples) {
    const bool wide = row.depth != FXB_U8;
    for (int i = 0; i < row.count; i++) {
        fxb_sample_put(samples, wide, i,
                       fxb_mini(fxb_sample_get(samples, wide, i), sample_at(row, i, row.step - 1)));
    }
}

static void cap_by_alpha(const fxb_image *image, int y, void *samples) {
    const void *row = fxb_image_row(image, y);
    BY_LAYOUT(cap_as, image, row, image->width, samples);
}

/* In the samples' own type, so that a vector holds as many as it can. */
#define RETURN_RANGE(type) \
    type low = *(const type *)samples; \
    type high = low; \
    for (int i = 0; i < count; i++) { \
        const type sample = ((const type *)samples)[i]; \
        low = sample < low ? sample : low; \
        high = sample > high ? sample : high; \
    } \
    return (fxb_sample_range) { \
        low, high \
    }

static fxb_sample_range range(const void *samples, bool wide, int count) {
    if (wide) {
        RETURN_RANGE(uint16_t);
    }
    RETURN_RANGE(uint8_t);
}

/* Samples are numbered from 1, toward the end that is wanted. */
FXB_INLINE int highest_number_above(const void *samples, bool wide, int count, int floor, bool last) {
    const int first = last ? 1 : count;
    const int step = last ? 1 : -1;
    int highest = 0;
#pragma omp simd reduction(max : highest)
    for (int i = 0; i < count; i++) {
        highest = fxb_maxi(highest, -(fxb_sample_get(samples, wide, i) > floor) & (first + step * i));
    }
    return highest;
}

static int find_above(const void *samples, bool wide, int count, int floor, bool last) {
    const int number = wide ? highest_number_above(samples, true, count, floor, last)
                            : highest_number_above(samples, false, count, floor, last);
    return last || !number ? number - 1 : count - number;
}

static void invert(void *samples, bool wide, int count) {
    for (int i = 0; i < count << wide; i++) {
        ((uint8_t *)samples)[i] = (uint8_t) ~((const uint8_t *)samples)[i];
    }
}

static void cut(const void *samples, bool wide, int count, int noise, void *result) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const int sample = fxb_sample_get(samples, wide, i);
        fxb_sample_put(result, wide, i, sample > noise ? sample : 0);
    }
}

static void mark_sides(const fxb_mask *mask, int y, uint8_t inside, uint8_t outside,
                       uint8_t *restrict sides) {
    const void *row = fxb_mask_row(mask, y);
    const int width = mask->width;
    const uint16_t wide_level = (uint16_t)mask->level;
    const uint8_t level = (uint8_t)mask->level;
    if (mask->wide) {
        for (int x = 0; x < width; x++) {
            sides[x] |= ((const uint16_t *)row)[x] >= wide_level ? inside : outside;
        }
    } else {
        for (int x = 0; x < width; x++) {
            sides[x] |= ((const uint8_t *)row)[x] >= level ? inside : outside;
        }
    }
}

static fxb_overlap overlap(const fxb_mask *mask, const fxb_mask *other, int y) {
    const void *own = fxb_mask_row(mask, y);
    const void *others = fxb_mask_row(other, y);
    int inside = 0;
    int beyond = 0;
    for (int i = 0; i < mask->width; i++) {
        const int here = fxb_sample_get(own, mask->wide, i) >= mask->level;
        inside += here;
        beyond += here & (fxb_sample_get(others, other->wide, i) < other->level);
    }
    return (fxb_overlap){inside, beyond};
}

FXB_DEFINE_KERNELS(fxb_mask_kernels) = {extract,    distance, mix_with_luma, count_clear, cap_by_alpha, range,
                                        find_above, invert,   cut,           mark_sides,  overlap};
