/* Which file fills each of an effect's slots, and reading those files. */
#include "pipeline/render_slots.h"

#include "fxbake/run.h"

#include <string.h>

#define NONE (-1)

/* A channel of a texture's file, or of a picture. */
typedef struct {
    int texture; /* or NONE */
    int channel;
    const char *path; /* NULL for an empty slot */
} choice;

static const char *const channel_keys[] = {"r", "g", "b", "a"};

static bool has_type(const fxb_preset *preset, int texture, const char *type) {
    return strcmp(preset->textures[texture].type->name, type) == 0;
}

/* The texture in a channel of a pack, or NONE. */
static int packed_in(const fxb_preset *preset, int pack, int channel) {
    if (!has_type(preset, pack, "pack")) {
        return NONE;
    }
    const fxb_preset_texture *settings = &preset->textures[pack];
    const fxb_param *param = fxb_params_find(settings->type->params, channel_keys[channel]);
    const fxb_source *source = (const fxb_source *)((const char *)settings->params + param->offset);
    return source->kind == FXB_SOURCE_TEXTURE ? source->index : NONE;
}

/* A texture suits a slot by its type, and best if it also bears the slot's name. */
static int suitability(const fxb_preset *preset, int texture, fxb_slot slot) {
    if (texture == NONE || !has_type(preset, texture, fxb_slot_type(slot))) {
        return 0;
    }
    const char *name = preset->textures[texture].name;
    return 1 + (strcmp(name, fxb_slot_type(slot)) == 0) + (strcmp(name, fxb_slot_name(slot)) == 0);
}

/* A texture's own file, or for one that has none, its place in a pack. */
static choice home_of(const fxb_preset *preset, int texture) {
    for (int pack = 0; !preset->textures[texture].storage.write && pack < preset->texture_count; pack++) {
        for (int channel = 0; channel < FXB_COUNT(channel_keys); channel++) {
            if (preset->textures[pack].storage.write && packed_in(preset, pack, channel) == texture) {
                return (choice){pack, channel, NULL};
            }
        }
    }
    return (choice){texture, 0, NULL};
}

static choice choose_by_type(const fxb_preset *preset, fxb_slot slot) {
    choice best = {NONE, 0, NULL};
    for (int texture = 0, best_score = 0; texture < preset->texture_count; texture++) {
        const choice home = home_of(preset, texture);
        const int score =
            preset->textures[home.texture].storage.write ? suitability(preset, texture, slot) : 0;
        if (score > best_score) {
            best = home;
            best_score = score;
        }
    }
    return best;
}

static choice choose_named(const fxb_preset *preset, int texture, fxb_slot slot) {
    choice best = home_of(preset, texture);
    for (int channel = 0, best_score = 0; channel < FXB_COUNT(channel_keys); channel++) {
        const int score = suitability(preset, packed_in(preset, texture, channel), slot);
        if (score > best_score) {
            best.channel = channel;
            best_score = score;
        }
    }
    return best;
}

static fxb_status choose(const fxb_plan *plan, const fxb_input *input, const fxb_slot_use *use, fxb_slot slot,
                         fxb_arena *arena, choice *chosen, fxb_error *error) {
    *chosen = (choice){NONE, 0, NULL};
    if (use->need == FXB_SLOT_UNUSED) {
        return FXB_OK;
    }
    if (use->source.kind == FXB_SOURCE_PICTURE) {
        chosen->path = use->source.path;
    } else if (use->source.kind == FXB_SOURCE_TEXTURE) {
        *chosen = choose_named(plan->preset, use->source.index, slot);
    } else {
        *chosen = choose_by_type(plan->preset, slot);
    }
    chosen->channel = use->channel < 0 ? chosen->channel : use->channel;
    if (chosen->texture != NONE) {
        chosen->path = fxb_plan_path(plan, chosen->texture, input, arena);
        return chosen->path ? FXB_OK : FXB_NO_MEMORY(error);
    }
    if (!chosen->path && use->need == FXB_SLOT_NEEDED) {
        return FXB_REFUSE(error,
                          "the %s effect needs a %s texture, and the preset writes none; add one, or name a "
                          "picture in effect.%s.texture",
                          plan->preset->effect->name, fxb_slot_type(slot), use->key);
    }
    return FXB_OK;
}

static fxb_status bake_temporary(const fxb_preset *preset, const fxb_input *input, const bool *only,
                                 fxb_arena *arena, fxb_plan *plan, fxb_error *error) {
    fxb_plan_request request = {.inputs = {(void *)&input->path, 1}, .only = only};
    FXB_TRY(fxb_folder_temporary(arena, &request.folder, error));
    FXB_TRY(fxb_plan_make(preset, &request, arena, plan, error));
    plan->engine = FXB_ENGINE_NONE;
    fxb_list results = {0};
    const fxb_status status = fxb_run(plan, &(fxb_run_options){0}, arena, &results, error);
    for (int i = 0; i < results.count; i++) {
        const fxb_result *result = (const fxb_result *)results.items + i;
        if (result->status != FXB_OK && result->message) {
            return FXB_FAIL(error, result->status, "%s", result->message);
        }
    }
    return status;
}

