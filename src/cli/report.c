/* Telling the user, or a machine, what a run did. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

typedef enum { BAKED, CURRENT, FAILED, OUTCOMES } outcome;

typedef struct {
    const fxb_call *call;
    const fxb_plan *plan;
    fxb_report_style style;
    bool dry_run;
    bool told_of_godot, told_of_bc4, no_memory;
    int counts[OUTCOMES], files_baked;
    size_t memory;
    cJSON *removed;
} reporter;

static outcome outcome_of(const fxb_result *result) {
    return result->status != FXB_OK ? FAILED : result->stale_count ? BAKED : CURRENT;
}

static const fxb_preset_texture *settings_of(const reporter *state, const fxb_result *result,
                                             const fxb_result_file *file) {
    return &fxb_plan_for(state->plan, result->input).preset->textures[file->texture];
}

static size_t memory_of(const fxb_result *result) {
    size_t bytes = 0;
    for (int i = 0; result->status == FXB_OK && i < result->file_count; i++) {
        bytes += result->files[i].memory;
    }
    return bytes;
}

typedef struct {
    char text[48];
} phrase;

/* ", 1.5 MiB in memory", or nothing for 0. */
static phrase tell_memory(size_t bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB"};
    phrase told = {""};
    double amount = (double)bytes;
    int unit = 0;
    for (; amount >= 999.5 && unit < FXB_COUNT(units) - 1; unit++) {
        amount /= 1024;
    }
    if (bytes) {
        snprintf(told.text, sizeof told.text, ", %.3g %s in memory", amount, units[unit]);
    }
    return told;
}

/* Picks the spread that was used from a new file's record. */
static void add_spread(reporter *state, const fxb_result_file *file, fxb_text *choices) {
    fxb_record record;
    if (fxb_record_parse(file->record, choices->arena, &record, &(fxb_error){""}) != FXB_OK) {
        state->no_memory = true;
    } else if (record.spread > 0) {
        fxb_text_item(choices, ", ", "spread %.4g", (double)record.spread);
    }
}

static void warn(reporter *state, const fxb_result *result) {
    fxb_text doubt = {.arena = state->call->arena};
    if (result->input && result->has_mask) {
        fxb_mask_warn(&result->mask, &doubt);
    }
    state->no_memory = state->no_memory || doubt.failed;
    if (doubt.length) {
        fxb_note(state->call, "warning: %s: %s", result->input->path, doubt.data);
    }
    if (result->input && result->warning) {
        fxb_note(state->call, "warning: %s: %s", result->input->path, result->warning);
    }
    for (int i = 0; i < result->file_count; i++) {
        const fxb_result_file *file = &result->files[i];
        const fxb_preset_texture *settings = settings_of(state, result, file);
        if (!state->told_of_godot && file->loses_bits && file->engine == FXB_ENGINE_GODOT) {
            state->told_of_godot = true;
            fxb_note(state->call, "note: Godot keeps only 8 bits of a 16-bit PNG; --format exr keeps more");
        }
        if (!state->told_of_bc4 && file->record && settings->left_uncompressed) {
            state->told_of_bc4 = true;
            fxb_note(state->call, "note: bc4 holds one channel, so %s is not compressed", settings->name);
        }
    }
}

static void say_baked(reporter *state, const fxb_result *result, const char *name) {
    fxb_arena scratch = {0};
    fxb_text files = {.arena = &scratch};
    fxb_text choices = {.arena = &scratch};
    if (result->has_mask) {
        fxb_mask_summarize(&result->mask, &choices);
    }
    for (int i = 0; i < result->file_count; i++) {
        const fxb_result_file *file = &result->files[i];
        if (!file->current) {
            fxb_text_printf(&files, " %s", file->path);
        }
        if (file->record) {
            add_spread(state, file, &choices);
        }
    }
    const phrase memory = tell_memory(state->dry_run ? 0 : memory_of(result));
    if (*memory.text) {
        fxb_text_printf(&choices, "%s", memory.text + (choices.length ? 0 : strlen(", ")));
    }
    if (files.failed || choices.failed) {
        state->no_memory = true;
    } else if (choices.length) {
        fxb_say(state->call, "%s: baked%s (%s)", name, files.data, choices.data);
    } else {
        fxb_say(state->call, "%s: %s%s", name, state->dry_run ? "would bake" : "baked", files.data);
    }
    fxb_arena_free(&scratch);
}

static void say_details(const reporter *state, const fxb_result *result) {
    for (int i = 0; i < result->file_count; i++) {
        const fxb_result_file *file = &result->files[i];
        if (file->current || file->record) {
            fxb_note(state->call, "%s: %s", file->path, file->current ? "up to date" : file->record);
        }
        if (file->import) {
            fxb_note(state->call, "%s: import file for %s", file->import,
                     fxb_word_of(FXB_ENGINE_WORDS, file->engine).text);
        }
    }
}

static void report(const fxb_result *result, void *user) {
    reporter *state = user;
    const fxb_global_flags *global = &state->call->global;
    const char *name = result->input ? result->input->path : state->plan->preset->name;
    const outcome came = outcome_of(result);
    if (came == CURRENT && result->file_count == 0) {
        return; /* no texture depends on this input */
    }
    state->counts[came]++;
    state->memory += memory_of(result);
    state->files_baked += came == BAKED ? result->stale_count : 0;
    warn(state, result);
    if (came == FAILED) {
        fxb_complain(result->message);
    } else if (came == BAKED && !global->quiet && !global->json) {
        say_baked(state, result, name);
    } else if (came == CURRENT && !state->style.changes_only) {
        fxb_say(state->call, "%s: up to date", name);
    }
    if (global->verbose) {
        say_details(state, result);
    }
}

