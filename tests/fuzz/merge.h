/* Merging into an import file, on any text: it must not crash, and a second merge must find nothing to do. */
#ifndef FXBAKE_TESTS_FUZZ_MERGE_H
#define FXBAKE_TESTS_FUZZ_MERGE_H

#include "import/import.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int fuzz_merge(fxb_engine engine, const uint8_t *data, size_t size) {
    const fxb_import import = {engine, "a.png", "Assets/a.png", "a.png.meta"};
    const fxb_import_settings settings = {.size = {size & 1 ? 64 : 5000, 64},
                                          .channels = size & 2 ? 1 : 4,
                                          .depth = (fxb_depth)(size >> 2 & 3),
                                          .wrap = {FXB_REPEAT, FXB_CLAMP},
                                          .mipmaps = size & 16};
    fxb_arena arena = {0};
    fxb_error error;
    fxb_import_report report;
    const char *merged = NULL;
    uint8_t *text = FXB_NEW(&arena, uint8_t, size + 1);
    const fxb_bytes old = {text ? memcpy(text, data, size) : NULL, size};
    if (text && fxb_import_merge(&import, &settings, old, &arena, &merged, &report, &error) == FXB_OK) {
        const fxb_bytes again = {(const uint8_t *)merged, strlen(merged)};
        if (fxb_import_merge(&import, &settings, again, &arena, &merged, &report, &error) != FXB_OK ||
            *report.faults) {
            abort();
        }
    }
    fxb_arena_free(&arena);
    return 0;
}

#endif
