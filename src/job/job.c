/* The order of baking, and who keeps each result: the job, or what all jobs share. */
#include "job/job.h"

#include "bake/dissolve/pacing.h"
#include "job/drawing.h"

bool fxb_input_owns(const fxb_input *input, const fxb_preset_texture *texture) {
    return input && (input->is_mesh ? texture->per_mesh : texture->per_picture);
}

bool fxb_input_leaves_out(const fxb_input *input, const fxb_preset_texture *texture) {
    return input && input->is_mesh && texture->type->pictures_only;
}

static void release_lock(void *lock) {
    omp_destroy_lock(lock);
}

fxb_status fxb_shared_open(const fxb_preset *preset, const fxb_bytes *files, fxb_arena *arena,
                           fxb_shared **shared, fxb_error *error) {
    fxb_shared *made = *shared = FXB_NEW(arena, fxb_shared, 1);
    if (!made) {
        return FXB_NO_MEMORY(error);
    }
    *made = (fxb_shared){preset, files, arena, .textures = FXB_NEW(arena, fxb_texture, preset->texture_count),
                         .pictures = FXB_NEW(arena, fxb_image, preset->pictures.count)};
    omp_init_lock(&made->lock);
    return fxb_arena_adopt(arena, &made->lock, release_lock) && made->textures && made->pictures
               ? FXB_OK
               : FXB_NO_MEMORY(error);
}

