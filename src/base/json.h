/*
 * cJSON trees owned by arenas. Build them with the functions here: where one runs out of memory it marks the
 * tree, and printing then fails, so a writer checks once. Each takes a NULL parent, and an array's key is
 * NULL.
 */
#ifndef FXBAKE_BASE_JSON_H
#define FXBAKE_BASE_JSON_H

#include "base/arena.h"

#include <cJSON.h>

/* An empty object, or NULL. */
FXB_MUST_USE cJSON *fxb_json_object(fxb_arena *arena);

/* A deep copy, or NULL. */
FXB_MUST_USE cJSON *fxb_json_copy(const cJSON *tree, fxb_arena *arena);

/* Parses `length` bytes, which a NUL must follow. A syntax error gives its line and column. */
FXB_MUST_USE fxb_status fxb_json_parse(const char *text, size_t length, fxb_arena *arena, cJSON **tree,
                                       fxb_error *error);
FXB_MUST_USE fxb_status fxb_json_print(const cJSON *tree, bool indented, fxb_arena *arena, const char **text,
                                       fxb_error *error);
/* Fails if memory ran out while the tree was built. */
FXB_MUST_USE fxb_status fxb_json_check(const cJSON *tree, fxb_error *error);

/* A member by its exact key, or NULL. */
cJSON *fxb_json_member(const cJSON *object, const char *key);

/* Hands a new item to its parent. Each of these gives the item, or NULL. */
cJSON *fxb_json_add(cJSON *parent, const char *key, cJSON *item);
cJSON *fxb_json_add_object(cJSON *parent, const char *key);
cJSON *fxb_json_add_array(cJSON *parent, const char *key);
cJSON *fxb_json_add_text(cJSON *parent, const char *key, const char *text);
cJSON *fxb_json_add_number(cJSON *parent, const char *key, double value);
cJSON *fxb_json_add_bool(cJSON *parent, const char *key, bool value);
/* These write 0.4f as 0.4, not as the double that it widens to. */
void fxb_json_add_float(cJSON *parent, const char *key, float value);
void fxb_json_add_floats(cJSON *parent, const char *key, const float *values, int count);

#endif
