/* From the parameter tables to controls. */
#include "tune/controls.h"

#include "base/decimal.h"
#include "tune/values.h"

enum { CURVE_SAMPLES = 65 };

typedef struct {
    const fxb_home *home;
    const fxb_preset *preset;
    fxb_arena *arena;
    fxb_error *error;
    const char *texture; /* whose settings these are, or NULL */
    const char *list;    /* the key of the list that they are in, or NULL */
    int entry;
} lister;

/* NULL for a key that gets no control. */
static const char *kind_of(const fxb_param *param) {
    static const char *const kinds[] = {
        [FXB_PARAM_BOOL] = "switch",   [FXB_PARAM_INT] = "whole",   [FXB_PARAM_FLOAT] = "number",
        [FXB_PARAM_CHOICE] = "choice", [FXB_PARAM_FILE] = "file",   [FXB_PARAM_FILES] = "file",
        [FXB_PARAM_SOURCE] = "source", [FXB_PARAM_SIZE] = "size",   [FXB_PARAM_VEC2] = "pair",
        [FXB_PARAM_VEC3] = "triple",   [FXB_PARAM_COLOR] = "color", [FXB_PARAM_NUMBERS] = "numbers",
        [FXB_PARAM_POINTS] = "points", [FXB_PARAM_CURVE] = "curve", [FXB_PARAM_GROUP] = "group",
        [FXB_PARAM_LIST] = "list"};
    if (param->group == &fxb_rule_params_group ||
        param == fxb_params_find(&fxb_preset_params_group, "version")) {
        return NULL;
    }
    if (param->kind == FXB_PARAM_FILE && param->words) {
        return kinds[FXB_PARAM_SOURCE];
    }
    return (int)param->kind < FXB_COUNT(kinds) ? kinds[param->kind] : NULL;
}

static fxb_status add_control(const lister *state, cJSON *parent, const char *name, const char *kind,
                              const char *help, cJSON **control) {
    const char *above = fxb_control_text(parent, "key");
    const char *key = fxb_arena_printf(state->arena, "%s%s%s", above ? above : "", above ? "." : "", name);
    cJSON *members = fxb_json_member(parent, "members");
    *control = fxb_json_add_object(members ? members : fxb_json_add_array(parent, "members"), NULL);
    fxb_json_add_text(*control, "name", name);
    fxb_json_add_text(*control, "kind", kind);
    fxb_json_add_text(*control, "help", help);
    if (state->list) {
        fxb_json_add_text(*control, "list", state->list);
        fxb_json_add_number(*control, "entry", state->entry);
    }
    return fxb_json_add_text(*control, "key", key) ? FXB_OK : FXB_NO_MEMORY(state->error);
}

static void add_words(const lister *state, const fxb_param *param, cJSON *control) {
    cJSON *words = fxb_json_add_object(control, "words");
    for (fxb_word word = {.rest = param->kind == FXB_PARAM_CURVE ? FXB_CURVE_WORDS : param->words};
         fxb_word_next(&word);) {
        /* A second word for one value would only seem to be refused. */
        if (!param->words || fxb_word_of(param->words, word.value).place == word.place) {
            fxb_json_add_number(words, word.text, word.value);
        }
    }
    for (int i = 0; param->kind == FXB_PARAM_SOURCE && i < state->preset->texture_count; i++) {
        if (state->preset->textures[i].name != state->texture) {
            fxb_json_add_number(words, state->preset->textures[i].name, -1);
        }
    }
}

/* So that the page need not know how a curve is computed. */
static void add_samples(const fxb_curve *curve, cJSON *control) {
    float samples[CURVE_SAMPLES];
    for (int i = 0; i < CURVE_SAMPLES; i++) {
        samples[i] = (float)i / (CURVE_SAMPLES - 1);
    }
    fxb_curve_apply(curve, samples, CURVE_SAMPLES);
    fxb_json_add_floats(control, "samples", samples, CURVE_SAMPLES);
}

