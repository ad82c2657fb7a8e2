#include "io/png_rows.h"

#include "config.h"

#ifdef HAVE_ISAL

#include "io/deflate.h"
#include "io/png_kernel.h"

#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>

enum { CHUNK_FRAME = 12, BAND_BYTES = 128 << 10 };

typedef struct {
    fxb_bytes chunks;
    struct inflate_state stream;
} reader;

/* Hands the next chunk's data to the stream, if it is whole and of this type. */
static bool take_chunk(reader *file, const char *type) {
    const uint8_t *chunk = file->chunks.data;
    if (file->chunks.size < CHUNK_FRAME || memcmp(chunk + 4, type, 4) != 0) {
        return false;
    }
    const size_t size = png_get_uint_32(chunk);
    if (size > file->chunks.size - CHUNK_FRAME ||
        fxb_crc32(0, chunk + 4, size + 4) != png_get_uint_32(chunk + 8 + size)) {
        return false;
    }
    file->stream.next_in = (uint8_t *)chunk + 8;
    file->stream.avail_in = (uint32_t)size;
    file->chunks = (fxb_bytes){chunk + CHUNK_FRAME + size, file->chunks.size - CHUNK_FRAME - size};
    return true;
}

/* The stream is read as bare deflate, since the chunks' checksums already cover what zlib's would. */
static bool skip_zlib_header(struct inflate_state *stream) {
    if (stream->avail_in < 2 || (stream->next_in[0] & 0x0f) != 8 || (stream->next_in[1] & 0x20) != 0) {
        return false;
    }
    stream->next_in += 2;
    stream->avail_in -= 2;
    return true;
}

static bool inflate_band(reader *file, uint8_t *band, size_t size) {
    file->stream.next_out = band;
    file->stream.avail_out = (uint32_t)size;
    while (isal_inflate(&file->stream) == ISAL_DECOMP_OK) {
        if (file->stream.avail_out == 0) {
            return true;
        }
        if (file->stream.avail_in > 0 || !take_chunk(file, "IDAT")) {
            break;
        }
    }
    return false;
}

static bool read_rows(reader *file, const fxb_image *image, uint8_t *band, int band_rows,
                      const uint8_t *above) {
    const fxb_png_kernels *kernels = FXB_KERNELS(fxb_png_kernels);
    const size_t size = fxb_image_row_bytes(image);
    for (int y = 0; y < image->height; y++) {
        if (y % band_rows == 0 &&
            !inflate_band(file, band, (size + 1) * (size_t)fxb_mini(band_rows, image->height - y))) {
            return false;
        }
        const uint8_t *filtered = band + (size + 1) * (size_t)(y % band_rows);
        uint8_t *row = fxb_image_row(image, y);
        if (filtered[0] > FXB_FILTER_PAETH) {
            return false;
        }
        kernels->unfilter(filtered[0], filtered + 1, above, size, size / (size_t)image->width, row);
        above = row;
        if (image->depth == FXB_U16 && y > 0) {
            kernels->swap_bytes(fxb_image_row(image, y - 1), size / 2);
        }
    }
    if (image->depth == FXB_U16) {
        kernels->swap_bytes(fxb_image_row(image, image->height - 1), size / 2);
    }
    /* A truncated file lacks its last chunk. */
    return file->chunks.size >= CHUNK_FRAME &&
           memcmp(file->chunks.data + file->chunks.size - 8, "IEND", 4) == 0;
}

bool fxb_png_read_rows(fxb_bytes chunks, const fxb_image *image) {
    const size_t size = fxb_image_row_bytes(image);
    const int band_rows = fxb_clampi((int)(BAND_BYTES / size), 1, image->height);
    fxb_arena scratch = {0};
    reader *file = FXB_NEW_UNSET(&scratch, reader, 1);
    uint8_t *band = fxb_arena_alloc(&scratch, (size_t)band_rows, size + 1, false);
    const uint8_t *zeros = FXB_NEW(&scratch, uint8_t, size);
    bool done = file && band && zeros;
    if (done) {
        file->chunks = chunks;
        isal_inflate_init(&file->stream);
        done = take_chunk(file, "IDAT") && skip_zlib_header(&file->stream) &&
               read_rows(file, image, band, band_rows, zeros);
    }
    fxb_arena_free(&scratch);
    return done;
}

#else

bool fxb_png_read_rows(fxb_bytes chunks, const fxb_image *image) {
    (void)chunks;
    (void)image;
    return false;
}

#endif
