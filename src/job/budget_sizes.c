/* A texture at the sizes that its budget allows. */
#include "bake/dissolve/dissolve.h"
#include "bake/dissolve/pacing.h"
#include "bake/noise/noise.h"
#include "bake/sdf/sdf.h"
#include "bake/shrink.h"
#include "check/checks.h"
#include "job/budget.h"

fxb_size fxb_job_frames(const fxb_job *job, int texture) {
    const cJSON *frames = fxb_json_member(job->textures[texture].record.details, "frames");
    return fxb_noise_grid(cJSON_IsNumber(frames) ? frames->valueint : 1);
}

static bool is_filled_by(const fxb_budget *budget, int channel, const fxb_texture_type *type) {
    const int filler = fxb_preset_filler(budget->job->preset, budget->index, channel);
    return filler >= 0 && budget->job->preset->textures[filler].type == type;
}

/* Dither and flat cells are meant to be read texel by texel, and only noise itself can remake a flipbook. */
bool fxb_budget_keeps_size(const fxb_budget *budget) {
    const fxb_job *job = budget->job;
    const fxb_preset *preset = job->preset;
    if (fxb_preset_snaps(preset) && preset->textures[budget->index].needs_input) {
        return true;
    }
    for (int c = 0; c < budget->full.channels; c++) {
        const int filler = fxb_preset_filler(job->preset, budget->index, c);
        const fxb_noise_params *noise =
            is_filled_by(budget, c, &fxb_noise_type) ? job->preset->textures[filler].params : NULL;
        if (noise && (noise->kind == FXB_NOISE_WHITE || noise->kind == FXB_NOISE_BLUE ||
                      (noise->kind == FXB_NOISE_CELLULAR && noise->cell == FXB_NOISE_FLAT_CELLS))) {
            return true;
        }
        if (filler >= 0 && budget->full.channels > 1 &&
            !fxb_sizes_equal(fxb_job_frames(job, filler), (fxb_size){1, 1})) {
            return true;
        }
    }
    return false;
}

static void set_channel_record(fxb_texture *texture, int channel, fxb_record *record) {
    const fxb_record *own = texture->record.channels[channel];
    if (own) {
        record->name = own->name;
        texture->record.channels[channel] = record;
    } else {
        texture->record = *record;
    }
}

/* An SDF's spread may follow its texels, so it is baked anew at each size, in a pack too. */
static fxb_status bake_channel(const fxb_budget *budget, int channel, fxb_size size, fxb_arena *arena,
                               fxb_texture *texture, fxb_error *error) {
    fxb_texture *baked = FXB_NEW(arena, fxb_texture, 1);
    FXB_TRY(baked
                ? fxb_job_bake_at(budget->job, fxb_preset_filler(budget->job->preset, budget->index, channel),
                                  size, arena, baked, error)
                : FXB_NO_MEMORY(error));
    texture->planes[channel] = baked->planes[0];
    set_channel_record(texture, channel, &baked->record);
    return FXB_OK;
}

/* The record lists each region's texels. */
static fxb_status place_regions(int channel, fxb_size size, fxb_arena *arena, fxb_texture *texture,
                                fxb_error *error) {
    fxb_record *record = FXB_NEW(arena, fxb_record, 1);
    fxb_placement *placement = FXB_NEW(arena, fxb_placement, 1);
    if (!record || !placement) {
        return FXB_NO_MEMORY(error);
    }
    *record = *fxb_record_of_channel(&texture->record, channel);
    if (record->placement) {
        *placement = *record->placement;
        placement->size = size;
        record->placement = placement;
        set_channel_record(texture, channel, record);
    }
    return FXB_OK;
}

static fxb_status fit_channel(const fxb_budget *budget, int channel, fxb_field values, fxb_size size,
                              fxb_arena *arena, fxb_texture *texture, fxb_error *error) {
    const int filler = fxb_preset_filler(budget->job->preset, budget->index, channel);
    fxb_shrink_source source = {values, .wrap = fxb_record_of_channel(&texture->record, channel)->wrap[0]};
    FXB_TRY(fxb_map_weight(budget->job, filler, (fxb_size){source.values.width, source.values.height}, arena,
                           &source.weight, error));
    FXB_TRY(fxb_shrink(&source, size, arena, &texture->planes[channel], error));
    return place_regions(channel, size, arena, texture, error);
}

