/*
 * Each region is a small job of its own: its mask is cut out, upright and untrimmed, and its textures are
 * baked and read one another just as a lone sprite's do. Only their values are kept, so memory follows the
 * maps' size.
 */
#include "job/regions.h"

#include "atlas/layouts.h"
#include "bake/sdf/sdf.h"
#include "job/drawing.h"

#include <string.h>

fxb_status fxb_job_read_mask(const fxb_job *job, fxb_mask_params params, bool strictly, const fxb_mask **mask,
                             fxb_error *error) {
    const fxb_loaded_input *loaded = job->loaded;
    fxb_mask *made = FXB_NEW(job->arena, fxb_mask, 1);
    params.invert = params.invert == FXB_INVERT_AUTO ? loaded->input->invert : params.invert;
    FXB_TRY(made ? (strictly ? fxb_mask_from_image : fxb_mask_guess)(&loaded->image, &params, job->arena,
                                                                     made, error)
                 : FXB_NO_MEMORY(error));
    made->density = loaded->mask.density;
    *mask = made;
    return FXB_OK;
}

/* What is a speck is for each region to say. */
static fxb_status find_coverage(fxb_job *job, int texture, const fxb_mask **coverage, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    *coverage = settings->own_mask || !job->coverage ? job->masks[texture] : job->coverage;
    if ((*coverage)->retouched) {
        fxb_mask_params params = settings->mask;
        params.specks = FXB_SPECKS_KEEP;
        FXB_TRY(fxb_job_read_mask(job, params, false, coverage, error));
    }
    job->coverage = settings->own_mask ? job->coverage : *coverage;
    return FXB_OK;
}

fxb_status fxb_regions_open(fxb_job *job, int texture, fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[texture];
    if (job->sheets[texture].arena) {
        return FXB_OK;
    }
    const fxb_sizing sizing = fxb_drawing_sizing(job->preset, settings, &job->loaded->mask);
    fxb_sheet sheet = {.arena = job->arena};
    FXB_TRY(find_coverage(job, texture, &sheet.mask, error));
    FXB_TRY(fxb_placement_plan(&job->loaded->atlas, sizing.pad, job->arena, &sheet.placement, error));
    FXB_TRY_IN(fxb_texture_size(&sizing, sheet.placement.canvas, &sheet.placement.size, error), error, "%s",
               settings->name);
    job->sheets[texture] = sheet;
    return FXB_OK;
}

/* All but the mask. */
static fxb_bake_job sprite_of(const fxb_job *job, int texture, int region, fxb_arena *arena) {
    return (fxb_bake_job){.mask_params = &job->preset->textures[texture].mask,
                          .pictures = job->pictures,
                          .arena = arena,
                          .sheet = job->sheets[texture].arena ? &job->sheets[texture] : NULL,
                          .region = region};
}

static fxb_status cut_sprite(const fxb_job *job, int texture, int region, fxb_arena *arena,
                             fxb_bake_job *sprite, fxb_error *error) {
    *sprite = sprite_of(job, texture, region, arena);
    const fxb_sheet *sheet = sprite->sheet;
    if (!sheet || !sheet->mask) {
        sprite->mask = sheet ? NULL : job->masks[texture];
        return FXB_OK;
    }
    fxb_mask *mask = FXB_NEW(arena, fxb_mask, 1);
    sprite->mask = mask;
    return mask ? fxb_mask_of_region(sheet->mask, &sheet->placement.atlas->regions[region],
                                     sprite->mask_params, arena, mask, error)
                : FXB_NO_MEMORY(error);
}

fxb_status fxb_job_sprite(const fxb_job *job, int texture, int region, fxb_arena *arena, fxb_bake_job *sprite,
                          fxb_error *error) {
    return cut_sprite(fxb_job_baker(job, texture), texture, region, arena, sprite, error);
}

/* One region's textures. */
typedef struct {
    const fxb_job *job;
    int region;
    fxb_arena *arena;
    fxb_texture *textures;
    const fxb_mask *mask; /* the preset's, once it has been cut */
} region_job;

/* How many texels lie along one of the frame's pixels, upright. */
static fxb_vec2 scale_in(const fxb_placement *placement, int region) {
    const float across = (float)placement->size.width / (float)placement->canvas.width;
    const float down = (float)placement->size.height / (float)placement->canvas.height;
    return placement->atlas->regions[region].rotated ? (fxb_vec2){down, across} : (fxb_vec2){across, down};
}

