/* The BMP reader, on any bytes. */
#include "picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_picture((fxb_bytes){data, size}, fxb_bmp_matches, fxb_bmp_peek, fxb_bmp_decode);
    return 0;
}
