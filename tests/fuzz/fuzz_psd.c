/* The PSD reader, on any bytes. */
#include "picture.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_picture((fxb_bytes){data, size}, fxb_psd_matches, fxb_psd_peek, fxb_psd_decode);
    return 0;
}
