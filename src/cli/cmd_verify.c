/* verify: each check with its figure and limit, and exit status 1 if one fails. */
#include "cli/cli.h"
#include "verify/verify.h"

#define VERIFY_FLAGS(X, S) \
    X(S, PATH, baked, NULL, .help = "Folder that holds the textures, in place of the preset's.") \
    X(S, PATH, sheet, NULL, \
      .help = "PNG to draw the textures, frames and pace curve in, for the first input that fails, or else " \
              "the first.")
FXB_DECLARE_PARAMS(fxb_verify_flags, VERIFY_FLAGS);
FXB_DEFINE_PARAMS(fxb_verify_flags, VERIFY_FLAGS, .finish = NULL);

typedef struct {
    const fxb_call *call;
    const fxb_plan *plan;
    cJSON *checks, *errors; /* for --json, else NULL */
    int count, failed, unchecked;
} tally;

static fxb_status examine(const fxb_baked *baked, fxb_result *result, void *user, fxb_error *error) {
    const tally *state = user;
    return fxb_verify(state->plan, baked, result, state->call->arena, error);
}

static void add_check(const fxb_check *check, const fxb_input *input, cJSON *object) {
    fxb_json_add_text(object, "check", check->name);
    fxb_json_add_bool(object, "passed", fxb_check_passed(check));
    fxb_json_add_float(object, "figure", check->figure);
    fxb_json_add_float(object, "limit", check->limit);
    fxb_json_add_text(object, "meaning", check->meaning);
    fxb_json_add_text(object, "path", check->path);
    fxb_json_add_text(object, "texture", check->texture);
    if (check->channel) {
        fxb_json_add_text(object, "channel", (const char[]){check->channel, '\0'});
    }
    if (input) {
        fxb_json_add_text(object, "input", input->path);
    }
}

static void tell(tally *state, const fxb_check *check, const fxb_input *input) {
    const bool passed = fxb_check_passed(check);
    const char channel[] = {check->channel ? '[' : '\0', check->channel, ']', '\0'};
    fxb_error line;
    fxb_error_set(&line, "%s %s%s: %s %.3g (limit %.3g): %s", passed ? "ok  " : "FAIL", check->path, channel,
                  check->name, (double)check->figure, (double)check->limit, check->meaning);
    state->count++;
    state->failed += !passed;
    if (state->checks) {
        add_check(check, input, fxb_json_add_object(state->checks, NULL));
    } else if (!passed && state->call->global.quiet) {
        fxb_complain(line.message);
    } else {
        fxb_say(state->call, "%s", line.message);
    }
}

static void report(const fxb_result *result, void *user) {
    tally *state = user;
    const fxb_report *findings = result->findings;
    if (result->status != FXB_OK) {
        state->unchecked++;
        fxb_complain(result->message);
        fxb_json_add_text(fxb_json_add_object(state->errors, NULL), "error", result->message);
    }
    for (int i = 0; findings && i < findings->checks.count; i++) {
        tell(state, (const fxb_check *)findings->checks.items + i, result->input);
    }
}

static void progress(int done, int total, void *user) {
    fxb_show_progress(((const tally *)user)->call, done, total);
}

static fxb_status conclude(const tally *state, cJSON *json, fxb_error *error) {
    if (json) {
        fxb_json_add_number(json, "failed", state->failed);
        fxb_json_add_bool(json, "passed", state->failed + state->unchecked == 0);
        return fxb_say_json(json, error);
    }
    if (state->failed + state->unchecked == 0) {
        fxb_say(state->call, "all %d checks passed", state->count);
    } else {
        fxb_say(state->call, "%d of %d checks failed%s", state->failed, state->count,
                state->unchecked ? ", and not every input could be checked" : "");
    }
    return FXB_OK;
}

static fxb_status check_sheet(const fxb_plan *plan, const char *path, fxb_error *error) {
    fxb_format format = FXB_FORMAT_PNG;
    if (!fxb_format_of_path(path, &format) || format != FXB_FORMAT_PNG) {
        return FXB_REFUSE(error, "%s: the sheet is a PNG, so its name must end in .png", path);
    }
    return fxb_plan_check(plan, (fxb_list){&path, 1}, error);
}

static fxb_status run_verify(const fxb_call *call, fxb_error *error) {
    const fxb_verify_flags *flags = call->flags;
    fxb_preset preset;
    fxb_plan plan;
    FXB_TRY(fxb_call_load_preset(call, &preset, error));
    FXB_TRY(fxb_plan_make(&preset,
                          &(fxb_plan_request){.inputs = fxb_call_inputs(call), .folder = flags->baked},
                          call->arena, &plan, error));
    FXB_TRY(flags->sheet ? check_sheet(&plan, flags->sheet, error) : FXB_OK);
    cJSON *json = call->global.json ? fxb_json_object(call->arena) : NULL;
    if (call->global.json && !json) {
        return FXB_NO_MEMORY(error);
    }
    tally state = {call, &plan, .checks = json ? fxb_json_add_array(json, "checks") : NULL};
    state.errors = json ? fxb_json_add_array(json, "errors") : NULL;
    const fxb_run_options options = {
        .report = report, .progress = progress, .user = &state, .examine = examine};
    fxb_list results;
    const fxb_status status = fxb_run(&plan, &options, call->arena, &results, error);
    if (status != FXB_OK && results.count == 0) {
        return status;
    }
    const bool draws = flags->sheet && status != FXB_SYSTEM;
    FXB_TRY(draws ? fxb_verify_sheet(&plan, results, flags->sheet, call->arena, error) : FXB_OK);
    FXB_TRY(conclude(&state, json, error));
    error->message[0] = '\0';
    return status != FXB_OK ? status : state.failed ? FXB_CHECK_FAILED : FXB_OK;
}

const fxb_command fxb_command_verify = {
    .name = "verify",
    .usage = "PRESET [INPUT...] [--baked DIR]",
    .help = "Check baked files against their preset and inputs: pass or fail, with numbers.",
    .least = 1,
    .most = -1,
    .flags = &fxb_verify_flags_group,
    .keys = FXB_KEYS_BAKE | FXB_KEYS_VERIFY,
    .run = run_verify};