static void progress(int done, int total, void *user) {
    fxb_show_progress(((const reporter *)user)->call, done, total);
}

static void removed(const char *path, void *user) {
    const reporter *state = user;
    fxb_json_add_text(state->removed, NULL, path);
    fxb_say(state->call, "%s %s", state->dry_run ? "would remove" : "removed", path);
}

static void add_result(const reporter *state, const fxb_result *result, cJSON *object) {
    const char *const words[OUTCOMES] = {state->dry_run ? "stale" : "baked", "up-to-date", "failed"};
    if (result->input) {
        fxb_json_add_text(object, "input", result->input->path);
    } else {
        fxb_json_add(object, "input", cJSON_CreateNull());
    }
    fxb_json_add_text(object, "status", words[outcome_of(result)]);
    if (result->message) {
        fxb_json_add_text(object, "error", result->message);
    }
    if (result->has_mask) {
        fxb_mask_describe(&result->mask, object);
        fxb_json_add_bool(object, "empty", result->mask.empty);
    }
    fxb_json_add_number(object, "memory", (double)memory_of(result));
    cJSON *outputs = fxb_json_add_array(object, "outputs");
    for (int i = 0; i < result->file_count; i++) {
        const fxb_result_file *file = &result->files[i];
        cJSON *output = fxb_json_add_object(outputs, NULL);
        fxb_json_add_text(output, "texture", settings_of(state, result, file)->name);
        fxb_json_add_text(output, "path", file->path);
        fxb_json_add_text(output, "status",
                          words[file->current  ? CURRENT
                                : file->record ? BAKED
                                               : outcome_of(result)]);
        if (file->memory) {
            fxb_json_add_number(output, "memory", (double)file->memory);
        }
        if (file->import) {
            fxb_json_add_text(output, "import", file->import);
        }
        if (file->record) {
            fxb_json_add(output, "record", cJSON_CreateRaw(file->record));
        }
    }
}

static void summarize(const reporter *state, fxb_list results) {
    const int *counts = state->counts;
    cJSON *json = state->style.json;
    if (counts[BAKED] + counts[FAILED] + (state->style.changes_only ? 0 : counts[CURRENT]) > 1) {
        fxb_say(state->call, "%d %s (%d file%s), %d up to date, %d failed%s", counts[BAKED],
                state->dry_run ? "to bake" : "baked", state->files_baked, state->files_baked == 1 ? "" : "s",
                counts[CURRENT], counts[FAILED], tell_memory(state->dry_run ? 0 : state->memory).text);
    }
    if (json) {
        cJSON *list = fxb_json_add_array(json, "results");
        for (int i = 0; i < results.count; i++) {
            add_result(state, (const fxb_result *)results.items + i, fxb_json_add_object(list, NULL));
        }
        fxb_json_add_number(json, state->dry_run ? "stale" : "baked", counts[BAKED]);
        fxb_json_add_number(json, "up_to_date", counts[CURRENT]);
        fxb_json_add_number(json, "failed", counts[FAILED]);
        fxb_json_add_number(json, "memory", (double)state->memory);
    }
}

void fxb_tell_of_skipped(const fxb_call *call, const fxb_plan *plan, fxb_report_style style) {
    const bool any = plan->unreadable.count + plan->twins.count + plan->skipped.count > 0;
    cJSON *skipped = any ? fxb_json_add_array(style.json, "skipped") : NULL;
    for (int i = 0; i < plan->unreadable.count && !style.changes_only; i++) {
        const fxb_unreadable *picture = (const fxb_unreadable *)plan->unreadable.items + i;
        fxb_json_add_text(skipped, NULL, picture->path);
        fxb_note(call, "warning: " FXB_UNREADABLE, picture->path, picture->format);
    }
    for (int i = 0; i < plan->twins.count && !style.changes_only; i++) {
        const char *path = ((const char **)plan->twins.items)[i];
        fxb_json_add_text(skipped, NULL, path);
        fxb_note(call, "%s is passed over for the input of the same name beside it", path);
    }
    for (int i = 0; i < plan->skipped.count && !style.changes_only; i++) {
        const fxb_skipped *input = (const fxb_skipped *)plan->skipped.items + i;
        fxb_json_add_text(skipped, NULL, input->path);
        if (call->global.verbose || !plan->searched) {
            fxb_note(call, FXB_SKIPPED(input));
        }
    }
    for (int i = 0; i < plan->idle_rules.count && !style.changes_only; i++) {
        fxb_note(call, "warning: rules.%d matches no input; its pattern is relative to the preset's folder",
                 ((const int *)plan->idle_rules.items)[i]);
    }
}

fxb_status fxb_run_and_report(const fxb_call *call, const fxb_plan *plan, fxb_run_options options,
                              fxb_report_style style, fxb_arena *arena, fxb_list *results, fxb_error *error) {
    reporter state = {.call = call, .plan = plan, .style = style, .dry_run = options.dry_run};
    options.report = report;
    options.progress = progress;
    options.removed = removed;
    options.user = &state;
    state.removed = options.prune ? fxb_json_add_array(style.json, "removed") : NULL;
    fxb_tell_of_skipped(call, plan, style);
    const fxb_status status = fxb_run(plan, &options, arena, results, error);
    if (results->count || status == FXB_OK) {
        summarize(&state, *results);
    }
    if (options.prune && state.counts[FAILED]) {
        fxb_note(call, "--prune removes nothing while an input fails");
    }
    if (state.counts[FAILED]) {
        error->message[0] = '\0';
    }
    return state.no_memory ? FXB_NO_MEMORY(error) : status;
}
