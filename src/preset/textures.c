/* A preset's textures: their names, types and keys. */
#include "base/limits.h"
#include "base/spelling.h"
#include "preset/loader.h"

#include <stdio.h>
#include <string.h>

enum { MOST_NAME_BYTES = 64, MOST_COMMON_KEYS = 16 };

FXB_DEFINE_PARAMS(fxb_storage_params, FXB_STORAGE_PARAMS, .finish = NULL);

/* A name becomes part of a file's, and of a dotted key. */
static bool is_fit_name(const char *name) {
    for (const char *at = name; *at; at++) {
        if ((unsigned char)*at < ' ') {
            return false;
        }
    }
    return name[0] && strlen(name) <= MOST_NAME_BYTES && !strpbrk(name, "./\\:*?\"<>|");
}

bool fxb_texture_has_key(const fxb_texture_type *type, const char *key) {
    char first[MOST_NAME_BYTES];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(key, "."), key);
    return fxb_params_find(type->params, first) || fxb_params_find(&fxb_storage_params_group, first) ||
           (type->join && strcmp(first, "mask") == 0);
}

/* Flags such as --spread reach each texture that has the key, unless --set has named that very texture's. */
static fxb_status apply_shared_overrides(fxb_loader *loader, const fxb_texture_type *type, cJSON *object) {
    const fxb_list overrides = loader->request->overrides;
    for (int i = overrides.count - 1; i >= 0; i--) {
        const fxb_override *given = (const fxb_override *)overrides.items + i;
        if (!fxb_begins_with(given->key, FXB_EACH_TEXTURE)) {
            continue;
        }
        const char *key = given->key + strlen(FXB_EACH_TEXTURE);
        if (fxb_texture_has_key(type, key)) {
            loader->override_used[i] = true;
            if (!cJSON_IsRaw(fxb_json_member(object, key))) {
                FXB_TRY(fxb_override_apply(object, key, given->text, loader->arena, loader->error));
            }
        }
    }
    return FXB_OK;
}

static fxb_status read_keys(fxb_loader *loader, cJSON *object, const char *where,
                            fxb_preset_texture *texture) {
    const fxb_param_group *common = &fxb_storage_params_group;
    const char *common_keys[MOST_COMMON_KEYS] = {"type", "mask", "cells"};
    _Static_assert(FXB_COUNT(fxb_storage_params_rows) + 4 <= MOST_COMMON_KEYS,
                   "room for each key and a NULL");
    for (int i = 0; i < common->count; i++) {
        common_keys[i + 3] = common->params[i].name;
    }
    const fxb_param_context context = fxb_loader_context(loader, common_keys);
    texture->params = fxb_arena_alloc(loader->arena, 1, texture->type->params->size, true);
    if (!texture->params) {
        return FXB_NO_MEMORY(loader->error);
    }
    FXB_TRY(fxb_override_amend_lists(texture->type->params, object, where, &context, texture->params,
                                     loader->error));
    FXB_TRY(fxb_params_load(texture->type->params, object, where, &context, texture->params, loader->error));
    FXB_TRY(fxb_loader_read_mask(loader, object, where, texture));
    FXB_TRY(fxb_loader_read_cells(loader, object, where, texture));
    return fxb_params_fill(common, object, where, &context, &texture->storage, loader->error);
}

const char *fxb_loader_nearest_texture(const fxb_loader *loader, const char *name) {
    fxb_nearest nearest = {.word = name};
    for (int i = 0; i < loader->preset->texture_count; i++) {
        fxb_nearest_offer(&nearest, loader->preset->textures[i].name);
    }
    for (const fxb_texture_type *const *type = fxb_texture_types; *type; type++) {
        fxb_nearest_offer(&nearest, (*type)->name);
    }
    return nearest.best;
}

static fxb_status find_type(fxb_loader *loader, const char *where, const char *name, const char *given,
                            const fxb_texture_type **type) {
    *type = fxb_texture_type_find(given ? given : name);
    if (*type) {
        return FXB_OK;
    }
    const fxb_preset *preset = loader->preset;
    if (!given && preset->texture_count > 0 && preset->texture_count >= loader->own_textures) {
        return FXB_REFUSE(loader->error, "%s: there is no such texture; the nearest is \"%s\"", where,
                          fxb_loader_nearest_texture(loader, name));
    }
    fxb_text known = {.arena = loader->arena};
    for (const fxb_texture_type *const *other = fxb_texture_types; *other; other++) {
        fxb_text_item(&known, ", ", "%s", (*other)->name);
    }
    return fxb_loader_refuse_type(loader, where, given, &known);
}

