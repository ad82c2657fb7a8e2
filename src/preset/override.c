/* Changing a preset's tree. Command-line values go into it as raw text, so that one loader validates both. */
#include "base/limits.h"
#include "preset/loader.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_DEPTH = 16 };

/* In the spare `valueint` of a list that the preset lacks: its entries amend those of the default list. */
enum { AMENDS_DEFAULT = 1 };

fxb_status fxb_override_split(const char *setting, fxb_arena *arena, fxb_override *override,
                              fxb_error *error) {
    const char *equals = strchr(setting, '=');
    if (!equals) {
        return FXB_REFUSE(error, "\"%.200s\" is not KEY=VALUE", setting);
    }
    *override = (fxb_override){fxb_arena_printf(arena, "%.*s", (int)(equals - setting), setting), equals + 1};
    return override->key ? FXB_OK : FXB_NO_MEMORY(error);
}

/* Paths in raw nodes are relative to the working folder, as those typed on a command line must be. */
static void mark_as_typed(cJSON *node) {
    if (cJSON_IsString(node)) {
        node->type = cJSON_Raw;
    }
    for (cJSON *child = node->child; child; child = child->next) {
        mark_as_typed(child);
    }
}

fxb_status fxb_override_expand(cJSON *node, fxb_arena *arena, fxb_error *error) {
    if (!cJSON_IsRaw(node) || (node->valuestring[0] != '{' && node->valuestring[0] != '[')) {
        return FXB_OK;
    }
    cJSON *parsed = NULL;
    FXB_TRY(fxb_json_parse(node->valuestring, strlen(node->valuestring), arena, &parsed, error));
    mark_as_typed(parsed);
    node->type = parsed->type;
    node->valueint = 0;
    node->child = parsed->child;
    parsed->child = NULL;
    return FXB_OK;
}

/* `"wind": true` is short for `"wind": {"enabled": true}`. */
static fxb_status open_switch(cJSON *node, fxb_error *error) {
    const char *text = cJSON_IsRaw(node) ? node->valuestring : "";
    const bool on = cJSON_IsTrue(node) || strcmp(text, "true") == 0;
    if (!on && !cJSON_IsFalse(node) && strcmp(text, "false") != 0) {
        return FXB_OK;
    }
    node->type = cJSON_Object;
    return fxb_json_add_bool(node, "enabled", on) ? FXB_OK : FXB_NO_MEMORY(error);
}

/* The place in a list that a key spells, or -1. */
static int index_of(const char *key) {
    const size_t digits = strspn(key, "0123456789");
    return digits > 0 && digits < 8 && !key[digits] ? (int)strtol(key, NULL, 10) : -1;
}

