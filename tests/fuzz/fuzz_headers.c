/* Telling formats apart, which walks an SVG's prolog, and finding the orientation in EXIF data. */
#include "picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const fxb_bytes bytes = {data, size};
    const fxb_codec *codec = NULL;
    fxb_error error = {""};
    if (fxb_codec_find(bytes, &codec, &error) == FXB_OK ? !codec : !error.message[0]) {
        abort();
    }
    uint8_t pixels[] = {1, 2, 4, 8, 16, 32};
    fxb_image image = {.width = 3, .height = 2, .channels = 1, .depth = FXB_U8, .pixels = pixels};
    fxb_arena arena = {0};
    int seen = 0;
    if (fxb_orient(&image, fxb_exif_orientation(bytes), &arena, &error) == FXB_OK) {
        for (size_t i = 0; i < fxb_area(image.width, image.height); i++) {
            seen |= ((const uint8_t *)image.pixels)[i];
        }
    }
    if (seen != (1 << FXB_COUNT(pixels)) - 1) {
        abort();
    }
    fxb_arena_free(&arena);
    return 0;
}
