/* The four edits. A value that returns to the saved one gets its saved text back, so no trace of it is left.
 */
#include "tune/edit.h"

#include "base/decimal.h"
#include "tune/place.h"

typedef struct {
    fxb_scope now, saved;
    fxb_arena *arena;
    fxb_error *error;
} editor;

static bool is_same(const editor *state, const cJSON *a, const cJSON *b) {
    return a && b &&
           cJSON_Compare(fxb_control_spell(a, state->arena), fxb_control_spell(b, state->arena), true);
}

static fxb_status write_value(editor *state, const cJSON *control, const cJSON *value) {
    const char *text = NULL;
    FXB_TRY(fxb_splice_spell(value, state->arena, &text, state->error));
    return fxb_scope_write(&state->now, control, text, state->error);
}

/* Spells out the list that a control is in, if the text lacks the control's entry. */
static fxb_status give_route(editor *state, const cJSON *control) {
    fxb_route route;
    FXB_TRY(fxb_scope_route(&state->now, control, &route, state->error));
    const cJSON *list = fxb_scope_unit(&state->now, control);
    return route.count ? FXB_OK : write_value(state, list, fxb_control_spell(list, state->arena));
}

/* What lies under the saved text may have changed since, so only a load can tell whether that still serves.
 */
static fxb_status restore(editor *state, const cJSON *unit, bool *restored) {
    const char *key = fxb_control_text(unit, "key");
    const cJSON *saved = fxb_controls_find(state->saved.controls, key);
    if (!is_same(state, unit, saved)) {
        return FXB_OK;
    }
    fxb_scope trial = state->now;
    fxb_route route;
    const char *text = NULL;
    FXB_TRY(fxb_scope_route(&state->saved, saved, &route, state->error));
    FXB_TRY(fxb_splice_copy(&state->saved.json, route, &text, state->error));
    FXB_TRY(text ? fxb_scope_write(&trial, unit, text, state->error)
                 : fxb_scope_erase(&trial, unit, state->error));
    fxb_preset loaded;
    const fxb_preset *own = NULL;
    const fxb_home *home = trial.draft->home;
    cJSON *controls = fxb_json_object(state->arena);
    *restored = fxb_home_load(home, trial.json.text, state->arena, &loaded, state->error) == FXB_OK &&
                fxb_preset_for(&loaded, trial.input, state->arena, &own, state->error) == FXB_OK &&
                fxb_controls_list(home, own, state->arena, controls, state->error) == FXB_OK &&
                is_same(state, fxb_controls_find(controls, key), saved);
    state->now = *restored ? trial : state->now;
    return FXB_OK;
}

/* A layer whose source is a key's name, as origin is, cannot stay without that key. */
static fxb_status remove_readers(editor *state, const cJSON *control) {
    const char *key = fxb_control_text(control, "key");
    const char *name = fxb_control_text(control, "name");
    const char *beside = fxb_arena_printf(state->arena, "%.*slayers", (int)(strlen(key) - strlen(name)), key);
    const cJSON *layers = beside ? fxb_controls_find(state->now.controls, beside) : NULL;
    fxb_route route = {0};
    FXB_TRY(layers ? fxb_scope_route(&state->now, layers, &route, state->error) : FXB_OK);
    const cJSON *given = layers ? fxb_route_follow(state->now.json.tree, route) : NULL;
    route.count++;
    for (int i = cJSON_GetArraySize(given) - 1; i >= 0; i--) {
        const char *source = fxb_control_text(cJSON_GetArrayItem(given, i), "source");
        const fxb_decimal place = fxb_decimal_of((float)i);
        route.steps[route.count - 1] = place.text;
        FXB_TRY(source && strcmp(source, name) == 0 ? fxb_splice_remove(&state->now.json, route, state->error)
                                                    : FXB_OK);
    }
    return FXB_OK;
}

static fxb_status clear(editor *state, const cJSON *control) {
    FXB_TRY(fxb_control_is(control, "points") ? remove_readers(state, control) : FXB_OK);
    return fxb_scope_erase(&state->now, control, state->error);
}

