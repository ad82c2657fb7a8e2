/* One input's part of a run: see what is stale, bake it, write it. */
#include "fxbake/mesh.h"
#include "pipeline/steps.h"

#include <string.h>

typedef struct {
    fxb_batch *batch;
    const fxb_plan *plan;
    fxb_result *result;
    fxb_arena arena; /* for all but what the result keeps */
    fxb_error error;
    fxb_loaded_input loaded;
    fxb_list surfaces;
    fxb_texture *textures; /* one is baked once it has channels */
} job;

static fxb_status check_file(job *work, fxb_result_file *file) {
    const fxb_entry entry = fxb_entry_at(file->path);
    /* A crash can leave a new file empty, and replacing that loses nothing. */
    const bool vacant = entry.kind == FXB_ENTRY_FILE ? entry.size == 0 : entry.kind == FXB_ENTRY_MISSING;
    if (vacant || work->batch->options->force || work->batch->options->examine) {
        return FXB_OK;
    }
    const char *record = NULL;
    bool whole = false;
    if (entry.kind == FXB_ENTRY_FILE) {
        FXB_TRY(fxb_picture_read_baked(file->path, &work->arena, &record, &whole, &work->error));
    }
    if (!record) {
        return FXB_REFUSE(&work->error, "%s: fxbake did not write this, so it stays; --force replaces it",
                          file->path);
    }
    return fxb_record_is_current(whole ? record : NULL,
                                 fxb_plan_hash_of(work->plan, file->texture, &work->loaded), &file->current,
                                 &work->error);
}

static fxb_status list_files(job *work) {
    const fxb_plan *plan = work->plan;
    fxb_result *result = work->result;
    result->files = FXB_NEW(work->batch->arena, fxb_result_file, plan->preset->texture_count);
    if (!result->files) {
        return FXB_NO_MEMORY(&work->error);
    }
    for (int texture = 0; texture < plan->preset->texture_count; texture++) {
        if (fxb_plan_writes(plan, texture, result->input)) {
            const char *path = fxb_plan_path(plan, texture, result->input, work->batch->arena);
            if (!path) {
                return FXB_NO_MEMORY(&work->error);
            }
            result->files[result->file_count++] = (fxb_result_file){.texture = texture, .path = path};
        }
    }
    for (int texture = 0; result->file_count == 0 && texture < plan->preset->texture_count; texture++) {
        if (plan->textures[texture].written && fxb_plan_leaves_out(plan, texture, result->input)) {
            return FXB_REFUSE(&work->error, "%s: this is a mesh, and %s needs a picture", result->input->path,
                              plan->preset->textures[texture].name);
        }
    }
    return FXB_OK;
}

/* A mesh's further files are known only once it is read. */
static fxb_status note_mesh_files(job *work) {
    const fxb_mesh *mesh = work->loaded.mesh;
    fxb_result *result = work->result;
    for (int i = 1; i < mesh->file_count; i++) {
        const char *path = fxb_arena_printf(work->batch->arena, "%s", mesh->files[i]);
        FXB_TRY(path ? fxb_list_add(&result->also_read, &path, sizeof path, work->batch->arena, &work->error)
                     : FXB_NO_MEMORY(&work->error));
    }
    return FXB_OK;
}

static fxb_status find_stale(job *work) {
    fxb_result *result = work->result;
    FXB_TRY(list_files(work));
    if (result->input) {
        FXB_TRY(fxb_input_load(result->input, &work->arena, &work->loaded, &work->error));
    }
    if (work->loaded.mesh) {
        FXB_TRY(note_mesh_files(work));
    }
    for (int i = 0; i < result->file_count; i++) {
        FXB_TRY(check_file(work, &result->files[i]));
        result->stale_count += !result->files[i].current;
    }
    return FXB_OK;
}

