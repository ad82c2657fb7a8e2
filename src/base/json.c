/* Parsing JSON with messages that name the slip, and building and printing it with cJSON. */
#include "base/json.h"

#include "base/decimal.h"
#include "base/text.h"
#include "base/unicode.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the `valuedouble` of an object or array, which has no other use for it: a member could not be added. */
#define INCOMPLETE 1.0

/* cJSON 1.7 keeps its last error in a global, and asks localeconv, which does the like, about each number. */
static pthread_mutex_t cjson_lock = PTHREAD_MUTEX_INITIALIZER;

static void release_tree(void *tree) {
    cJSON_Delete(tree);
}

cJSON *fxb_json_object(fxb_arena *arena) {
    return fxb_arena_adopt(arena, cJSON_CreateObject(), release_tree);
}

cJSON *fxb_json_copy(const cJSON *tree, fxb_arena *arena) {
    return fxb_arena_adopt(arena, cJSON_Duplicate(tree, true), release_tree);
}

typedef struct {
    const char *at;
    const char *what;
} slip;

static const char *slip_in_string(const char *at) {
    if (at[0] == '\\' && !strchr("\"\\/bfnrtu", at[1])) {
        return "a lone backslash; in a path write / or \\\\";
    }
    if (fxb_begins_with(at, "\\u0000")) {
        return "a NUL character";
    }
    return at[0] == '\n' || at[0] == '\r' ? "a string with no closing quote" : NULL;
}

static const char *slip_between_strings(const char *at) {
    if (at[0] == '#' || fxb_begins_with(at, "//") || fxb_begins_with(at, "/*")) {
        return "a comment, which JSON does not allow";
    }
    if (at[0] == ',') {
        const char next = at[1 + strspn(at + 1, " \t\r\n")];
        return next == '}' || next == ']' ? "a trailing comma, which JSON does not allow" : NULL;
    }
    if (at[0] == '\'' || fxb_begins_with(at, "\xe2\x80\x9c") || fxb_begins_with(at, "\xe2\x80\x9d")) {
        return "the wrong kind of quote; JSON takes only \"";
    }
    return fxb_begins_with(at, "\xc2\xa0") ? "a non-breaking space; use a plain one" : NULL;
}

/* The first of the slips that people make in JSON. cJSON passes some, and does not name the others. */
static slip find_slip(const char *text, const char *end) {
    bool quoted = false;
    bool closed = false;
    int depth = 0;
    for (const char *at = text; at < end; at++) {
        const char *what = quoted ? slip_in_string(at) : slip_between_strings(at);
        if (!*at) {
            what = "a NUL character";
        } else if (!what && closed && (unsigned char)*at > ' ') {
            what = "text after the last brace";
        }
        if (what) {
            return (slip){at, what};
        }
        if (quoted) {
            quoted = *at != '"';
            at += *at == '\\';
        } else {
            quoted = *at == '"';
            depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
            closed = closed || (depth == 0 && (*at == '}' || *at == ']'));
        }
    }
    return (slip){0};
}

