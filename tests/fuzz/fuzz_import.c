#include "merge.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_merge(FXB_ENGINE_GODOT, data, size);
}
