/* The order of baking, and who keeps each result: the job, or what all jobs share. */
#include "job/job.h"

#include "job/drawing.h"
#include "job/regions.h"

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
                     .stored = FXB_NEW(arena, fxb_stored, shared->preset->texture_count),
                     .pictures = FXB_NEW(arena, fxb_image, shared->preset->pictures.count),
                     .masks = FXB_NEW(arena, const fxb_mask *, shared->preset->texture_count),
                     .sheets = FXB_NEW(arena, fxb_sheet, shared->preset->texture_count),
                     .grids = FXB_NEW(arena, fxb_job *, shared->preset->texture_count)};
    return job->textures && job->stored && job->pictures && job->masks && job->sheets && job->grids
               ? FXB_OK
               : FXB_NO_MEMORY(error);
}

static fxb_status decode_picture(fxb_shared *shared, int index, const char *path, fxb_error *error) {
    fxb_image image;
    if (shared->files && shared->files[index].data) {
        FXB_TRY_IN(fxb_picture_decode(shared->files[index], shared->arena, &image, error), error, "%s", path);
    } else {
        FXB_TRY(fxb_picture_read(path, shared->arena, &image, error));
    }
    shared->pictures[index] = image;
    return FXB_OK;
}

static fxb_status share_picture(fxb_shared *shared, int index, const char *path, fxb_error *error) {
    const int counterpart = shared->whole ? fxb_preset_find_picture(shared->whole->preset, path) : -1;
    omp_set_lock(&shared->lock);
    fxb_status status = FXB_OK;
    if (!shared->pictures[index].pixels && counterpart >= 0) {
        status = share_picture(shared->whole, counterpart, path, error);
        shared->pictures[index] = status == FXB_OK ? shared->whole->pictures[counterpart] : (fxb_image){0};
    } else if (!shared->pictures[index].pixels) {
        status = decode_picture(shared, index, path, error);
    }
    omp_unset_lock(&shared->lock);
    return status;
}

static bool is_a_source(const fxb_preset *preset, int texture) {
    int reader = 0;
    while (reader < preset->texture_count && !fxb_preset_reads(preset, reader, texture)) {
        reader++;
    }
    return reader < preset->texture_count;
}

/* Bakes a texture whose sources are ready, and that no input affects. A size of 0x0 is that of the settings.
 */
static fxb_status bake_bare(fxb_job *job, int index, fxb_size size, fxb_arena *arena, fxb_texture *result,
                            fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[index];
    fxb_shared *shared = job->shared;
    const fxb_bake_job order = {.mask_params = &settings->mask,
                                .textures = shared->textures,
                                .pictures = shared->pictures,
                                .arena = arena,
                                .size = size};
    const fxb_atlas_params grid = fxb_texture_atlas_params(job->preset, settings);
    if (settings->type->join && fxb_atlas_has_grid(&grid)) {
        return fxb_regions_bake_bare(job, &(fxb_map_order){index, size, result}, &grid, arena, error);
    }
    FXB_TRY_IN(fxb_texture_bake(settings->type, settings->params, &order, result, error), error, "%s",
               settings->name);
    return FXB_OK;
}

static fxb_status bake_shared(fxb_job *job, int index, fxb_error *error) {
    fxb_shared *shared = job->shared;
    fxb_texture texture;
    FXB_TRY(bake_bare(job, index, (fxb_size){0, 0}, shared->arena, &texture, error));
    /* Fields are computed as they are read, which is too often for one that many textures sample. */
    for (int i = 0; i < texture.channels && is_a_source(job->preset, index); i++) {
        FXB_TRY(fxb_field_store(&texture.planes[i], shared->arena, error));
    }
    shared->textures[index] = texture;
    return FXB_OK;
}

/* The same as bake_bare for a mesh or a lone sprite. */
static fxb_status bake_own(fxb_job *job, int index, fxb_size size, fxb_arena *arena, fxb_texture *result,
                           fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[index];
    const fxb_loaded_input *loaded = job->loaded;
    fxb_bake_job order = {.mask = job->masks[index],
                          .mesh = loaded->mesh,
                          .surfaces = &job->surfaces,
                          .mask_params = &settings->mask,
                          .textures = job->textures,
                          .pictures = job->pictures,
                          .arena = arena,
                          .size = size};
    if (settings->type->sizing && !size.width) {
        const fxb_sizing sizing = fxb_drawing_sizing(job->preset, settings, order.mask);
        FXB_TRY_IN(fxb_texture_size_for(&sizing, &order, &order.size, error), error, "%s", settings->name);
    }
    fxb_texture texture;
    FXB_TRY_IN(fxb_texture_bake(settings->type, settings->params, &order, &texture, error), error, "%s",
               settings->name);
    *result = texture;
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

static fxb_status prepare_picture(fxb_job *job, const fxb_source *source, fxb_error *error) {
    FXB_TRY(share_picture(job->shared, source->index, source->path, error));
    return job->pictures[source->index].pixels ? FXB_OK : fit_picture(job, source, error);
}

static fxb_status prepare_mask(fxb_job *job, int texture, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    const fxb_mask *mask = &job->loaded->mask;
    if (settings->own_mask) {
        FXB_TRY_IN(fxb_job_read_mask(job, settings->mask, true, &mask, error), error, "%s", settings->name);
    }
    job->masks[texture] = mask;
    return FXB_OK;
}

static bool is_by_region(const fxb_job *job, int texture) {
    return job->preset->textures[texture].type->join && !fxb_atlas_is_lone(&job->loaded->atlas);
}

/* Readies what a texture reads, but for the textures that each region will bake for itself. */
static fxb_status prepare_sources(fxb_job *job, int texture, bool by_region, fxb_error *error) {
    const fxb_list sources = job->preset->textures[texture].sources;
    FXB_TRY(job->masks[texture] || !job->loaded->mask.samples ? FXB_OK : prepare_mask(job, texture, error));
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        if (source->kind != FXB_SOURCE_TEXTURE) {
            FXB_TRY(prepare_picture(job, source, error));
        } else if (!by_region || !job->preset->textures[source->index].per_picture) {
            FXB_TRY(fxb_job_bake(job, source->index, error));
        } else if (!job->sheets[source->index].arena) {
            FXB_TRY(prepare_sources(job, source->index, true, error));
        }
    }
    return by_region ? fxb_regions_open(job, texture, error) : FXB_OK;
}