static fxb_status decode_picture(job *work, const fxb_source *source) {
    fxb_image *kept = &work->batch->pictures[source->index];
    fxb_image image;
    if (!kept->pixels) {
        FXB_TRY_IN(
            fxb_picture_decode(work->plan->pictures[source->index], work->batch->arena, &image, &work->error),
            &work->error, "%s", source->path);
        *kept = image;
    }
    return FXB_OK;
}

static bool is_a_source(const fxb_plan *plan, int texture) {
    for (int other = 0; other < plan->preset->texture_count; other++) {
        const fxb_list sources = plan->preset->textures[other].sources;
        for (int i = 0; plan->textures[other].needed && i < sources.count; i++) {
            const fxb_source *source = (const fxb_source *)sources.items + i;
            if (source->kind == FXB_SOURCE_TEXTURE && source->index == texture) {
                return true;
            }
        }
    }
    return false;
}

/* Bakes a texture whose sources are ready, into the run's keeping if it is shared, else the job's. */
static fxb_status bake_alone(job *work, int index) {
    const fxb_preset *preset = work->plan->preset;
    const fxb_preset_texture *settings = &preset->textures[index];
    const bool shared = !fxb_plan_is_own(work->plan, index, work->result->input);
    fxb_texture *textures = shared ? work->batch->textures : work->textures;
    const fxb_bake_job order = {.mask = shared || work->loaded.mesh ? NULL : &work->loaded.mask,
                                .mesh = shared ? NULL : work->loaded.mesh,
                                .surfaces = &work->surfaces,
                                .mask_params = &preset->keys.mask,
                                .textures = textures,
                                .pictures = work->batch->pictures,
                                .arena = shared ? work->batch->arena : &work->arena};
    fxb_texture texture;
    FXB_TRY_IN(fxb_texture_bake(settings->type, settings->params, &order, &texture, &work->error),
               &work->error, "%s", settings->name);
    /* Fields are computed as they are read, which is too often for one that many textures sample. */
    for (int i = 0; shared && i < texture.channels && is_a_source(work->plan, index); i++) {
        FXB_TRY(fxb_field_store(&texture.planes[i], order.arena, &work->error));
    }
    textures[index] = texture;
    return FXB_OK;
}

static fxb_status bake(job *work, int index) {
    fxb_batch *batch = work->batch;
    const fxb_list sources = work->plan->preset->textures[index].sources;
    if (work->textures[index].channels || fxb_plan_leaves_out(work->plan, index, work->result->input)) {
        return FXB_OK;
    }
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        if (source->kind == FXB_SOURCE_TEXTURE) {
            FXB_TRY(bake(work, source->index));
        } else {
            omp_set_lock(&batch->lock);
            const fxb_status decoded = decode_picture(work, source);
            omp_unset_lock(&batch->lock);
            FXB_TRY(decoded);
        }
    }
    if (fxb_plan_is_own(work->plan, index, work->result->input)) {
        return bake_alone(work, index);
    }
    omp_set_lock(&batch->lock);
    const fxb_status status = batch->textures[index].channels ? FXB_OK : bake_alone(work, index);
    work->textures[index] = batch->textures[index];
    omp_unset_lock(&batch->lock);
    return status;
}

static fxb_status write_file(job *work, fxb_result_file *file, fxb_arena *scratch) {
    const fxb_preset_texture *settings = &work->plan->preset->textures[file->texture];
    const fxb_texture *texture = &work->textures[file->texture];
    fxb_error *error = &work->error;
    fxb_texture_file contents = {.channels = texture->channels,
                                 .depth = (fxb_depth)settings->storage.bits,
                                 .wrap = {texture->wrap[0], texture->wrap[1]},
                                 .mipmaps = settings->storage.mipmaps,
                                 .gamma_chunk = settings->storage.gamma_chunk};
    for (int i = 0; i < texture->channels; i++) {
        FXB_TRY(fxb_texture_plane(texture, i, contents.depth, scratch, &contents.planes[i], error));
    }
    FXB_TRY(fxb_record_print(settings, texture, work->result->has_mask ? &work->loaded.mask : NULL,
                             fxb_plan_hash_of(work->plan, file->texture, &work->loaded), scratch,
                             &contents.record, error));
    const char *record = fxb_arena_printf(work->batch->arena, "%s", contents.record);
    if (!record) {
        return FXB_NO_MEMORY(error);
    }
    fxb_output *output = NULL;
    FXB_TRY(fxb_output_open(file->path, scratch, &output, error));
    FXB_TRY_IN(fxb_picture_write(output, (fxb_format)settings->storage.format, &contents, error), error, "%s",
               file->path);
    FXB_TRY(fxb_output_commit(output, error));
    file->record = record;
    return FXB_OK;
}