static fxb_status refuse_at(const char *text, slip fault, fxb_error *error) {
    int line = 1;
    int column = 1;
    for (const char *at = text; at < fault.at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return FXB_REFUSE(error, "line %d, column %d: %s", line, column, fault.what);
}

/* A few whole characters of one line. */
static int excerpt_length(const char *text) {
    int length = 0;
    while ((unsigned char)text[length] >= ' ' && length < 24 &&
           (length < 20 || (text[length] & 0xc0) == 0x80)) {
        length++;
    }
    return length;
}

fxb_status fxb_json_parse(const char *text, size_t length, fxb_arena *arena, cJSON **tree, fxb_error *error) {
    fxb_bytes utf8 = {(const uint8_t *)text, length};
    FXB_TRY(fxb_unicode_to_utf8(&utf8, arena, error));
    const char *const end = (const char *)utf8.data + utf8.size;
    text = fxb_unicode_skip_mark((const char *)utf8.data);
    const char *stop = text;
    pthread_mutex_lock(&cjson_lock);
    errno = 0;
    cJSON *parsed = cJSON_ParseWithLengthOpts(text, (size_t)(end - text) + 1, &stop, true);
    const bool ran_out = errno == ENOMEM;
    pthread_mutex_unlock(&cjson_lock);
    *tree = fxb_arena_adopt(arena, parsed, release_tree);
    if (!*tree && (parsed || ran_out)) {
        return FXB_NO_MEMORY(error);
    }
    /* cJSON stops at the fault or, if that is in a string, as early as the string's start. */
    const slip fault = find_slip(text, parsed || stop >= end ? end : stop + 1 + strcspn(stop + 1, "\n"));
    if (fault.what) {
        return refuse_at(text, fault, error);
    }
    char what[64] = "the text ends before the JSON does";
    if (stop < end) {
        snprintf(what, sizeof what, "not valid JSON at `%.*s`", excerpt_length(stop), stop);
        fxb_unicode_mend(what);
    }
    return parsed ? FXB_OK : refuse_at(text, (slip){stop, what}, error);
}

fxb_status fxb_json_check(const cJSON *tree, fxb_error *error) {
    if (!tree || ((cJSON_IsObject(tree) || cJSON_IsArray(tree)) && tree->valuedouble == INCOMPLETE)) {
        return FXB_NO_MEMORY(error);
    }
    for (const cJSON *item = tree->child; item; item = item->next) {
        FXB_TRY(fxb_json_check(item, error));
    }
    return FXB_OK;
}

fxb_status fxb_json_print(const cJSON *tree, bool indented, fxb_arena *arena, const char **text,
                          fxb_error *error) {
    FXB_TRY(fxb_json_check(tree, error));
    pthread_mutex_lock(&cjson_lock);
    char *printed = indented ? cJSON_Print(tree) : cJSON_PrintUnformatted(tree);
    pthread_mutex_unlock(&cjson_lock);
    if (!fxb_arena_adopt(arena, printed, cJSON_free)) {
        return FXB_NO_MEMORY(error);
    }
    fxb_unicode_mend(printed);
    *text = printed;
    return FXB_OK;
}

cJSON *fxb_json_member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

cJSON *fxb_json_add(cJSON *parent, const char *key, cJSON *item) {
    if (key ? cJSON_AddItemToObject(parent, key, item) : cJSON_AddItemToArray(parent, item)) {
        return item;
    }
    cJSON_Delete(item);
    if (parent) {
        parent->valuedouble = INCOMPLETE;
    }
    return NULL;
}

cJSON *fxb_json_add_object(cJSON *parent, const char *key) {
    return fxb_json_add(parent, key, cJSON_CreateObject());
}

cJSON *fxb_json_add_array(cJSON *parent, const char *key) {
    return fxb_json_add(parent, key, cJSON_CreateArray());
}

cJSON *fxb_json_add_text(cJSON *parent, const char *key, const char *text) {
    return fxb_json_add(parent, key, cJSON_CreateString(text));
}

cJSON *fxb_json_add_number(cJSON *parent, const char *key, double value) {
    return fxb_json_add(parent, key, cJSON_CreateNumber(value));
}

cJSON *fxb_json_add_bool(cJSON *parent, const char *key, bool value) {
    return fxb_json_add(parent, key, cJSON_CreateBool(value));
}

void fxb_json_add_float(cJSON *parent, const char *key, float value) {
    fxb_json_add_number(parent, key, strtod(fxb_decimal_of(value).text, NULL));
}

void fxb_json_add_floats(cJSON *parent, const char *key, const float *values, int count) {
    cJSON *array = fxb_json_add_array(parent, key);
    for (int i = 0; i < count; i++) {
        fxb_json_add_float(array, NULL, values[i]);
    }
}
