/* Finding and reading a preset, and its top level. */
#include "base/limits.h"
#include "base/path.h"
#include "preset/loader.h"

#include <string.h>

FXB_DEFINE_PARAMS(fxb_output_params, FXB_OUTPUT_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_verify_params, FXB_VERIFY_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_preset_params, FXB_PRESET_PARAMS, .finish = NULL);

fxb_status fxb_preset_list_builtin(fxb_arena *arena, fxb_list *names, fxb_error *error) {
    *names = (fxb_list){0};
    for (const fxb_embedded *file = fxb_embedded_files; file->path; file++) {
        const char *folder = &(FXB_BUILTIN_PRESETS "/")[strlen(FXB_BUILTIN)];
        if (fxb_path_name(file->path) == file->path + strlen(folder) &&
            strncmp(file->path, folder, strlen(folder)) == 0) {
            const char *name = fxb_path_stem(file->path, arena);
            FXB_TRY(name ? fxb_list_add(names, &name, sizeof name, arena, error) : FXB_NO_MEMORY(error));
        }
    }
    fxb_list_sort_texts(names);
    return FXB_OK;
}

fxb_status fxb_preset_builtin_path(const char *name, fxb_arena *arena, const char **path, fxb_error *error) {
    *path = fxb_arena_printf(arena, FXB_BUILTIN_PRESETS "/%s.json", name);
    if (!*path) {
        return FXB_NO_MEMORY(error);
    }
    if (fxb_entry_at(*path).kind == FXB_ENTRY_FILE) {
        return FXB_OK;
    }
    fxb_list names;
    fxb_nearest nearest = {.word = name};
    FXB_TRY(fxb_preset_list_builtin(arena, &names, error));
    for (int i = 0; i < names.count; i++) {
        fxb_nearest_offer(&nearest, ((const char **)names.items)[i]);
    }
    return FXB_REFUSE(error, "no built-in preset is called \"%s\"; the nearest is \"%s\"", name,
                      nearest.best);
}

static fxb_status find_file(const char *name, fxb_arena *arena, const char **path, fxb_error *error) {
    const fxb_entry_kind kind = fxb_entry_at(name).kind;
    if (fxb_picture_has_ending(name)) {
        return FXB_REFUSE(error, "%s: this is a picture, but a preset must come first", name);
    }
    *path = name;
    if (kind == FXB_ENTRY_MISSING ? !strpbrk(name, "./") : kind == FXB_ENTRY_FOLDER) {
        FXB_TRY_IN(fxb_preset_builtin_path(name, arena, path, error), error, "%s: not a preset file", name);
    }
    return FXB_OK;
}

static fxb_status read_text(fxb_loader *loader, fxb_bytes *text) {
    const fxb_preset_request *request = loader->request;
    fxb_preset *preset = loader->preset;
    if (request->text) {
        *text = (fxb_bytes){(const uint8_t *)request->text, strlen(request->text)};
    } else {
        FXB_TRY(find_file(request->name, loader->arena, &preset->path, loader->error));
        preset->entry = fxb_entry_at(preset->path);
        FXB_TRY(fxb_file_read(preset->path, FXB_MAX_PRESET_BYTES + 1, loader->arena, text, loader->error));
    }
    if (text->size > FXB_MAX_PRESET_BYTES) {
        return FXB_REFUSE(loader->error, "%s: the preset is past the limit of %d bytes", request->name,
                          FXB_MAX_PRESET_BYTES);
    }
    /* A preset that came through a pipe has no folder of its own. */
    preset->folder = preset->entry.kind == FXB_ENTRY_FILE ? fxb_path_folder(preset->path, loader->arena)
                     : request->folder                    ? request->folder
                                                          : "";
    preset->name = fxb_path_stem(request->name, loader->arena);
    return preset->folder && preset->name ? FXB_OK : FXB_NO_MEMORY(loader->error);
}

