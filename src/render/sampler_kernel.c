/* The loops of bilinear sampling, and those that lay texels out for it. */
#include "image/pixel.h"
#include "render/sampler.h"

#include <limits.h>
#include <string.h>

FXB_INLINE float between(uint32_t pair, float share) {
    return fxb_lerp((float)(int)(pair & 0xffff), (float)(int)(pair >> 16), share);
}

/* Finding a texel's place is a long chain of steps, whose waits overlap only within one run. */
enum { RUN = 384 };

/* Copying in a scalar loop of its own is quicker than the gathers that compilers make of it. */
FXB_INLINE void fetch_run(fxb_sampler s, const float *x, const float *y, int count, float *restrict values) {
    uint32_t at[RUN];
    float right[RUN];
    float lower[RUN];
    uint32_t quads[2 * RUN];
    FXB_EACH(i, count) {
        const float across = fxb_sampler_place(s.x, x[i]);
        const float down = fxb_sampler_place(s.y, y[i]);
        at[i] = (uint32_t)((int)down * s.stride + (int)across);
        right[i] = across - (float)(int)across;
        lower[i] = down - (float)(int)down;
    }
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        memcpy(quads + 2 * i, s.pairs + at[i], 2 * sizeof *quads);
    }
    FXB_EACH(i, count) {
        const float left = between(quads[2 * i], lower[i]);
        values[i] = fxb_lerp(left, between(quads[2 * i + 1], lower[i]), right[i]) * (1.0f / FXB_TEXEL_TOP);
    }
}

static void fetch(const fxb_sampler *sampler, const float *x, const float *y, int count, float *values) {
    if (!sampler->pairs) {
        FXB_EACH(i, count) {
            values[i] = 0.5f;
        }
        return;
    }
    for (int i = 0; i < count; i += RUN) {
        fetch_run(*sampler, x + i, y + i, fxb_mini(RUN, count - i), values + i);
    }
}

static bool may_show(const fxb_color_sampler *sampler, const float *x, const float *y, int count) {
    const fxb_color_sampler s = *sampler;
    int left = INT_MAX;
    int top = INT_MAX;
    int right = 0;
    int bottom = 0;
    for (int i = 0; i < count; i++) {
        const int column = (int)fxb_sampler_place_clamped(s.x, x[i]);
        const int row = (int)fxb_sampler_place_clamped(s.y, y[i]);
        left = fxb_mini(left, column);
        right = fxb_maxi(right, column + 1);
        top = fxb_mini(top, row);
        bottom = fxb_maxi(bottom, row + 1);
    }
    for (int row = top; row <= bottom; row++) {
        if (s.visible[row].first <= right && s.visible[row].last >= left) {
            return true;
        }
    }
    return false;
}

static void pair(const float *upper, const float *lower, int count, uint32_t *pairs) {
    FXB_EACH(i, count) {
        pairs[i] = (uint32_t)fxb_quantize(upper[i], FXB_TEXEL_TOP) |
                   (uint32_t)fxb_quantize(lower[i], FXB_TEXEL_TOP) << 16;
    }
}

static void widen(const uint32_t *pixels, const uint32_t *below, int count, fxb_blend blend,
                  uint16_t *restrict texels) {
    if (blend == FXB_BLEND_ENCODED) {
        FXB_EACH(i, 4 * count) {
            texels[i] = (uint16_t)(((const uint8_t *)pixels)[i] | ((const uint8_t *)below)[i] << 8);
        }
        return;
    }
    for (int i = 0; i < count; i++) {
        const fxb_color color = fxb_pixel_decode(pixels[i]);
        texels[4 * i] = (uint16_t)fxb_quantize(color.r, FXB_TEXEL_TOP);
        texels[4 * i + 1] = (uint16_t)fxb_quantize(color.g, FXB_TEXEL_TOP);
        texels[4 * i + 2] = (uint16_t)fxb_quantize(color.b, FXB_TEXEL_TOP);
        texels[4 * i + 3] = (uint16_t)fxb_quantize(color.a, FXB_TEXEL_TOP);
    }
}

FXB_DEFINE_KERNELS(fxb_sampler_kernels) = {fetch, may_show, pair, widen};