static fxb_status add_value(const lister *state, const fxb_param *param, const void *field, cJSON *control) {
    fxb_value_add(control, "value", param, field);
    fxb_json_add_number(control, "min", param->min);
    fxb_json_add_number(control, "max", param->max);
    add_words(state, param, control);
    if (param->kind == FXB_PARAM_CURVE) {
        add_samples(field, control);
    }
    const fxb_source *source = field;
    if (fxb_control_is(control, "source") && source->kind == FXB_SOURCE_PICTURE && !source->per_input) {
        const char *path = NULL;
        FXB_TRY(fxb_home_spell(state->home, source->path, state->arena, &path, state->error));
        fxb_json_add_text(control, "path", path);
    }
    if (param->fallback) {
        max_align_t usual[4];
        FXB_TRY(fxb_param_load(param, &(cJSON){.type = cJSON_Raw, .valuestring = (char *)param->fallback}, "",
                               &(fxb_param_context){.arena = state->arena}, usual, state->error));
        fxb_value_add(control, "default", param, usual);
    } else {
        fxb_json_add(control, "default", cJSON_CreateNull());
    }
    return FXB_OK;
}

static fxb_status add_group(const lister *state, const fxb_param_group *group, const void *values,
                            cJSON *parent);

/* What an entry cannot lack, at the least values. */
static void add_blank(const fxb_param_group *group, cJSON *control) {
    cJSON *blank = fxb_json_add_object(control, "blank");
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        if (!(param->flags & FXB_PARAM_REQUIRED)) {
            continue;
        }
        if (param->kind == FXB_PARAM_SOURCE || param->kind == FXB_PARAM_COLOR) {
            fxb_json_add_text(blank, param->name, param->kind == FXB_PARAM_COLOR ? "#ffffff" : "noise");
        } else {
            fxb_json_add_number(blank, param->name, fmax(param->min, 0));
        }
    }
}

static fxb_status add_entries(lister state, const fxb_param *param, const fxb_list *list, cJSON *control) {
    add_blank(param->group, control);
    fxb_json_add_array(control, "members");
    state.list = fxb_control_text(control, "key");
    for (state.entry = 0; state.entry < list->count; state.entry++) {
        cJSON *entry = NULL;
        FXB_TRY(add_control(&state, control, fxb_decimal_of((float)state.entry).text, "group", "", &entry));
        FXB_TRY(add_group(&state, param->group,
                          (const char *)list->items + (size_t)state.entry * param->group->size, entry));
    }
    return FXB_OK;
}

static fxb_status add_marks(const lister *state, const fxb_param_group *group, const fxb_param *param,
                            const void *values, cJSON *control) {
    fxb_text reason = {.arena = state->arena};
    FXB_TRY(fxb_param_explain_idle(group, param, values, &reason, state->error));
    if (reason.length) {
        fxb_json_add_text(control, "idle", reason.data);
    }
    if (param->flags & FXB_PARAM_REQUIRED) {
        fxb_json_add_bool(control, "required", true);
    }
    if (param->flags & FXB_PARAM_FOREMOST) {
        fxb_json_add_object(control, "foremost");
    }
    if ((param->flags & FXB_PARAM_MESHES_ONLY) || param->group == &fxb_mesh_file_params_group) {
        fxb_json_add_text(control, "only", "mesh");
    } else if (param->flags & FXB_PARAM_PICTURES_ONLY) {
        fxb_json_add_text(control, "only", "picture");
    }
    return FXB_OK;
}

static fxb_status add_group(const lister *state, const fxb_param_group *group, const void *values,
                            cJSON *parent) {
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        const void *field = (const char *)values + param->offset;
        cJSON *control = NULL;
        if (!kind_of(param)) {
            continue;
        }
        FXB_TRY(add_control(state, parent, param->name, kind_of(param), param->help, &control));
        FXB_TRY(add_marks(state, group, param, values, control));
        FXB_TRY(param->kind == FXB_PARAM_GROUP  ? add_group(state, param->group, field, control)
                : param->kind == FXB_PARAM_LIST ? add_entries(*state, param, field, control)
                                                : add_value(state, param, field, control));
    }
    return FXB_OK;
}

