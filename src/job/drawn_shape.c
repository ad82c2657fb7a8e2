/* Finding a job's SDFs and their masks, to compare the two. */
#include "job/drawn_shape.h"
#include "bake/sdf/sdf.h"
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
