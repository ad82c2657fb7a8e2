/* The input is a record, or a PNG file that may hold one. */
#include "codec/png/png.h"
#include "harness.h"

/* A record that parses must print as JSON that parses too. */
static void read_record(const char *record, size_t size, fxb_arena *arena) {
    fxb_error error;
    fxb_record parsed;
    cJSON *tree = NULL;
    const char *printed = NULL;
    if (fxb_record_salvage(record, arena, &parsed, &error) != FXB_OK) {
        abort();
    }
    if (fxb_json_parse(record, size, arena, &tree, &error) == FXB_OK &&
        (fxb_json_print(tree, false, arena, &printed, &error) != FXB_OK ||
         fxb_json_parse(printed, strlen(printed), arena, &tree, &error) != FXB_OK)) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fxb_arena arena = {0};
    fxb_error error;
    fxb_image header;
    const char *text = fuzz_text(data, size, &arena);
    const fxb_bytes bytes = {(const uint8_t *)text, size};
    if (!fxb_png_matches(bytes)) {
        read_record(text, size, &arena);
    } else if (fxb_png_peek(bytes, &arena, &header, &error) == FXB_OK && header.record) {
        read_record(header.record, strlen(header.record), &arena);
    }
    fxb_arena_free(&arena);
    return 0;
}