fxb_status fxb_budget_open(fxb_job *job, int texture, fxb_budget *budget, fxb_error *error) {
    FXB_TRY(fxb_job_bake(job, texture, error));
    *budget = (fxb_budget){job, texture, .full = job->textures[texture]};
    fxb_texture *full = &budget->full;
    fxb_size size = fxb_size_of_texture(full);
    FXB_TRY(fxb_budget_fit_size(budget, &size, error));
    if (fxb_sizes_equal(size, fxb_size_of_texture(full))) {
        return FXB_OK;
    }
    FXB_TRY(fxb_job_bake_at(job, texture, size, job->arena, full, error));
    for (int c = 0; full->channels > 1 && c < full->channels; c++) {
        const fxb_field plane = full->planes[c];
        if (is_filled_by(budget, c, &fxb_sdf_type)) {
            FXB_TRY(bake_channel(budget, c, size, job->arena, full, error));
        } else if (plane.width != size.width || plane.height != size.height) {
            /* A normal map is always baked at its source's size. */
            FXB_TRY(fit_channel(budget, c, plane, size, job->arena, full, error));
        }
    }
    return FXB_OK;
}

/* A sprite's exact map has a texel for each of its pixels, whatever size the settings ask for. */
static fxb_status find_exact_map(const fxb_budget *budget, int channel, fxb_field *map, fxb_error *error) {
    fxb_job *job = budget->job;
    const int filler = fxb_preset_filler(job->preset, budget->index, channel);
    const fxb_size input = fxb_mask_input_size(&job->loaded->mask);
    const fxb_size size = {fxb_maxi(map->width, input.width), fxb_maxi(map->height, input.height)};
    if (fxb_sizes_equal(size, fxb_size_of_texture(&budget->full))) {
        return FXB_OK;
    }
    fxb_texture exact = job->textures[filler];
    FXB_TRY(fxb_sizes_equal(size, fxb_size_of_texture(&exact))
                ? FXB_OK
                : fxb_job_bake_at(job, filler, size, job->arena, &exact, error));
    *map = exact.planes[0];
    return FXB_OK;
}

static fxb_status find_blocks(fxb_budget *budget, fxb_error *error) {
    const fxb_stored exact = {
        {.channels = 1, .planes = {budget->exact[0]}, .above_zero = {budget->full.above_zero[0]}},
        FXB_U8,
        true};
    fxb_arena *arena = budget->job->arena;
    fxb_texture_file contents;
    fxb_image decoded;
    FXB_TRY(fxb_stored_contents(&exact, &(fxb_storage_params){0}, arena, &contents, error));
    FXB_TRY(fxb_texture_quantize(&contents, arena, &decoded, error));
    return fxb_field_of_image(&decoded, 0, arena, &budget->blocks, error);
}

fxb_status fxb_budget_find_exact(fxb_budget *budget, fxb_error *error) {
    const fxb_storage_params *storage = &budget->job->preset->textures[budget->index].storage;
    const bool small = storage->budget == FXB_BUDGET_SMALL;
    for (int c = 0; c < budget->full.channels; c++) {
        const bool dissolve = is_filled_by(budget, c, &fxb_dissolve_type);
        /* Any other texture is exact at whatever size it is given, and an SDF is held to its mask. */
        if (!dissolve && (!(small || storage->compress) || is_filled_by(budget, c, &fxb_sdf_type))) {
            continue;
        }
        FXB_TRY(small ? fxb_field_store(&budget->full.planes[c], budget->job->arena, error) : FXB_OK);
        budget->exact[c] = budget->full.planes[c];
        FXB_TRY(dissolve && !budget->job->loaded->mesh ? find_exact_map(budget, c, &budget->exact[c], error)
                                                       : FXB_OK);
        FXB_TRY(small ? fxb_field_store(&budget->exact[c], budget->job->arena, error) : FXB_OK);
    }
    return storage->compress && budget->exact[0].width ? find_blocks(budget, error) : FXB_OK;
}

fxb_status fxb_budget_shrink(const fxb_budget *budget, fxb_size size, fxb_arena *arena, fxb_texture *small,
                             fxb_error *error) {
    const fxb_size frames = fxb_job_frames(budget->job, budget->index);
    *small = budget->full;
    for (int c = 0; c < small->channels && !fxb_sizes_equal(size, fxb_size_of_texture(&budget->full)); c++) {
        /* Each frame of a flipbook must tile by itself. */
        const bool anew = is_filled_by(budget, c, &fxb_sdf_type) || frames.width * frames.height > 1;
        FXB_TRY(anew ? bake_channel(budget, c, size, arena, small, error)
                     : fit_channel(budget, c, budget->exact[c], size, arena, small, error));
    }
    return FXB_OK;
}

fxb_status fxb_budget_pace(const fxb_budget *budget, fxb_arena *arena, fxb_texture *small, fxb_error *error) {
    const bool shrunken = !fxb_sizes_equal(fxb_size_of_texture(small), fxb_size_of_texture(&budget->full));
    for (int c = 0; shrunken && c < small->channels; c++) {
        FXB_TRY(small->pacing[c] ? fxb_pacing_apply(small->pacing[c], &small->planes[c], arena, error)
                                 : FXB_OK);
    }
    return FXB_OK;
}
