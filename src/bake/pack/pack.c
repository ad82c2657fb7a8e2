/* The pack texture: each source resampled into one channel. */
#include "bake/pack/pack.h"

#include "bake/dissolve/pacing.h"
#include "bake/value.h"

enum { CHANNELS = 4 };

const fxb_source *fxb_pack_source(const fxb_pack_params *params, int channel) {
    return (const fxb_source *[]){&params->r, &params->g, &params->b, &params->a}[channel];
}

static bool is_picture(const fxb_source *source) {
    return source->kind == FXB_SOURCE_TEXTURE || source->kind == FXB_SOURCE_PICTURE;
}

static fxb_status check(void *values, fxb_arena *arena, fxb_error *error) {
    (void)arena;
    for (int c = 0; c < CHANNELS; c++) {
        if (is_picture(fxb_pack_source(values, c))) {
            return FXB_OK;
        }
    }
    return FXB_REFUSE(error, "a pack needs a texture in r, g, b or a");
}

FXB_DEFINE_PARAMS(fxb_pack_params, FXB_PACK_PARAMS, .finish = check);

/* A pattern tiles at any size, so it sets the size only among other patterns. */
static fxb_size natural_size(const fxb_texture *sources) {
    fxb_size largest[2] = {{0, 0}, {0, 0}};
    for (int c = 0; c < CHANNELS; c++) {
        fxb_size *size = &largest[fxb_texture_is_pattern(&sources[c])];
        size->width = fxb_maxi(size->width, sources[c].planes[0].width);
        size->height = fxb_maxi(size->height, sources[c].planes[0].height);
    }
    return largest[largest[0].width == 0];
}

static fxb_status resize(const fxb_texture *source, fxb_size size, fxb_arena *arena, fxb_field *plane,
                         fxb_record *record, fxb_error *error) {
    const fxb_field *map = &source->planes[0];
    if (!record->placement || (size.width == map->width && size.height == map->height)) {
        return fxb_field_resample(map, FXB_WHOLE, source->wrap[0], size, arena, plane, error);
    }
    fxb_placement *placement = FXB_NEW(arena, fxb_placement, 1);
    if (!placement) {
        return FXB_NO_MEMORY(error);
    }
    *placement = *record->placement;
    placement->size = size;
    record->placement = placement;
    return fxb_placement_resample(placement, map, source->wrap[0], arena, plane, error);
}

static fxb_status bake(const void *values, const fxb_bake_job *job, fxb_texture *texture, fxb_error *error) {
    const fxb_pack_params *params = values;
    fxb_texture sources[CHANNELS] = {{0}};
    for (int c = 0; c < CHANNELS; c++) {
        if (is_picture(fxb_pack_source(params, c))) {
            FXB_TRY(fxb_texture_of_source(job, fxb_pack_source(params, c), &sources[c], error));
        }
    }
    const fxb_size size = job->size.width      ? job->size
                          : params->size.width ? params->size
                                               : natural_size(sources);
    fxb_record *records = FXB_NEW(job->arena, fxb_record, CHANNELS);
    if (!records) {
        return FXB_NO_MEMORY(error);
    }
    texture->channels = params->a.kind == FXB_SOURCE_NONE ? 3 : 4;
    for (int c = 0; c < texture->channels; c++) {
        const fxb_texture *source = &sources[c];
        fxb_field *plane = &texture->planes[c];
        if (!source->channels) {
            FXB_TRY(fxb_value_ramp(size, (float)fxb_pack_source(params, c)->index, 0, 0, job->arena, plane,
                                   error));
            continue;
        }
        records[c] = source->record;
        FXB_TRY(resize(source, size, job->arena, plane, &records[c], error));
        texture->pacing[c] = source->pacing[0];
        FXB_TRY(source->pacing[0] ? fxb_pacing_apply(source->pacing[0], plane, job->arena, error) : FXB_OK);
        records[c].name = source->type ? fxb_pack_source(params, c)->name : NULL;
        texture->record.channels[c] = &records[c];
        texture->above_zero[c] = source->above_zero[0];
        /* A file has one wrap. A shader can clamp its own coordinates, but cannot filter across a clamped
         * seam. */
        for (int axis = 0; axis < 2; axis++) {
            texture->wrap[axis] = source->wrap[axis] == FXB_REPEAT ? FXB_REPEAT : texture->wrap[axis];
        }
    }
    return FXB_OK;
}

const fxb_texture_type fxb_pack_type = {.name = "pack",
                                        .help = "Up to four textures in the channels of one file.",
                                        .params = &fxb_pack_params_group,
                                        .input = FXB_INPUT_UNUSED,
                                        .bake = bake,
                                        .several_channels = true};
