/* Routes to controls' values, and the rules and groups that hold them. */
#include "tune/place.h"

#include "base/path.h"
#include "base/unicode.h"
#include "preset/loader.h"
#include "preset/rules.h"

static const fxb_route rules_route = {{"rules"}, 1};

/* A pattern that matches this one file, whatever its name holds. */
static fxb_status spell_match(fxb_scope *scope, fxb_error *error) {
    const char *at = NULL;
    fxb_text match = {.arena = scope->json.arena};
    FXB_TRY(fxb_home_spell(scope->draft->home, scope->input->path, match.arena, &at, error));
    for (; *at; at++) {
        fxb_text_printf(&match, strchr("*?[{", *at) ? "[%c]" : "%c", *at);
    }
    FXB_TRY(fxb_text_finish(&match, error));
    scope->match = match.data;
    return FXB_OK;
}

/* A rule serves only if no later one can overrule it. */
static fxb_status find_rule(fxb_scope *scope, fxb_error *error) {
    const fxb_preset *preset = &scope->draft->preset;
    fxb_ruling ruling;
    FXB_TRY(spell_match(scope, error));
    FXB_TRY(fxb_rules_match(preset, scope->input->path, scope->json.arena, &ruling, error));
    int place = ruling.rules.count ? ((const int *)ruling.rules.items)[ruling.rules.count - 1] : -1;
    const cJSON *rule = cJSON_GetArrayItem(fxb_route_follow(scope->json.tree, rules_route), place);
    const char *match = cJSON_GetStringValue(fxb_json_member(rule, "match"));
    place = match && strcmp(match, scope->match) == 0 ? place : preset->keys.rules.count;
    scope->rule = fxb_arena_printf(scope->json.arena, "%d", place);
    return scope->rule ? FXB_OK : FXB_NO_MEMORY(error);
}

fxb_status fxb_scope_open(const fxb_draft *draft, const fxb_input *input, fxb_arena *arena, fxb_scope *scope,
                          fxb_error *error) {
    const fxb_preset *preset = NULL;
    *scope = (fxb_scope){draft, input, .controls = fxb_json_object(arena)};
    FXB_TRY(fxb_splice_open(draft->text, arena, &scope->json, error));
    FXB_TRY(fxb_preset_for(&draft->preset, input, arena, &preset, error));
    FXB_TRY(fxb_controls_list(draft->home, preset, arena, scope->controls, error));
    return input ? find_rule(scope, error) : FXB_OK;
}

const cJSON *fxb_scope_unit(const fxb_scope *scope, const cJSON *control) {
    const char *list = fxb_control_text(control, "list");
    return list ? fxb_controls_find(scope->controls, list) : control;
}

static fxb_status add_steps(fxb_route *route, const char *key, fxb_arena *arena, fxb_error *error) {
    for (size_t length = 0; *key && route->count < FXB_MOST_STEPS; key += length + (key[length] == '.')) {
        length = strcspn(key, ".");
        const char *step = route->steps[route->count++] = fxb_arena_printf(arena, "%.*s", (int)length, key);
        FXB_TRY(step ? FXB_OK : FXB_NO_MEMORY(error));
    }
    return FXB_OK;
}

/* Lists replace each other, so a rule holds one whole. Entries that are only implied come first in it. */
fxb_status fxb_scope_route(const fxb_scope *scope, const cJSON *control, fxb_route *route, fxb_error *error) {
    const cJSON *unit = fxb_scope_unit(scope, control);
    const char *key = fxb_control_text(unit, "key");
    fxb_arena *arena = scope->json.arena;
    *route = scope->input ? (fxb_route){{"rules", scope->rule, "set", key}, 4} : (fxb_route){0};
    FXB_TRY(scope->input ? FXB_OK : add_steps(route, key, arena, error));
    if (unit == control) {
        return FXB_OK;
    }
    const int implied = cJSON_GetArraySize(fxb_json_member(unit, "members")) -
                        cJSON_GetArraySize(fxb_route_follow(scope->json.tree, *route));
    const int entry = fxb_json_member(control, "entry")->valueint - implied;
    if (entry < 0) {
        route->count = 0;
        return FXB_OK;
    }
    const char *member = fxb_control_text(control, "key") + strlen(key) + 1;
    const char *rest = fxb_arena_printf(arena, "%d%s", entry, member + strcspn(member, "."));
    return rest ? add_steps(route, rest, arena, error) : FXB_NO_MEMORY(error);
}

