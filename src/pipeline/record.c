/* A texture's record, and the hash in it that says whether the file is up to date. */
#include "fxbake/hash.h"
#include "pipeline/steps.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

void fxb_plan_hash_texture(fxb_plan *plan, int texture, const uint64_t *pictures) {
    const fxb_preset_texture *settings = &plan->preset->textures[texture];
    hasher state = {plan, pictures, fxb_hash_text(FXB_ALGORITHM_VERSION, settings->type->name), false};
    hash_group(&state, settings->type->params, settings->params);
    if (plan->textures[texture].per_input || state.reads_pictures) {
        hash_group(&state, &fxb_mask_params_group, &plan->preset->keys.mask);
    }
    plan->textures[texture].hash = state.hash;
}

fxb_plan_hash fxb_plan_hash_of(const fxb_plan *plan, int texture, const fxb_loaded_input *loaded) {
    const uint64_t input = loaded && fxb_plan_is_own(plan, texture, loaded->input) ? loaded->hash : 0;
    hasher state = {.plan = plan, .hash = fxb_hash_number(plan->textures[texture].hash, input)};
    hash_group(&state, &fxb_storage_params_group, &plan->preset->textures[texture].storage);
    fxb_plan_hash hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, state.hash);
    return hash;
}

fxb_status fxb_record_is_current(const char *record, fxb_plan_hash hash, bool *current, fxb_error *error) {
    fxb_arena scratch = {0};
    cJSON *tree = NULL;
    const fxb_status status =
        record ? fxb_json_parse(record, strlen(record), &scratch, &tree, error) : FXB_BAD_INPUT;
    const char *found = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(tree, "hash"));
    *current = status == FXB_OK && found && strcmp(found, hash.text) == 0;
    fxb_arena_free(&scratch);
    return status == FXB_SYSTEM ? status : FXB_OK;
}

void fxb_record_add_bits(cJSON *object, fxb_depth depth) {
    if (depth <= FXB_U16) {
        cJSON_AddNumberToObject(object, "bits", depth == FXB_U8 ? 8 : 16);
    } else {
        cJSON_AddStringToObject(object, "bits", fxb_word_of(FXB_DEPTH_WORDS, depth).text);
    }
}

static void add_storage(cJSON *record, const fxb_storage_params *storage, const fxb_texture *texture) {
    cJSON_AddStringToObject(record, "color_space", "linear");
    cJSON *wrap = cJSON_AddArrayToObject(record, "wrap");
    for (int axis = 0; wrap && axis < 2; axis++) {
        cJSON_AddItemToArray(wrap, cJSON_CreateString(fxb_word_of(FXB_WRAP_WORDS, texture->wrap[axis]).text));
    }
    cJSON_AddStringToObject(record, "filter", "bilinear");
    fxb_record_add_bits(record, (fxb_depth)storage->bits);
    if (storage->mipmaps) {
        cJSON_AddTrueToObject(record, "mipmaps");
    }
}

void fxb_record_add_mask(cJSON *object, const fxb_mask *mask) {
    cJSON *choices = cJSON_AddObjectToObject(object, "mask");
    cJSON_AddStringToObject(choices, "channel", fxb_word_of(FXB_CHANNEL_WORDS, mask->channel).text);
    cJSON_AddBoolToObject(choices, "invert", mask->inverted);
    fxb_json_add_float(choices, "threshold", mask->threshold);
}

fxb_status fxb_record_print(const fxb_preset_texture *settings, const fxb_texture *texture,
                            const fxb_mask *mask, fxb_plan_hash hash, fxb_arena *arena, const char **text,
                            fxb_error *error) {
    cJSON *record = fxb_json_object(arena);
    if (!record) {
        return FXB_NO_MEMORY(error);
    }
    cJSON_AddNumberToObject(record, "version", FXB_RECORD_VERSION);
    cJSON_AddStringToObject(record, "type", settings->type->name);
    add_storage(record, &settings->storage, texture);
    for (const cJSON *item = texture->record->child; item; item = item->next) {
        /* A copy brings its key along, so this adds it without a further allocation that could fail. */
        cJSON_AddItemToArray(record, cJSON_Duplicate(item, true));
    }
    if (mask) {
        fxb_record_add_mask(record, mask);
    }
    cJSON_AddStringToObject(record, "hash", hash.text);
    return fxb_json_print(record, false, arena, text, error);
}