fxb_status fxb_loader_add_texture(fxb_loader *loader, const char *name, cJSON *object) {
    fxb_preset *preset = loader->preset;
    char where[MOST_NAME_BYTES + sizeof "textures."];
    snprintf(where, sizeof where, "textures.%s", name);
    if (!is_fit_name(name)) {
        return FXB_REFUSE(loader->error,
                          "%s: a texture's name has 1 to %d bytes, and none of . / \\ : * ? \" < > |", where,
                          MOST_NAME_BYTES);
    }
    if (fxb_preset_find(preset, name) >= 0) {
        return FXB_REFUSE(loader->error, "%s: this key is given twice", where);
    }
    object = object ? object : fxb_json_object(loader->arena);
    if (!object) {
        return FXB_NO_MEMORY(loader->error);
    }
    fxb_preset_texture texture = {.name = name};
    const char *type = NULL;
    FXB_TRY(fxb_loader_read_type(loader, object, where, &type));
    FXB_TRY(find_type(loader, where, name, type, &texture.type));
    FXB_TRY(apply_shared_overrides(loader, texture.type, object));
    FXB_TRY(read_keys(loader, object, where, &texture));
    /* `--set textures.noise.seed=7` tunes a source that the preset only implies, and asks for no file. */
    texture.implied = preset->texture_count >= loader->own_textures && !type;
    texture.unsized = !fxb_json_member(object, "scale") && !fxb_json_member(object, "size");
    if (texture.implied && !fxb_json_member(object, "write")) {
        texture.storage.write = false;
    }
    FXB_TRY_IN(fxb_loader_settle_storage(loader, object, &texture), loader->error, "%s", where);
    preset->textures[preset->texture_count++] = texture;
    return FXB_OK;
}

static fxb_status check_name_pattern(const fxb_loader *loader) {
    const char *pattern = loader->preset->keys.output.name;
    fxb_text name = {.arena = loader->arena};
    if (!fxb_preset_file_name(loader->preset, loader->preset->textures, "", &name)) {
        return FXB_REFUSE(
            loader->error,
            "output.name: \"%.200s\" may have only {input}, {texture}, {type} and {preset} in braces",
            pattern);
    }
    fxb_format format = FXB_FORMAT_PNG;
    if ((fxb_picture_has_ending(pattern) || fxb_picture_unreadable_kind(pattern)) &&
        !fxb_format_of_path(pattern, &format)) {
        return FXB_REFUSE(loader->error,
                          "output.name: \"%.200s\" ends in a format that fxbake does not write", pattern);
    }
    return FXB_OK;
}

fxb_status fxb_loader_read_textures(fxb_loader *loader, cJSON *textures) {
    if (!textures) {
        return FXB_REFUSE(loader->error, "textures: this key is required");
    }
    FXB_TRY_IN(fxb_override_expand(textures, loader->arena, loader->error), loader->error, "textures");
    int count = cJSON_GetArraySize(textures);
    if (!cJSON_IsObject(textures) || count == 0) {
        return FXB_REFUSE(loader->error, "textures: expected an object, in { }, with at least one texture");
    }
    if (count > FXB_MAX_TEXTURES) {
        return FXB_REFUSE(loader->error, "textures: %d are past the limit of %d", count, FXB_MAX_TEXTURES);
    }
    for (const fxb_texture_type *const *type = fxb_texture_types; *type; type++) {
        count++; /* room for one that a source names by its type */
    }
    loader->preset->textures = FXB_NEW(loader->arena, fxb_preset_texture, count);
    if (!loader->preset->textures) {
        return FXB_NO_MEMORY(loader->error);
    }
    for (cJSON *item = textures->child; item; item = item->next) {
        FXB_TRY(fxb_loader_add_texture(loader, item->string, item));
    }
    return check_name_pattern(loader);
}
