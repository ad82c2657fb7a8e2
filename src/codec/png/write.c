/* libpng deflates on one thread, so the chunks are written here: one IDAT for each band of rows. */
#include "codec/png/png.h"

#include "codec/deflate.h"
#include "codec/png/chunk.h"
#include "codec/png/filter_kernel.h"
#include "codec/quantize.h"

#include <omp.h>
#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 256 << 10, BAND_ROWS_AT_LEAST = 16 };

/* Room around a band for its chunk's length, type and sequence number, and for both checksums. */
enum { LEAD = 16, TAIL = 8 };

typedef struct {
    int width, height, channels;
    fxb_depth depth;
    const fxb_image *image;          /* the rows come from one */
    const fxb_texture_file *texture; /* or the other */
} raster;

typedef struct {
    fxb_deflater *deflater;
    uint8_t *rows[2], *filtered, *chunk;
} worker;

static uint8_t *put32(uint8_t *at, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        *at++ = (uint8_t)(number >> shift);
    }
    return at;
}

static void write_chunk(fxb_output *output, const char *type, const uint8_t *data, size_t size) {
    uint8_t head[8];
    uint8_t crc[4];
    memcpy(put32(head, (uint32_t)size), type, 4);
    put32(crc, fxb_crc32(fxb_crc32(0, head + 4, 4), data, size));
    fxb_output_write(output, head, sizeof head);
    fxb_output_write(output, data, size);
    fxb_output_write(output, crc, sizeof crc);
}

static size_t pixel_bytes(const raster *source) {
    return (size_t)source->channels << (source->depth == FXB_U16);
}

static const uint8_t *fetch_row(const raster *source, int y, uint8_t *buffer) {
    if (source->image) {
        return fxb_image_row(source->image, y);
    }
    for (int c = 0; c < source->channels; c++) {
        fxb_texture_store(source->texture, c, 0, y, source->width, source->channels,
                          buffer + (size_t)c * fxb_sample_bytes(source->depth));
    }
    return buffer;
}

/* Up suits smooth fields. A band's first row takes Sub instead, so that it needs no other band's row. */
static size_t filter_band(const raster *source, int top, int bottom, const worker *work) {
    const fxb_png_kernels *kernels = FXB_KERNELS(fxb_png_kernels);
    const size_t pixel = pixel_bytes(source);
    const size_t size = pixel * (size_t)source->width;
    const bool wide = source->depth == FXB_U16;
    const uint8_t *above = NULL;
    uint8_t *out = work->filtered;
    for (int y = top; y < bottom; y++, out += size) {
        const uint8_t *row = fetch_row(source, y, work->rows[y & 1]);
        *out++ = above ? FXB_FILTER_UP : FXB_FILTER_SUB;
        if (above) {
            kernels->subtract(row, above, size, wide, out);
        } else {
            kernels->subtract(row, (const uint8_t[8]){0}, pixel, wide, out);
            kernels->subtract(row + pixel, row, size - pixel, wide, out + pixel);
        }
        above = row;
    }
    return (size_t)(out - work->filtered);
}

static worker *new_workers(int count, size_t row_bytes, int band_rows, fxb_arena *arena) {
    const size_t band_bytes = (row_bytes + 1) * (size_t)band_rows;
    const size_t row_room = (row_bytes + 63) / 64 * 64;
    const size_t chunk_room = (LEAD + fxb_deflate_bound(band_bytes) + TAIL + 63) / 64 * 64;
    const size_t room = 2 * row_room + chunk_room + (band_bytes + 63) / 64 * 64;
    worker *workers = FXB_NEW(arena, worker, count);
    uint8_t *memory = fxb_arena_alloc(arena, (size_t)count, room, false);
    for (int i = 0; workers && i < count; i++, memory += room) {
        fxb_deflater *deflater = memory ? fxb_deflater_new(arena) : NULL;
        if (!deflater) {
            return NULL;
        }
        uint8_t *chunk = memory + 2 * row_room;
        workers[i] = (worker){deflater, {memory, memory + row_room}, chunk + chunk_room, chunk};
    }
    return workers;
}

/* Writes the pixels as IDAT chunks or, given a sequence counter, as an animation's fdAT chunks. */
static fxb_status write_pixels(fxb_output *output, const raster *source, uint32_t *sequence,
                               fxb_error *error) {
    const size_t row_bytes = pixel_bytes(source) * (size_t)source->width;
    const int band_rows =
        fxb_mini(source->height, fxb_maxi(BAND_ROWS_AT_LEAST, (int)(BAND_BYTES / row_bytes)));
    const int bands = fxb_ceil_div(source->height, band_rows);
    const int threads = bands > 1 ? fxb_threads() : 1;
    fxb_arena scratch = {0};
    const worker *workers = new_workers(threads, row_bytes, band_rows, &scratch);
    if (!workers) {
        fxb_arena_free(&scratch);
        return FXB_NO_MEMORY(error);
    }
    uint32_t adler = 1;
#pragma omp parallel for ordered schedule(dynamic) num_threads(threads)
    for (int band = 0; band < bands; band++) {
        const worker *work = &workers[omp_get_thread_num()];
        const bool last = band == bands - 1;
        const int top = band * band_rows;
        const size_t size = filter_band(source, top, fxb_mini(top + band_rows, source->height), work);
        const uint32_t band_adler = fxb_adler32(1, work->filtered, size);

        uint8_t *type = work->chunk + 4;
        uint8_t *end = put32(type, sequence ? 0x66644154 /* fdAT */ : 0x49444154 /* IDAT */);
        if (sequence) {
            end = put32(end, *sequence + (uint32_t)band);
        }
        if (band == 0) {
            *end++ = 0x78; /* the zlib header: deflate with a 32 KiB window */
            *end++ = 0x01;
        }
        end += fxb_deflate_band(work->deflater, work->filtered, size, last, end);
        uint32_t crc = fxb_crc32(0, type, (size_t)(end - type));
#pragma omp ordered
        {
            adler = (uint32_t)adler32_combine(adler, band_adler, (z_off_t)size);
            if (last) {
                end = put32(end, adler);
                crc = fxb_crc32(crc, end - 4, 4);
            }
            put32(work->chunk, (uint32_t)(end - type - 4));
            fxb_output_write(output, work->chunk, (size_t)(put32(end, crc) - work->chunk));
        }
    }
    if (sequence) {
        *sequence += (uint32_t)bands;
    }
    fxb_arena_free(&scratch);
    return FXB_OK;
}

