/* The hash in a texture's record, which says whether the file is up to date. */
#include "base/hash.h"
#include "batch/steps.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { DIGITS = 16 };

typedef struct {
    const fxb_plan *plan;
    const uint64_t *pictures;
    uint64_t hash;
    bool reads_pictures;
} hasher;

static uint64_t hash_list(uint64_t hash, const fxb_list *list, size_t item_size) {
    return fxb_hash_bytes(hash, list->items, (size_t)list->count * item_size);
}

static uint64_t hash_curve(uint64_t hash, const fxb_curve *curve) {
    hash = fxb_hash_bytes(fxb_hash_number(hash, curve->shape), &curve->power, sizeof curve->power);
    return fxb_hash_bytes(hash, curve->points, (size_t)curve->count * sizeof *curve->points);
}

/* Values only: a path never counts, so that one job gives the same bytes from any folder. */
static uint64_t hash_value(uint64_t hash, fxb_param_kind kind, const void *field) {
    switch (kind) {
    case FXB_PARAM_BOOL:
        return fxb_hash_number(hash, *(const bool *)field);
    case FXB_PARAM_INT:
    case FXB_PARAM_CHOICE:
    case FXB_PARAM_FLOAT:
        return fxb_hash_bytes(hash, field, sizeof(float));
    case FXB_PARAM_SIZE:
    case FXB_PARAM_VEC2:
        return fxb_hash_bytes(hash, field, sizeof(fxb_vec2));
    case FXB_PARAM_VEC3:
        return fxb_hash_bytes(hash, field, sizeof(fxb_vec3));
    case FXB_PARAM_COLOR:
        return fxb_hash_bytes(hash, field, sizeof(fxb_color));
    case FXB_PARAM_TEXT:
        return fxb_hash_text(hash, *(const char *const *)field ? *(const char *const *)field : "");
    case FXB_PARAM_NUMBERS:
        return hash_list(hash, field, sizeof(float));
    case FXB_PARAM_POINTS:
        return hash_list(hash, field, sizeof(fxb_vec2));
    case FXB_PARAM_CURVE:
        return hash_curve(hash, field);
    case FXB_PARAM_LIST:
        return fxb_hash_number(hash, (uint64_t)((const fxb_list *)field)->count);
    default:
        return hash;
    }
}

static fxb_status hash_field(const fxb_param *param, void *field, void *user) {
    hasher *state = user;
    if (param->flags & FXB_PARAM_NOT_IN_OUTPUT) {
        return FXB_OK;
    }
    state->hash = hash_value(fxb_hash_text(state->hash, param->name), param->kind, field);
    const fxb_list sources = fxb_param_sources(param, field);
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        const uint64_t content = source->kind == FXB_SOURCE_TEXTURE
                                     ? state->plan->textures[source->index].hash
                                 : source->kind == FXB_SOURCE_PICTURE ? state->pictures[source->index]
                                                                      : (uint64_t)source->index;
        state->hash = fxb_hash_number(fxb_hash_number(state->hash, source->kind), content);
        state->reads_pictures = state->reads_pictures || source->kind == FXB_SOURCE_PICTURE;
    }
    return FXB_OK;
}

static void hash_group(hasher *state, const fxb_param_group *group, const void *values) {
    const fxb_status always_ok = fxb_params_visit(group, (void *)values, hash_field, state);
    (void)always_ok;
}

static void hash_texture(fxb_plan *plan, int texture) {
    const fxb_preset_texture *settings = &plan->preset->textures[texture];
    hasher state = {plan, plan->picture_hashes, fxb_hash_text(FXB_ALGORITHM_VERSION, settings->type->name),
                    false};
    hash_group(&state, settings->type->params, settings->params);
    state.hash = fxb_hash_bytes(state.hash, &settings->cells, sizeof settings->cells);
    if ((settings->per_picture && plan->found.count > 0) || state.reads_pictures) {
        hash_group(&state, &fxb_mask_params_group, &settings->mask);
    }
    plan->textures[texture].hash = state.hash;
}