/* A list of rules replaces that of the preset which this one extends, so it begins as a copy of that. */
static fxb_status begin_rules(fxb_scope *scope, fxb_error *error) {
    const fxb_preset *preset = &scope->draft->preset;
    fxb_arena *arena = scope->json.arena;
    const char *rules = preset->keys.rules.count ? NULL : "[]";
    for (int i = 0; !rules && i < preset->files.count; i++) {
        const char *path = ((const fxb_dependency *)preset->files.items)[i].path;
        const char *way = NULL;
        fxb_bytes text;
        fxb_splice extended;
        FXB_TRY(fxb_file_read(path, FXB_MAX_PRESET_BYTES, arena, &text, error));
        FXB_TRY(fxb_unicode_to_utf8(&text, arena, error));
        FXB_TRY(fxb_splice_open((const char *)text.data, arena, &extended, error));
        FXB_TRY(fxb_splice_copy(&extended, rules_route, &rules, error));
        FXB_TRY(fxb_home_spell(scope->draft->home, path, arena, &way, error));
        if (rules && strchr(way, '/')) {
            return FXB_REFUSE(error, "a rule here would replace the rules of %s; tune that preset instead",
                              path);
        }
    }
    return fxb_splice_set(&scope->json, rules_route, rules ? rules : "[]", error);
}

static fxb_status begin_rule(fxb_scope *scope, fxb_route route, fxb_error *error) {
    fxb_arena *arena = scope->json.arena;
    cJSON *rule = fxb_json_object(arena);
    cJSON *match = fxb_json_add_text(rule, "match", scope->match);
    const char *text = NULL;
    FXB_TRY(fxb_splice_spell(rule, arena, &text, error));
    fxb_unicode_mend(match->valuestring);
    if (fxb_path_is_builtin(scope->input->path) || strchr(scope->match, '\\') ||
        strcmp(match->valuestring, scope->match) != 0) {
        return FXB_REFUSE(error, "no rule can name %s", scope->input->path);
    }
    FXB_TRY(fxb_route_follow(scope->json.tree, rules_route) ? FXB_OK : begin_rules(scope, error));
    return fxb_splice_set(&scope->json, route, text, error);
}

/* A texture that is only a source gets no file, and to name it in the preset should not give it one. */
static fxb_status begin_texture(fxb_scope *scope, const char *name, fxb_error *error) {
    const int index = fxb_preset_find(&scope->draft->preset, name);
    return scope->draft->preset.textures[index].implied
               ? fxb_splice_set(&scope->json, (fxb_route){{"textures", name, "write"}, 3}, "false", error)
               : FXB_OK;
}

/* A texture may give a key of the regions, and then overrules the top level. */
static fxb_status check_regions(const fxb_scope *scope, const char *key, fxb_error *error) {
    const cJSON *texture = NULL;
    cJSON_ArrayForEach(texture, fxb_json_member(scope->draft->preset.origin->tree, "textures")) {
        if (fxb_params_find(&fxb_atlas_params_group, key) && fxb_json_member(texture, key)) {
            return FXB_REFUSE(error, "textures.%s gives this key; move it to the preset's top level first",
                              texture->string);
        }
    }
    return FXB_OK;
}

fxb_status fxb_scope_write(fxb_scope *scope, const cJSON *control, const char *value, fxb_error *error) {
    fxb_route route;
    FXB_TRY(fxb_scope_route(scope, control, &route, error));
    const fxb_route holder = {{route.steps[0], route.steps[1]}, 2};
    if (scope->input) {
        FXB_TRY(fxb_route_follow(scope->json.tree, holder) ? FXB_OK : begin_rule(scope, holder, error));
    } else if (route.count > 2 && strcmp(route.steps[0], "textures") == 0) {
        FXB_TRY(begin_texture(scope, route.steps[1], error));
    } else {
        FXB_TRY(check_regions(scope, fxb_control_text(control, "key"), error));
    }
    return fxb_splice_set(&scope->json, route, value, error);
}

/* An empty texture is still a texture. */
static bool says_nothing(const fxb_scope *scope, fxb_route route) {
    const cJSON *node = fxb_route_follow(scope->json.tree, route);
    if (route.count == 2 && strcmp(route.steps[0], "rules") == 0) {
        return !fxb_json_member(node, "set") && !fxb_json_member(node, "skip");
    }
    return !node->child && !(route.count == 2 && strcmp(route.steps[0], "textures") == 0);
}

fxb_status fxb_scope_erase(fxb_scope *scope, const cJSON *control, fxb_error *error) {
    fxb_route route;
    FXB_TRY(fxb_scope_route(scope, control, &route, error));
    if (!route.count || !fxb_route_follow(scope->json.tree, route)) {
        return FXB_OK;
    }
    const bool in_list = fxb_scope_unit(scope, control) != control;
    do {
        FXB_TRY(fxb_splice_remove(&scope->json, route, error));
        route.count--;
    } while (route.count && !in_list && says_nothing(scope, route));
    return FXB_OK;
}

static fxb_status mark(const fxb_scope *scope, const cJSON *group, fxb_error *error) {
    cJSON *control = NULL;
    cJSON_ArrayForEach(control, fxb_json_member(group, "members")) {
        fxb_route route;
        FXB_TRY(fxb_scope_route(scope, control, &route, error));
        if (route.count && fxb_route_follow(scope->json.tree, route)) {
            fxb_json_add_bool(control, "given", true);
        }
        FXB_TRY(mark(scope, control, error));
    }
    return FXB_OK;
}

fxb_status fxb_scope_mark(const fxb_scope *scope, fxb_error *error) {
    return mark(scope, scope->controls, error);
}
