/* What a preset's sources name, and the order in which its textures must therefore be baked. */
#include "bake/pack/pack.h"
#include "base/limits.h"
#include "base/path.h"
#include "preset/loader.h"

#include <string.h>

typedef struct {
    fxb_loader *loader;
    fxb_list *found;
} search;

int fxb_preset_find_picture(const fxb_preset *preset, const char *path) {
    int index = preset->pictures.count - 1;
    while (index >= 0 && strcmp(((const char **)preset->pictures.items)[index], path) != 0) {
        index--;
    }
    return index;
}

static fxb_status number_picture(fxb_loader *loader, fxb_source *source) {
    fxb_list *pictures = &loader->preset->pictures;
    source->index = fxb_preset_find_picture(loader->preset, source->path);
    if (source->index >= 0) {
        return FXB_OK;
    }
    source->index = pictures->count;
    if (pictures->count == FXB_MAX_PICTURES) {
        return FXB_REFUSE(loader->error, "the preset is past the limit of %d pictures", FXB_MAX_PICTURES);
    }
    return fxb_list_add(pictures, &source->path, sizeof source->path, loader->arena, loader->error);
}

static fxb_status find_texture(fxb_loader *loader, const fxb_param *param, fxb_source *source) {
    const fxb_preset *preset = loader->preset;
    if (fxb_preset_find(preset, source->name) < 0 && fxb_texture_type_find(source->name)) {
        FXB_TRY(fxb_loader_add_texture(loader, source->name, NULL));
    }
    const int index = fxb_preset_find(preset, source->name);
    if (index >= 0) {
        *source = (fxb_source){.kind = FXB_SOURCE_TEXTURE, .name = source->name, .index = index};
    } else if (!source->per_input && !fxb_path_ending(source->name)[0] &&
               fxb_entry_at(source->path).kind != FXB_ENTRY_FILE) {
        return FXB_REFUSE(loader->error,
                          "%s: \"%.200s\" is neither a texture nor a file; the nearest texture is \"%s\"",
                          param->name, source->name, fxb_loader_nearest_texture(loader, source->name));
    }
    return FXB_OK;
}

static fxb_status resolve_field(const fxb_param *param, void *field, void *user) {
    const search *state = user;
    fxb_loader *loader = state->loader;
    const fxb_list sources = fxb_param_sources(param, field);
    for (int i = 0; i < sources.count; i++) {
        fxb_source *source = (fxb_source *)sources.items + i;
        if (source->kind == FXB_SOURCE_PICTURE && param->kind == FXB_PARAM_SOURCE) {
            FXB_TRY(find_texture(loader, param, source));
        }
        if (source->kind == FXB_SOURCE_PICTURE) {
            FXB_TRY(number_picture(loader, source));
        }
        if (source->kind == FXB_SOURCE_PICTURE || source->kind == FXB_SOURCE_TEXTURE) {
            FXB_TRY(fxb_list_add(state->found, source, sizeof *source, loader->arena, loader->error));
        }
    }
    return FXB_OK;
}

typedef struct {
    fxb_loader *loader;
    int *trail; /* the textures being visited, each a source of the one before */
    bool *placed;
    int count; /* placed so far */
} ordering;

static fxb_status refuse_cycle(const ordering *state, int first, int depth) {
    const fxb_preset_texture *textures = state->loader->preset->textures;
    fxb_text cycle = {.arena = state->loader->arena};
    for (int i = first; i < depth; i++) {
        fxb_text_printf(&cycle, "%s -> ", textures[state->trail[i]].name);
    }
    FXB_TRY(fxb_text_finish(&cycle, state->loader->error));
    return FXB_REFUSE(state->loader->error, "textures: their sources form a cycle: %s%s", cycle.data,
                      textures[state->trail[first]].name);
}

/* Its sources have theirs already. */
static void find_input_use(const fxb_preset *preset, fxb_preset_texture *texture) {
    const fxb_texture_type *type = texture->type;
    texture->needs_input = type->input == FXB_INPUT_NEEDED;
    texture->per_picture = type->input != FXB_INPUT_UNUSED;
    texture->per_mesh = texture->per_picture || (type->uses_mesh && type->uses_mesh(texture->params));
    for (int i = 0; i < texture->sources.count; i++) {
        const fxb_source *source = (const fxb_source *)texture->sources.items + i;
        texture->names_input |= source->per_input;
        if (source->kind == FXB_SOURCE_TEXTURE) {
            texture->names_input |= preset->textures[source->index].names_input;
            texture->needs_input |= preset->textures[source->index].needs_input;
            texture->per_picture |= preset->textures[source->index].per_picture;
            texture->per_mesh |= preset->textures[source->index].per_mesh;
        }
    }
}

static fxb_status place(ordering *state, int index, int depth) {
    const fxb_preset *preset = state->loader->preset;
    if (state->placed[index]) {
        return FXB_OK;
    }
    for (int i = 0; i < depth; i++) {
        if (state->trail[i] == index) {
            return refuse_cycle(state, i, depth);
        }
    }
    state->trail[depth] = index;
    const fxb_list sources = preset->textures[index].sources;
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        if (source->kind == FXB_SOURCE_TEXTURE) {
            FXB_TRY(place(state, source->index, depth + 1));
        }
    }
    find_input_use(preset, &preset->textures[index]);
    state->placed[index] = true;
    preset->order[state->count++] = index;
    return FXB_OK;
}

fxb_status fxb_loader_resolve(fxb_loader *loader) {
    fxb_preset *preset = loader->preset;
    if (preset->effect) {
        search state = {loader, &preset->effect_sources};
        FXB_TRY_IN(fxb_params_visit(preset->effect->params, preset->effect_params, resolve_field, &state),
                   loader->error, "effect");
    }
    /* The count grows as sources name textures by their type. */
    for (int i = 0; i < preset->texture_count; i++) {
        fxb_preset_texture *texture = &preset->textures[i];
        search state = {loader, &texture->sources};
        FXB_TRY_IN(fxb_params_visit(texture->type->params, texture->params, resolve_field, &state),
                   loader->error, "textures.%s", texture->name);
    }
    const int count = preset->texture_count;
    ordering state = {loader, FXB_NEW(loader->arena, int, count), FXB_NEW(loader->arena, bool, count), 0};
    preset->order = FXB_NEW(loader->arena, int, count);
    if (!state.trail || !state.placed || !preset->order) {
        return FXB_NO_MEMORY(loader->error);
    }
    for (int i = 0; i < count; i++) {
        FXB_TRY(place(&state, i, 0));
    }
    return fxb_loader_pass_on_masks(loader);
}

bool fxb_preset_reads(const fxb_preset *preset, int reader, int texture) {
    const fxb_list sources = preset->textures[reader].sources;
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        if (source->kind == FXB_SOURCE_TEXTURE && source->index == texture) {
            return true;
        }
    }
    return false;
}

int fxb_preset_filler(const fxb_preset *preset, int texture, int channel) {
    const fxb_preset_texture *settings = &preset->textures[texture];
    if (settings->type != &fxb_pack_type) {
        return texture;
    }
    const fxb_source *source = fxb_pack_source(settings->params, channel);
    return source->kind == FXB_SOURCE_TEXTURE ? source->index : -1;
}
