/* The input is a preset's text. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fxb_arena arena = {0};
    fuzz_load(&(fxb_preset_request){.name = "fuzz", .text = fuzz_text(data, size, &arena)}, &arena);
    fxb_arena_free(&arena);
    return 0;
}