/* tEXt holds Latin-1, so the record's UTF-8 goes in an uncompressed iTXt chunk unless it is all ASCII. */
static fxb_status write_record(fxb_output *output, const char *record, fxb_error *error) {
    bool ascii = true;
    for (const char *at = record; *at; at++) {
        ascii &= (unsigned char)*at < 0x80;
    }
    const size_t lead = sizeof "fxbake" + (ascii ? 0 : 4);
    const size_t length = strlen(record);
    fxb_arena scratch = {0};
    uint8_t *data = FXB_NEW(&scratch, uint8_t, lead + length + 1);
    if (data) {
        memcpy(data, "fxbake", sizeof "fxbake");
        memcpy(data + lead, record, length + 1);
        write_chunk(output, ascii ? "tEXt" : "iTXt", data, lead + length);
    }
    fxb_arena_free(&scratch);
    return data ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status write_header(fxb_output *output, const raster *source, const char *record,
                               fxb_error *error) {
    static const uint8_t color_types[] = {0, 4, 2, 6};
    uint8_t header[13] = {[8] = source->depth == FXB_U16 ? 16 : 8, [9] = color_types[source->channels - 1]};
    put32(put32(header, (uint32_t)source->width), (uint32_t)source->height);
    fxb_output_write(output, "\x89PNG\r\n\x1a\n", 8);
    write_chunk(output, "IHDR", header, sizeof header);
    if (source->texture && source->texture->gamma_chunk) {
        uint8_t linear[4];
        put32(linear, FXB_PNG_LINEAR_GAMMA);
        write_chunk(output, "gAMA", linear, sizeof linear);
    }
    return record ? write_record(output, record, error) : FXB_OK;
}

static void write_end(fxb_output *output) {
    fxb_output_write(output, "\0\0\0\0IEND\xae\x42\x60\x82", 12);
}

static fxb_status write_still(fxb_output *output, const raster *source, const char *record,
                              fxb_error *error) {
    FXB_TRY(write_header(output, source, record, error));
    FXB_TRY(write_pixels(output, source, NULL, error));
    write_end(output);
    return FXB_OK;
}

static raster raster_of(const fxb_image *image) {
    return (raster){image->width, image->height, image->channels, FXB_U8, .image = image};
}

fxb_status fxb_png_write_texture(fxb_output *output, const fxb_texture_file *texture, fxb_error *error) {
    /* A two-channel PNG means grey and alpha, so R and G go out with a blue of 0. */
    const raster source = {texture->planes[0].width, texture->planes[0].height,
                           texture->channels == 2 ? 3 : texture->channels, texture->depth,
                           .texture = texture};
    return write_still(output, &source, texture->record, error);
}

fxb_status fxb_png_write_image(fxb_output *output, const fxb_image *image, fxb_error *error) {
    const raster source = raster_of(image);
    return write_still(output, &source, image->record, error);
}

static void write_frame_control(fxb_png_animation *animation, const fxb_image *image) {
    /* The delay is a fraction of two 16-bit numbers: take the finest unit in which it fits. */
    const float seconds = animation->seconds_per_frame;
    const int unit = seconds <= 1 ? 60000 : seconds <= 60 ? 1000 : 1;
    const int delay = fxb_roundi(fxb_clampf(seconds * (float)unit, 1, 65535));
    uint8_t control[26] = {0}; /* at the origin, replacing the frame before */
    put32(put32(put32(control, animation->sequence++), (uint32_t)image->width), (uint32_t)image->height);
    put32(control + 20, (uint32_t)delay << 16 | (uint32_t)unit);
    write_chunk(animation->output, "fcTL", control, sizeof control);
}

fxb_status fxb_png_write_frame(fxb_png_animation *animation, const fxb_image *image, fxb_error *error) {
    const raster source = raster_of(image);
    if (animation->written == 0) {
        uint8_t control[8] = {0}; /* played for ever */
        put32(control, (uint32_t)animation->frames);
        FXB_TRY(write_header(animation->output, &source, image->record, error));
        write_chunk(animation->output, "acTL", control, sizeof control);
    }
    write_frame_control(animation, image);
    FXB_TRY(
        write_pixels(animation->output, &source, animation->written ? &animation->sequence : NULL, error));
    if (++animation->written == animation->frames) {
        write_end(animation->output);
    }
    return FXB_OK;
}
