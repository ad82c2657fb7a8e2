/* What the harnesses share. */
#ifndef FXBAKE_TESTS_FUZZ_HARNESS_H
#define FXBAKE_TESTS_FUZZ_HARNESS_H

#include "batch/plan.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as text, which ends at its first NUL. */
static inline char *fuzz_text(const uint8_t *data, size_t size, fxb_arena *arena) {
    char *text = FXB_NEW(arena, char, size + 1);
    if (!text) {
        abort();
    }
    return memcpy(text, data, size);
}

/* Loads a preset: it must be refused with a message, or have each texture after its sources. */
static inline void fuzz_load(const fxb_preset_request *request, fxb_arena *arena) {
    fxb_preset preset;
    fxb_error error = {""};
    const fxb_status status = fxb_preset_load(request, arena, &preset, &error);
    if (status != FXB_OK) {
        if (status != FXB_BAD_INPUT || !error.message[0]) {
            abort();
        }
        return;
    }
    bool *placed = FXB_NEW(arena, bool, preset.texture_count);
    for (int step = 0; placed && step < preset.texture_count; step++) {
        const fxb_list sources = preset.textures[preset.order[step]].sources;
        for (int i = 0; i < sources.count; i++) {
            const fxb_source *source = (const fxb_source *)sources.items + i;
            if (source->kind == FXB_SOURCE_TEXTURE ? !placed[source->index]
                                                   : source->index >= preset.pictures.count) {
                abort();
            }
        }
        placed[preset.order[step]] = true;
    }
}

#endif