static fxb_status bake_missing(const fxb_plan *plan, const fxb_input *input, bool may_bake, choice *choices,
                               fxb_arena *arena, int *count, fxb_error *error) {
    bool missing[FXB_MAX_TEXTURES] = {false};
    for (const choice *c = choices; c < choices + FXB_SLOT_COUNT; c++) {
        if (c->texture != NONE && !missing[c->texture] && fxb_entry_at(c->path).kind == FXB_ENTRY_MISSING) {
            if (!may_bake) {
                return FXB_REFUSE(error, "%s: no such file; bake this preset and input there first", c->path);
            }
            missing[c->texture] = true;
            ++*count;
        }
    }
    if (*count == 0) {
        return FXB_OK;
    }
    fxb_plan temporary;
    FXB_TRY(bake_temporary(plan->preset, input, missing, arena, &temporary, error));
    for (choice *c = choices; c < choices + FXB_SLOT_COUNT; c++) {
        if (c->texture != NONE && missing[c->texture]) {
            c->path = fxb_plan_path(&temporary, c->texture, temporary.inputs, arena);
            if (!c->path) {
                return FXB_NO_MEMORY(error);
            }
        }
    }
    return FXB_OK;
}

static bool is_text(const cJSON *item, const char *text) {
    return cJSON_IsString(item) && strcmp(item->valuestring, text) == 0;
}

static void read_pair(const cJSON *record, const char *key, fxb_vec2 *pair) {
    const cJSON *x = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(record, key), 0);
    if (cJSON_IsNumber(x) && cJSON_IsNumber(x->next)) {
        *pair = (fxb_vec2){fxb_clampf((float)x->valuedouble, -1, 1),
                           fxb_clampf((float)x->next->valuedouble, -1, 1)};
    }
}

/* An editor may have dropped or broken the record. The file is then taken as its slot's usual kind. */
static fxb_status read_record(fxb_slot slot, fxb_arena *arena, fxb_binding *binding, fxb_error *error) {
    const char *text = binding->image.record;
    cJSON *tree = NULL;
    if (text && fxb_json_parse(text, strlen(text), arena, &tree, error) == FXB_SYSTEM) {
        return FXB_SYSTEM;
    }
    const cJSON *channels = cJSON_GetObjectItemCaseSensitive(tree, "channels");
    const cJSON *own = cJSON_GetObjectItemCaseSensitive(channels, channel_keys[binding->channel]);
    const cJSON *record = own ? own : tree;
    for (int axis = 0; axis < 2; axis++) {
        const cJSON *wrap = cJSON_GetArrayItem(cJSON_GetObjectItemCaseSensitive(record, "wrap"), axis);
        const bool repeats = wrap ? is_text(wrap, "repeat") : strcmp(fxb_slot_type(slot), "noise") == 0;
        binding->wrap[axis] = repeats ? FXB_REPEAT : FXB_CLAMP;
    }
    read_pair(record, "uv_scale", &binding->uv_scale);
    read_pair(record, "uv_offset", &binding->uv_offset);
    binding->inside_high = is_text(cJSON_GetObjectItemCaseSensitive(record, "inside"), "high");
    return FXB_OK;
}

static fxb_status bind(const choice *chosen, fxb_slot slot, fxb_arena *arena, fxb_binding *slots,
                       fxb_error *error) {
    fxb_binding *binding = &slots[slot];
    *binding = (fxb_binding){.channel = chosen->channel, .uv_scale = {1, 1}, .path = chosen->path};
    for (const fxb_binding *earlier = slots; earlier < binding; earlier++) {
        if (earlier->path && strcmp(earlier->path, chosen->path) == 0) {
            binding->image = earlier->image;
        }
    }
    if (!binding->image.pixels) {
        FXB_TRY(fxb_picture_read(chosen->path, arena, &binding->image, error));
    }
    FXB_TRY(read_record(slot, arena, binding, error));
    const int channels = binding->image.channels;
    if (chosen->channel == 3 && channels % 2) {
        return FXB_REFUSE(error, "%s: it has no alpha channel to read", chosen->path);
    }
    binding->channel = channels < 3 ? chosen->channel == 3 : chosen->channel;
    return FXB_OK;
}

static fxb_status note_stale(const fxb_plan *plan, const choice *chosen, const fxb_image *image,
                             fxb_loaded_scene *loaded, fxb_error *error) {
    bool current = true;
    if (chosen->texture != NONE && plan->textures[chosen->texture].written && image->record) {
        const fxb_plan_hash hash = fxb_plan_hash_of(plan, chosen->texture, &loaded->input);
        FXB_TRY(fxb_record_is_current(image->record, hash, &current, error));
    }
    loaded->stale = current ? loaded->stale : chosen->path;
    return FXB_OK;
}

fxb_status fxb_slots_read(const fxb_plan *plan, const fxb_slot_use *uses, bool may_bake, fxb_arena *arena,
                          fxb_loaded_scene *loaded, fxb_error *error) {
    const fxb_input *input = loaded->input.input;
    choice choices[FXB_SLOT_COUNT];
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        FXB_TRY(choose(plan, input, &uses[slot], slot, arena, &choices[slot], error));
    }
    FXB_TRY(bake_missing(plan, input, may_bake, choices, arena, &loaded->baked_count, error));
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        if (choices[slot].path) {
            FXB_TRY(bind(&choices[slot], slot, arena, loaded->scene.slots, error));
            FXB_TRY(note_stale(plan, &choices[slot], &loaded->scene.slots[slot].image, loaded, error));
        }
    }
    return FXB_OK;
}
