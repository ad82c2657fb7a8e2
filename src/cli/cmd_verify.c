/* verify: each check with its figure and limit, and exit status 1 if one fails. */
#include "batch/claim.h"
#include "cli/cli.h"
#include "verify/verify.h"

#define VERIFY_FLAGS(X, S) \
    X(S, PATH, baked, NULL, .help = "Folder that holds the textures, in place of the preset's.") \
    X(S, PATH, sheet, NULL, \
      .help = "Write a PNG of the shape found, the textures, frames and pace of the first input that " \
              "fails, or else of the first.") \
    X(S, BOOL, force, "false", \
      .help = "Let the sheet replace a file that was edited, or that another program or job wrote.")
FXB_DECLARE_PARAMS(fxb_verify_flags, VERIFY_FLAGS);
FXB_DEFINE_PARAMS(fxb_verify_flags, VERIFY_FLAGS, .finish = NULL);

typedef struct {
    const fxb_call *call;
    const fxb_plan *plan;
    cJSON *checks, *errors, *warnings; /* for --json, else NULL */
    int count, failed, unmeasured, unchecked;
} reporter;

static fxb_status examine(fxb_job *job, fxb_result *result, void *user, fxb_error *error) {
    const reporter *state = user;
    const fxb_plan own = fxb_plan_for(state->plan, result->input);
    return fxb_verify(&own, job, result, state->call->arena, error);
}

static void add_check(const fxb_check *check, const fxb_input *input, cJSON *object) {
    fxb_json_add_text(object, "check", check->name);
    if (check->unmeasured) {
        fxb_json_add_text(object, "status", "unmeasured");
        fxb_json_add(object, "passed", cJSON_CreateNull());
        fxb_json_add(object, "figure", cJSON_CreateNull());
        fxb_json_add(object, "limit", cJSON_CreateNull());
    } else {
        fxb_json_add_text(object, "status", fxb_check_failed(check) ? "failed" : "passed");
        fxb_json_add_bool(object, "passed", !fxb_check_failed(check));
        fxb_json_add_float(object, "figure", check->figure);
        fxb_json_add_float(object, "limit", check->limit);
    }
    fxb_json_add_text(object, "meaning", check->meaning);
    fxb_json_add_text(object, "path", check->path);
    fxb_json_add_text(object, "texture", check->texture);
    if (check->channel) {
        fxb_json_add_text(object, "channel", (const char[]){check->channel, '\0'});
    }
    if (check->level) {
        fxb_json_add_number(object, "level", check->level);
    }
    if (input) {
        fxb_json_add_text(object, "input", input->path);
    }
}

static fxb_error describe(const fxb_check *check) {
    const char channel[] = {check->channel ? '[' : '\0', check->channel, ']', '\0'};
    fxb_error line = fxb_check_describe(check);
    const char *verdict = check->unmeasured ? "?   " : fxb_check_failed(check) ? "FAIL" : "ok  ";
    if (check->level) {
        fxb_error_prefix(&line, "%s %s%s mip %d", verdict, check->path, channel, check->level);
    } else {
        fxb_error_prefix(&line, "%s %s%s", verdict, check->path, channel);
    }
    return line;
}

static void tell(reporter *state, const fxb_check *check, const fxb_input *input) {
    const fxb_error line = describe(check);
    state->count++;
    state->failed += fxb_check_failed(check);
    state->unmeasured += check->unmeasured;
    if (state->checks) {
        add_check(check, input, fxb_json_add_object(state->checks, NULL));
    } else if (fxb_check_failed(check) && state->call->global.quiet) {
        fxb_complain(line.message);
    } else {
        fxb_say(state->call, "%s", line.message);
    }
}

static void tell_result(const fxb_result *result, void *user) {
    reporter *state = user;
    const fxb_report *report = fxb_report_of(result);
    if (result->status != FXB_OK) {
        state->unchecked++;
        fxb_complain(result->message);
        fxb_json_add_text(fxb_json_add_object(state->errors, NULL), "error", result->message);
    }
    if (report && report->warning) {
        cJSON *warning = fxb_json_add_object(state->warnings, NULL);
        fxb_json_add_text(warning, "input", result->input->path);
        fxb_json_add_text(warning, "warning", report->warning);
        fxb_note(state->call, "warning: %s: %s", result->input->path, report->warning);
    }
    for (int i = 0; report && i < report->checks.count; i++) {
        tell(state, (const fxb_check *)report->checks.items + i, result->input);
    }
}

static void progress(int done, int total, void *user) {
    fxb_show_progress(((const reporter *)user)->call, done, total);
}

static fxb_status conclude(const reporter *state, cJSON *json, fxb_error *error) {
    if (json) {
        fxb_json_add_number(json, "failed", state->failed);
        fxb_json_add_number(json, "unmeasured", state->unmeasured);
        fxb_json_add_bool(json, "passed", state->failed + state->unchecked == 0);
        return fxb_say_json(json, error);
    }
    if (state->failed + state->unchecked + state->unmeasured == 0) {
        fxb_say(state->call, "all %d checks passed", state->count);
    } else if (state->failed + state->unchecked == 0) {
        fxb_say(state->call, "%d checks passed, and %d could not be measured",
                state->count - state->unmeasured, state->unmeasured);
    } else {
        fxb_say(state->call, "%d of %d checks failed%s", state->failed, state->count,
                state->unchecked ? ", and not every input could be checked" : "");
    }
    return FXB_OK;
}

static fxb_status claim_sheet(const fxb_plan *plan, const fxb_verify_flags *flags, fxb_error *error) {
    fxb_claim claim = {flags->sheet, .maker = fxb_sheet_maker(plan)};
    fxb_format format = FXB_FORMAT_PNG;
    if (!fxb_format_of_path(claim.path, &format) || format != FXB_FORMAT_PNG) {
        return FXB_REFUSE(error, "%s: the sheet is a PNG, so its name must end in .png", claim.path);
    }
    return fxb_claim_all(plan, flags->force, (fxb_list){&claim, 1}, error);
}

static fxb_status run_verify(const fxb_call *call, fxb_error *error) {
    const fxb_verify_flags *flags = call->flags;
    fxb_plan plan;
    FXB_TRY(fxb_call_plan(call, flags->baked, &plan, error));
    FXB_TRY(flags->sheet ? claim_sheet(&plan, flags, error) : FXB_OK);
    cJSON *json = call->global.json ? fxb_json_object(call->arena) : NULL;
    if (call->global.json && !json) {
        return FXB_NO_MEMORY(error);
    }
    reporter state = {call, &plan, .checks = json ? fxb_json_add_array(json, "checks") : NULL};
    state.errors = json ? fxb_json_add_array(json, "errors") : NULL;
    state.warnings = json ? fxb_json_add_array(json, "warnings") : NULL;
    const fxb_run_options options = {
        .report = tell_result, .progress = progress, .user = &state, .examine = examine};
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