/* Where the job of a texture with a grid of its own is kept, or NULL for any other texture. */
static fxb_job **own_grid(const fxb_job *job, int texture) {
    const bool has_one =
        job->grids && job->preset->textures[texture].cells.width && job->loaded->mask.samples;
    return has_one ? &job->grids[texture] : NULL;
}

/* The same input cut into a texture's own grid, which its sources follow too. */
static fxb_status open_grid(fxb_job *job, int texture, fxb_job **grid, fxb_error *error) {
    const fxb_atlas_params params = fxb_texture_atlas_params(job->preset, &job->preset->textures[texture]);
    fxb_loaded_input *cut = FXB_NEW(job->arena, fxb_loaded_input, 1);
    fxb_job *baker = FXB_NEW(job->arena, fxb_job, 1);
    if (!cut || !baker) {
        return FXB_NO_MEMORY(error);
    }
    *cut = *job->loaded;
    FXB_TRY_IN(fxb_atlas_make(&params, (fxb_list){0}, &cut->mask, job->arena, &cut->atlas, error), error,
               "%s", job->preset->textures[texture].name);
    FXB_TRY(fxb_job_open(job->shared, cut, job->arena, baker, error));
    baker->grids = NULL;
    *grid = baker;
    return job->masks[texture] ? FXB_OK : prepare_mask(job, texture, error);
}

fxb_status fxb_job_bake_at(fxb_job *job, int texture, fxb_size size, fxb_arena *arena, fxb_texture *result,
                           fxb_error *error) {
    fxb_job **grid = own_grid(job, texture);
    if (grid) {
        FXB_TRY(*grid ? FXB_OK : open_grid(job, texture, grid, error));
        return fxb_job_bake_at(*grid, texture, size, arena, result, error);
    }
    const bool own = fxb_input_owns(job->loaded->input, &job->preset->textures[texture]);
    const bool by_region = own && is_by_region(job, texture);
    FXB_TRY(prepare_sources(job, texture, by_region, error));
    return by_region ? fxb_regions_bake(job, &(fxb_map_order){texture, size, result}, 1, arena, error)
                     : (own ? bake_own : bake_bare)(job, texture, size, arena, result, error);
}

static fxb_status take_counterpart(fxb_job *job, int texture, fxb_error *error) {
    fxb_shared *shared = job->shared;
    const fxb_loaded_input no_input = {0};
    fxb_job whole;
    FXB_TRY(fxb_job_open(shared->whole, &no_input, job->arena, &whole, error));
    FXB_TRY(fxb_job_bake(&whole, shared->counterparts[texture], error));
    job->textures[texture] = shared->textures[texture] = whole.textures[shared->counterparts[texture]];
    return FXB_OK;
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
    if (fxb_input_owns(input, settings)) {
        return fxb_job_bake_at(job, texture, (fxb_size){0, 0}, job->arena, &job->textures[texture], error);
    }
    fxb_shared *shared = job->shared;
    if (shared->whole && shared->counterparts[texture] >= 0) {
        return take_counterpart(job, texture, error);
    }
    FXB_TRY(prepare_sources(job, texture, false, error));
    omp_set_lock(&shared->lock);
    const fxb_status status = shared->textures[texture].channels ? FXB_OK : bake_shared(job, texture, error);
    job->textures[texture] = shared->textures[texture];
    omp_unset_lock(&shared->lock);
    return status;
}

/* Whether a texture is wanted, or packed in one that is. */
static bool is_needed_whole(const fxb_preset *preset, const bool *wanted, int texture) {
    bool needed = wanted[texture];
    for (int other = 0; other < preset->texture_count; other++) {
        needed = needed || (wanted[other] && !preset->textures[other].type->join &&
                            fxb_preset_reads(preset, other, texture));
    }
    return needed;
}

fxb_status fxb_job_bake_several(fxb_job *job, const bool *wanted, fxb_error *error) {
    const fxb_preset *preset = job->preset;
    fxb_list orders = {0};
    for (int i = 0; i < preset->texture_count; i++) {
        if (is_by_region(job, i) && !own_grid(job, i) && !job->textures[i].channels &&
            is_needed_whole(preset, wanted, i)) {
            const fxb_map_order order = {i, .result = &job->textures[i]};
            FXB_TRY(prepare_sources(job, i, true, error));
            FXB_TRY(fxb_list_add(&orders, &order, sizeof order, job->arena, error));
        }
    }
    FXB_TRY(orders.count ? fxb_regions_bake(job, orders.items, orders.count, job->arena, error) : FXB_OK);
    for (int i = 0; i < preset->texture_count; i++) {
        FXB_TRY(wanted[i] ? fxb_job_bake(job, i, error) : FXB_OK);
    }
    return FXB_OK;
}