fxb_status fxb_job_open(fxb_shared *shared, const fxb_loaded_input *loaded, fxb_arena *arena, fxb_job *job,
                        fxb_error *error) {
    *job = (fxb_job){shared->preset,
                     shared,
                     loaded,
                     arena,
                     .textures = FXB_NEW(arena, fxb_texture, shared->preset->texture_count),
                     .pictures = FXB_NEW(arena, fxb_image, shared->preset->pictures.count)};
    return job->textures && job->pictures ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status decode_picture(fxb_shared *shared, const fxb_source *source, fxb_error *error) {
    fxb_image *kept = &shared->pictures[source->index];
    if (kept->pixels) {
        return FXB_OK;
    }
    fxb_image image;
    if (shared->files && shared->files[source->index].data) {
        FXB_TRY_IN(fxb_picture_decode(shared->files[source->index], shared->arena, &image, error), error,
                   "%s", source->path);
    } else {
        FXB_TRY(fxb_picture_read(source->path, shared->arena, &image, error));
    }
    *kept = image;
    return FXB_OK;
}

static bool is_a_source(const fxb_preset *preset, int texture) {
    for (int other = 0; other < preset->texture_count; other++) {
        const fxb_list sources = preset->textures[other].sources;
        for (int i = 0; i < sources.count; i++) {
            const fxb_source *source = (const fxb_source *)sources.items + i;
            if (source->kind == FXB_SOURCE_TEXTURE && source->index == texture) {
                return true;
            }
        }
    }
    return false;
}

/* Bakes a texture whose sources are ready. */
static fxb_status bake_alone(fxb_job *job, int index, bool is_shared, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[index];
    const fxb_loaded_input *loaded = job->loaded;
    fxb_texture *textures = is_shared ? job->shared->textures : job->textures;
    const fxb_bake_job order = {.mask = is_shared || loaded->mesh ? NULL : &loaded->mask,
                                .mesh = is_shared ? NULL : loaded->mesh,
                                .surfaces = &job->surfaces,
                                .mask_params = &job->preset->keys.mask,
                                .textures = textures,
                                .pictures = is_shared ? job->shared->pictures : job->pictures,
                                .arena = is_shared ? job->shared->arena : job->arena};
    fxb_texture texture;
    const void *params = settings->params;
    FXB_TRY(order.mask ? fxb_drawing_params(settings, order.mask, order.arena, &params, error) : FXB_OK);
    FXB_TRY_IN(fxb_texture_bake(settings->type, params, &order, &texture, error), error, "%s",
               settings->name);
    /* Fields are computed as they are read, which is too often for one that many textures sample. */
    for (int i = 0; is_shared && i < texture.channels && is_a_source(job->preset, index); i++) {
        FXB_TRY(fxb_field_store(&texture.planes[i], order.arena, error));
    }
    textures[index] = texture;
    return FXB_OK;
}

static fxb_status fit_picture(const fxb_job *job, const fxb_source *source, fxb_error *error) {
    fxb_image picture = job->shared->pictures[source->index];
    if (fxb_mask_density(&job->loaded->mask) > 1) {
        fxb_bytes bytes = job->shared->files ? job->shared->files[source->index] : (fxb_bytes){0};
        FXB_TRY(bytes.data ? FXB_OK : fxb_picture_load(source->path, job->arena, &bytes, error));
        FXB_TRY_IN(fxb_drawing_match(&job->loaded->mask, bytes, job->arena, &picture, error), error, "%s",
                   source->path);
    }
    job->pictures[source->index] = picture;
    return FXB_OK;
}

static fxb_status prepare_source(fxb_job *job, const fxb_source *source, fxb_error *error) {
    if (source->kind == FXB_SOURCE_TEXTURE) {
        return fxb_job_bake(job, source->index, error);
    }
    omp_set_lock(&job->shared->lock);
    const fxb_status status = decode_picture(job->shared, source, error);
    omp_unset_lock(&job->shared->lock);
    return status != FXB_OK || job->pictures[source->index].pixels ? status : fit_picture(job, source, error);
}

fxb_status fxb_job_bake(fxb_job *job, int texture, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    const fxb_input *input = job->loaded->input;
    if (job->textures[texture].channels || fxb_input_leaves_out(input, settings)) {
        return FXB_OK;
    }
    if (settings->needs_input && !input) {
        return FXB_REFUSE(error, FXB_NEEDS_INPUT, settings->name);
    }
    for (int i = 0; i < settings->sources.count; i++) {
        FXB_TRY(prepare_source(job, (const fxb_source *)settings->sources.items + i, error));
    }
    if (fxb_input_owns(input, settings)) {
        return bake_alone(job, texture, false, error);
    }
    fxb_shared *shared = job->shared;
    omp_set_lock(&shared->lock);
    const fxb_status status =
        shared->textures[texture].channels ? FXB_OK : bake_alone(job, texture, true, error);
    job->textures[texture] = shared->textures[texture];
    omp_unset_lock(&shared->lock);
    return status;
}

fxb_status fxb_job_record(const fxb_job *job, int texture, fxb_arena *arena, fxb_record *record,
                          fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    *record = job->textures[texture].record;
    record->linear = record->has_bits = true;
    record->bits = (fxb_depth)settings->storage.bits;
    record->mipmaps = settings->storage.mipmaps;
    if (fxb_input_owns(job->loaded->input, settings) && !job->loaded->mesh) {
        record->details = fxb_json_copy(record->details, arena);
        fxb_mask_describe(&job->loaded->mask, record->details);
    }
    return fxb_json_check(record->details, error);
}

fxb_status fxb_job_contents(const fxb_job *job, int texture, const fxb_record *record, fxb_arena *arena,
                            fxb_texture_file *contents, fxb_error *error) {
    const fxb_texture *baked = &job->textures[texture];
    *contents = (fxb_texture_file){.channels = baked->channels,
                                   .depth = record->bits,
                                   .wrap = {baked->wrap[0], baked->wrap[1]},
                                   .mipmaps = record->mipmaps,
                                   .gamma_chunk = job->preset->textures[texture].storage.gamma_chunk};
    for (int i = 0; i < baked->channels; i++) {
        FXB_TRY(fxb_texture_plane(baked, i, contents->depth, arena, &contents->planes[i], error));
        contents->mip_hooks[i] = baked->pacing[i] ? &baked->pacing[i]->mips : NULL;
    }
    return fxb_record_print(record, arena, &contents->record, error);
}

fxb_status fxb_job_image(fxb_job *job, int texture, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    const fxb_input *input = job->loaded->input;
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    if (fxb_input_leaves_out(input, settings)) {
        return FXB_REFUSE(error, FXB_NEEDS_PICTURE, input->path, settings->name);
    }
    FXB_TRY_IN(fxb_job_bake(job, texture, error), error, "%s", input ? input->path : "");
    fxb_record record;
    fxb_texture_file contents;
    FXB_TRY(fxb_job_record(job, texture, arena, &record, error));
    FXB_TRY(fxb_job_contents(job, texture, &record, arena, &contents, error));
    return fxb_texture_quantize(&contents, arena, image, error);
}
