/* The library's jobs, and baking their textures. */
#include "job/shrinking.h"
#include "library/handles.h"
#include "preset/rules.h"

#include <string.h>

static fxb_status read_input(fxbake_job *made, const fxb_preset *preset, const fxbake_input *input,
                             fxb_error *error) {
    fxb_arena *arena = &made->handle.arena;
    made->loaded = input->picture;
    FXB_TRY(input->input.is_mesh ? fxb_input_load(preset, &input->input, arena, &made->loaded, error)
                                 : fxb_input_read_descriptions(preset, &made->loaded, arena, error));
    return fxb_input_decode(preset, &made->loaded, arena, error);
}

/* Puts the input's own variant in `shared`, if rules or placeholders give it one. */
static fxb_status apply_rules(const char *path, fxb_arena *arena, fxb_shared **shared, fxb_error *error) {
    fxb_ruling ruling;
    FXB_TRY(fxb_rules_match((*shared)->preset, path, arena, &ruling, error));
    if (!ruling.changes) {
        return FXB_OK;
    }
    fxb_preset *variant = FXB_NEW(arena, fxb_preset, 1);
    FXB_TRY(variant ? fxb_preset_variant((*shared)->preset, &ruling, path, arena, variant, error)
                    : FXB_NO_MEMORY(error));
    return fxb_shared_open(variant, NULL, arena, shared, error);
}

static fxb_status open_job(fxbake_job *made, fxbake_preset *preset, fxbake_input *input, fxb_error *error) {
    if (!preset) {
        return FXB_REFUSE(error, "the preset is NULL");
    }
    fxb_handle_keep(&made->handle, preset);
    fxb_handle_keep(&made->handle, input);
    fxb_shared *shared = preset->shared;
    FXB_TRY(input && input->input.kind == FXB_ENTRY_FILE
                ? apply_rules(input->input.path, &made->handle.arena, &shared, error)
                : FXB_OK);
    FXB_TRY(input ? read_input(made, shared->preset, input, error) : FXB_OK);
    fxb_text warning = {.arena = &made->handle.arena};
    if (made->loaded.mask.samples && !fxb_preset_mask_is_idle(shared->preset)) {
        fxb_mask_warn(&made->loaded.mask, &warning);
    }
    FXB_TRY(fxb_text_finish(&warning, error));
    made->warning = warning.data;
    return fxb_job_open(shared, &made->loaded, &made->handle.arena, &made->job, error);
}

fxbake_status fxbake_job_new(fxbake_context *context, fxbake_preset *preset, fxbake_input *input,
                             fxbake_job **job) {
    fxbake_job *made = NULL;
    FXB_MAKE(context, job, made, open_job(made, preset, input, &context->error));
}

const char *fxbake_job_warning(const fxbake_job *job) {
    return job ? job->warning : "";
}

static fxb_status add_shrinking_warning(fxbake_job *job, int texture, fxb_arena *scratch, fxb_error *error) {
    fxb_text more = {.arena = scratch};
    FXB_TRY(fxb_job_warn_of_shrinking(&job->job, texture, &more, error));
    if (!more.length || strstr(job->warning, more.data)) {
        return FXB_OK;
    }
    const char *both =
        fxb_arena_printf(&job->handle.arena, "%s%s%s", job->warning, job->warning[0] ? "; " : "", more.data);
    job->warning = both ? both : job->warning;
    return both ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status bake(fxbake_image *made, fxbake_job *job, const char *name, fxb_error *error) {
    if (!job || !name) {
        return FXB_REFUSE(error, "the job or the texture's name is NULL");
    }
    const int texture = fxb_preset_find(job->job.preset, name);
    if (texture < 0) {
        return FXB_REFUSE(error, "the preset has no texture \"%.80s\"", name);
    }
    FXB_TRY(fxb_job_bake(&job->job, texture, error));
    FXB_TRY(add_shrinking_warning(job, texture, &made->handle.arena, error));
    return fxb_job_image(&job->job, texture, &made->handle.arena, &made->image, error);
}

fxbake_status fxbake_job_bake(fxbake_context *context, fxbake_job *job, const char *texture,
                              fxbake_image **image) {
    fxbake_image *made = NULL;
    FXB_MAKE(context, image, made, bake(made, job, texture, &context->error));
}

void fxbake_job_free(fxbake_job *job) {
    fxb_handle_release(job);
}
