/* What every reader uses, in a module or not: bounded access to a file's bytes, and the limit on size. */
#ifndef FXBAKE_CODEC_READER_H
#define FXBAKE_CODEC_READER_H

#include "image/image.h"
#include "os/file.h"

#include <string.h>

#define FXB_TRUNCATED(error, format) FXB_REFUSE(error, "the " format " is truncated")

FXB_INLINE bool fxb_bytes_hold(fxb_bytes bytes, uint64_t at, uint64_t count) {
    return at <= bytes.size && count <= bytes.size - at;
}

FXB_INLINE bool fxb_bytes_are(fxb_bytes bytes, uint64_t at, const void *expected, size_t count) {
    return fxb_bytes_hold(bytes, at, count) && memcmp(bytes.data + at, expected, count) == 0;
}

/* What lies from `at` on, which may be nothing. */
FXB_INLINE fxb_bytes fxb_bytes_from(fxb_bytes bytes, uint64_t at) {
    const size_t skipped = at < bytes.size ? at : bytes.size;
    return (fxb_bytes){bytes.data + skipped, bytes.size - skipped};
}

/* An unsigned number of `count` bytes, or 0 if it lies past the end. */
FXB_INLINE uint64_t fxb_bytes_number(fxb_bytes bytes, uint64_t at, unsigned count, bool big_endian) {
    uint64_t number = 0;
    for (unsigned i = 0; i < count && fxb_bytes_hold(bytes, at, count); i++) {
        number = number << 8 | bytes.data[at + (big_endian ? i : count - 1 - i)];
    }
    return number;
}

FXB_INLINE uint64_t fxb_little(fxb_bytes bytes, uint64_t at, unsigned count) {
    return fxb_bytes_number(bytes, at, count, false);
}

FXB_INLINE uint64_t fxb_big(fxb_bytes bytes, uint64_t at, unsigned count) {
    return fxb_bytes_number(bytes, at, count, true);
}

FXB_INLINE bool fxb_bytes_are_gzip(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "\x1f\x8b\x08", 3);
}

/* A drawing is parsed whole, into many times its length of memory. */
enum { FXB_LONGEST_DRAWING = 32 << 20 };

FXB_MUST_USE FXB_INLINE fxb_status fxb_drawing_check_length(fxb_bytes bytes, fxb_error *error) {
    return bytes.size > FXB_LONGEST_DRAWING
               ? FXB_REFUSE(error, "this drawing is past the limit of %d MiB", FXB_LONGEST_DRAWING >> 20)
               : FXB_OK;
}

/* Refuses a size past the limit, and marks the picture so that no more of its file is read. */
FXB_MUST_USE FXB_INLINE fxb_status fxb_header_check(fxb_image *image, int64_t width, int64_t height,
                                                    fxb_error *error) {
    const fxb_status status = fxb_image_check_size(width, height, error);
    image->width = status == FXB_OK ? image->width : -1;
    return status;
}

/* Sets a picture's header, if its size is within the limits. */
FXB_MUST_USE FXB_INLINE fxb_status fxb_header_set(fxb_image *image, int64_t width, int64_t height,
                                                  int channels, fxb_depth depth, fxb_error *error) {
    FXB_TRY(fxb_header_check(image, width, height, error));
    *image = (fxb_image){.width = (int)width, .height = (int)height, .channels = channels, .depth = depth};
    return FXB_OK;
}

/* Gives a picture whose header is set its pixels, all 0 if `clear`. */
FXB_MUST_USE FXB_INLINE fxb_status fxb_pixels_allocate(fxb_image *image, bool clear, fxb_arena *arena,
                                                       fxb_error *error) {
    image->pixels = fxb_arena_alloc(arena, (size_t)image->height, fxb_image_row_bytes(image), clear);
    return image->pixels ? FXB_OK : FXB_NO_MEMORY(error);
}

#endif
