/* export: a bake, and with it a shader, materials and a player for an engine. */
#include "cli/cli.h"
#include "export/export.h"

#define EXPORT_FLAGS(X, S) \
    X(S, PATH, output, NULL, .flags = FXB_PARAM_REQUIRED, .help = "Folder for the files.") \
    X(S, CHOICE, engine, "auto", .words = FXB_EXPORT_WORDS, \
      .help = "What to write for; auto looks for a project around the folder.") \
    X(S, BOOL, force, "false", .help = FXB_FORCE_HELP)
FXB_DECLARE_PARAMS(fxb_export_flags, EXPORT_FLAGS);
FXB_DEFINE_PARAMS(fxb_export_flags, EXPORT_FLAGS, .finish = NULL);

static fxb_status report(const fxb_call *call, const fxb_plan *plan, fxb_list paths, cJSON *json,
                         fxb_error *error) {
    const fxb_word engine = fxb_word_of(FXB_EXPORT_WORDS, plan->engine);
    const char *const *names = paths.items;
    if (json) {
        fxb_json_add_text(json, "engine", engine.text);
        cJSON *files = fxb_json_add_array(json, "files");
        for (int i = 0; files && i < paths.count; i++) {
            fxb_json_add_text(files, NULL, names[i]);
        }
        return fxb_say_json(json, error);
    }
    fxb_text list = {.arena = call->arena};
    for (int i = 0; i < paths.count; i++) {
        fxb_text_printf(&list, " %s", names[i]);
    }
    FXB_TRY(fxb_text_finish(&list, error));
    fxb_say(call, "%s for %s: exported%s", plan->preset->effect->name, engine.text, list.data);
    return FXB_OK;
}

static fxb_status run(const fxb_call *call, fxb_error *error) {
    const fxb_export_flags *flags = call->flags;

    const fxb_report_style style = {.json = call->global.json ? fxb_json_object(call->arena) : NULL};
    if (call->global.json && !style.json) {
        return FXB_NO_MEMORY(error);
    }
    fxb_plan plan;
    FXB_TRY(fxb_call_plan(call, flags->output, &plan, error));
    FXB_TRY(fxb_export_prepare(&plan, (fxb_engine)flags->engine, call->arena, error));

    fxb_list results;
    const fxb_status baked = fxb_run_and_report(call, &plan, (fxb_run_options){.force = flags->force}, style,
                                                call->arena, &results, error);
    if (baked != FXB_OK) {
        FXB_TRY(style.json && results.count ? fxb_say_json(style.json, error) : FXB_OK);
        return baked;
    }

    fxb_loaded_scene loaded;
    fxb_list paths;
    FXB_TRY(fxb_scene_read(&plan, plan.inputs, true, (fxb_size){0, 0}, call->arena, &loaded, error));
    if (loaded.lost) {
        fxb_note(call, "warning: %s is missing, so its material has no picture", loaded.lost);
    }
    FXB_TRY(fxb_export_write(&plan, &loaded, flags->force, call->arena, &paths, error));
    return report(call, &plan, paths, style.json, error);
}

const fxb_command fxb_command_export = {.name = "export",
                                        .usage = "PRESET [INPUT] --engine E -o DIR",
                                        .help = "Write the textures, a shader and a material for an engine.",
                                        .least = 1,
                                        .most = 2,
                                        .flags = &fxb_export_flags_group,
                                        .keys = FXB_KEYS_EFFECT | FXB_KEYS_BAKE,
                                        .run = run};
