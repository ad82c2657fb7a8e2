#include "fxbake/json.h"

#include "fxbake/text.h"

#include <stdatomic.h>
#include <stdlib.h>

/* cJSON's builders drop an item that they cannot allocate. This keeps such a tree from being printed. */
static atomic_bool ran_out;

static void *watched_malloc(size_t size) {
    void *memory = malloc(size);
    if (!memory) {
        ran_out = true;
    }
    return memory;
}

__attribute__((constructor)) static void watch_allocations(void) {
    cJSON_InitHooks(&(cJSON_Hooks){watched_malloc, free});
}

static void release_tree(void *tree) {
    cJSON_Delete(tree);
}

cJSON *fxb_json_object(fxb_arena *arena) {
    return fxb_arena_adopt(arena, cJSON_CreateObject(), release_tree);
}

fxb_status fxb_json_parse(const char *text, size_t length, fxb_arena *arena, cJSON **tree, fxb_error *error) {
    const char *end = text;
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, length + 1, &end, true);
    if (parsed || ran_out) {
        *tree = fxb_arena_adopt(arena, parsed, release_tree);
        return *tree ? FXB_OK : FXB_NO_MEMORY(error);
    }
    int line = 1;
    int column = 1;
    for (const char *at = text; at < end; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + 1;
    }
    return FXB_REFUSE(error, "line %d, column %d: not valid JSON", line, column);
}

fxb_status fxb_json_print(const cJSON *tree, bool indented, fxb_arena *arena, const char **text,
                          fxb_error *error) {
    *text = fxb_arena_adopt(arena, indented ? cJSON_Print(tree) : cJSON_PrintUnformatted(tree), free);
    return *text && !ran_out ? FXB_OK : FXB_NO_MEMORY(error);
}

static double widen(float value) {
    return strtod(fxb_decimal_of(value).text, NULL);
}

void fxb_json_add_float(cJSON *object, const char *key, float value) {
    cJSON_AddNumberToObject(object, key, widen(value));
}

void fxb_json_add_floats(cJSON *object, const char *key, const float *values, int count) {
    cJSON *array = cJSON_AddArrayToObject(object, key);
    for (int i = 0; array && i < count; i++) {
        cJSON_AddItemToArray(array, cJSON_CreateNumber(widen(values[i])));
    }
}