static fxb_status add_effect(const lister *state, cJSON *root) {
    const fxb_effect_type *type = state->preset->effect;
    cJSON *effect = NULL;
    FXB_TRY(add_control(state, root, "effect", "group", type->help, &effect));
    fxb_json_add_text(effect, "type", type->name);
    FXB_TRY(add_group(state, type->params, state->preset->effect_params, effect));
    for (const fxb_setting *setting = type->settings; setting < type->settings + type->setting_count;
         setting++) {
        const char *key = setting->key ? fxb_arena_printf(state->arena, "effect.%s", setting->key) : NULL;
        cJSON *foremost = fxb_json_add_object(key ? fxb_controls_find(root, key) : NULL, "foremost");
        fxb_json_add_number(foremost, "place", (double)(setting - type->settings));
        fxb_json_add_text(foremost, "group", setting->group);
        fxb_json_add_text(foremost, "label", setting->label);
        fxb_json_add_floats(foremost, "range", (const float[]){setting->min, setting->max}, 2);
    }
    return FXB_OK;
}

static fxb_status add_texture(lister state, const fxb_preset_texture *texture, cJSON *textures) {
    cJSON *control = NULL;
    state.texture = texture->name;
    FXB_TRY(add_control(&state, textures, texture->name, "group", texture->type->help, &control));
    fxb_json_add_text(control, "type", texture->type->name);
    fxb_json_add_bool(control, "implied", texture->implied);
    if (texture->type->pictures_only) {
        fxb_json_add_text(control, "only", "picture");
    }
    FXB_TRY(add_group(&state, texture->type->params, texture->params, control));
    fxb_json_add_number(control, "storage", cJSON_GetArraySize(fxb_json_member(control, "members")));
    return add_group(&state, &fxb_storage_params_group, &texture->storage, control);
}

fxb_status fxb_controls_list(const fxb_home *home, const fxb_preset *preset, fxb_arena *arena, cJSON *root,
                             fxb_error *error) {
    const lister state = {home, preset, arena, .error = error};
    cJSON *textures = NULL;
    FXB_TRY(preset->effect ? add_effect(&state, root) : FXB_OK);
    FXB_TRY(add_control(&state, root, "textures", "group", "", &textures));
    for (int i = 0; i < preset->texture_count; i++) {
        FXB_TRY(add_texture(state, &preset->textures[i], textures));
    }
    FXB_TRY(add_group(&state, &fxb_preset_params_group, &preset->keys, root));
    return fxb_json_check(root, error);
}

cJSON *fxb_controls_find(const cJSON *root, const char *key) {
    cJSON *member = NULL;
    cJSON_ArrayForEach(member, fxb_json_member(root, "members")) {
        const char *own = fxb_control_text(member, "key");
        const size_t length = strlen(own);
        if (strncmp(own, key, length) == 0 && (key[length] == '.' || !key[length])) {
            return key[length] ? fxb_controls_find(member, key) : member;
        }
    }
    return NULL;
}

static void spell(const cJSON *control, cJSON *parent, const char *key) {
    const cJSON *members = fxb_json_member(control, "members");
    if (!members) {
        const cJSON *path = fxb_json_member(control, "path");
        fxb_json_add(parent, key, cJSON_Duplicate(path ? path : fxb_json_member(control, "value"), true));
        return;
    }
    const bool is_list = fxb_control_is(control, "list");
    cJSON *whole = is_list ? fxb_json_add_array(parent, key) : fxb_json_add_object(parent, key);
    for (const cJSON *member = members->child; member; member = member->next) {
        if (!cJSON_Compare(fxb_json_member(member, "value"), fxb_json_member(member, "default"), true)) {
            spell(member, whole, is_list ? NULL : fxb_control_text(member, "name"));
        }
    }
}

cJSON *fxb_control_spell(const cJSON *control, fxb_arena *arena) {
    cJSON *holder = fxb_json_object(arena);
    spell(control, holder, "value");
    return fxb_json_check(holder, &(fxb_error){""}) == FXB_OK ? holder->child : NULL;
}

fxb_status fxb_control_check(const cJSON *control, const cJSON *value, fxb_error *error) {
    if (!value || !fxb_json_member(control, "value") || fxb_control_is(control, "file")) {
        return FXB_REFUSE(error, "this is changed in the preset's file");
    }
    if (fxb_control_is(control, "source") &&
        !fxb_json_member(fxb_json_member(control, "words"), cJSON_GetStringValue(value))) {
        return FXB_REFUSE(error, "a file is named in the preset's file, and not here");
    }
    return FXB_OK;
}
