/* The few checks that a bake makes for itself, to warn of a texture that is too small. */
#include "job/shrinking.h"

#include "bake/sdf/sdf.h"
#include "check/checks.h"
#include "job/drawn_shape.h"
#include "job/regions.h"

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

static fxb_status warn_of_blocks(fxb_job *job, int texture, fxb_text *text, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    const fxb_stored *stored = &job->stored[texture];

    if (settings->storage.compress && !stored->bc4) {
        fxb_text_item(text, "; ", "%s is not compressed, since bc4 passes verify at no size", settings->name);
    }
    if (!stored->bc4 || !stored->texture.pacing[0] || settings->storage.budget == FXB_BUDGET_SMALL) {
        return FXB_OK;
    }
    fxb_report report = {0};
    FXB_TRY(fxb_verify_in_memory(job, texture, &report, job->arena, error));
    for (int i = 0; i < report.checks.count; i++) {
        const fxb_check *check = (const fxb_check *)report.checks.items + i;
        if (fxb_check_failed(check)) {
            fxb_text_item(text, "; ",
                          "in bc4, %s fails verify's %s; budget small compresses only what passes",
                          settings->name, check->name);
            break;
        }
    }
    return FXB_OK;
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
    FXB_TRY(warn_of_blocks(job, texture, text, error));
    return text->failed ? FXB_NO_MEMORY(error) : FXB_OK;
}
