/* The KTX2 reader, on any bytes. */
#include "codec/codec.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fxb_bytes bytes = {data, size};
    fxb_arena arena = {0};
    fxb_error error;
    fxb_image header = {0};
    fxb_image image = {0};
    const fxb_status peeked = fxb_ktx2_peek(bytes, &arena, &header, &error);
    if (fxb_ktx2_decode(bytes, &arena, &image, &error) == FXB_OK) {
        float last = 0;
        fxb_image_read(&image, image.channels - 1, image.width - 1, image.height - 1, 1, &last);
        if (peeked != FXB_OK || header.width != image.width || header.channels != image.channels) {
            abort();
        }
    }
    fxb_arena_free(&arena);
    return 0;
}