/* Of a region's padded frame at some scale. */
static fxb_size size_at(const fxb_placement *placement, int region, fxb_vec2 scale) {
    const fxb_size frame = placement->atlas->regions[region].frame;
    return (fxb_size){fxb_maxi(fxb_roundi((float)(frame.width + 2 * placement->pad) * scale.x), 1),
                      fxb_maxi(fxb_roundi((float)(frame.height + 2 * placement->pad) * scale.y), 1)};
}

static fxb_status bake_as_alone(region_job *work, int texture, fxb_error *error);

static fxb_status bake_at(region_job *work, int texture, fxb_size size, fxb_texture *result,
                          fxb_error *error) {
    const fxb_preset_texture *settings = &work->job->preset->textures[texture];
    for (int i = 0; i < settings->sources.count; i++) {
        const fxb_source *source = (const fxb_source *)settings->sources.items + i;
        FXB_TRY(source->kind == FXB_SOURCE_TEXTURE ? bake_as_alone(work, source->index, error) : FXB_OK);
    }
    fxb_bake_job sprite = sprite_of(work->job, texture, work->region, work->arena);
    sprite.mask = settings->own_mask ? NULL : work->mask;
    FXB_TRY(sprite.mask ? FXB_OK : cut_sprite(work->job, texture, work->region, work->arena, &sprite, error));
    work->mask = settings->own_mask ? work->mask : sprite.mask;
    sprite.textures = work->textures;
    sprite.size = size;
    FXB_TRY_IN(fxb_image_check_size(size.width, size.height, error), error, "%s", settings->name);
    FXB_TRY_IN(fxb_texture_bake(settings->type, settings->params, &sprite, result, error), error, "%s",
               settings->name);
    return FXB_OK;
}

static fxb_status bake_as_alone(region_job *work, int texture, fxb_error *error) {
    const fxb_job *job = work->job;
    fxb_texture *kept = &work->textures[texture];
    if (!job->preset->textures[texture].per_picture) {
        *kept = job->textures[texture];
    }
    const fxb_placement *placement = &job->sheets[texture].placement;
    return kept->channels
               ? FXB_OK
               : bake_at(work, texture, size_at(placement, work->region, scale_in(placement, work->region)),
                         kept, error);
}

/* A map while its regions are being baked. */
typedef struct {
    int texture;
    fxb_placement placement;
    fxb_field field;
    float *plane;
    float *spreads; /* for each region */
} map;

static bool is_whole_number(float value) {
    return fabsf(value - roundf(value)) < 1.0f / 128;
}

/* Whether the frame's sides fall between texels, so that the lone sprite's texels are the map's. */
static bool is_aligned(const fxb_placement *placement, int region, fxb_vec2 scale) {
    const fxb_piece piece = fxb_placement_piece(placement, region, 0);
    const fxb_vec2 texels = {(float)piece.texels.frame.width, (float)piece.texels.frame.height};
    return is_whole_number(piece.frame.x * texels.x) && is_whole_number(piece.frame.width * texels.x) &&
           is_whole_number(piece.frame.y * texels.y) && is_whole_number(piece.frame.height * texels.y) &&
           is_whole_number((float)placement->pad * scale.x) &&
           is_whole_number((float)placement->pad * scale.y);
}

/* An SDF is measured at the mask's size, and gains nothing from more. */
static fxb_vec2 fine_scale(const fxb_job *job, int texture, fxb_vec2 scale) {
    const float density = (float)fxb_mask_density(&job->loaded->mask);
    return job->preset->textures[texture].type == &fxb_sdf_type ? (fxb_vec2){density, density}
                                                                : (fxb_vec2){ceilf(scale.x), ceilf(scale.y)};
}

