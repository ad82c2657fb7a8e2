/* Row loops of blending and resizing, in linear light. */
#include "image/draw_kernel.h"

#include "image/pixel.h"

static void over(uint32_t *restrict canvas, const uint32_t *picture, int count) {
    for (int i = 0; i < count; i++) {
        canvas[i] = fxb_pixel_over(fxb_pixel_decode(picture[i]), fxb_pixel_decode(canvas[i]));
    }
}

static void back(uint32_t *pixels, int count, fxb_color background) {
    const uint32_t plain = fxb_pixel_encode(background.r, background.g, background.b, background.a);
    for (uint32_t *block = pixels; block < pixels + count; block += FXB_BLOCK) {
        const int length = fxb_mini(FXB_BLOCK, (int)(pixels + count - block));
        if (!fxb_pixels_any_visible(block, length)) {
            FXB_EACH(i, length) {
                block[i] = plain;
            }
        } else if (!fxb_pixels_all_opaque(block, length)) {
            for (int i = 0; i < length; i++) {
                block[i] = fxb_pixel_over(fxb_pixel_decode(block[i]), background);
            }
        }
    }
}

static void accumulate(const uint32_t *pixels, int count, float weight, float *planes) {
    FXB_EACH(i, count) {
        const float alpha = fxb_pixel_channel(pixels[i], 3) * weight;
        planes[i] += fxb_srgb_to_linear(fxb_pixel_channel(pixels[i], 0)) * alpha;
        planes[count + i] += fxb_srgb_to_linear(fxb_pixel_channel(pixels[i], 1)) * alpha;
        planes[2 * count + i] += fxb_srgb_to_linear(fxb_pixel_channel(pixels[i], 2)) * alpha;
        planes[3 * count + i] += alpha;
    }
}

FXB_INLINE void filter_block(const float *planes, fxb_tent tent, int x, int count, uint32_t *pixels) {
    float sums[4][FXB_BLOCK] = {{0}};
    float total[FXB_BLOCK] = {0};
    for (int tap = 0; tap < fxb_tent_taps(&tent); tap++) {
        FXB_EACH(i, count) {
            const float center = tent.first + (float)(x + i) * tent.step;
            const int at = fxb_tent_start(center, tent.radius) + tap;
            const float weight = fxb_tent_weight(center, tent.radius, at);
            const int within = fxb_clampi(at, 0, tent.size - 1);
            sums[0][i] += planes[within] * weight;
            sums[1][i] += planes[within + tent.size] * weight;
            sums[2][i] += planes[within + 2 * tent.size] * weight;
            sums[3][i] += planes[within + 3 * tent.size] * weight;
            total[i] += weight;
        }
    }
    FXB_EACH(i, count) {
        const float share = 1.0f / total[i];
        pixels[i] = fxb_pixel_encode_weighted(sums[0][i] * share, sums[1][i] * share, sums[2][i] * share,
                                              sums[3][i] * share);
    }
}

static void filter(const float *planes, const fxb_tent *tent, int count, uint32_t *pixels) {
    for (int x = 0; x < count; x += FXB_BLOCK) {
        filter_block(planes, *tent, x, fxb_mini(FXB_BLOCK, count - x), pixels + x);
    }
}

FXB_DEFINE_KERNELS(fxb_draw_kernels) = {over, back, accumulate, filter};
