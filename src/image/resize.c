/* Pictures brought to the size that a frame needs. */
#include "image/draw.h"
#include "image/draw_kernel.h"
#include "image/pixel.h"

#include <omp.h>
#include <string.h>

fxb_size fxb_draw_fit(fxb_size shape, fxb_size room) {
    const int64_t width = ((int64_t)shape.width * room.height + shape.height / 2) / shape.height;
    const int64_t height = ((int64_t)shape.height * room.width + shape.width / 2) / shape.width;
    if ((int64_t)shape.width * room.height <= (int64_t)shape.height * room.width) {
        return (fxb_size){fxb_maxi((int)width, 1), room.height};
    }
    return (fxb_size){room.width, fxb_maxi((int)height, 1)};
}

static fxb_tent tent_for(int input, float start, float share, int output) {
    const float step = (float)input * share / (float)output;
    return (fxb_tent){(float)input * start + step / 2 - 0.5f, step, fxb_maxf(step, 1), input};
}

/* Blends the source's rows into one. */
static void gather_rows(const fxb_image *source, const fxb_tent *tent, int y, fxb_blend blend,
                        float *planes) {
    const float center = tent->first + (float)y * tent->step;
    const int start = fxb_tent_start(center, tent->radius);
    const int end = start + fxb_tent_taps(tent);
    float total = 0;
    for (int row = start; row < end; row++) {
        total += fxb_tent_weight(center, tent->radius, row);
    }
    memset(planes, 0, 4 * (size_t)source->width * sizeof *planes);
    for (int row = start; row < end; row++) {
        const uint32_t *pixels = fxb_pixel_row(source, fxb_clampi(row, 0, source->height - 1));
        const float weight = fxb_tent_weight(center, tent->radius, row) / total;
        FXB_KERNELS(fxb_draw_kernels)->accumulate(pixels, source->width, weight, blend, planes);
    }
}

fxb_status fxb_draw_resize_in(const fxb_image *source, fxb_window window, fxb_size size, fxb_blend blend,
                              fxb_arena *arena, fxb_image *result, fxb_error *error) {
    const fxb_image from = *source;
    if (size.width == from.width && size.height == from.height && window.x == 0 && window.y == 0 &&
        window.width == 1 && window.height == 1) {
        *result = from;
        return FXB_OK;
    }
    const int threads = fxb_threads_for(fxb_maxi(size.width, from.width), fxb_maxi(size.height, from.height));
    float *scratch = FXB_NEW_UNSET(arena, float, 4 * fxb_area(from.width, threads));
    if (!scratch) {
        return FXB_NO_MEMORY(error);
    }
    FXB_TRY(fxb_image_new(size.width, size.height, 4, FXB_U8, arena, result, error));
    const fxb_tent across = tent_for(from.width, window.x, window.width, size.width);
    const fxb_tent down = tent_for(from.height, window.y, window.height, size.height);
#pragma omp parallel for num_threads(threads)
    for (int y = 0; y < size.height; y++) {
        float *planes = scratch + 4 * fxb_area(from.width, omp_get_thread_num());
        gather_rows(&from, &down, y, blend, planes);
        FXB_KERNELS(fxb_draw_kernels)->filter(planes, &across, size.width, blend, fxb_pixel_row(result, y));
    }
    return FXB_OK;
}

fxb_status fxb_draw_resize(const fxb_image *source, fxb_window window, fxb_size size, fxb_arena *arena,
                           fxb_image *result, fxb_error *error) {
    return fxb_draw_resize_in(source, window, size, FXB_BLEND_LINEAR, arena, result, error);
}

fxb_status fxb_draw_resize_nearest(const fxb_image *source, fxb_size size, fxb_arena *arena,
                                   fxb_image *result, fxb_error *error) {
    const fxb_image from = *source;
    FXB_TRY(fxb_image_new(size.width, size.height, 4, FXB_U8, arena, result, error));
#pragma omp parallel for num_threads(fxb_threads_for(size.width, size.height))
    for (int y = 0; y < size.height; y++) {
        const uint32_t *row =
            fxb_pixel_row(&from, (int)((2 * (int64_t)y + 1) * from.height / (2 * (int64_t)size.height)));
        for (int x = 0; x < size.width; x++) {
            fxb_pixel_row(result, y)[x] = row[(2 * (int64_t)x + 1) * from.width / (2 * (int64_t)size.width)];
        }
    }
    return FXB_OK;
}
