/*
 * Flags that would do nothing. One that the job has no use for is refused. One that another setting switches
 * off gets a warning, since a script that tries several settings passes the same flags to each.
 */
#include "cli/flags.h"

#include <string.h>

typedef struct {
    const fxb_call *call;
    const fxb_plan *plan;
    bool pictures, meshes; /* whether the inputs may include any */
} job;

static bool is_under(fxb_key_flag flag, const char *prefix) {
    return fxb_begins_with(flag.key, prefix);
}

static bool draws(const job *work) {
    return (work->call->command->keys & (FXB_KEYS_EFFECT | FXB_KEYS_VERIFY)) && work->plan->preset->effect;
}

static bool reads_shapes(const job *work) {
    const fxb_preset *preset = work->plan->preset;
    bool reads = (draws(work) && !preset->effect->screen) || preset->pictures.count > 0;
    for (int i = 0; i < preset->texture_count; i++) {
        reads = reads || (work->plan->textures[i].needed && preset->textures[i].per_picture);
    }
    return reads;
}

static const char *missing_input(const job *work, fxb_key_flag flag) {
    if (flag.group == &fxb_mask_params_group && !work->pictures && work->plan->preset->pictures.count == 0) {
        return "this job reads no mask";
    }
    if ((flag.group == &fxb_mesh_file_params_group || (flag.param->flags & FXB_PARAM_MESHES_ONLY)) &&
        !work->meshes) {
        return "this job reads no mesh";
    }
    /* With no input, a grid divides a height's bare frame. */
    const bool divides_frame = flag.group == &fxb_atlas_params_group && flag.param->kind == FXB_PARAM_SIZE &&
                               !work->meshes && reads_shapes(work);
    return (flag.param->flags & FXB_PARAM_PICTURES_ONLY) && !work->pictures && !divides_frame
               ? "this job reads no picture"
               : NULL;
}

static const char *overruled_output(const job *work, fxb_key_flag flag) {
    const fxb_preset *preset = work->plan->preset;
    if (flag.group != &fxb_output_params_group) {
        return NULL;
    }
    if (strcmp(flag.param->name, "dir") == 0 && work->plan->folder != preset->keys.output.dir) {
        return "another flag says where the textures are";
    }
    return strcmp(flag.param->name, "name") == 0 && preset->file ? "-o names the file" : NULL;
}

/* Leaves `reason` empty if the flag counts for some texture, and `reached` false if it reaches none. */
static fxb_status ask_textures(const job *work, fxb_key_flag flag, bool *reached, fxb_text *reason,
                               fxb_error *error) {
    *reached = false;
    for (int i = 0; i < work->plan->preset->texture_count && (!*reached || reason->length); i++) {
        const fxb_preset_texture *texture = &work->plan->preset->textures[i];
        const fxb_planned_texture *planned = &work->plan->textures[i];
        const bool storage = flag.group == &fxb_storage_params_group;
        const fxb_param_group *group = storage ? flag.group : texture->type->params;
        const fxb_param *param = fxb_params_find(group, flag.param->name);
        if (param && (draws(work) || (storage ? planned->written : planned->needed))) {
            *reached = true;
            *reason = (fxb_text){.arena = reason->arena};
            FXB_TRY(fxb_param_explain_idle(group, param, storage ? &texture->storage : texture->params,
                                           reason, error));
        }
    }
    return FXB_OK;
}

static fxb_status check_flag(const job *work, fxb_key_flag flag, fxb_error *error) {
    const fxb_preset *preset = work->plan->preset;
    const fxb_flag_name name = fxb_flag_name_of(flag.param->name);
    fxb_text reason = {.arena = work->call->arena};
    bool reached = true;
    if (is_under(flag, "textures.")) {
        FXB_TRY(ask_textures(work, flag, &reached, &reason, error));
    } else if (is_under(flag, "effect.")) {
        const fxb_param_group *group = preset->effect->params;
        FXB_TRY(fxb_param_explain_idle(group, fxb_params_find(group, flag.param->name), preset->effect_params,
                                       &reason, error));
    } else if (flag.group == &fxb_mask_params_group && !reads_shapes(work)) {
        fxb_text_printf(&reason, "the preset uses no shape");
    }
    const char *useless = reached ? missing_input(work, flag) : "it reaches no texture that this job bakes";
    useless = useless ? useless : overruled_output(work, flag);
    if (useless) {
        return FXB_REFUSE(error, "%s would do nothing: %s", name.text, useless);
    }
    FXB_TRY(reason.failed ? FXB_NO_MEMORY(error) : FXB_OK);
    if (reason.length) {
        fxb_note(work->call, "warning: %s does nothing while %s", name.text, reason.data);
    }
    return FXB_OK;
}

fxb_status fxb_call_check_flags(const fxb_call *call, const fxb_plan *plan, fxb_error *error) {
    /* What a folder holds today says nothing of what the command is for. */
    const job work = {call, plan, plan->searched || plan->input_count > plan->mesh_count,
                      (plan->searched && fxb_plan_takes_meshes(plan)) || plan->mesh_count > 0};
    for (int i = 0; i < call->key_flags.count; i++) {
        FXB_TRY(check_flag(&work, ((const fxb_key_flag *)call->key_flags.items)[i], error));
    }
    return FXB_OK;
}
