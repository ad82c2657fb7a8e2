/* Finding a job's SDFs and their masks, to compare the two. */
#include "job/shrinking.h"

#include "bake/sdf/sdf.h"
#include "job/budget.h"
#include "job/regions.h"

static fxb_status cut_region(const fxb_placement *placed, int region, fxb_mask *masks, fxb_arena *arena,
                             fxb_drawn_shape *shape, fxb_error *error) {
    fxb_placement placement = *placed;
    placement.size = (fxb_size){shape->sdf.width, shape->sdf.height};
    const fxb_piece piece = fxb_placement_piece(&placement, region, 0);
    const fxb_region drawn = fxb_region_scaled(&placement.atlas->regions[region], fxb_mask_density(masks));
    for (int i = 0; i < shape->mask_count; i++) {
        masks[i] = fxb_mask_crop(&masks[i], fxb_region_trimmed(&drawn));
    }
    shape->x = drawn.x;
    shape->y = drawn.y;
    shape->input = piece.trimmed;
    return fxb_region_field(&piece.texels, &shape->sdf, arena, &shape->sdf, error);
}

fxb_status fxb_job_drawn_shape(const fxb_job *job, int sdf, const fxb_field *map, int region,
                               fxb_arena *arena, fxb_drawn_shape *shape, fxb_error *error) {
    const fxb_sdf_params *params = job->preset->textures[sdf].params;
    const fxb_texture *texture = &job->textures[sdf];
    const fxb_placement *placement = texture->record.placement;
    fxb_mask *masks = FXB_NEW(arena, fxb_mask, 1 + params->masks.count);
    if (!masks) {
        return FXB_NO_MEMORY(error);
    }
    fxb_bake_job reader;
    FXB_TRY(fxb_job_sprite(job, sdf, region, arena, &reader, error));
    masks[0] = *reader.mask;
    for (int i = 0; i < params->masks.count; i++) {
        FXB_TRY(fxb_texture_mask(&reader, (const fxb_source *)params->masks.items + i, &masks[i + 1], error));
    }
    *shape = (fxb_drawn_shape){.masks = masks,
                               .mask_count = 1 + params->masks.count,
                               .sdf = *map,
                               .input = texture->input,
                               .wrap = texture->wrap[0],
                               .inside_high = params->inside == FXB_INSIDE_HIGH};
    return placement ? cut_region(placement, region, masks, arena, shape, error) : FXB_OK;
}

fxb_vec2 fxb_drawn_texel(const fxb_drawn_shape *shape) {
    return (fxb_vec2){(float)shape->masks->width / (shape->input.width * (float)shape->sdf.width),
                      (float)shape->masks->height / (shape->input.height * (float)shape->sdf.height)};
}

bool fxb_drawn_is_shrunken(const fxb_drawn_shape *shape) {
    const fxb_vec2 texel = fxb_drawn_texel(shape);
    return texel.x > 1.01f || texel.y > 1.01f;
}

typedef struct {
    const fxb_job *job;
    int sdf;
    const fxb_field *map;
    fxb_topology *found; /* for each region */
} comparison;

static fxb_status compare_region(const void *user, int region, fxb_arena *scratch, fxb_error *error) {
    const comparison *work = user;
    fxb_drawn_shape shape;
    FXB_TRY(fxb_job_drawn_shape(work->job, work->sdf, work->map, region, scratch, &shape, error));
    FXB_TRY(fxb_field_store(&shape.sdf, scratch, error));
    return fxb_topology_compare(&shape, &work->found[region], error);
}