fxb_status fxb_loader_read_type(fxb_loader *loader, cJSON *object, const char *where, const char **type) {
    FXB_TRY_IN(fxb_override_expand(object, loader->arena, loader->error), loader->error, "%s", where);
    if (!cJSON_IsObject(object)) {
        return FXB_REFUSE(loader->error, "%s: expected an object, in { }", where);
    }
    const cJSON *value = fxb_json_member(object, "type");
    if (value && !cJSON_IsString(value) && !cJSON_IsRaw(value)) {
        return FXB_REFUSE(loader->error, "%s.type: expected a name, in quotes", where);
    }
    for (char *at = value ? value->valuestring : NULL; at && *at; at++) {
        *at = fxb_ascii_lower(*at);
    }
    *type = value ? value->valuestring : NULL;
    return FXB_OK;
}

fxb_status fxb_loader_refuse_type(fxb_loader *loader, const char *where, const char *type, fxb_text *known) {
    FXB_TRY(fxb_text_finish(known, loader->error));
    return type ? FXB_REFUSE(loader->error, "%s.type: \"%.80s\" is not one of %s", where, type, known->data)
                : FXB_REFUSE(loader->error, "%s.type: this key is required; it is one of %s", where,
                             known->data);
}

static fxb_status read_effect(fxb_loader *loader, cJSON *object) {
    const char *name = NULL;
    FXB_TRY(fxb_loader_read_type(loader, object, "effect", &name));
    const fxb_effect_type *const *type = fxb_effect_types;
    fxb_text known = {.arena = loader->arena};
    for (; *type && (!name || strcmp((*type)->name, name) != 0); type++) {
        fxb_text_printf(&known, "%s%s", known.length ? ", " : "", (*type)->name);
    }
    if (!*type) {
        return fxb_loader_refuse_type(loader, "effect", name, &known);
    }
    void *params = fxb_arena_alloc(loader->arena, 1, (*type)->params->size, true);
    if (!params) {
        return FXB_NO_MEMORY(loader->error);
    }
    loader->preset->effect = *type;
    loader->preset->effect_params = params;
    const fxb_param_context context = fxb_loader_context(loader, (const char *const[]){"type", NULL});
    return fxb_params_load((*type)->params, object, "effect", &context, params, loader->error);
}

static fxb_status read_top_level(fxb_loader *loader, const cJSON *tree) {
    /* First, because a newer preset is likely to hold unknown keys too. */
    const cJSON *version = fxb_json_member(tree, "version");
    if (cJSON_IsNumber(version) && isfinite(version->valuedouble) &&
        version->valuedouble >= FXB_PRESET_VERSION + 1) {
        return FXB_REFUSE(loader->error, "version: %g needs a newer fxbake; this one reads version %d",
                          version->valuedouble, FXB_PRESET_VERSION);
    }
    fxb_preset_params *keys = &loader->preset->keys;
    const fxb_param_context context =
        fxb_loader_context(loader, (const char *const[]){"textures", "effect", "$schema", NULL});
    FXB_TRY(fxb_params_load(&fxb_preset_params_group, tree, "", &context, keys, loader->error));
    if (!keys->output.dir) {
        keys->output.dir = fxb_path_join(loader->preset->folder, "baked", loader->arena);
    }
    if (keys->output.dir && fxb_path_is_builtin(keys->output.dir)) {
        keys->output.dir = fxb_path_name(keys->output.dir);
    }
    return keys->output.dir ? FXB_OK : FXB_NO_MEMORY(loader->error);
}

static fxb_status apply_overrides(fxb_loader *loader, cJSON *tree) {
    const fxb_list overrides = loader->request->overrides;
    loader->own_textures = cJSON_GetArraySize(fxb_json_member(tree, "textures"));
    loader->override_used = FXB_NEW(loader->arena, bool, overrides.count);
    if (!loader->override_used) {
        return FXB_NO_MEMORY(loader->error);
    }
    for (int i = 0; i < overrides.count; i++) {
        const fxb_override *given = (const fxb_override *)overrides.items + i;
        if (strncmp(given->key, FXB_EACH_TEXTURE, strlen(FXB_EACH_TEXTURE)) != 0) {
            FXB_TRY(fxb_override_apply(tree, given->key, given->text, loader->arena, loader->error));
            loader->override_used[i] = true;
        }
    }
    return FXB_OK;
}

