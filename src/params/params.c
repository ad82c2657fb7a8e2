/* Objects of parameters: keys, defaults and nesting. value.c reads the single values. */
#include "params/params.h"

#include "base/spelling.h"
#include "base/text.h"
#include "params/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[256];
} key_path;

static key_path path_to(const char *where, const char *key) {
    key_path path;
    snprintf(path.text, sizeof path.text, "%.180s%s%.64s", where, where[0] ? "." : "", key);
    return path;
}

bool fxb_word_next(fxb_word *word) {
    if (!word->rest || !word->rest[0]) {
        return false;
    }
    const size_t length = strcspn(word->rest, "=|");
    snprintf(word->text, sizeof word->text, "%.*s", (int)length, word->rest);
    word->value = word->rest[length] == '=' ? strtod(word->rest + length + 1, NULL) : word->place;
    word->place++;
    word->rest += strcspn(word->rest, "|");
    word->rest += word->rest[0] == '|';
    return true;
}

fxb_word fxb_word_of(const char *words, double value) {
    for (fxb_word word = {.rest = words}; fxb_word_next(&word);) {
        if (word.value == value) {
            return word;
        }
    }
    return (fxb_word){0};
}

const fxb_param *fxb_params_find(const fxb_param_group *group, const char *name) {
    for (int i = 0; i < group->count; i++) {
        if (strcmp(group->params[i].name, name) == 0) {
            return &group->params[i];
        }
    }
    return NULL;
}

void fxb_params_offer(const fxb_param_group *group, fxb_nearest *nearest) {
    for (int i = 0; i < group->count; i++) {
        fxb_nearest_offer(nearest, group->params[i].name);
    }
}

static fxb_status check_key(const fxb_param_group *group, const cJSON *object, const cJSON *item,
                            const char *const *other_keys, fxb_error *error) {
    if (fxb_json_member(object, item->string) != item) {
        return FXB_REFUSE(error, "this key is given twice");
    }
    if (fxb_params_find(group, item->string)) {
        return FXB_OK;
    }
    fxb_nearest nearest = {.word = item->string};
    fxb_params_offer(group, &nearest);
    for (; other_keys && *other_keys; other_keys++) {
        if (strcmp(*other_keys, item->string) == 0) {
            return FXB_OK;
        }
        fxb_nearest_offer(&nearest, *other_keys);
    }
    return FXB_REFUSE(error, "unknown key; the nearest known one is \"%s\"", nearest.best);
}

fxb_status fxb_params_load(const fxb_param_group *group, const cJSON *object, const char *where,
                           const fxb_param_context *context, void *values, fxb_error *error) {
    if (object && !cJSON_IsObject(object)) {
        return FXB_REFUSE(error, "%s%sexpected an object, in { }", where, where[0] ? ": " : "");
    }
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next) {
        FXB_TRY_IN(check_key(group, object, item, context->other_keys, error), error, "%s",
                   path_to(where, item->string).text);
    }
    return fxb_params_fill(group, object, where, context, values, error);
}

fxb_status fxb_params_fill(const fxb_param_group *group, const cJSON *object, const char *where,
                           const fxb_param_context *context, void *values, fxb_error *error) {
    memset(values, 0, group->size);
    fxb_param_context inner = *context;
    inner.other_keys = NULL;
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        const key_path path = path_to(where, param->name);
        const cJSON fallback = {.type = cJSON_Raw, .valuestring = (char *)param->fallback};
        const cJSON *value = fxb_json_member(object, param->name);
        if (!value && (param->flags & FXB_PARAM_REQUIRED)) {
            return FXB_REFUSE(error, "%s: this key is required", path.text);
        }
        if (!value && param->fallback) {
            value = &fallback;
        }
        if (value || param->kind == FXB_PARAM_GROUP) {
            FXB_TRY(fxb_param_load(param, value, path.text, &inner, (char *)values + param->offset, error));
        }
    }
    if (group->finish) {
        FXB_TRY_IN(group->finish(values, context->arena, error), error, "%s", where);
    }
    return FXB_OK;
}

