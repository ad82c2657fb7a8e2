/* The TGA reader, on any bytes. */
#include "picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_picture((fxb_bytes){data, size}, fxb_tga_matches, fxb_tga_peek, fxb_tga_decode);
    return 0;
}
