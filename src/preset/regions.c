/*
 * The keys that find an input's regions. They belong to the top level, but a texture may give them. Only
 * `cells` can differ between textures.
 */
#include "bake/dissolve/dissolve.h"
#include "preset/loader.h"

#include <stdio.h>
#include <string.h>

fxb_atlas_params fxb_preset_atlas_params(const fxb_preset *preset) {
#define COPY_KEY(keys, type, key, ...) .key = (keys).key,
    return (fxb_atlas_params){FXB_ATLAS_PARAMS(COPY_KEY, preset->keys)};
}

fxb_atlas_params fxb_texture_atlas_params(const fxb_preset *preset, const fxb_preset_texture *texture) {
    fxb_atlas_params params = fxb_preset_atlas_params(preset);
    params.cells = texture->cells.width ? texture->cells : params.cells;
    return params;
}

static fxb_status load_key(fxb_loader *loader, const fxb_param *param, const cJSON *texture, void *field) {
    char where[128];
    snprintf(where, sizeof where, "textures.%.64s.%s", texture->string, param->name);
    const fxb_param_context context = fxb_loader_context(loader, NULL);
    return fxb_param_load(param, fxb_json_member(texture, param->name), where, &context, field,
                          loader->error);
}

static fxb_status check_agreement(fxb_loader *loader, const fxb_param *param, const cJSON *first,
                                  const cJSON *other) {
    union {
        fxb_size size;
        fxb_source source;
    } a, b;
    FXB_TRY(load_key(loader, param, first, &a));
    FXB_TRY(load_key(loader, param, other, &b));
    if (param->kind == FXB_PARAM_SIZE ? a.size.width != b.size.width || a.size.height != b.size.height
                                      : strcmp(a.source.name, b.source.name) != 0) {
        return FXB_REFUSE(loader->error,
                          "textures.%.64s.%s: it differs from that of \"%.64s\", but an input has one set of "
                          "regions; give the key once, at the top level",
                          other->string, param->name, first->string);
    }
    return FXB_OK;
}

/* Whether each texture that reads the shape gives the key, and gives it in the same words. */
static bool all_give(const cJSON *textures, const char *key) {
    const cJSON *first = NULL;
    for (const cJSON *texture = textures->child; texture; texture = texture->next) {
        const cJSON *name = fxb_json_member(texture, "type");
        const fxb_texture_type *type =
            fxb_texture_type_find(name && name->valuestring ? name->valuestring : texture->string);
        const cJSON *value = fxb_json_member(texture, key);
        first = first ? first : value;
        if ((!type || type->join) && !cJSON_Compare(first, value, true)) {
            return false;
        }
    }
    return true;
}

fxb_status fxb_loader_read_cells(fxb_loader *loader, const cJSON *object, const char *where,
                                 fxb_preset_texture *texture) {
    const fxb_param_context context = fxb_loader_context(loader, NULL);
    fxb_atlas_params own;
    if (!fxb_json_member(object, "cells")) {
        return FXB_OK;
    }
    if (!texture->type->join) {
        return FXB_REFUSE(loader->error, "%s.cells: a %s texture reads no shape itself", where,
                          texture->type->name);
    }
    FXB_TRY(fxb_params_fill(&fxb_atlas_params_group, object, where, &context, &own, loader->error));
    texture->cells = fxb_atlas_has_grid(&own) ? own.cells : (fxb_size){0, 0};
    return FXB_OK;
}

/* 0x0 unless each dissolve map has the same grid of its own. */
static fxb_size cells_of_dissolves(const fxb_preset *preset) {
    const fxb_size *cells = NULL;
    for (int i = 0; i < preset->texture_count; i++) {
        const fxb_preset_texture *texture = &preset->textures[i];
        if (texture->type == &fxb_dissolve_type) {
            cells = cells ? cells : &texture->cells;
            if (!fxb_sizes_equal(*cells, texture->cells)) {
                return (fxb_size){0, 0};
            }
        }
    }
    return cells ? *cells : (fxb_size){0, 0};
}

void fxb_loader_adopt_cells(fxb_preset *preset) {
    const fxb_atlas_params given = fxb_preset_atlas_params(preset);
    const fxb_size cells = cells_of_dissolves(preset);
    if (!cells.width || fxb_atlas_has_grid(&given) ||
        !(fxb_regions_are(&given, FXB_REGIONS_AUTO) || fxb_regions_are(&given, FXB_REGIONS_NONE))) {
        return;
    }
    preset->keys.cells = cells;
    for (int i = 0; i < preset->texture_count; i++) {
        fxb_size *own = &preset->textures[i].cells;
        if (preset->textures[i].type->join) {
            *own = fxb_sizes_equal(*own, cells) ? (fxb_size){0, 0} : own->width ? *own : (fxb_size){1, 1};
        }
    }
}

static fxb_status lift_key(fxb_loader *loader, const fxb_param *param, cJSON *tree, cJSON *textures) {
    const bool is_flag = cJSON_IsRaw(fxb_json_member(tree, param->name));
    if (strcmp(param->name, "cells") == 0 && !is_flag && !all_give(textures, param->name)) {
        return FXB_OK;
    }
    cJSON *first = NULL;
    for (cJSON *texture = textures->child; texture; texture = texture->next) {
        if (cJSON_IsObject(texture) && fxb_json_member(texture, param->name)) {
            first = first ? first : texture;
            FXB_TRY(is_flag ? FXB_OK : check_agreement(loader, param, first, texture));
            if (texture != first) {
                cJSON_DeleteItemFromObjectCaseSensitive(texture, param->name);
            }
        }
    }
    if (!first || is_flag) { /* a flag wins */
        cJSON_DeleteItemFromObjectCaseSensitive(first, param->name);
        return FXB_OK;
    }
    cJSON_DeleteItemFromObjectCaseSensitive(tree, param->name);
    return fxb_json_add(tree, param->name, cJSON_DetachItemFromObjectCaseSensitive(first, param->name))
               ? FXB_OK
               : FXB_NO_MEMORY(loader->error);
}

fxb_status fxb_loader_lift_regions(fxb_loader *loader, cJSON *tree) {
    cJSON *textures = fxb_json_member(tree, "textures");
    FXB_TRY_IN(textures ? fxb_override_expand(textures, loader->arena, loader->error) : FXB_OK, loader->error,
               "textures");
    if (!textures || !cJSON_IsObject(textures)) {
        return FXB_OK;
    }
    for (cJSON *texture = textures->child; texture; texture = texture->next) {
        FXB_TRY_IN(fxb_override_expand(texture, loader->arena, loader->error), loader->error,
                   "textures.%.64s", texture->string);
    }
    for (int i = 0; i < fxb_atlas_params_group.count; i++) {
        FXB_TRY(lift_key(loader, &fxb_atlas_params_group.params[i], tree, textures));
    }
    return FXB_OK;
}