static fxb_status load_group(const fxb_param *param, const cJSON *value, const char *where,
                             const fxb_param_context *context, void *field, fxb_error *error) {
    if (value && cJSON_IsBool(value) && fxb_params_find(param->group, "enabled")) {
        cJSON enabled = {.type = value->type, .string = (char *)"enabled"};
        const cJSON object = {.type = cJSON_Object, .child = &enabled};
        return fxb_params_load(param->group, &object, where, context, field, error);
    }
    return fxb_params_load(param->group, value, where, context, field, error);
}

static fxb_status load_list(const fxb_param *param, const cJSON *value, const char *where,
                            const fxb_param_context *context, fxb_list *list, fxb_error *error) {
    if (!cJSON_IsArray(value)) {
        return FXB_REFUSE(error, "%s: expected a list of objects, in [ ]", where);
    }
    const int count = cJSON_GetArraySize(value);
    if (count > param->max) {
        return FXB_REFUSE(error, "%s: %d entries are past the limit of %g", where, count, param->max);
    }
    *list = (fxb_list){fxb_arena_alloc(context->arena, (size_t)count, param->group->size, true), 0};
    if (!list->items) {
        return FXB_NO_MEMORY(error);
    }
    for (const cJSON *item = value->child; item; item = item->next, list->count++) {
        char index[16];
        snprintf(index, sizeof index, "%d", list->count);
        FXB_TRY(fxb_params_load(param->group, item, path_to(where, index).text, context,
                                (char *)list->items + (size_t)list->count * param->group->size, error));
    }
    return FXB_OK;
}

fxb_status fxb_param_load(const fxb_param *param, const cJSON *value, const char *where,
                          const fxb_param_context *context, void *field, fxb_error *error) {
    fxb_param_context typed = {
        .arena = context->arena, .finder = context->finder, .placeholders = context->placeholders};
    if (cJSON_IsNull(value)) {
        return FXB_REFUSE(error, "%s: null is not a value; leave the key out for its default", where);
    }
    if (value && cJSON_IsRaw(value)) {
        const char *text = value->valuestring;
        const bool is_list = param->kind == FXB_PARAM_LIST || param->kind == FXB_PARAM_GROUP;
        if (is_list || fxb_param_text_is_json(param, text)) {
            cJSON *parsed = NULL;
            FXB_TRY_IN(fxb_json_parse(text, strlen(text), context->arena, &parsed, error), error, "%s",
                       where);
            value = parsed;
        }
        context = &typed;
    }
    if (param->kind == FXB_PARAM_GROUP) {
        return load_group(param, value, where, context, field, error);
    }
    if (param->kind == FXB_PARAM_LIST) {
        return load_list(param, value, where, context, field, error);
    }
    FXB_TRY_IN(fxb_param_read_value(param, value, context, field, error), error, "%s", where);
    if (param->kind == FXB_PARAM_FILES && context->finder.expand) {
        FXB_TRY_IN(context->finder.expand(context->finder.user, field), error, "%s", where);
    }
    return FXB_OK;
}

fxb_status fxb_params_visit(const fxb_param_group *group, void *values, fxb_param_visitor visit, void *user) {
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        void *field = (char *)values + param->offset;
        FXB_TRY(visit(param, field, user));
        if (param->group) {
            const fxb_list members =
                param->kind == FXB_PARAM_LIST ? *(fxb_list *)field : (fxb_list){field, 1};
            for (int i = 0; i < members.count; i++) {
                FXB_TRY(fxb_params_visit(param->group, (char *)members.items + (size_t)i * param->group->size,
                                         visit, user));
            }
        }
    }
    return FXB_OK;
}

fxb_list fxb_param_sources(const fxb_param *param, void *field) {
    if (param->kind == FXB_PARAM_FILES) {
        return *(fxb_list *)field;
    }
    return (fxb_list){field, param->kind == FXB_PARAM_FILE || param->kind == FXB_PARAM_SOURCE};
}