void fxb_plan_hash_textures(fxb_plan *plan) {
    for (int step = 0; step < plan->preset->texture_count; step++) {
        hash_texture(plan, plan->preset->order[step]);
    }
}

static fxb_plan_hash as_text(uint64_t number) {
    fxb_plan_hash hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, number);
    return hash;
}

fxb_plan_hash fxb_plan_hash_of(const fxb_plan *plan, int texture, const fxb_loaded_input *loaded) {
    const uint64_t input =
        loaded && fxb_input_owns(loaded->input, &plan->preset->textures[texture]) ? loaded->hash : 0;
    hasher state = {.plan = plan, .hash = fxb_hash_number(plan->textures[texture].hash, input)};
    if (input && loaded->mesh) {
        hash_group(&state, &fxb_mesh_file_params_group, &plan->preset->keys.mesh);
    }
    hash_group(&state, &fxb_storage_params_group, &plan->preset->textures[texture].storage);
    return as_text(state.hash);
}

fxb_plan_hash fxb_plan_hash_of_file(const fxb_plan *plan, int texture, const fxb_loaded_input *loaded,
                                    fxb_engine engine) {
    fxb_plan_hash hash = fxb_plan_hash_of(plan, texture, loaded);
    hasher state = {.plan = plan,
                    .hash = fxb_texture_depends_on_engine(&plan->preset->textures[texture], engine)};
    if (plan->preset->textures[texture].storage.budget == FXB_BUDGET_SMALL) {
        hash_group(&state, &fxb_verify_params_group, &plan->preset->keys.verify);
        state.hash += fxb_preset_snaps(plan->preset);
    }
    if (state.hash) {
        snprintf(hash.text + DIGITS, sizeof hash.text - DIGITS, "%08" PRIx32, (uint32_t)state.hash);
    }
    return hash;
}

/* A plan reads only the pictures that its files need, and a scene may need any. */
static fxb_status hash_pictures(const fxb_plan *plan, fxb_arena *arena, hasher *state, fxb_error *error) {
    const fxb_list paths = plan->preset->pictures;
    uint64_t *hashes = FXB_NEW(arena, uint64_t, paths.count);
    for (int i = 0; hashes && i < paths.count; i++) {
        const char *path = ((const char **)paths.items)[i];
        fxb_bytes bytes = {0};
        const bool unread = !plan->pictures[i].data && fxb_entry_at(path).kind == FXB_ENTRY_FILE;
        FXB_TRY(unread ? fxb_picture_load(path, arena, &bytes, error) : FXB_OK);
        hashes[i] = unread ? fxb_hash_bytes(0, bytes.data, bytes.size) : plan->picture_hashes[i];
        state->hash = fxb_hash_number(state->hash, hashes[i]);
    }
    state->pictures = hashes;
    return hashes ? FXB_OK : FXB_NO_MEMORY(error);
}

fxb_status fxb_plan_hash_scene(const fxb_plan *plan, const fxb_loaded_input *loaded, fxb_plan_hash *hash,
                               fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    fxb_arena scratch = {0};
    hasher state = {.plan = plan, .hash = loaded ? loaded->hash : 0};
    const fxb_status status = hash_pictures(plan, &scratch, &state, error);
    for (int i = 0; i < preset->texture_count; i++) {
        state.hash = fxb_hash_text(state.hash, preset->textures[i].name);
        state.hash = fxb_hash_text(state.hash, fxb_plan_hash_of(plan, i, loaded).text);
    }
    hash_group(&state, &fxb_mask_params_group, &preset->keys.mask);
    hash_group(&state, &fxb_mesh_file_params_group, &preset->keys.mesh);
    if (status == FXB_OK && preset->effect) {
        state.hash = fxb_hash_text(state.hash, preset->effect->name);
        hash_group(&state, preset->effect->params, preset->effect_params);
    }
    fxb_arena_free(&scratch);
    *hash = as_text(state.hash);
    return status;
}

bool fxb_plan_hash_matches(fxb_plan_hash hash, const fxb_record *record) {
    return record->hash && strncmp(record->hash, hash.text, DIGITS) == 0;
}