static fxb_status warn_of_topology(const fxb_job *job, int sdf, fxb_field *plane, fxb_text *text,
                                   fxb_error *error) {
    const fxb_placement *placement = job->textures[sdf].record.placement;
    const int count = placement ? placement->atlas->count : 1;
    const comparison work = {job, sdf, plane, FXB_NEW(job->arena, fxb_topology, count)};
    FXB_TRY(work.found ? fxb_field_store(plane, job->arena, error) : FXB_NO_MEMORY(error));
    FXB_TRY(placement ? fxb_placement_each(placement, compare_region, &work, error)
                      : compare_region(&work, 0, job->arena, error));
    int worst = 0;
    for (int i = 1; i < count; i++) {
        worst = work.found[i].changed > work.found[worst].changed ? i : worst;
    }
    if (work.found[worst].changed > fxb_topology_limit(&job->preset->keys.verify)) {
        fxb_text_item(text, "; ",
                      "shrinking %s to %dx%d breaks the shape, so give it a larger size or scale: ",
                      job->preset->textures[sdf].name, plane->width, plane->height);
        fxb_topology_describe(&work.found[worst], text);
        if (placement) {
            fxb_text_printf(text, ", in frame \"%s\"", placement->atlas->regions[worst].name);
        }
    }
    return FXB_OK;
}

static fxb_status warn_of_plane(const fxb_job *job, int sdf, const fxb_record *record, fxb_field *plane,
                                fxb_text *text, fxb_error *error) {
    const fxb_texture *texture = &job->textures[sdf];
    const fxb_placement *placement = texture->record.placement;
    fxb_drawn_shape shape = {&job->loaded->mask, .sdf = *plane, .input = texture->input};
    if (placement) {
        shape.input.width = (float)placement->atlas->size.width / (float)placement->canvas.width;
        shape.input.height = (float)placement->atlas->size.height / (float)placement->canvas.height;
    }
    fxb_sdf_warn(job->preset->textures[sdf].params, shape.masks, record,
                 (fxb_size){plane->width, plane->height}, job->preset->textures[sdf].name, text);
    return fxb_drawn_is_shrunken(&shape) ? warn_of_topology(job, sdf, plane, text, error) : FXB_OK;
}

/* An empty frame needs no texel. */
static fxb_status warn_of_lost_frame(const fxb_job *job, int texture, const fxb_placement *placement,
                                     fxb_text *text, fxb_error *error) {
    const char *name = job->preset->textures[texture].name;
    for (int i = 0; i < placement->atlas->count; i++) {
        const fxb_rect texels = fxb_placement_texels(placement, i);
        fxb_bake_job sprite = {0};
        FXB_TRY(texels.width && texels.height ? FXB_OK
                                              : fxb_job_sprite(job, texture, i, job->arena, &sprite, error));
        if (sprite.mask && !sprite.mask->empty) {
            fxb_text_item(
                text, "; ",
                "shrinking %s to %dx%d leaves frame \"%s\" no texel, so give it a larger size or scale", name,
                placement->size.width, placement->size.height, placement->atlas->regions[i].name);
            break;
        }
    }
    return FXB_OK;
}

/* The preset's mask has its warning already. */
static void warn_of_mask(const fxb_job *job, int texture, fxb_text *text) {
    fxb_text doubt = {.arena = job->arena};
    if (job->preset->textures[texture].own_mask && job->masks[texture]) {
        fxb_mask_warn(job->masks[texture], &doubt);
    }
    if (doubt.length) {
        fxb_text_item(text, "; ", "%s: %s", job->preset->textures[texture].name, doubt.data);
    }
    text->failed = text->failed || doubt.failed;
}

fxb_status fxb_job_warn_of_shrinking(fxb_job *job, int texture, fxb_text *text, fxb_error *error) {
    FXB_TRY(fxb_job_store(job, texture, error));
    fxb_texture *baked = &job->stored[texture].texture;
    for (int channel = 0; channel < baked->channels; channel++) {
        const int source = fxb_preset_filler(job->preset, texture, channel);
        const fxb_record *record = fxb_record_of_channel(&baked->record, channel);
        if (source < 0 || !job->masks[source]) {
            continue;
        }
        warn_of_mask(job, source, text);
        if (job->textures[source].type == &fxb_sdf_type) {
            FXB_TRY(warn_of_plane(job, source, record, &baked->planes[channel], text, error));
        }
        FXB_TRY(record->placement ? warn_of_lost_frame(job, source, record->placement, text, error) : FXB_OK);
    }
    FXB_TRY(fxb_job_warn_of_blocks(job, texture, text, error));
    return text->failed ? FXB_NO_MEMORY(error) : FXB_OK;
}