/* Gives `control` the value too, so that its list can be compared with the saved one. */
static fxb_status set(editor *state, cJSON *control, const cJSON *value) {
    if (!value) {
        return FXB_NO_MEMORY(state->error);
    }
    if (cJSON_IsNull(value)) {
        return clear(state, control);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(control, "path");
    cJSON_DeleteItemFromObjectCaseSensitive(control, "value");
    fxb_json_add(control, "value", cJSON_Duplicate(value, true));
    bool restored = false;
    FXB_TRY(restore(state, fxb_scope_unit(&state->now, control), &restored));
    FXB_TRY(restored ? FXB_OK : give_route(state, control));
    return restored ? FXB_OK : write_value(state, control, value);
}

static fxb_status reset(editor *state, cJSON *control) {
    const cJSON *saved = fxb_controls_find(state->saved.controls, fxb_control_text(control, "key"));
    const cJSON *list = fxb_scope_unit(&state->now, control);
    const cJSON *saved_list = saved ? fxb_scope_unit(&state->saved, saved) : NULL;
    /* In a list that has grown or shrunk, a place no longer says which entry is which. */
    const bool comparable = list == control || cJSON_GetArraySize(fxb_json_member(list, "members")) ==
                                                   cJSON_GetArraySize(fxb_json_member(saved_list, "members"));
    if (!saved || !comparable || is_same(state, control, saved)) {
        return clear(state, control);
    }
    if (fxb_control_is(control, "list")) {
        bool restored = false;
        FXB_TRY(restore(state, saved, &restored));
        return restored ? FXB_OK : write_value(state, control, fxb_control_spell(saved, state->arena));
    }
    return set(state, control, fxb_control_spell(saved, state->arena));
}

/* A new entry is like the last, but half way from it to the top in each number that it cannot lack.
   A number that is worked out unless it is given, such as a stop's place, is worked out anew. */
static fxb_status add(editor *state, const cJSON *list) {
    const cJSON *entries = fxb_json_member(list, "members");
    const cJSON *last = entries->child ? entries->child->prev : NULL;
    cJSON *entry = last ? fxb_control_spell(last, state->arena) : fxb_json_member(list, "blank");
    const cJSON *member = NULL;
    cJSON_ArrayForEach(member, fxb_json_member(last, "members")) {
        cJSON *value = fxb_json_member(entry, fxb_control_text(member, "name"));
        if (value && fxb_json_member(member, "required") && cJSON_IsNumber(value) &&
            fxb_control_is(member, "number")) {
            cJSON_SetNumberValue(value,
                                 (value->valuedouble + fxb_json_member(member, "max")->valuedouble) / 2);
        } else if (value && fxb_control_is(member, "number") &&
                   cJSON_IsString(fxb_json_member(member, "default"))) {
            cJSON_DetachItemViaPointer(entry, value);
        }
    }
    fxb_route route;
    const char *text = NULL;
    FXB_TRY(last ? give_route(state, last) : fxb_scope_write(&state->now, list, "[]", state->error));
    FXB_TRY(fxb_scope_route(&state->now, list, &route, state->error));
    const fxb_decimal end =
        fxb_decimal_of((float)cJSON_GetArraySize(fxb_route_follow(state->now.json.tree, route)));
    route.steps[route.count++] = end.text;
    FXB_TRY(fxb_splice_spell(entry, state->arena, &text, state->error));
    return fxb_splice_set(&state->now.json, route, text, state->error);
}

static fxb_status dispatch(editor *state, const fxb_edit *edit, cJSON *control) {
    const bool is_group = fxb_control_is(control, "group");
    if (edit->action == FXB_EDIT_SET) {
        FXB_TRY(fxb_control_check(control, edit->value, state->error));
        return set(state, control, edit->value);
    }
    if (edit->action == FXB_EDIT_RESET && !is_group && !fxb_control_is(control, "file")) {
        return reset(state, control);
    }
    if (edit->action == FXB_EDIT_ADD && fxb_control_is(control, "list")) {
        return add(state, control);
    }
    if (edit->action == FXB_EDIT_REMOVE && is_group && fxb_json_member(control, "entry")) {
        FXB_TRY(give_route(state, control));
        return fxb_scope_erase(&state->now, control, state->error);
    }
    return FXB_REFUSE(state->error, "this is changed in the preset's file");
}

/* Takes out each texture that was named only to hold keys which are gone again. */
static fxb_status drop_bare_textures(editor *state) {
    const fxb_preset *saved = &state->saved.draft->preset;
    for (int i = 0; i < saved->texture_count; i++) {
        fxb_route route = {{"textures", saved->textures[i].name}, 2};
        const cJSON *texture = fxb_route_follow(state->now.json.tree, route);
        const bool unwritten = saved->textures[i].implied && cJSON_IsFalse(fxb_json_member(texture, "write"));
        if (texture && cJSON_GetArraySize(texture) == unwritten &&
            !fxb_route_follow(state->saved.json.tree, route)) {
            route.count -= cJSON_GetArraySize(fxb_json_member(state->now.json.tree, "textures")) == 1;
            FXB_TRY(fxb_splice_remove(&state->now.json, route, state->error));
        }
    }
    return FXB_OK;
}

fxb_status fxb_edit_apply(const fxb_edit *edit, const fxb_draft *draft, const fxb_draft *saved,
                          fxb_arena *arena, const char **text, fxb_error *error) {
    editor state = {.arena = arena, .error = error};
    FXB_TRY(fxb_scope_open(draft, edit->input, arena, &state.now, error));
    FXB_TRY(fxb_scope_open(saved, edit->input, arena, &state.saved, error));
    cJSON *control = fxb_controls_find(state.now.controls, edit->key);
    if (!control) {
        return FXB_REFUSE(error, "%.200s: there is no such setting", edit->key);
    }
    FXB_TRY(dispatch(&state, edit, control));
    FXB_TRY(drop_bare_textures(&state));
    *text =
        cJSON_Compare(state.now.json.tree, state.saved.json.tree, true) ? saved->text : state.now.json.text;
    return FXB_OK;
}
