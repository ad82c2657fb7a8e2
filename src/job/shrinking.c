/* Finding a job's SDFs and their masks, to compare the two. */
#include "job/shrinking.h"

#include "bake/cells.h"
#include "bake/pack/pack.h"
#include "bake/sdf/sdf.h"

fxb_status fxb_job_drawn_shape(const fxb_job *job, int sdf, fxb_drawn_shape *shape, fxb_error *error) {
    const fxb_sdf_params *params = job->preset->textures[sdf].params;
    const fxb_texture *texture = &job->textures[sdf];
    const fxb_bake_job reader = {.mask = &job->loaded->mask,
                                 .mask_params = &job->preset->keys.mask,
                                 .pictures = job->pictures,
                                 .arena = job->arena};
    fxb_mask *masks = FXB_NEW(job->arena, fxb_mask, 1 + params->masks.count);
    if (!masks) {
        return FXB_NO_MEMORY(error);
    }
    masks[0] = job->loaded->mask;
    for (int i = 0; i < params->masks.count; i++) {
        FXB_TRY(fxb_texture_mask(&reader, (const fxb_source *)params->masks.items + i, &masks[i + 1], error));
    }
    *shape = (fxb_drawn_shape){.masks = masks,
                               .mask_count = 1 + params->masks.count,
                               .sdf = texture->planes[0],
                               .input = texture->input,
                               .wrap = texture->wrap[0],
                               .inside_high = params->inside == FXB_INSIDE_HIGH,
                               .grid = params->cells};
    return FXB_OK;
}

fxb_vec2 fxb_drawn_texel(const fxb_drawn_shape *shape) {
    return (fxb_vec2){(float)shape->masks->width / (shape->input.width * (float)shape->sdf.width),
                      (float)shape->masks->height / (shape->input.height * (float)shape->sdf.height)};
}

bool fxb_drawn_is_shrunken(const fxb_drawn_shape *shape) {
    const fxb_vec2 texel = fxb_drawn_texel(shape);
    return texel.x > 1.01f || texel.y > 1.01f;
}

/* The SDF that fills a channel, or -1. */
static int sdf_in(const fxb_job *job, int texture, int channel) {
    if (job->textures[texture].type == &fxb_pack_type) {
        const fxb_source *source = fxb_pack_source(job->preset->textures[texture].params, channel);
        texture = source->kind == FXB_SOURCE_TEXTURE ? source->index : -1;
    }
    return texture >= 0 && job->textures[texture].type == &fxb_sdf_type ? texture : -1;
}

static fxb_status warn_of_plane(const fxb_job *job, int sdf, fxb_field *plane, fxb_text *text,
                                fxb_error *error) {
    fxb_drawn_shape shape = {&job->loaded->mask, .sdf = *plane, .input = job->textures[sdf].input};
    const fxb_sdf_params *params = job->preset->textures[sdf].params;

    fxb_sdf_warn(params, shape.masks, job->textures[sdf].record.spread,
                 (fxb_size){plane->width, plane->height}, job->preset->textures[sdf].name, text);
    if (!fxb_drawn_is_shrunken(&shape) || !fxb_grid_fits(params->cells, plane)) {
        return FXB_OK;
    }
    FXB_TRY(fxb_job_drawn_shape(job, sdf, &shape, error));
    FXB_TRY(fxb_field_store(plane, job->arena, error));
    shape.sdf = *plane;
    fxb_topology topology;
    FXB_TRY(fxb_topology_compare(&shape, &topology, error));
    if (topology.changed > fxb_topology_limit(&job->preset->keys.verify)) {
        fxb_text_printf(text, "%sshrinking %s to %dx%d breaks the shape, so give it a larger size or scale: ",
                        text->length ? "; " : "", job->preset->textures[sdf].name, plane->width,
                        plane->height);
        fxb_topology_describe(&topology, text);
    }
    return FXB_OK;
}

fxb_status fxb_job_warn_of_shrinking(fxb_job *job, int texture, fxb_text *text, fxb_error *error) {
    for (int channel = 0; channel < job->textures[texture].channels; channel++) {
        const int sdf = sdf_in(job, texture, channel);
        FXB_TRY(sdf < 0 ? FXB_OK
                        : warn_of_plane(job, sdf, &job->textures[texture].planes[channel], text, error));
    }
    return text->failed ? FXB_NO_MEMORY(error) : FXB_OK;
}
