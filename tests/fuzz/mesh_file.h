/* What the harnesses of mesh formats share: the input as a file, since the counters read one. */
#ifndef FXBAKE_TESTS_FUZZ_MESH_FILE_H
#define FXBAKE_TESTS_FUZZ_MESH_FILE_H

#include "harness.h"
#include "mesh/read.h"

#include <stdio.h>
#include <unistd.h>

/* The file is alone in its folder. Its name matters only to the glTF reader. */
static char fuzz_folder[] = "fuzz-mesh-XXXXXX";
static char fuzz_path[sizeof fuzz_folder + sizeof "/a.glb"];

static inline void fuzz_remove_file(void) {
    unlink(fuzz_path);
    rmdir(fuzz_folder);
}

static inline void fuzz_write_file(const uint8_t *data, size_t size) {
    if (!fuzz_path[0]) {
        if (!mkdtemp(fuzz_folder) || atexit(fuzz_remove_file) != 0) {
            abort();
        }
        snprintf(fuzz_path, sizeof fuzz_path, "%s/a.glb", fuzz_folder);
    }
    /* A file that is cut and written again is flushed to the disk, and a new one is not. */
    unlink(fuzz_path);
    FILE *file = fopen(fuzz_path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0) {
        abort();
    }
}

/* Writes the input to `fuzz_path`, and counts its triangles. */
static inline uint64_t fuzz_count(const uint8_t *data, size_t size, uint64_t (*count)(fxb_stream *stream)) {
    static fxb_stream stream;
    fuzz_write_file(data, size);
    stream.path = fuzz_path;
    stream.size = size;
    stream.start = stream.length = 0;
    return count(&stream);
}

#endif
