/*
 * BMP through stb_image. That reads no run-length coding and misreads some of the headers that paint
 * programs write, so it is given the same picture in one plain form: a version 4 header and a full palette.
 */
#include "codec/codec.h"

#include <stdlib.h>

/* The headers' fields, by offset. The oldest header, of 12 bytes, has narrower ones. */
enum { PIXELS_AT = 10, INFO = 14, WIDTH = 18, HEIGHT = 22, PLANES = 26, BITS = 28, CODING = 30, MASKS = 54 };
enum { OLDEST_INFO = 12, PLAIN_INFO = 108, PALETTE_BYTES = 1024 };
enum { UNCODED, RUNS_OF_8, RUNS_OF_4, MASKED, MASKED_WITH_ALPHA = 6 };

typedef struct {
    uint64_t info, pixels_at, bits, coding;
    int64_t width, height; /* a negative height means top row first */
} header;

static header read_header(fxb_bytes bytes) {
    header found = {fxb_little(bytes, INFO, 4),           fxb_little(bytes, PIXELS_AT, 4),
                    fxb_little(bytes, BITS, 2),           fxb_little(bytes, CODING, 4),
                    (int32_t)fxb_little(bytes, WIDTH, 4), (int32_t)fxb_little(bytes, HEIGHT, 4)};
    if (found.info == OLDEST_INFO) {
        found = (header){OLDEST_INFO,
                         found.pixels_at,
                         fxb_little(bytes, 24, 2),
                         UNCODED,
                         (int64_t)fxb_little(bytes, WIDTH, 2),
                         (int64_t)fxb_little(bytes, 20, 2)};
    }
    return found;
}

bool fxb_bmp_matches(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "BM", 2) && fxb_little(bytes, INFO, 4) <= 124;
}

fxb_status fxb_bmp_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    (void)arena;
    const header found = read_header(head);
    if (found.info < OLDEST_INFO || !fxb_bytes_hold(head, INFO, found.info)) {
        return FXB_TRUNCATED(error, "BMP");
    }
    FXB_TRY(fxb_header_set(image, found.width, llabs(found.height), found.bits == 32 ? 4 : 3, FXB_U8, error));
    const bool masked = found.coding == MASKED || found.coding == MASKED_WITH_ALPHA;
    const bool known = found.bits == 16 || found.bits == 32 ? masked || found.coding == UNCODED
                       : found.bits == 8 || found.bits == 4
                           ? found.coding == UNCODED || found.coding * found.bits == 8
                           : (found.bits == 1 || found.bits == 24) && found.coding == UNCODED;
    if (!known || found.pixels_at < INFO + found.info) {
        return FXB_REFUSE(error, "damaged or unusual BMP: %d bits a pixel in coding %u", (int)found.bits,
                          (unsigned)found.coding);
    }
    return FXB_OK;
}

/* Expands to one byte a pixel. What the runs skip stays at index 0. */
static bool expand_runs(fxb_bytes runs, uint64_t bits, const fxb_image *size, size_t stride, uint8_t *rows) {
    int64_t x = 0;
    int64_t y = 0;
    for (size_t at = 0; fxb_bytes_hold(runs, at, 2) && y < size->height;) {
        const uint8_t *code = runs.data + at;
        const bool literal = code[0] == 0 && code[1] > 2;
        const bool jump = code[0] == 0 && code[1] == 2;
        const size_t count = literal ? code[1] : code[0];
        at += 2 + (literal ? (count * bits + 15) / 16 * 2 : jump ? 2 : 0);
        if (at > runs.size || (code[0] == 0 && code[1] == 1)) {
            return at <= runs.size;
        }
        for (size_t i = 0; i < count && x < size->width; i++) {
            const uint8_t pair = literal ? code[2 + i * bits / 8] : code[1];
            rows[(size_t)y * stride + (size_t)x++] = bits == 8 ? pair : i % 2 ? pair & 15 : pair >> 4;
        }
        if (count == 0) {
            x = jump ? x + code[2] : 0;
            y += jump ? code[3] : 1;
        }
    }
    return y >= size->height || (y == size->height - 1 && x >= size->width);
}

static void put(uint8_t *plain, size_t at, uint64_t number) {
    memcpy(plain + at, &(uint32_t){(uint32_t)number}, 4);
}

static void copy_colors(fxb_bytes bytes, header old, uint8_t *plain) {
    const uint64_t step = old.info == OLDEST_INFO ? 3 : 4;
    for (uint64_t i = 0; old.bits <= 8 && i < 256 && INFO + old.info + (i + 1) * step <= old.pixels_at; i++) {
        put(plain, INFO + PLAIN_INFO + 4 * i, fxb_little(bytes, INFO + old.info + i * step, 3));
    }
    const size_t masks = old.info >= 56 || old.coding == MASKED_WITH_ALPHA ? 4 : 3;
    for (size_t i = 0; i < masks; i++) {
        put(plain, MASKS + 4 * i, old.coding >= MASKED ? fxb_little(bytes, MASKS + 4 * i, 4) : 0);
    }
}

static fxb_status make_plain(fxb_bytes bytes, const fxb_image *size, fxb_arena *arena, fxb_bytes *result,
                             fxb_error *error) {
    const header old = read_header(bytes);
    const bool runs = old.coding == RUNS_OF_8 || old.coding == RUNS_OF_4;
    const uint64_t bits = runs ? 8 : old.bits;
    const size_t used = ((size_t)size->width * bits + 7) / 8;
    const size_t stride = (used + 3) / 4 * 4;
    const size_t needed = stride * (size_t)(size->height - 1) + used;
    const size_t start = INFO + PLAIN_INFO + (bits <= 8 ? PALETTE_BYTES : 0);
    if (!fxb_bytes_hold(bytes, old.pixels_at, runs ? 0 : needed)) {
        return FXB_TRUNCATED(error, "BMP");
    }
    uint8_t *plain = FXB_NEW(arena, uint8_t, start + needed + 4);
    if (!plain) {
        return FXB_NO_MEMORY(error);
    }
    put(plain, 0, 'B' | 'M' << 8);
    put(plain, PIXELS_AT, start);
    put(plain, INFO, PLAIN_INFO);
    put(plain, WIDTH, (uint64_t)old.width);
    put(plain, HEIGHT, (uint64_t)old.height);
    put(plain, PLANES, 1 | bits << 16);
    put(plain, CODING, old.coding >= MASKED ? MASKED : UNCODED);
    copy_colors(bytes, old, plain);
    const fxb_bytes pixels = {bytes.data + old.pixels_at, bytes.size - old.pixels_at};
    if (!runs) {
        memcpy(plain + start, pixels.data, needed);
    } else if (!expand_runs(pixels, old.bits, size, stride, plain + start)) {
        return FXB_TRUNCATED(error, "BMP");
    }
    *result = (fxb_bytes){plain, start + needed + 4};
    return FXB_OK;
}

fxb_status fxb_bmp_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    FXB_TRY(fxb_bmp_peek(bytes, arena, image, error));
    fxb_arena scratch = {0};
    fxb_bytes plain;
    fxb_status status = make_plain(bytes, image, &scratch, &plain, error);
    if (status == FXB_OK) {
        status = fxb_stb_decode(plain, "BMP", arena, image, error);
    }
    fxb_arena_free(&scratch);
    return status;
}
