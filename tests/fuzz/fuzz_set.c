/* The input is lines of KEY=VALUE, as --set gives them, for the built-in burn preset. */
#include "harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fxb_arena arena = {0};
    fxb_error error;
    fxb_preset_request request = {.name = FXB_BUILTIN_PRESETS "/burn.json"};
    char *rest = NULL;
    for (char *line = strtok_r(fuzz_text(data, size, &arena), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char *equals = strchr(line, '=');
        if (equals) {
            *equals = '\0';
            if (fxb_list_add(&request.overrides, &(fxb_override){line, equals + 1}, sizeof(fxb_override),
                             &arena, &error) != FXB_OK) {
                abort();
            }
        }
    }
    fuzz_load(&request, &arena);
    fxb_arena_free(&arena);
    return 0;
}