/* A frame that is not aligned is baked at full size or more, so that it is filtered only once. */
static fxb_status fill_map(region_job *work, const map *to, fxb_error *error) {
    const fxb_placement *placement = &to->placement;
    const fxb_size usual = work->job->sheets[to->texture].placement.size;
    const fxb_vec2 scale = scale_in(placement, work->region);
    const bool aligned = is_aligned(placement, work->region, scale);
    fxb_texture baked;
    if (aligned && fxb_sizes_equal(usual, placement->size)) {
        FXB_TRY(bake_as_alone(work, to->texture, error));
        baked = work->textures[to->texture];
    } else {
        const fxb_vec2 fine = aligned ? scale : fine_scale(work->job, to->texture, scale);
        FXB_TRY(bake_at(work, to->texture, size_at(placement, work->region, fine), &baked, error));
    }
    to->spreads[work->region] = baked.record.spread;
    return fxb_placement_place(placement, work->region,
                               baked.unclamped.read ? &baked.unclamped : baked.planes, baked.input,
                               baked.wrap[0], work->arena, to->plane, error);
}

typedef struct {
    const fxb_job *job;
    const map *maps;
    int count;
} pass;

static fxb_status bake_region(const void *user, int region, fxb_arena *scratch, fxb_error *error) {
    const pass *all = user;
    region_job work = {all->job, region, scratch,
                       .textures = FXB_NEW(scratch, fxb_texture, all->job->preset->texture_count)};
    if (!work.textures) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < all->count; i++) {
        FXB_TRY(fill_map(&work, &all->maps[i], error));
    }
    return FXB_OK;
}

static fxb_status open_map(const fxb_job *job, const fxb_map_order *order, fxb_arena *arena, map *made,
                           fxb_error *error) {
    *made = (map){order->texture, .placement = job->sheets[order->texture].placement};
    fxb_placement *placement = &made->placement;
    placement->size = order->size.width ? order->size : placement->size;
    made->spreads = FXB_NEW(arena, float, placement->atlas->count);
    return made->spreads ? fxb_field_new(placement->size.width, placement->size.height, arena, &made->field,
                                         &made->plane, error)
                         : FXB_NO_MEMORY(error);
}

static fxb_status close_map(const fxb_job *job, const map *filled, fxb_arena *arena, fxb_texture *result,
                            fxb_error *error) {
    const fxb_preset_texture *settings = &job->preset->textures[filled->texture];
    const fxb_bake_job whole = {job->sheets[filled->texture].mask, .arena = arena,
                                .size = filled->placement.size};
    fxb_texture texture;
    FXB_TRY(fxb_texture_open(settings->type, arena, &texture, error));
    texture.planes[0] = filled->field;
    texture.record.placement = &filled->placement;
    texture.record.spreads = filled->spreads[0] > 0 ? filled->spreads : NULL;
    FXB_TRY_IN(settings->type->join(settings->params, &whole, &texture, error), error, "%s", settings->name);
    memcpy(texture.record.wrap, texture.wrap, sizeof texture.wrap);
    *result = texture;
    return FXB_OK;
}

fxb_status fxb_regions_bake(const fxb_job *job, const fxb_map_order *orders, int count, fxb_arena *arena,
                            fxb_error *error) {
    map *maps = FXB_NEW(arena, map, count);
    if (!maps) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        FXB_TRY(open_map(job, &orders[i], arena, &maps[i], error));
    }
    FXB_TRY(fxb_placement_each(&maps->placement, bake_region, &(pass){job, maps, count}, error));
    for (int i = 0; i < count; i++) {
        FXB_TRY(fxb_placement_fill_gaps(&maps[i].placement, maps[i].plane, error));
        FXB_TRY(close_map(job, &maps[i], arena, orders[i].result, error));
    }
    return FXB_OK;
}

fxb_status fxb_regions_bake_bare(fxb_job *job, const fxb_map_order *order, const fxb_atlas_params *grid,
                                 fxb_arena *arena, fxb_error *error) {
    const int texture = order->texture;
    const fxb_sizing sizing = fxb_drawing_sizing(job->preset, &job->preset->textures[texture], NULL);
    fxb_atlas *atlas = FXB_NEW(arena, fxb_atlas, 1);
    FXB_TRY(atlas ? fxb_texture_size_for(&sizing, &(fxb_bake_job){0}, &atlas->size, error)
                  : FXB_NO_MEMORY(error));
    FXB_TRY(fxb_atlas_of_grid(grid, arena, atlas, error));
    job->sheets[texture].arena = arena;
    FXB_TRY(fxb_placement_plan(atlas, 0, arena, &job->sheets[texture].placement, error));
    return fxb_regions_bake(job, order, 1, arena, error);
}
