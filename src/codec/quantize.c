/* A texture rounded to its depth, for a file or in memory. */
#include "codec/quantize.h"

#include "codec/texels.h"

void fxb_texture_store(const fxb_texture_file *texture, int channel, int x, int y, int count, int step,
                       uint8_t *samples) {
    for (int done = 0; done < count; done += FXB_SPAN) {
        float values[FXB_SPAN];
        const int run = fxb_mini(FXB_SPAN, count - done);
        if (channel < texture->channels) {
            fxb_field_read(&texture->planes[channel], x + done, y, run, values);
        }
        for (int i = 0; channel >= texture->channels && i < run; i++) {
            values[i] = channel == 3 ? 1.0f : 0.0f;
        }
        uint8_t *first = samples + fxb_area(done, step) * fxb_sample_bytes(texture->depth);
        FXB_KERNELS(fxb_sample_kernels)->store(values, run, texture->depth, step, first);
    }
}

/* In memory a half is held as a float. */
static void widen_halves(const fxb_texture_file *texture, int y, float *row) {
    enum { RUN = FXB_SPAN / 4 };
    const int width = texture->planes[0].width;
    for (int x = 0; x < width; x += RUN) {
        uint16_t halves[FXB_SPAN];
        const int count = fxb_mini(RUN, width - x);
        for (int c = 0; c < texture->channels; c++) {
            fxb_texture_store(texture, c, x, y, count, texture->channels, (uint8_t *)(halves + c));
        }
        FXB_KERNELS(fxb_sample_kernels)
            ->widen_halves((const uint8_t *)halves, count * texture->channels, row + x * texture->channels);
    }
}

static void quantize_row(const fxb_texture_file *texture, int y, void *row) {
    if (texture->depth == FXB_HALF) {
        widen_halves(texture, y, row);
        return;
    }
    for (int c = 0; c < texture->channels; c++) {
        fxb_texture_store(texture, c, 0, y, texture->planes[0].width, texture->channels,
                          (uint8_t *)row + (size_t)c * fxb_sample_bytes(texture->depth));
    }
}

fxb_status fxb_texture_quantize(const fxb_texture_file *texture, fxb_arena *arena, fxb_image *image,
                                fxb_error *error) {
    const int width = texture->planes[0].width;
    const int height = texture->planes[0].height;
    FXB_TRY(fxb_image_new(width, height, texture->channels, texture->depth, arena, image, error));
    image->record = texture->record;
    if (texture->bc4) {
        fxb_texels_through_bc4(texture->planes, image);
        return FXB_OK;
    }
#pragma omp parallel for schedule(dynamic, 16) num_threads(fxb_threads_for(width, height))
    for (int y = 0; y < height; y++) {
        quantize_row(texture, y, fxb_image_row(image, y));
    }
    return FXB_OK;
}
