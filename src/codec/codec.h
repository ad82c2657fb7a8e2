/*
 * The readers and writers behind picture.h. A peek gets the start of a file and fills all but `pixels`; it
 * leaves `width` 0 if it fails for want of more bytes. A decoder gets the whole file.
 */
#ifndef FXBAKE_CODEC_CODEC_H
#define FXBAKE_CODEC_CODEC_H

#include "codec/picture.h"

#include <string.h>

#define FXB_DECLARE_CODEC(name) \
    bool fxb_##name##_matches(fxb_bytes bytes); \
    FXB_MUST_USE fxb_status fxb_##name##_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, \
                                              fxb_error *error); \
    FXB_MUST_USE fxb_status fxb_##name##_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, \
                                                fxb_error *error)

FXB_DECLARE_CODEC(exr);
FXB_DECLARE_CODEC(ktx2);
FXB_DECLARE_CODEC(psd);
FXB_DECLARE_CODEC(jpeg);
FXB_DECLARE_CODEC(bmp);
FXB_DECLARE_CODEC(tga);

/* The arena is for working memory. */
FXB_MUST_USE fxb_status fxb_exr_write(fxb_output *output, const fxb_texture_file *texture, fxb_arena *arena,
                                      fxb_error *error);
FXB_MUST_USE fxb_status fxb_ktx2_write(fxb_output *output, const fxb_texture_file *texture, fxb_arena *arena,
                                       fxb_error *error);

/* Whether a file that begins with `head`, which a peek has accepted, holds the last of its samples. */
bool fxb_exr_is_whole(const char *path, fxb_bytes head);
bool fxb_ktx2_is_whole(const char *path, fxb_bytes head);

/* Decodes 8-bit samples through stb_image. `format` is for messages. */
FXB_MUST_USE fxb_status fxb_stb_decode(fxb_bytes bytes, const char *format, fxb_arena *arena,
                                       fxb_image *image, fxb_error *error);

/* Turns a picture upright. `orientation` is EXIF's: 1 is upright already, 2 mirrored, 4 upside down. */
FXB_MUST_USE fxb_status fxb_orient(fxb_image *image, int orientation, fxb_arena *arena, fxb_error *error);

#define FXB_NO_EXR "this build cannot read or write EXR: it was made without OpenEXR"
#define FXB_TRUNCATED(error, format) FXB_REFUSE(error, "the " format " is truncated")

FXB_INLINE bool fxb_bytes_hold(fxb_bytes bytes, uint64_t at, uint64_t count) {
    return at <= bytes.size && count <= bytes.size - at;
}

FXB_INLINE bool fxb_bytes_are(fxb_bytes bytes, uint64_t at, const void *expected, size_t count) {
    return fxb_bytes_hold(bytes, at, count) && memcmp(bytes.data + at, expected, count) == 0;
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

/* Sets a picture's header, if its size is within the limits. */
FXB_MUST_USE fxb_status fxb_header_set(fxb_image *image, int64_t width, int64_t height, int channels,
                                       fxb_depth depth, fxb_error *error);

#endif
