/* Bilinear sampling, a block of pixels at a time. Coordinates are UV with y up. */
#ifndef FXBAKE_RENDER_SAMPLER_H
#define FXBAKE_RENDER_SAMPLER_H

#include "image/pixel.h"
#include "render/render.h"

/* A 16-bit texel's value at 1. */
#define FXB_TEXEL_TOP 65535.0f

/* From a coordinate to texels, of which there is one more than `size`, so that no neighbour has to wrap. */
typedef struct {
    float scale, offset; /* to 0 at the first texel's centre, and 1 a whole texture on */
    float repeats;       /* 1 or 0 */
    float size, limit;
} fxb_sampler_axis;

/* One channel. A word holds a texel and the one below it in 16 bits each, so one load gets all four. */
typedef struct {
    const uint32_t *pairs; /* NULL for an empty slot */
    int stride;
    fxb_sampler_axis x, y;
} fxb_sampler;

/* The columns of a row from the first that is visible to the last. It is empty if `first` is the greater. */
typedef struct {
    int first, last;
} fxb_visible_span;

/*
 * A colour picture, clamped. In linear light, a texel is its four channels. Encoded, each of the four holds a
 * byte of the texel and one of the texel below it, so one load gets all that a sample needs.
 */
typedef struct {
    const uint16_t *texels;
    int stride; /* in pixels */
    fxb_sampler_axis x, y;
    fxb_blend blend;                 /* whether its texels are encoded or linear */
    const fxb_visible_span *visible; /* for each row of texels */
} fxb_color_sampler;

/* One sampler for each of a scene's slots. Slots that read the same texels share them. */
FXB_MUST_USE fxb_status fxb_samplers_open(const fxb_binding *slots, fxb_arena *arena, fxb_sampler *samplers,
                                          fxb_error *error);

/* Lays out the slots that are not maps of an atlas, so that all its regions can read the same `pairs`. */
FXB_MUST_USE fxb_status fxb_bindings_share_patterns(fxb_binding *slots, fxb_arena *arena, fxb_error *error);

/* Whether both have the same texels as samplers. */
bool fxb_bindings_match(const fxb_binding *a, const fxb_binding *b);

FXB_MUST_USE fxb_status fxb_sampler_open(const fxb_binding *binding, fxb_arena *arena, fxb_sampler *sampler,
                                         fxb_error *error);

FXB_MUST_USE fxb_status fxb_color_sampler_open(const fxb_image *picture, fxb_blend blend, fxb_arena *arena,
                                               fxb_color_sampler *sampler, fxb_error *error);

/* The place among the texels, from 0 to just under `size`. */
FXB_INLINE float fxb_sampler_place(fxb_sampler_axis axis, float coordinate) {
    const float t = coordinate * axis.scale + axis.offset;
    const float within = t - axis.repeats * (float)(int)t;
    return fxb_zero_to((within < 0 ? within + axis.repeats : within) * axis.size, axis.limit);
}

/* The same, but quicker, for an axis that does not repeat. */
FXB_INLINE float fxb_sampler_place_clamped(fxb_sampler_axis axis, float coordinate) {
    return fxb_zero_to(coordinate * (axis.scale * axis.size) + axis.offset * axis.size, axis.limit);
}

typedef struct {
    /* An empty slot reads as 0.5. */
    void (*fetch)(const fxb_sampler *sampler, const float *x, const float *y, int count, float *values);
    /* False only if samples at these points would all be clear. */
    bool (*may_show)(const fxb_color_sampler *sampler, const float *x, const float *y, int count);
    void (*pair)(const float *upper, const float *lower, int count, uint32_t *pairs);
    void (*widen)(const uint32_t *pixels, const uint32_t *below, int count, fxb_blend blend,
                  uint16_t *texels);
} fxb_sampler_kernels;

FXB_DECLARE_KERNELS(fxb_sampler_kernels);

#endif
