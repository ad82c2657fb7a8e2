/* What is done to an OBJ or MTL file before assimp reads it, on any bytes. */
#include "mesh_file.h"

/* Whole lines, none of them empty, indented or a comment. */
static bool is_plain(fxb_bytes text) {
    for (size_t i = 0; i < text.size; i++) {
        const bool starts_line = i == 0 || text.data[i - 1] == '\n';
        if (text.data[i] == '\r' || (starts_line && (text.data[i] <= ' ' || text.data[i] == '#'))) {
            return false;
        }
    }
    return text.data[text.size] == '\0' && (text.size == 0 || text.data[text.size - 1] == '\n');
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fxb_arena arena = {0};
    fxb_error error;
    fxb_bytes plain;
    fxb_list names;
    const fxb_bytes text = {(const uint8_t *)fuzz_text(data, size, &arena), size};
    /* A triangle takes at least two bytes. */
    if (fuzz_count(data, size, fxb_obj_count) > size / 2 ||
        fxb_obj_normalize(text, &arena, &plain, &names, &error) != FXB_OK || !is_plain(plain)) {
        abort();
    }
    fxb_arena_free(&arena);
    return 0;
}
