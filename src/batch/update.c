/* One input's part of a run: see what is stale, bake it, write it. */
#include "batch/claim.h"
#include "batch/steps.h"
#include "codec/checksum.h"
#include "job/shrinking.h"
#include "mesh/mesh.h"

#include <string.h>

typedef struct {
    fxb_batch *batch;
    const fxb_plan *plan;
    fxb_result *result;
    fxb_arena arena; /* for all but what the result keeps */
    fxb_error error;
    fxb_loaded_input loaded;
    fxb_job job;
    fxb_import *imports; /* for each of the result's files */
} update;

static fxb_status check_file(update *work, fxb_result_file *file) {
    const fxb_plan *plan = work->plan;
    const fxb_run_options *options = work->batch->options;
    const fxb_plan_hash hash = fxb_plan_hash_of_file(plan, file->texture, &work->loaded, file->engine);
    const fxb_claim claim = {file->path, options->named, plan->maker, .hash = hash.text,
                             .memory = &file->memory};
    return options->examine ? FXB_OK
                            : fxb_claim_one(plan, options->force, &claim, &file->current, &work->error);
}

static fxb_status add_file(update *work, int texture) {
    fxb_result *result = work->result;
    const fxb_input *input = result->input;
    const bool needs_none = work->batch->outside_projects && input && !input->branch[0] && !input->variant;
    const char *path = fxb_plan_path(work->plan, texture, input, work->batch->arena);
    fxb_import *import = &work->imports[result->file_count];
    FXB_TRY(path ? fxb_import_locate(needs_none ? FXB_ENGINE_NONE : work->plan->engine, path, &work->arena,
                                     import, &work->error)
                 : FXB_NO_MEMORY(&work->error));
    result->files[result->file_count++] =
        (fxb_result_file){.texture = texture, .path = path, .engine = import->engine};
    return FXB_OK;
}

static fxb_status list_files(update *work) {
    const fxb_plan *plan = work->plan;
    fxb_result *result = work->result;
    result->files = FXB_NEW(work->batch->arena, fxb_result_file, plan->preset->texture_count);
    work->imports = FXB_NEW(&work->arena, fxb_import, plan->preset->texture_count);
    if (!result->files || !work->imports) {
        return FXB_NO_MEMORY(&work->error);
    }
    for (int texture = 0; texture < plan->preset->texture_count; texture++) {
        FXB_TRY(fxb_plan_writes(plan, texture, result->input) ? add_file(work, texture) : FXB_OK);
    }
    /* An effect may play on a mesh that gets no file of its own. */
    const bool useless = result->file_count == 0 && !plan->preset->effect;
    for (int texture = 0; useless && texture < plan->preset->texture_count; texture++) {
        if (plan->textures[texture].written &&
            fxb_input_leaves_out(result->input, &plan->preset->textures[texture])) {
            return FXB_REFUSE(&work->error, FXB_NEEDS_PICTURE, result->input->path,
                              plan->preset->textures[texture].name);
        }
    }
    return FXB_OK;
}

/* A mesh's further files are known only once it is read. If it failed, any of them may mend it. */
static fxb_status note_mesh_files(update *work, bool failed) {
    const fxb_mesh *mesh = work->loaded.mesh;
    fxb_result *result = work->result;
    for (int i = 1; i < mesh->file_count; i++) {
        if (!failed && !mesh->hashed[i]) {
            continue;
        }
        const fxb_dependency file = {fxb_arena_printf(work->batch->arena, "%s", mesh->files[i]),
                                     mesh->entries[i]};
        FXB_TRY(file.path
                    ? fxb_list_add(&result->also_read, &file, sizeof file, work->batch->arena, &work->error)
                    : FXB_NO_MEMORY(&work->error));
    }
    return FXB_OK;
}

static fxb_status find_stale(update *work) {
    fxb_result *result = work->result;
    FXB_TRY(list_files(work));
    const fxb_status loaded = result->input ? fxb_input_load(work->plan->preset, result->input, &work->arena,
                                                             &work->loaded, &work->error)
                                            : FXB_OK;
    FXB_TRY(work->loaded.mesh ? note_mesh_files(work, loaded != FXB_OK) : FXB_OK);
    FXB_TRY(loaded);
    for (int i = 0; i < result->file_count; i++) {
        FXB_TRY(check_file(work, &result->files[i]));
        result->stale_count += !result->files[i].current;
    }
    return FXB_OK;
}

static fxb_status write_file(update *work, fxb_result_file *file, fxb_arena *scratch) {
    const fxb_preset_texture *settings = &work->plan->preset->textures[file->texture];
    const fxb_plan_hash hash = fxb_plan_hash_of_file(work->plan, file->texture, &work->loaded, file->engine);
    fxb_error *error = &work->error;
    fxb_record described;
    fxb_texture_file contents;
    FXB_TRY(fxb_job_store(&work->job, file->texture, error));
    FXB_TRY(fxb_job_record(&work->job, file->texture, scratch, &described, error));
    described.hash = hash.text;
    described.maker = work->plan->maker;
    if (fxb_texture_depends_on_engine(settings, file->engine)) {
        described.details = fxb_json_copy(described.details, scratch);
        fxb_json_add_text(described.details, "engine", fxb_word_of(FXB_ENGINE_WORDS, file->engine).text);
        FXB_TRY(fxb_json_check(described.details, error));
    }
    FXB_TRY(fxb_job_contents(&work->job, file->texture, &described, scratch, &contents, error));
    FXB_TRY(fxb_job_suit_engine(&work->job, file->texture, file->engine, scratch, &contents, error));
    file->memory = described.memory;
    file->loses_bits = settings->storage.format == FXB_FORMAT_PNG && described.bits == FXB_U16;
    fxb_output *output = NULL;
    FXB_TRY(fxb_checksum_open(file->path, &contents.record, scratch, &output, error));
    FXB_TRY_IN(fxb_picture_write(output, (fxb_format)settings->storage.format, &contents, error), error, "%s",
               file->path);
    FXB_TRY(fxb_output_commit(output, error));
    file->record = fxb_arena_printf(work->batch->arena, "%s", contents.record);
    return file->record ? FXB_OK : FXB_NO_MEMORY(error);
}

