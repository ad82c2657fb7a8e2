/* The count of an FBX file's triangles, on any bytes. */
#include "mesh_file.h"

/* Deflate packs at most 1032 bytes into one, and each triangle takes an index of four. */
enum { MOST_TRIANGLES_A_BYTE = 1032 / 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (fuzz_count(data, size, fxb_fbx_count) > MOST_TRIANGLES_A_BYTE * (uint64_t)size) {
        abort();
    }
    return 0;
}
