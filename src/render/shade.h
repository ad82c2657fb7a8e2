/* The renderer's wrappers round the shared maths. The .inc file of each effect lists their steps. */
#ifndef FXBAKE_RENDER_SHADE_H
#define FXBAKE_RENDER_SHADE_H

#include "image/pixel.h"
#include "render/sampler.h"
#include "render/uniforms.h"

#include <string.h>

typedef struct {
    fxb_uniforms uniforms;
    fxb_range band; /* of a dissolve, under those uniforms */
    fxb_sampler slots[FXB_SLOT_COUNT];
    fxb_color_sampler picture; /* only if the effect displaces it */
    const fxb_sampler_kernels *sampling;
} fxb_shading;

/* Up to FXB_BLOCK neighbouring pixels of one row. */
typedef struct {
    int count;
    const float *x, *y;
    const uint32_t *picture;
    uint32_t *color;
    uint8_t *strength;
} fxb_block;

typedef struct {
    void (*shade)(const fxb_shading *shading, const fxb_block *block);
    /* Of a dissolve: its field at up to FXB_BLOCK points, before any detail. */
    void (*field)(const fxb_shading *shading, const float *x, const float *y, int count, float *field);
    /* Of a dissolve: all is gone where the field is at most `low`, and untouched where it is `high` or more.
     */
    fxb_range (*band)(const fxb_uniforms *uniforms);
    /* Whether `shade` reads the picture away from the pixel itself. */
    bool (*displaces)(const fxb_uniforms *uniforms);
} fxb_shader_kernels;

typedef fxb_shader_kernels fxb_cloud_kernels, fxb_burn_kernels, fxb_roar_kernels;
FXB_DECLARE_KERNELS(fxb_cloud_kernels);
FXB_DECLARE_KERNELS(fxb_burn_kernels);
FXB_DECLARE_KERNELS(fxb_roar_kernels);

FXB_INLINE void fxb_shading_fetch(const fxb_shading *shading, fxb_slot slot, const float *x, const float *y,
                                  int count, float *values) {
    shading->sampling->fetch(&shading->slots[slot], x, y, count, values);
}

/* Fetches a slot at NAME_x(u, x), NAME_y(u, y). */
#define FXB_FETCH_LAYER(shading, slot, name, u, x, y, count, values) \
    do { \
        FXB_ASSUME((count) > 0); \
        float layer_x[FXB_BLOCK]; \
        float layer_y[FXB_BLOCK]; \
        FXB_EACH(i, count) { \
            layer_x[i] = name##_x(u, (x)[i]); \
            layer_y[i] = name##_y(u, (y)[i]); \
        } \
        fxb_shading_fetch(shading, slot, layer_x, layer_y, count, values); \
    } while (0)

FXB_INLINE void fxb_block_clear(const fxb_block *block) {
    memset(block->color, 0, (size_t)block->count * sizeof *block->color);
    memset(block->strength, 0, (size_t)block->count);
}

FXB_INLINE void fxb_block_keep(const fxb_block *block) {
    const fxb_block b = *block;
    FXB_EACH(i, b.count) {
        b.color[i] = fxb_pixel_visible(b.picture[i]);
    }
    memset(b.strength, 0, (size_t)b.count);
}

FXB_INLINE bool fxb_any_above(const float *values, int count, float level) {
    int any = 0;
    for (int i = 0; i < count; i++) {
        any |= values[i] > level;
    }
    return any;
}

FXB_INLINE bool fxb_field_is_gone(const fxb_shading *shading, const float *field, int count) {
    return !fxb_any_above(field, count, shading->band.low);
}

FXB_INLINE bool fxb_field_is_whole(const fxb_shading *shading, const float *field, int count) {
    const float high = shading->band.high;
    int any = 0;
    for (int i = 0; i < count; i++) {
        any |= field[i] < high;
    }
    return !any;
}

/* Kept out of the shading loops, where a byte store would make the compiler unroll them fourfold. */
FXB_INLINE void fxb_block_set_strength(const fxb_block *block, const float *strength) {
    const fxb_block b = *block;
    FXB_EACH(i, b.count) {
        b.strength[i] = (uint8_t)fxb_quantize(strength[i], 255);
    }
}

#endif