/* Finds a member by key or place, or adds a null one. Texture names aside, keys have _ where flags have -. */
static fxb_status find_member(cJSON *parent, char *key, bool is_name, cJSON **member, fxb_error *error) {
    const int count = cJSON_GetArraySize(parent);
    if (cJSON_IsArray(parent) &&
        (index_of(key) < 0 ||
         index_of(key) > (parent->valueint == AMENDS_DEFAULT ? FXB_MAX_LAYERS : count))) {
        return FXB_REFUSE(error, "\"%s\" is no place in this list, which has %d entries, counted from 0", key,
                          count);
    }
    for (char *dash = strchr(key, '-'); dash && !is_name; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    *member =
        cJSON_IsArray(parent) ? cJSON_GetArrayItem(parent, index_of(key)) : fxb_json_member(parent, key);
    if (!*member && cJSON_IsArray(parent)) {
        for (int i = count; i <= index_of(key); i++) {
            *member = fxb_json_add_object(parent, NULL);
        }
    } else if (!*member) {
        *member = fxb_json_add(parent, key, cJSON_CreateNull());
    }
    return *member ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status open_container(cJSON *node, bool is_list, fxb_arena *arena, fxb_error *error) {
    if (cJSON_IsNull(node)) {
        node->type = is_list ? cJSON_Array : cJSON_Object;
        node->valueint = is_list ? AMENDS_DEFAULT : 0;
    }
    FXB_TRY(open_switch(node, error));
    FXB_TRY(fxb_override_expand(node, arena, error));
    return cJSON_IsObject(node) || cJSON_IsArray(node) ? FXB_OK
                                                       : FXB_REFUSE(error, "this holds a value, not keys");
}

static fxb_status set_text(cJSON *node, const char *text, fxb_error *error) {
    char *copy = cJSON_malloc(strlen(text) + 1);
    if (!copy) {
        return FXB_NO_MEMORY(error);
    }
    cJSON_Delete(node->child);
    cJSON_free(node->valuestring);
    node->child = NULL;
    node->valuestring = memcpy(copy, text, strlen(text) + 1);
    node->type = cJSON_Raw;
    return FXB_OK;
}

fxb_status fxb_override_find(cJSON *object, const char *key, fxb_arena *arena, cJSON **node,
                             fxb_error *error) {
    const char *rest = key;
    *node = object;
    for (int depth = 0; depth < MOST_DEPTH; depth++) {
        const int length = (int)strcspn(rest, ".");
        const bool is_name = depth == 1 && fxb_begins_with(key, "textures.");
        char *part = fxb_arena_printf(arena, "%.*s", length, rest);
        if (!part) {
            return FXB_NO_MEMORY(error);
        }
        if (length == 0) {
            return FXB_REFUSE(error, "\"%s\": a part of this key is empty", key);
        }
        const int done = depth ? (int)(rest - key) - 1 : 0;
        FXB_TRY_IN(open_container(*node, index_of(part) >= 0 && !is_name, arena, error), error, "%.*s", done,
                   key);
        FXB_TRY_IN(find_member(*node, part, is_name, node, error), error, "%.*s", done, key);
        if (!rest[length]) {
            return FXB_OK;
        }
        rest += length + 1;
    }
    return FXB_REFUSE(error, "%.200s: no key lies so deep", key);
}

fxb_status fxb_override_apply(cJSON *object, const char *key, const char *text, fxb_arena *arena,
                              fxb_error *error) {
    cJSON *node = NULL;
    FXB_TRY(fxb_override_find(object, key, arena, &node, error));
    return set_text(node, text, error);
}

/* The node keeps its key and its place. */
static fxb_status replace(cJSON *node, const cJSON *value, fxb_error *error) {
    cJSON *copy = cJSON_Duplicate(value, true);
    if (!copy) {
        return FXB_NO_MEMORY(error);
    }
    const cJSON old = *node;
    *node = (cJSON){old.next,          old.prev,       copy->child,       copy->type,
                    copy->valuestring, copy->valueint, copy->valuedouble, old.string};
    copy->child = old.child;
    copy->valuestring = old.valuestring;
    cJSON_Delete(copy);
    return FXB_OK;
}

/* The keys of one type of texture or effect mean nothing to another. A texture's name may be its type. */
static bool changes_type(const cJSON *node, const cJSON *change) {
    const char *before = cJSON_GetStringValue(fxb_json_member(node, "type"));
    const char *after = cJSON_GetStringValue(fxb_json_member(change, "type"));
    before = before || !node->string || !fxb_texture_type_find(node->string) ? before : node->string;
    return before && after && strcasecmp(before, after) != 0;
}

fxb_status fxb_override_merge(cJSON *node, const cJSON *change, fxb_error *error) {
    if (!cJSON_IsObject(node) || !cJSON_IsObject(change) || changes_type(node, change)) {
        return replace(node, change, error);
    }
    if (cJSON_GetArraySize(change) > FXB_MAX_LIST) {
        return FXB_REFUSE(error, "%d keys are more than any group has", cJSON_GetArraySize(change));
    }
    for (const cJSON *item = change->child; item; item = item->next) {
        cJSON *member = fxb_json_member(node, item->string);
        if (fxb_json_member(change, item->string) != item) {
            return FXB_REFUSE(error, "%.200s: this key is given twice", item->string);
        }
        if (cJSON_IsNull(item)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(node, member));
            continue;
        }
        member = member ? member : fxb_json_add(node, item->string, cJSON_CreateNull());
        FXB_TRY_IN(member ? fxb_override_merge(member, item, error) : FXB_NO_MEMORY(error), error, "%.200s",
                   item->string);
    }
    return FXB_OK;
}

/* Spells out the sources and numbers of a default entry, where the command line has given none. */
static void amend_entry(cJSON *entry, const fxb_param_group *group, const char *values) {
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        const void *field = values + param->offset;
        if (!cJSON_IsObject(entry) || fxb_json_member(entry, param->name)) {
            continue;
        }
        if (param->kind == FXB_PARAM_SOURCE) {
            fxb_json_add_text(entry, param->name, ((const fxb_source *)field)->name);
        } else if (param->kind == FXB_PARAM_FLOAT) {
            fxb_json_add_float(entry, param->name, *(const float *)field);
        }
    }
}

fxb_status fxb_override_amend_lists(const fxb_param_group *group, cJSON *object, const char *where,
                                    const fxb_param_context *context, void *values, fxb_error *error) {
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        cJSON *list = fxb_json_member(object, param->name);
        if (param->kind != FXB_PARAM_LIST || !cJSON_IsArray(list) || list->valueint != AMENDS_DEFAULT) {
            continue;
        }
        cJSON_DetachItemViaPointer(object, list);
        const fxb_status status = fxb_params_fill(group, object, where, context, values, error);
        cJSON_AddItemToArray(object, list);
        FXB_TRY(status);
        const fxb_list *defaults = (const fxb_list *)((char *)values + param->offset);
        for (int i = 0; i < defaults->count; i++) {
            cJSON *entry = cJSON_GetArrayItem(list, i);
            amend_entry(entry ? entry : fxb_json_add_object(list, NULL), param->group,
                        (const char *)defaults->items + (size_t)i * param->group->size);
        }
    }
    return fxb_json_check(object, error);
}
