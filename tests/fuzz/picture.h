/* What the harnesses of picture formats share. */
#ifndef FXBAKE_TESTS_FUZZ_PICTURE_H
#define FXBAKE_TESTS_FUZZ_PICTURE_H

#include "codec/codec.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A few bytes can rightly stand for a huge picture, which would only slow the search. */
enum { FUZZ_MOST_PIXELS = 1 << 20 };

/* A file must be refused with a message, or give every pixel of the size that its header states. */
static inline void fuzz_picture(fxb_bytes bytes, fxb_matcher *matches, fxb_reader *peek, fxb_reader *decode) {
    fxb_arena arena = {0};
    fxb_error error = {""};
    fxb_image header = {0};
    fxb_image image = {0};
    if (!matches(bytes)) {
        return;
    }
    fxb_status status = peek(bytes, &arena, &header, &error);
    if (status == FXB_OK && fxb_area(header.width, header.height) <= FUZZ_MOST_PIXELS) {
        status = decode(bytes, &arena, &image, &error);
    }
    if (status == FXB_OK && image.pixels) {
        float last = 0;
        fxb_image_read(&image, image.channels - 1, image.width - 1, image.height - 1, 1, &last);
        if (header.width != image.width || header.height != image.height || header.depth != image.depth) {
            abort();
        }
    }
    if (status != FXB_OK && (status != FXB_BAD_INPUT || !error.message[0])) {
        abort();
    }
    fxb_arena_free(&arena);
}

#endif
