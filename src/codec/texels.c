/* Writing and reading one level of texels, in bands on all threads. */
#include "codec/texels.h"

#include "base/limits.h"
#include "codec/bc4_kernel.h"
#include "codec/mipmaps.h"
#include "codec/reader.h"

#include <omp.h>

/* A block is slow to encode, so a band of them is short. */
enum { BAND_BYTES = 256 << 10, BLOCK_BAND_BYTES = 32 << 10 };

_Static_assert(BAND_BYTES >= FXB_MAX_SIDE * 4 * sizeof(float) &&
                   BLOCK_BAND_BYTES >= FXB_MAX_SIDE / FXB_BC4_SIDE * FXB_BC4_BYTES,
               "a band holds the widest row");

size_t fxb_texels_bytes(fxb_texel_format format, fxb_size size) {
    if (format.bc4) {
        return FXB_BC4_BYTES *
               fxb_area(fxb_ceil_div(size.width, FXB_BC4_SIDE), fxb_ceil_div(size.height, FXB_BC4_SIDE));
    }
    return fxb_area(size.width, size.height) * (size_t)format.channels * fxb_sample_bytes(format.depth);
}

size_t fxb_texture_memory(const fxb_texture_file *texture) {
    const fxb_size first = {texture->planes[0].width, texture->planes[0].height};
    size_t bytes = fxb_level_bytes(texture);
    for (int level = 1; texture->mipmaps && fxb_maxi(first.width, first.height) >> level; level++) {
        bytes += fxb_texels_bytes(fxb_texel_format_of(texture), fxb_level_size(first, level));
    }
    return bytes;
}

/* Encodes up to FXB_SPAN texels along a row of blocks. A block that overhangs repeats the last texels. */
static void encode_span(const fxb_field *plane, int x, int top, uint8_t *blocks) {
    const int count = fxb_mini(FXB_SPAN, plane->width - x);
    float values[FXB_BC4_SIDE][FXB_SPAN];
    for (int row = 0; row < FXB_BC4_SIDE; row++) {
        fxb_field_read(plane, x, fxb_mini(top + row, plane->height - 1), count, values[row]);
        for (int i = count; i % FXB_BC4_SIDE; i++) {
            values[row][i] = values[row][count - 1];
        }
    }
    FXB_KERNELS(fxb_bc4_kernels)->encode((const float *)values, fxb_ceil_div(count, FXB_BC4_SIDE), blocks);
}

void fxb_texels_through_bc4(const fxb_field *plane, const fxb_image *image) {
#pragma omp parallel for schedule(dynamic, 4) num_threads(fxb_threads_for(plane->width, plane->height))
    for (int top = 0; top < plane->height; top += FXB_BC4_SIDE) {
        for (int x = 0; x < plane->width; x += FXB_SPAN) {
            uint8_t blocks[FXB_SPAN / FXB_BC4_SIDE * FXB_BC4_BYTES];
            encode_span(plane, x, top, blocks);
            for (int y = top; y < fxb_mini(top + FXB_BC4_SIDE, plane->height); y++) {
                FXB_KERNELS(fxb_bc4_kernels)
                    ->decode(blocks, y - top, fxb_mini(FXB_SPAN, plane->width - x),
                             (uint8_t *)fxb_image_row(image, y) + x);
            }
        }
    }
}

/* A row of texels, or the row of blocks that begins at it. */
static void store_row(const fxb_texture_file *level, int y, uint8_t *row) {
    const fxb_texel_format format = fxb_texel_format_of(level);
    const int width = level->planes[0].width;
    for (int x = 0; format.bc4 && x < width; x += FXB_SPAN) {
        encode_span(level->planes, x, y, row + fxb_texels_bytes(format, (fxb_size){x, 1}));
    }
    for (int c = 0; !format.bc4 && c < format.channels; c++) {
        fxb_texture_store(level, c, 0, y, width, format.channels,
                          row + (size_t)c * fxb_sample_bytes(format.depth));
    }
}

fxb_status fxb_texels_write(fxb_output *output, const fxb_texture_file *level, fxb_arena *arena,
                            fxb_error *error) {
    const fxb_size size = {level->planes[0].width, level->planes[0].height};
    const int threads = fxb_threads_for(size.width, size.height);
    const size_t stride = fxb_texels_bytes(fxb_texel_format_of(level), (fxb_size){size.width, 1});
    const int step = level->bc4 ? FXB_BC4_SIDE : 1;
    const int rows = fxb_mini((int)((level->bc4 ? BLOCK_BAND_BYTES : BAND_BYTES) / stride), size.height);
    uint8_t *bands = FXB_NEW_UNSET(arena, uint8_t, stride * fxb_area(rows, threads));
    if (!bands) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel for ordered schedule(dynamic) num_threads(threads)
    for (int top = 0; top < size.height; top += rows * step) {
        uint8_t *band = bands + stride * fxb_area(rows, omp_get_thread_num());
        uint8_t *row = band;
        for (int y = top; y < fxb_mini(top + rows * step, size.height); y += step, row += stride) {
            store_row(level, y, row);
        }
#pragma omp ordered
        fxb_output_write(output, band, (size_t)(row - band));
    }
    return FXB_OK;
}

fxb_status fxb_texels_header(fxb_texel_format format, int64_t width, int64_t height, fxb_image *image,
                             fxb_error *error) {
    return fxb_header_set(image, width, height, format.channels == 2 ? 3 : format.channels, format.depth,
                          error);
}

static void read_samples(fxb_texel_format format, const uint8_t *stored, int width, uint8_t *row) {
    const size_t sample = fxb_depth_bytes(format.depth);
    if (format.depth == FXB_HALF) {
        FXB_KERNELS(fxb_sample_kernels)->widen_halves(stored, width * format.channels, (void *)row);
    } else if (format.blue_first) {
        FXB_KERNELS(fxb_sample_kernels)->swap_red_and_blue(stored, format.channels, width, row);
    } else {
        memcpy(row, stored, fxb_area(width, format.channels) * sample);
    }
    for (size_t x = (size_t)width; format.channels == 2 && x-- > 0;) {
        memmove(row + 3 * x * sample, row + 2 * x * sample, 2 * sample);
        memset(row + (3 * x + 2) * sample, 0, sample);
    }
}

fxb_status fxb_texels_read(fxb_texel_format format, fxb_size size, const uint8_t *stored, fxb_arena *arena,
                           fxb_image *image, fxb_error *error) {
    const size_t stride = fxb_texels_bytes(format, (fxb_size){size.width, 1});
    FXB_TRY(fxb_texels_header(format, size.width, size.height, image, error));
    FXB_TRY(fxb_pixels_allocate(image, false, arena, error));
#pragma omp parallel for num_threads(fxb_threads_for(size.width, size.height))
    for (int y = 0; y < size.height; y++) {
        uint8_t *row = fxb_image_row(image, y);
        if (format.bc4) {
            FXB_KERNELS(fxb_bc4_kernels)
                ->decode(stored + stride * (size_t)(y / FXB_BC4_SIDE), y % FXB_BC4_SIDE, size.width, row);
        } else {
            read_samples(format, stored + stride * (size_t)y, size.width, row);
        }
    }
    return FXB_OK;
}
