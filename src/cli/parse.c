/* From arguments to an fxb_call. Values stay text here: the parameter tables validate them. */
#include "base/path.h"
#include "base/spelling.h"
#include "cli/flags.h"

#include <string.h>

typedef struct {
    char **next, **end;
    fxb_call *call;
    fxb_error *error;
    fxb_flag_table table;
    cJSON *own, *global;
} parser;

static fxb_status refuse_flag(const parser *state, const char *argument, const char *key) {
    fxb_nearest nearest = {.word = key};
    for (int i = 0; i < state->table.count; i++) {
        fxb_params_offer(state->table.sections[i].group, &nearest);
    }
    if (!state->call->command) {
        return FXB_REFUSE(state->error, "%.80s: a command must come before this; see fxbake --help",
                          argument);
    }
    return FXB_REFUSE(state->error, "%s has no flag %.*s; the nearest is %s", state->call->command->name,
                      fxb_mini((int)strcspn(argument, "="), 80), argument,
                      fxb_flag_name_of(nearest.best).text);
}

/* What joins the values of a flag that is repeated, or NULL if the last one wins. */
static const char *joiner(const fxb_param *param) {
    const bool adds_up =
        param->kind == FXB_PARAM_POINTS || param->kind == FXB_PARAM_NUMBERS || param->kind == FXB_PARAM_FILES;
    return adds_up ? "," : NULL;
}

static fxb_status add_override(parser *state, const char *key, const char *value, const char *join) {
    fxb_call *call = state->call;
    if (!key) {
        return FXB_NO_MEMORY(state->error);
    }
    for (int i = 0; join && i < call->overrides.count; i++) {
        fxb_override *earlier = (fxb_override *)call->overrides.items + i;
        if (strcmp(earlier->key, key) == 0) {
            earlier->text = fxb_arena_printf(call->arena, "%s%s%s", earlier->text, join, value);
            return earlier->text ? FXB_OK : FXB_NO_MEMORY(state->error);
        }
    }
    return fxb_list_add(&call->overrides, &(fxb_override){key, value}, sizeof(fxb_override), call->arena,
                        state->error);
}

