/* Cutting a sprite out along its mask. */
#include "shape/sprite.h"

#include "image/draw.h"
#include "image/pixel.h"

/* A colour picture's own alpha may only take away, so that one which repeats the mask changes nothing. */
static void cut_row(const fxb_mask *mask, const fxb_image *colors, bool keeps_alpha, int y,
                    uint32_t *pixels) {
    const uint32_t *row = colors ? fxb_pixel_row(colors, y) : NULL;
    for (int x = 0; x < mask->width; x += FXB_SPAN) {
        float coverage[FXB_SPAN];
        const int count = fxb_mini(FXB_SPAN, mask->width - x);
        fxb_mask_read(mask, x, y, count, coverage);
        for (int i = 0; i < count; i++) {
            const uint32_t color = row ? row[x + i] : UINT32_MAX;
            const float alpha =
                keeps_alpha ? fxb_minf(coverage[i], fxb_pixel_channel(color, 3)) : coverage[i];
            pixels[x + i] = (color & ~FXB_PIXEL_ALPHA) | fxb_pixel_bits(alpha, 3);
        }
    }
}

/* A pixel that is partly covered is a blend with the background, which would show as a fringe. */
static void unmix_row(const float *background, int count, uint32_t *pixels) {
    for (int x = 0; x < count; x++) {
        const float alpha = fxb_pixel_channel(pixels[x], 3);
        if (alpha > 0 && alpha < 1) {
            uint32_t ink = pixels[x] & FXB_PIXEL_ALPHA;
            for (int c = 0; c < 3; c++) {
                ink |= fxb_pixel_bits(
                    background[c] + (fxb_pixel_channel(pixels[x], c) - background[c]) / alpha, c);
            }
            pixels[x] = ink;
        }
    }
}

static void remove_background(const fxb_mask *mask, const fxb_image *own, const fxb_image *sprite) {
    float background[3];
    for (int c = 0; c < 3; c++) {
        const float stored = (float)mask->background.value[c] / 65535;
        background[c] = own->depth > FXB_U16 ? fxb_linear_to_srgb(stored) : stored;
    }
#pragma omp parallel for num_threads(fxb_threads_for(mask->width, mask->height))
    for (int y = 0; y < mask->height; y++) {
        unmix_row(background, mask->width, fxb_pixel_row(sprite, y));
    }
    fxb_draw_bleed(sprite);
}

fxb_status fxb_mask_sprite(const fxb_mask *mask, const fxb_image *own, const fxb_image *main,
                           fxb_arena *arena, fxb_image *sprite, fxb_error *error) {
    const bool is_sprite = mask->channel == FXB_CHANNEL_ALPHA || mask->channel == FXB_CHANNEL_FRAME;
    const bool is_inked = mask->channel == FXB_CHANNEL_COLOR && !mask->grey && !mask->inverted;
    const bool has_colors = main || is_sprite || is_inked;
    if (is_sprite && !main && !mask->inverted) {
        return fxb_draw_convert(own, arena, sprite, error);
    }
    fxb_image colors = {0};
    if (has_colors) {
        FXB_TRY(fxb_draw_convert(main ? main : own, arena, &colors, error));
        FXB_TRY(fxb_draw_resize(&colors, FXB_WHOLE, (fxb_size){mask->width, mask->height}, arena, &colors,
                                error));
    }
    FXB_TRY(fxb_image_new(mask->width, mask->height, 4, FXB_U8, arena, sprite, error));
#pragma omp parallel for num_threads(fxb_threads_for(mask->width, mask->height))
    for (int y = 0; y < mask->height; y++) {
        cut_row(mask, has_colors ? &colors : NULL, main != NULL, y, fxb_pixel_row(sprite, y));
    }
    if (is_inked && !main) {
        remove_background(mask, own, sprite);
    }
    return FXB_OK;
}
