/* cJSON trees owned by arenas. Build with cJSON's own calls: printing reports any that ran out of memory. */
#ifndef FXBAKE_JSON_H
#define FXBAKE_JSON_H

#include "fxbake/arena.h"

#include <cJSON.h>

/* An empty object, or NULL. */
FXB_MUST_USE cJSON *fxb_json_object(fxb_arena *arena);

/* Parses `length` bytes, which a NUL must follow. A syntax error gives its line and column. */
FXB_MUST_USE fxb_status fxb_json_parse(const char *text, size_t length, fxb_arena *arena, cJSON **tree,
                                       fxb_error *error);

FXB_MUST_USE fxb_status fxb_json_print(const cJSON *tree, bool indented, fxb_arena *arena, const char **text,
                                       fxb_error *error);

/* Fails if any of cJSON's calls has run out of memory, and so left a tree incomplete. */
FXB_MUST_USE fxb_status fxb_json_check(fxb_error *error);

/* Appends an empty object to an array. NULL if the array is NULL or memory runs out. */
cJSON *fxb_json_add_object(cJSON *array);

/* These write 0.4f as 0.4, not as the double that it widens to. */
void fxb_json_add_float(cJSON *object, const char *key, float value);
void fxb_json_add_floats(cJSON *object, const char *key, const float *values, int count);

#endif