/* Also for a current texture: an earlier run may have been stopped between it and its import file. */
static fxb_status update_import(update *work, fxb_result_file *file, const fxb_import *import) {
    if (!import->path) {
        return FXB_OK;
    }
    file->import = fxb_arena_printf(work->batch->arena, "%s", import->path);
    return file->import ? fxb_import_update(import, work->batch->options->force, &work->error)
                        : FXB_NO_MEMORY(&work->error);
}

/* All are baked before any is written, so that a refused setting leaves the input's old set whole. */
static fxb_status bake_stale(update *work) {
    fxb_result *result = work->result;
    const fxb_preset *preset = work->plan->preset;
    if (result->input) {
        work->loaded.only_baked = !work->batch->options->examine;
        FXB_TRY(fxb_input_decode(preset, &work->loaded, &work->arena, &work->error));
        result->has_mask = !work->loaded.mesh && !fxb_preset_mask_is_idle(preset);
        result->mask = work->loaded.mask;
        result->mask.samples = NULL;
    }
    bool *stale = FXB_NEW(&work->arena, bool, preset->texture_count);
    if (!stale) {
        return FXB_NO_MEMORY(&work->error);
    }
    for (int i = 0; i < result->file_count; i++) {
        stale[result->files[i].texture] = !result->files[i].current;
    }
    FXB_TRY_IN(fxb_job_bake_several(&work->job, stale, &work->error), &work->error, "%s",
               result->input ? result->input->path : "");
    return FXB_OK;
}

static fxb_status warn_of_shrinking(update *work) {
    fxb_result *result = work->result;
    fxb_text warning = {.arena = work->batch->arena};
    for (int i = 0; i < result->file_count; i++) {
        if (!result->files[i].current) {
            FXB_TRY(fxb_job_warn_of_shrinking(&work->job, result->files[i].texture, &warning, &work->error));
        }
    }
    result->warning = warning.data;
    return FXB_OK;
}

static fxb_status bring_up_to_date(update *work) {
    fxb_result *result = work->result;
    const fxb_plan *plan = work->plan;
    fxb_shared *shared = work->batch->shared;
    if (plan->whole) {
        FXB_TRY(fxb_shared_open(plan->preset, plan->pictures, &work->arena, &shared, &work->error));
        shared->whole = work->batch->shared;
        shared->counterparts = plan->counterparts;
    }
    FXB_TRY(fxb_job_open(shared, &work->loaded, &work->arena, &work->job, &work->error));
    fxb_status status = result->stale_count ? bake_stale(work) : FXB_OK;
    const fxb_run_options *options = work->batch->options;
    if (status == FXB_OK && options->examine) {
        return options->examine(&work->job, result, options->user, &work->error);
    }
    status = status == FXB_OK ? warn_of_shrinking(work) : status;
    for (int i = 0; status == FXB_OK && i < result->file_count; i++) {
        fxb_arena scratch = {0};
        status = result->files[i].current ? FXB_OK : write_file(work, &result->files[i], &scratch);
        status = status == FXB_OK ? update_import(work, &result->files[i], &work->imports[i]) : status;
        fxb_arena_free(&scratch);
    }
    return status;
}

static fxb_status count_pixels(update *work, size_t *pixels) {
    fxb_image header;
    FXB_TRY(fxb_picture_peek(work->result->input->path, &work->arena, &header, &work->error));
    *pixels = fxb_area(header.width, header.height);
    return FXB_OK;
}

bool fxb_batch_update(fxb_batch *batch, size_t most_pixels, fxb_result *result) {
    const bool limited = most_pixels != SIZE_MAX;
    if (limited && result->input->is_mesh) {
        return false;
    }
    *result = (fxb_result){.input = result->input};
    const fxb_plan own = fxb_plan_for(batch->plan, result->input);
    update work = {.batch = batch, .plan = &own, .result = result};
    size_t pixels = 0;
    fxb_status status = find_stale(&work);
    if (status == FXB_OK && !batch->options->dry_run) {
        status = limited && result->stale_count ? count_pixels(&work, &pixels) : FXB_OK;
        status = status == FXB_OK && pixels <= most_pixels ? bring_up_to_date(&work) : status;
    }
    fxb_arena_free(&work.arena);
    result->status = status;
    if (status != FXB_OK) {
        result->message = fxb_arena_printf(batch->arena, "%s", work.error.message);
        result->status = result->message ? status : FXB_SYSTEM;
        result->message = result->message ? result->message : "out of memory";
    }
    return pixels <= most_pixels;
}
