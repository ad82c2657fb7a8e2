/* Inflating and unfiltering the rows of a plain PNG, through ISA-L. */
#include "codec/png/rows.h"

#include "config.h"

#ifdef HAVE_ISAL

#include "codec/png/chunk.h"
#include "codec/png/filter_kernel.h"

#include <isa-l/igzip_lib.h>
#include <omp.h>
#include <stdatomic.h>
#include <string.h>

enum { PAGE = 4096 };

/* Each band costs a copy of ISA-L's window and a wait for the team, but short ones touch less fresh memory.
 */
enum { SHORTEST_BAND = 64 << 10, LONGEST_BAND = 256 << 10, USUAL_BANDS = 32, BANDS_FOR_A_TEAM = 12 };

typedef struct {
    const fxb_image *image;
    int band_rows;
    uint8_t *bands[2]; /* inflated by turns */
    const uint8_t *zeros;
    atomic_bool damaged;
    fxb_bytes chunks;
    struct inflate_state stream;
} reader;

/* Hands the next chunk's data to the stream, if it is whole and of this type. */
static bool take_chunk(reader *file, const char *type) {
    const fxb_chunk chunk = fxb_chunk_at(file->chunks, 0);
    if (chunk.end > file->chunks.size || !fxb_chunk_is(file->chunks, chunk, type) ||
        fxb_chunk_crc(file->chunks, chunk) != fxb_big(file->chunks, chunk.end - 4, 4)) {
        return false;
    }
    file->stream.next_in = (uint8_t *)file->chunks.data + FXB_CHUNK_DATA;
    file->stream.avail_in = (uint32_t)chunk.size;
    file->chunks = fxb_bytes_from(file->chunks, chunk.end);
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

/* Each stage takes the rows from `top` to before `bottom`, and returns false if they are damaged. */
static bool touch_band(reader *file, int top, int bottom) {
    uint8_t *first = fxb_image_row(file->image, top);
    for (size_t at = 0; at < fxb_image_row_bytes(file->image) * (size_t)(bottom - top); at += PAGE) {
        first[at] = 0;
    }
    return true;
}

static bool inflate_band(reader *file, int top, int bottom) {
    file->stream.next_out = file->bands[top / file->band_rows % 2];
    file->stream.avail_out = (uint32_t)((fxb_image_row_bytes(file->image) + 1) * (size_t)(bottom - top));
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

static bool unfilter_band(reader *file, int top, int bottom) {
    const fxb_png_kernels *kernels = FXB_KERNELS(fxb_png_kernels);
    const fxb_image *image = file->image;
    const size_t size = fxb_image_row_bytes(image);
    const uint8_t *filtered = file->bands[top / file->band_rows % 2];
    for (int y = top; y < bottom; y++, filtered += size + 1) {
        if (filtered[0] > FXB_FILTER_PAETH) {
            return false;
        }
        kernels->unfilter(filtered[0], filtered + 1, y > 0 ? fxb_image_row(image, y - 1) : file->zeros, size,
                          size / (size_t)image->width, fxb_image_row(image, y));
        if (image->depth == FXB_U16 && y > 0) {
            kernels->swap_bytes(fxb_image_row(image, y - 1), size / 2);
        }
    }
    if (image->depth == FXB_U16 && bottom == image->height) {
        kernels->swap_bytes(fxb_image_row(image, bottom - 1), size / 2);
    }
    return true;
}

/*
 * No stage can be split, but they can overlap: while a band is unfiltered, the next is inflated and mapped.
 * Each stage stays with one thread, and so in one cache.
 */
static void read_bands(reader *file) {
    static const struct {
        bool (*run)(reader *file, int top, int bottom);
        int lag, thread;
    } stages[] = {{inflate_band, 0, 0}, {unfilter_band, 1, 1}, {touch_band, 0, 2}};
    const int height = file->image->height;
    for (int step = 0; step <= fxb_ceil_div(height, file->band_rows); step++) {
        for (int i = 0; i < FXB_COUNT(stages); i++) {
            const int top = (step - stages[i].lag) * file->band_rows;
            const bool is_own = fxb_mini(stages[i].thread, omp_get_num_threads() - 1) == omp_get_thread_num();
            if (is_own && top >= 0 && top < height && !file->damaged &&
                !stages[i].run(file, top, fxb_mini(top + file->band_rows, height))) {
                file->damaged = true;
            }
        }
        fxb_wait_for_team();
    }
}

static bool read_rows(reader *file, fxb_arena *scratch) {
    const fxb_image *image = file->image;
    const size_t size = fxb_image_row_bytes(image);
    file->band_rows =
        fxb_clampi(image->height / USUAL_BANDS, SHORTEST_BAND / (int)size, LONGEST_BAND / (int)size);
    file->band_rows = fxb_clampi(file->band_rows, 1, image->height);
    for (int i = 0; i < 2; i++) {
        file->bands[i] = fxb_arena_alloc(scratch, (size_t)file->band_rows, size + 1, false);
    }
    file->zeros = FXB_NEW(scratch, uint8_t, size);
    isal_inflate_init(&file->stream);
    if (!file->bands[0] || !file->bands[1] || !file->zeros || !take_chunk(file, "IDAT") ||
        !skip_zlib_header(&file->stream)) {
        return false;
    }
#pragma omp parallel num_threads(image->height / file->band_rows >= BANDS_FOR_A_TEAM ? fxb_threads() : 1)
    read_bands(file);
    /* A truncated file lacks its last chunk. */
    return !file->damaged && file->chunks.size >= FXB_CHUNK_FRAME &&
           memcmp(file->chunks.data + file->chunks.size - 8, "IEND", 4) == 0;
}

bool fxb_png_read_rows(fxb_bytes chunks, const fxb_image *image) {
    fxb_arena scratch = {0};
    reader *file = FXB_NEW_UNSET(&scratch, reader, 1);
    if (file) {
        file->image = image;
        file->chunks = chunks;
        atomic_init(&file->damaged, false);
    }
    const bool done = file && read_rows(file, &scratch);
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
