/* From a preset's tree to its settings: the top level and the effect. */
#include "base/limits.h"
#include "base/path.h"
#include "preset/loader.h"

#include <string.h>

FXB_DEFINE_PARAMS(fxb_output_params, FXB_OUTPUT_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_verify_params, FXB_VERIFY_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_rule_params, FXB_RULE_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_preset_params, FXB_PRESET_PARAMS, .finish = NULL);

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
        fxb_text_item(&known, ", ", "%s", (*type)->name);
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

/* The textures that all inputs share go where the preset's name leads, as they do with output.name. */
static fxb_status read_shared_folder(fxb_loader *loader, const cJSON *tree) {

    fxb_param_context context = fxb_loader_context(loader, NULL);
    context.placeholders = &(fxb_placeholders){loader->preset->name, context.folders[0], false};
    return fxb_params_fill(&fxb_output_params_group, fxb_json_member(tree, "output"), "output", &context,
                           &loader->preset->keys.output, loader->error);
}

static fxb_status read_top_level(fxb_loader *loader, const cJSON *tree) {
    fxb_preset *preset = loader->preset;
    fxb_preset_params *keys = &preset->keys;
    const fxb_param_context context =
        fxb_loader_context(loader, (const char *const[]){"textures", "effect", "$schema", NULL});
    FXB_TRY(fxb_params_load(&fxb_preset_params_group, tree, "", &context, keys, loader->error));
    if (keys->extends) {
        return FXB_REFUSE(loader->error, "extends: only a preset's file can give this key, once");
    }
    const cJSON *inputs = fxb_json_member(tree, "inputs");
    inputs = cJSON_IsArray(inputs) ? inputs->child : inputs;
    preset->inputs_folder = cJSON_IsString(inputs) ? context.folders[inputs->valueint] : "";
    const fxb_atlas_params atlas = fxb_preset_atlas_params(loader->preset);
    FXB_TRY(fxb_atlas_check_params(&atlas, loader->error));
    if (!keys->output.dir) {
        keys->output.dir = fxb_path_join(context.folders[0], "baked", loader->arena);
    } else if (preset->placeholders.used && !preset->placeholders.name) {
        FXB_TRY(read_shared_folder(loader, tree));
    }
    if (keys->output.dir && fxb_path_is_builtin(keys->output.dir)) {
        keys->output.dir = fxb_path_name(keys->output.dir);
    }
    return keys->output.dir ? FXB_OK : FXB_NO_MEMORY(loader->error);
}

static fxb_status apply_overrides(fxb_loader *loader, cJSON *tree) {
    const fxb_list overrides = loader->request->overrides;

    loader->override_used = FXB_NEW(loader->arena, bool, overrides.count);
    if (!loader->override_used) {
        return FXB_NO_MEMORY(loader->error);
    }
    for (int i = 0; i < overrides.count; i++) {
        const fxb_override *given = (const fxb_override *)overrides.items + i;
        if (!fxb_begins_with(given->key, FXB_EACH_TEXTURE)) {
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

fxb_status fxb_loader_read_tree(fxb_loader *loader, cJSON *tree) {
    FXB_TRY(apply_overrides(loader, tree));
    FXB_TRY(fxb_loader_lift_regions(loader, tree));
    FXB_TRY(read_top_level(loader, tree));
    FXB_TRY(fxb_loader_read_textures(loader, fxb_json_member(tree, "textures")));
    cJSON *effect = fxb_json_member(tree, "effect");
    if (effect) {
        FXB_TRY(read_effect(loader, effect));
    }
    FXB_TRY(fxb_loader_resolve(loader));
    fxb_loader_adopt_cells(loader->preset);
    return check_overrides_used(loader);
}

static fxb_status read_origin(fxb_loader *loader, fxb_preset_origin *origin) {
    cJSON *tree = fxb_json_copy(origin->tree, loader->arena);
    loader->own_textures = cJSON_GetArraySize(fxb_json_member(tree, "textures"));
    FXB_TRY(tree ? fxb_loader_read_tree(loader, tree) : FXB_NO_MEMORY(loader->error));
    /* A variant has no use for these, and copying them for each input would cost their square. */
    cJSON_DeleteItemFromObjectCaseSensitive(origin->tree, "inputs");
    cJSON_DeleteItemFromObjectCaseSensitive(origin->tree, "rules");
    return fxb_loader_check_rules(loader);
}

fxb_status fxb_preset_load(const fxb_preset_request *request, fxb_arena *arena, fxb_preset *preset,
                           fxb_error *error) {
    fxb_preset_origin *origin = FXB_NEW(arena, fxb_preset_origin, 1);
    *preset = (fxb_preset){.file = request->file, .origin = origin};
    if (!origin) {
        return FXB_NO_MEMORY(error);
    }
    origin->request = *request;
    fxb_loader loader = {.request = request, .preset = preset, .arena = arena, .error = error};
    FXB_TRY(fxb_loader_read_files(&loader, origin));
    FXB_TRY_IN(read_origin(&loader, origin), error, "%s", request->text ? "" : request->name);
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
            if (fxb_begins_with(at, fills[i][0])) {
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
