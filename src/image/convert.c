/* Pictures brought to the form and the colours that a frame needs. */
#include "image/draw.h"
#include "image/pixel.h"

static void convert_span(const fxb_image *source, int x, int y, int count, uint32_t *pixels) {
    const bool has_alpha = source->channels % 2 == 0;
    const bool is_linear = source->depth == FXB_HALF || source->depth == FXB_FLOAT;
    float values[FXB_SPAN];
    FXB_EACH(i, count) {
        pixels[i] = has_alpha ? 0 : FXB_PIXEL_ALPHA;
    }
    for (int c = 0; c < (has_alpha ? 4 : 3); c++) {
        const int grey_channel = c == 3;
        fxb_image_read(source, source->channels < 3 ? grey_channel : c, x, y, count, values);
        if (is_linear && c < 3) {
            FXB_EACH(i, count) {
                values[i] = fxb_linear_to_srgb(values[i]);
            }
        }
        FXB_EACH(i, count) {
            pixels[i] |= fxb_pixel_bits(values[i], c);
        }
    }
}

fxb_status fxb_draw_convert(const fxb_image *source, fxb_arena *arena, fxb_image *result, fxb_error *error) {
    const fxb_image from = *source;
    if (from.channels == 4 && from.depth == FXB_U8) {
        *result = from;
        return FXB_OK;
    }
    FXB_TRY(fxb_image_new(from.width, from.height, 4, FXB_U8, arena, result, error));
#pragma omp parallel for num_threads(fxb_threads_for(from.width, from.height))
    for (int y = 0; y < from.height; y++) {
        for (int x = 0; x < from.width; x += FXB_SPAN) {
            convert_span(&from, x, y, fxb_mini(FXB_SPAN, from.width - x), fxb_pixel_row(result, y) + x);
        }
    }
    return FXB_OK;
}