static fxb_status take_value(parser *state, fxb_flag flag, const char *value) {
    fxb_arena *arena = state->call->arena;
    const char *name = flag.param->name;
    if (flag.section->kind == FXB_FLAGS_PRESET && strcmp(name, "set") == 0) {
        fxb_override given;
        FXB_TRY_IN(fxb_override_split(value, arena, &given, state->error), state->error, "--set");
        return add_override(state, given.key, given.text, NULL);
    }
    if (flag.section->kind == FXB_FLAGS_PRESET) {
        const fxb_key_flag given = {fxb_arena_printf(arena, "%s%s", flag.section->prefix, name),
                                    flag.section->group, flag.param};
        FXB_TRY(add_override(state, given.key, value, joiner(flag.param)));
        return fxb_list_add(&state->call->key_flags, &given, sizeof given, arena, state->error);
    }
    if (flag.param->kind == FXB_PARAM_PATH && strcmp(value, "-") == 0) {
        return FXB_REFUSE(state->error, "%s needs the name of a file or folder, and cannot use a pipe",
                          fxb_flag_name_of(name).text);
    }
    cJSON *object = flag.section->kind == FXB_FLAGS_OWN ? state->own : state->global;
    const cJSON *earlier = fxb_json_member(object, name);
    if (earlier && joiner(flag.param)) {
        value = fxb_arena_printf(arena, "%s%s%s", earlier->valuestring, joiner(flag.param), value);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(object, name);
    return value && fxb_json_add(object, name, cJSON_CreateRaw(value)) ? FXB_OK : FXB_NO_MEMORY(state->error);
}

/* A switch takes the next argument only if that can be nothing but its value. */
static bool is_switch_value(const fxb_param *param, const char *argument) {
    return strcmp(argument, "true") == 0 || strcmp(argument, "false") == 0 ||
           (param->kind == FXB_PARAM_CHOICE && strcmp(argument, "auto") == 0) ||
           (param->kind == FXB_PARAM_GROUP && argument[0] == '{');
}

static fxb_status take_flag(parser *state, fxb_flag flag, const char *attached) {
    if (attached) {
        return take_value(state, flag, attached);
    }
    const char *following = state->next < state->end ? *state->next : NULL;
    if (fxb_flag_is_switch(flag.param) && !(following && is_switch_value(flag.param, following))) {
        return take_value(state, flag, "true");
    }
    if (!following || strncmp(following, "--", 2) == 0) {
        return FXB_REFUSE(state->error, "%s needs a value", fxb_flag_name_of(flag.param->name).text);
    }
    return take_value(state, flag, *state->next++);
}

static fxb_status parse_long(parser *state, const char *argument) {
    const char *equals = strchr(argument, '=');
    char *key = fxb_arena_printf(state->call->arena, "%.*s", (int)strcspn(argument + 2, "="), argument + 2);
    if (!key) {
        return FXB_NO_MEMORY(state->error);
    }
    for (char *dash = strchr(key, '-'); dash; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    fxb_flag flag = fxb_flag_find(&state->table, key);
    if (flag.param) {
        return take_flag(state, flag, equals ? equals + 1 : NULL);
    }
    if (strncmp(key, "no_", 3) == 0 && !equals) {
        flag = fxb_flag_find(&state->table, key + 3);
    }
    return flag.param && fxb_flag_is_switch(flag.param) ? take_value(state, flag, "false")
                                                        : refuse_flag(state, argument, key);
}

static fxb_status parse_short(parser *state, const char *argument) {
    for (const fxb_flag_section *section = state->table.sections;
         section < state->table.sections + state->table.count; section++) {
        for (int i = 0; section->kind != FXB_FLAGS_PRESET && i < section->group->count; i++) {
            const fxb_param *param = &section->group->params[i];
            /* "-out" is a slip for --output, not the folder "ut". */
            if (fxb_flag_letter(param) == argument[1] && (!argument[2] || argument[2] == '=')) {
                return take_flag(state, (fxb_flag){section, param}, argument[2] ? argument + 3 : NULL);
            }
        }
    }
    return refuse_flag(state, argument, argument + 1);
}

static fxb_status choose_command(parser *state, const char *name) {
    if (strcmp(name, "help") == 0) {
        return take_value(state, fxb_flag_find(&state->table, "help"), "true");
    }
    fxb_nearest nearest = {.word = name};
    for (const fxb_command *const *command = fxb_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            state->call->command = *command;
            fxb_flag_table_fill(*command, &state->table);
            return FXB_OK;
        }
        fxb_nearest_offer(&nearest, (*command)->name);
    }
    return FXB_REFUSE(state->error, "\"%.80s\" is not a command; the nearest is \"%s\"", name, nearest.best);
}

static fxb_status parse_arguments(parser *state) {
    fxb_call *call = state->call;
    for (bool flags_ended = false; state->next < state->end;) {
        char *argument = *state->next++;
        if (flags_ended || argument[0] != '-' || !argument[1]) {
            if (call->command) {
                fxb_path_tidy_typed(argument);
                call->operands[call->operand_count++] = argument;
            } else {
                FXB_TRY(choose_command(state, argument));
            }
        } else if (strcmp(argument, "--") == 0) {
            flags_ended = true;
        } else {
            FXB_TRY(argument[1] == '-' ? parse_long(state, argument) : parse_short(state, argument));
        }
    }
    return FXB_OK;
}

/* Each value is tried alone first, so that a refusal names the flag as it was typed. */
static fxb_status load_flags(const fxb_param_group *group, const cJSON *object, fxb_arena *arena,
                             void *values, fxb_error *error) {
    const fxb_param_context context = {.arena = arena};
    for (const fxb_param *param = group->params; param < group->params + group->count; param++) {
        const cJSON *value = fxb_json_member(object, param->name);
        if (value) {
            FXB_TRY(fxb_param_load(param, value, fxb_flag_name_of(param->name).text, &context,
                                   (char *)values + param->offset, error));
        } else if (param->flags & FXB_PARAM_REQUIRED) {
            return FXB_REFUSE(error, "%s is required",
                              fxb_flag_letter(param) == 'o' ? "-o" : fxb_flag_name_of(param->name).text);
        }
    }
    return fxb_params_fill(group, object, "", &context, values, error);
}

static fxb_status finish_command(const parser *state) {
    fxb_call *call = state->call;
    const fxb_command *command = call->command;
    if (call->operand_count < command->least) {
        return FXB_REFUSE(state->error, "too few arguments; usage: fxbake %s %s", command->name,
                          command->usage);
    }
    if (command->most >= 0 && call->operand_count > command->most) {
        return FXB_REFUSE(state->error, "\"%.200s\" is one argument too many; usage: fxbake %s %s",
                          call->operands[command->most], command->name, command->usage);
    }
    if (!command->flags) {
        return FXB_OK;
    }
    call->flags = fxb_arena_alloc(call->arena, 1, command->flags->size, true);
    return call->flags ? load_flags(command->flags, state->own, call->arena, call->flags, state->error)
                       : FXB_NO_MEMORY(state->error);
}

/* Looked for ahead of the rest, so that a mistake in those is told in JSON too. */
static bool asks_for_json(const parser *state) {
    for (char **argument = state->next; argument < state->end && strcmp(*argument, "--") != 0; argument++) {
        if (strcmp(*argument, "--json") == 0) {
            return true;
        }
    }
    return false;
}

fxb_status fxb_call_parse(int argc, char **argv, fxb_call *call, fxb_error *error) {
    parser state = {.next = argv + 1, .end = argv + argc, .call = call, .error = error};
    call->global.json = asks_for_json(&state);
    state.own = fxb_json_object(call->arena);
    state.global = fxb_json_object(call->arena);
    call->operands = FXB_NEW(call->arena, const char *, argc);
    if (!state.own || !state.global || !call->operands) {
        return FXB_NO_MEMORY(error);
    }
    fxb_flag_table_fill(NULL, &state.table);
    FXB_TRY(parse_arguments(&state));
    FXB_TRY(load_flags(&fxb_global_flags_group, state.global, call->arena, &call->global, error));
    if (call->global.help || call->global.version) {
        return FXB_OK;
    }
    return call->command
               ? finish_command(&state)
               : FXB_REFUSE(error, "usage: fxbake COMMAND [ARGUMENT...]; fxbake --help lists the commands");
}