static fxb_status check_overrides_used(const fxb_loader *loader) {
    const fxb_list overrides = loader->request->overrides;
    for (int i = 0; i < overrides.count; i++) {
        if (!loader->override_used[i]) {
            return FXB_REFUSE(loader->error, "no texture here has the key \"%s\"",
                              ((const fxb_override *)overrides.items)[i].key + strlen(FXB_EACH_TEXTURE));
        }
    }
    return FXB_OK;
}

static bool is_comment(const cJSON *item) {
    const char *key = item->string + (item->string[0] == '$' || item->string[0] == '_');
    /* An object is a texture of that name. */
    return !cJSON_IsObject(item) && (strcmp(key, "comment") == 0 || strncmp(item->string, "//", 2) == 0);
}

static void drop_comments(cJSON *node) {
    for (cJSON *item = node->child, *next = NULL; item; item = next) {
        next = item->next;
        if (cJSON_IsObject(node) && is_comment(item)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(node, item));
        } else {
            drop_comments(item);
        }
    }
}

static fxb_status read_preset(fxb_loader *loader, fxb_bytes text) {
    cJSON *tree = NULL;
    FXB_TRY(fxb_json_parse((const char *)text.data, text.size, loader->arena, &tree, loader->error));
    if (!cJSON_IsObject(tree)) {
        return FXB_REFUSE(loader->error, "a preset is a JSON object, in { }");
    }
    drop_comments(tree);
    FXB_TRY(apply_overrides(loader, tree));
    FXB_TRY(read_top_level(loader, tree));
    FXB_TRY(fxb_loader_read_textures(loader, fxb_json_member(tree, "textures")));
    cJSON *effect = fxb_json_member(tree, "effect");
    if (effect) {
        FXB_TRY(read_effect(loader, effect));
    }
    FXB_TRY(fxb_loader_resolve(loader));
    return check_overrides_used(loader);
}

fxb_status fxb_preset_load(const fxb_preset_request *request, fxb_arena *arena, fxb_preset *preset,
                           fxb_error *error) {
    *preset = (fxb_preset){.file = request->file};
    fxb_loader loader = {.request = request, .preset = preset, .arena = arena, .error = error};
    fxb_bytes text;
    FXB_TRY(read_text(&loader, &text));
    FXB_TRY_IN(read_preset(&loader, text), error, "%s", request->text ? "" : request->name);
    return FXB_OK;
}

int fxb_preset_find(const fxb_preset *preset, const char *name) {
    for (int i = 0; i < preset->texture_count; i++) {
        if (strcmp(preset->textures[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool fxb_preset_file_name(const fxb_preset *preset, const fxb_preset_texture *texture, const char *input,
                          fxb_text *name) {
    const char *const fills[][2] = {{"{input}", input},
                                    {"{texture}", texture->name},
                                    {"{type}", texture->type->name},
                                    {"{preset}", preset->name}};
    const char *pattern = preset->keys.output.name;
    for (const char *at = pattern; *at;) {
        size_t length = strcspn(at, "{}");
        fxb_text_append(name, at, length);
        for (int i = 0; length == 0; i++) {
            if (i == FXB_COUNT(fills)) {
                return false;
            }
            if (strncmp(at, fills[i][0], strlen(fills[i][0])) == 0) {
                fxb_text_append(name, fills[i][1], strlen(fills[i][1]));
                length = strlen(fills[i][0]);
            }
        }
        at += length;
    }
    fxb_format format = FXB_FORMAT_PNG;
    if (!fxb_format_of_path(pattern, &format)) {
        fxb_text_printf(name, ".%s", fxb_word_of(FXB_FORMAT_WORDS, texture->storage.format).text);
    }
    return true;
}