/* Also for a current texture: an earlier run may have been stopped between it and its import file. */
static fxb_status update_import(job *work, fxb_result_file *file, fxb_arena *scratch) {
    const fxb_input *input = work->result->input;
    const bool needs_none = work->batch->outside_projects && input && !input->branch[0];
    fxb_import import;
    FXB_TRY(fxb_import_locate(needs_none ? FXB_ENGINE_NONE : work->plan->engine, file->path, scratch, &import,
                              &work->error));
    file->engine = import.engine;
    if (!import.path) {
        return FXB_OK;
    }
    file->import = fxb_arena_printf(work->batch->arena, "%s", import.path);
    return file->import ? fxb_import_update(&import, &work->error) : FXB_NO_MEMORY(&work->error);
}

/* All are baked before any is written, so that a refused setting leaves the input's old set whole. */
static fxb_status bake_stale(job *work) {
    fxb_result *result = work->result;
    const fxb_preset *preset = work->plan->preset;
    work->textures = FXB_NEW(&work->arena, fxb_texture, preset->texture_count);
    if (!work->textures) {
        return FXB_NO_MEMORY(&work->error);
    }
    if (result->input) {
        FXB_TRY(fxb_input_decode(&work->loaded, &preset->keys.mask, &work->arena, &work->error));
        result->has_mask = !work->loaded.mesh;
        result->mask = work->loaded.mask;
        result->mask.samples = NULL;
    }
    for (int i = 0; i < result->file_count; i++) {
        if (!result->files[i].current) {
            FXB_TRY_IN(bake(work, result->files[i].texture), &work->error, "%s",
                       result->input ? result->input->path : "");
        }
    }
    return FXB_OK;
}

static fxb_status bring_up_to_date(job *work) {
    fxb_result *result = work->result;
    fxb_status status = result->stale_count ? bake_stale(work) : FXB_OK;
    const fxb_run_options *options = work->batch->options;
    if (status == FXB_OK && options->examine) {
        const fxb_baked baked = {&work->loaded, work->textures, work->batch->pictures, &work->surfaces,
                                 &work->arena};
        return options->examine(&baked, result, options->user, &work->error);
    }
    for (int i = 0; status == FXB_OK && i < result->file_count; i++) {
        fxb_arena scratch = {0};
        status = result->files[i].current ? FXB_OK : write_file(work, &result->files[i], &scratch);
        status = status == FXB_OK ? update_import(work, &result->files[i], &scratch) : status;
        fxb_arena_free(&scratch);
    }
    return status;
}

static fxb_status count_pixels(job *work, size_t *pixels) {
    fxb_image header;
    FXB_TRY(fxb_picture_peek(work->result->input->path, &work->arena, &header, &work->error));
    *pixels = fxb_area(header.width, header.height);
    return FXB_OK;
}

bool fxb_job_run(fxb_batch *batch, size_t most_pixels, fxb_result *result) {
    const bool limited = most_pixels != SIZE_MAX;
    if (limited && result->input->is_mesh) {
        return false;
    }
    *result = (fxb_result){.input = result->input};
    job work = {.batch = batch, .plan = batch->plan, .result = result};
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
