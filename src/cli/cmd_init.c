/* init: list the built-in presets, or write one out with the sample files that it names. */
#include "base/path.h"
#include "batch/claim.h"
#include "cli/describe.h"
#include "os/process.h"

#include <stdio.h>
#include <string.h>

#define INIT_FLAGS(X, S) \
    X(S, PATH, output, NULL, .help = "File to write, in place of NAME.json; its samples go beside it.") \
    X(S, BOOL, force, "false", .help = "Replace files that exist and differ.") \
    X(S, CHOICE, describe, NULL, .words = "schema=1|bash=2|commands=3|keys=4", \
      .help = "Print the presets' JSON Schema, the bash completion, or the manual's reference of commands " \
              "or keys.")
FXB_DECLARE_PARAMS(fxb_init_flags, INIT_FLAGS);
FXB_DEFINE_PARAMS(fxb_init_flags, INIT_FLAGS, .finish = NULL);

static fxb_status load_builtin(const char *name, fxb_arena *arena, fxb_preset *preset, fxb_error *error) {
    fxb_preset_request request = {0};
    FXB_TRY(fxb_preset_builtin_path(name, arena, &request.name, error));
    return fxb_preset_load(&request, arena, preset, error);
}

static fxb_status list_presets(const fxb_call *call, fxb_error *error) {
    fxb_list names;
    FXB_TRY(fxb_preset_list_builtin(call->arena, &names, error));
    cJSON *json = fxb_json_object(call->arena);
    cJSON *list = fxb_json_add_array(json, "presets");
    for (int i = 0; i < names.count; i++) {
        fxb_preset preset;
        FXB_TRY(load_builtin(((const char **)names.items)[i], call->arena, &preset, error));
        const char *text = preset.keys.description ? preset.keys.description : "";
        cJSON *item = fxb_json_add_object(list, NULL);
        fxb_json_add_text(item, "name", preset.name);
        fxb_json_add_text(item, "description", text);
        if (!call->global.json) {
            printf("%-*s%s\n", text[0] ? 16 : 0, preset.name, text);
        }
    }
    return call->global.json ? fxb_say_json(json, error) : FXB_OK;
}

typedef struct {
    fxb_bytes bytes;
    const char *path;
} copy;

static bool is_same(fxb_bytes contents, const void *wanted) {
    const fxb_bytes *bytes = wanted;
    return contents.size == bytes->size && memcmp(contents.data, bytes->data, bytes->size) == 0;
}

static fxb_status add_copy(const fxb_call *call, const char *from, const char *to, fxb_list *copies,
                           fxb_error *error) {
    copy next = {.path = to};
    FXB_TRY(to ? fxb_file_read(from, SIZE_MAX / 2, call->arena, &next.bytes, error) : FXB_NO_MEMORY(error));
    /* Not `named`, even for -o: a preset is its user's own work from the first edit on. */
    const fxb_claim claim = {to, .is_own = is_same, .user = &next.bytes};
    FXB_TRY(fxb_claim_one(&(fxb_plan){0}, ((const fxb_init_flags *)call->flags)->force, &claim,
                          &(bool){false}, error));
    return fxb_list_add(copies, &next, sizeof next, call->arena, error);
}

static fxb_status add_samples(const fxb_call *call, fxb_list paths, const char *folder, fxb_list *copies,
                              fxb_error *error) {
    for (int i = 0; i < paths.count; i++) {
        const char *from = ((const char **)paths.items)[i];
        const char *to = fxb_path_join(folder, from + strlen(FXB_BUILTIN_PRESETS "/"), call->arena);
        FXB_TRY(add_copy(call, from, to, copies, error));
    }
    return FXB_OK;
}

static fxb_status write_preset(const fxb_call *call, fxb_error *error) {
    fxb_preset preset;
    FXB_TRY(load_builtin(call->operands[0], call->arena, &preset, error));
    const char *path = ((const fxb_init_flags *)call->flags)->output;
    if (!path || fxb_entry_at(path).kind == FXB_ENTRY_FOLDER || !fxb_path_name(path)[0]) {
        path = fxb_path_join(path ? path : "", fxb_path_name(preset.path), call->arena);
    }
    const char *folder = path ? fxb_path_folder(path, call->arena) : NULL;
    fxb_list copies = {0};
    FXB_TRY(add_copy(call, preset.path, path, &copies, error));
    FXB_TRY(add_samples(call, preset.keys.inputs, folder, &copies, error));
    FXB_TRY(add_samples(call, preset.pictures, folder, &copies, error));
    cJSON *json = fxb_json_object(call->arena);
    cJSON *list = fxb_json_add_array(json, "files");
    const copy *files = copies.items;
    for (int i = 0; i < copies.count; i++) {
        FXB_TRY(fxb_file_write(files[i].path, files[i].bytes.data, files[i].bytes.size, error));
        fxb_note(call, "wrote %s", files[i].path);
        fxb_json_add_text(list, NULL, files[i].path);
    }
    /* `fxbake init cloud > mine.json` gives what it seems to ask for. */
    if (!call->global.json && !call->global.quiet && !fxb_os_terminal_width(stdout) && copies.count) {
        fputs((const char *)files[0].bytes.data, stdout);
    }
    return call->global.json ? fxb_say_json(json, error) : FXB_OK;
}

static fxb_status describe(int what, fxb_arena *arena, fxb_error *error) {
    void (*const describers[])(fxb_text *) = {fxb_describe_schema, fxb_describe_bash, fxb_describe_commands,
                                              fxb_describe_keys};
    fxb_text text = {.arena = arena};
    describers[what - 1](&text);
    FXB_TRY(fxb_text_finish(&text, error));
    fputs(text.data, stdout);
    return FXB_OK;
}

static fxb_status run_init(const fxb_call *call, fxb_error *error) {
    const fxb_init_flags *flags = call->flags;
    if (flags->describe && call->operand_count) {
        return FXB_REFUSE(error, "--describe prints to standard output, and takes no preset's name");
    }
    if ((flags->output || flags->force) && !call->operand_count) {
        return FXB_REFUSE(error, "%s would do nothing without a preset's name",
                          flags->output ? "-o" : "--force");
    }
    if (flags->describe) {
        return describe(flags->describe, call->arena, error);
    }
    return call->operand_count ? write_preset(call, error) : list_presets(call, error);
}

const fxb_command fxb_command_init = {
    .name = "init",
    .usage = "[NAME]",
    .help = "List the built-in presets, or write one out to edit, with its samples.",
    .most = 1,
    .flags = &fxb_init_flags_group,
    .run = run_init};
