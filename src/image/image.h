/* Pictures in memory: interleaved samples as stored, top row first, with no gaps between rows. */
#ifndef FXBAKE_IMAGE_IMAGE_H
#define FXBAKE_IMAGE_IMAGE_H

#include "base/arena.h"
#include "base/maths.h"

typedef enum { FXB_U8, FXB_U16, FXB_HALF, FXB_FLOAT } fxb_depth;

#define FXB_DEPTH_WORDS "8|16|half|float|32=3"

typedef struct {
    int width, height;
    int channels;       /* grey; grey and alpha; RGB; RGBA */
    fxb_depth depth;    /* a half sample is held as a float */
    void *pixels;       /* uint8_t, uint16_t or float, in this machine's byte order */
    const char *record; /* the file's fxbake record, or NULL */
} fxb_image;

/* Refuses a size past the limit. Call it on a file's header, before reading further. */
FXB_MUST_USE fxb_status fxb_image_check_size(int64_t width, int64_t height, fxb_error *error);

/* Checks the size and allocates pixels, which are left unset. */
FXB_MUST_USE fxb_status fxb_image_new(int width, int height, int channels, fxb_depth depth, fxb_arena *arena,
                                      fxb_image *image, fxb_error *error);

/* Of one sample in memory. */
FXB_INLINE size_t fxb_depth_bytes(fxb_depth depth) {
    return depth == FXB_U8 ? 1 : depth == FXB_U16 ? 2 : sizeof(float);
}

size_t fxb_image_row_bytes(const fxb_image *image);
void *fxb_image_row(const fxb_image *image, int y);

#endif
