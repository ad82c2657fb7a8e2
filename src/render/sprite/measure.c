/*
 * What a dissolve needs to know of its sprite: its points, the ranges that stretch the live field over it,
 * and the probes on which its timing is measured.
 */
#include "render/dissolve/timing.h"
#include "render/sprite/spread.h"
#include "render/sprite/sprite.h"

/* Wind takes a sprite anywhere in its frame, so probes then lie on a grid over all of that. */
enum { MOST_PROBES = 8192, WIND_SIDE = 224, JOINED_SIDE = 128 };

/* A distance field that has this share of its inside beyond the sprite belongs to other sprites too. */
#define OUTSIDE_SHARE 0.02f

/* The steps of Roberts's R2 sequence. */
#define R2_X 0.7548777f
#define R2_Y 0.5698403f

typedef struct {
    const fxb_image *picture;
    fxb_rect kept; /* the part of it that will be shown */
    fxb_shading *shading;
    fxb_measurements *measured;
    fxb_arena *scratch;
    fxb_error *error;
    fxb_samples samples;
    fxb_sampler alpha; /* only under wind */
    fxb_probes probes;
    bool is_field_known; /* at the probes, for all time */
} probed;

static fxb_rect all_of(const fxb_image *picture) {
    return (fxb_rect){0, 0, picture->width, picture->height};
}

static void go_to(void *state, fxb_moment moment) {
    const probed *p = state;
    fxb_shading_set_moment(p->shading, p->measured, moment);
}

/* Moves a block of probes upwind, and keeps those that the sprite has reached. Returns how many. */
static int blow(const probed *p, const fxb_effect_points *grid, fxb_sources *from, fxb_sources *shown,
                float *weight) {
    float alpha[FXB_BLOCK];
    int reached[FXB_BLOCK] = {0};
    int kept = 0;
    p->shading->kernels->move_sprite(p->shading, grid, from);
    p->shading->sampling->fetch(&p->alpha, from->x, from->y, grid->count, alpha);
    for (int i = 0; i < grid->count; i++) {
        reached[kept] = i;
        kept += alpha[i] * from->border[i] > 0;
    }
    for (int k = 0; k < kept; k++) {
        const int i = reached[k];
        shown->x[k] = grid->x[i];
        shown->y[k] = grid->y[i];
        from->x[k] = from->x[i];
        from->y[k] = from->y[i];
        weight[k] = alpha[i] * from->border[i];
    }
    return kept;
}

static fxb_probes probe(void *state) {
    probed *p = state;
    fxb_probes probes = p->probes;
    for (int at = 0; at < p->samples.count; at += FXB_BLOCK) {
        fxb_effect_points points = fxb_sprite_points(p->samples.x + at, p->samples.y + at,
                                                     fxb_mini(FXB_BLOCK, p->samples.count - at));
        fxb_sources from;
        fxb_sources shown;
        if (p->alpha.pairs) {
            points = fxb_sprite_points(shown.x, shown.y,
                                       blow(p, &points, &from, &shown, probes.weight + probes.count));
            points = fxb_blown_points(&points, &from);
        }
        if (points.count && !p->is_field_known) {
            p->shading->kernels->sample_field(p->shading, &points, probes.field + probes.count);
        }
        if (points.count) {
            p->shading->kernels->sample_detail(p->shading, &points, probes.fine + probes.count);
        }
        probes.count += points.count;
    }
    p->is_field_known = !p->shading->blown && fxb_effect_setup_of(p->shading->effect).field == FXB_FIELD_MAP;
    return probes;
}

static fxb_vec2 position_of(const probed *p, fxb_point place) {
    return (fxb_vec2){0.5f + place.x / fx_sprite_width(p->measured->aspect),
                      0.5f + place.y / fx_sprite_height(p->measured->aspect)};
}

static void field_at(void *state, const fxb_point *places, int count, float *field) {
    const probed *p = state;
    for (int at = 0; at < count; at += FXB_BLOCK) {
        float x[FXB_BLOCK];
        float y[FXB_BLOCK];
        const fxb_effect_points points = fxb_sprite_points(x, y, fxb_mini(FXB_BLOCK, count - at));
        for (int i = 0; i < points.count; i++) {
            x[i] = position_of(p, places[at + i]).x;
            y[i] = position_of(p, places[at + i]).y;
        }
        p->shading->kernels->sample_field(p->shading, &points, field + at);
    }
}

/* -1 outside the part that is shown. */
static float alpha_in(const probed *p, fxb_vec2 at) {
    const fxb_rect kept = p->kept;
    const int x = fxb_floori(at.x * (float)p->picture->width);
    const int y = fxb_floori((1 - at.y) * (float)p->picture->height);
    const bool within = x >= kept.x && x < kept.x + kept.width && y >= kept.y && y < kept.y + kept.height;
    return within ? fxb_pixel_channel(fxb_pixel_row(p->picture, y)[x], 3) : -1;
}

static float alpha_at(void *state, fxb_point place) {
    return alpha_in(state, position_of(state, place));
}

static float fraction(float x) {
    return x - (float)fxb_floori(x);
}

/* Unless they snap, points stray within their pixel, as a small sprite has several to each, and may be drawn
 * larger. */
static fxb_status spread_points(const probed *p, const fxb_spread *spread) {
    fxb_measurements *measured = p->measured;
    const float longer = (float)fxb_maxi(p->picture->width, p->picture->height);
    const float freedom = fxb_effect_setup_of(p->shading->effect).snap ? 0 : 0.98f;
    fxb_samples strata;
    measured->area = (float)spread->alpha / (255 * longer * longer);
    measured->point_count = spread->visible ? FXB_SPRITE_POINTS : 0;
    FXB_TRY(fxb_samples_new(measured->point_count, p->scratch, &strata, p->error));
    fxb_spread_strata(spread, &strata);
    for (int i = 0; i < strata.count; i++) {
        const fxb_vec2 stray = {fraction((float)i * R2_X) - 0.5f, fraction((float)i * R2_Y) - 0.5f};
        const uint32_t *row = fxb_pixel_row(p->picture, (int)((1 - strata.y[i]) * (float)p->picture->height));
        memcpy(measured->colors[fxb_point_order(i, strata.count)],
               row + (int)(strata.x[i] * (float)p->picture->width), sizeof *measured->colors);
        measured->points[fxb_point_order(i, strata.count)] = (fxb_point){
            .x = (strata.x[i] - 0.5f) * fx_sprite_width(measured->aspect) + freedom * stray.x / longer,
            .y = (strata.y[i] - 0.5f) * fx_sprite_height(measured->aspect) + freedom * stray.y / longer};
    }
    return FXB_OK;
}

static fxb_status sample_alpha(probed *p, const fxb_spread *spread) {
    FXB_TRY(fxb_samples_new(fxb_mini(spread->visible, MOST_PROBES), p->scratch, &p->samples, p->error));
    (spread->visible > MOST_PROBES ? fxb_spread_strata : fxb_spread_all)(spread, &p->samples);
    return FXB_OK;
}

/* One pixel's centre in each cell of a grid. It moves about from cell to cell, so that no stroke is missed.
 */
static fxb_status sample_frame(const probed *p, const fxb_image *picture, fxb_rect part, int side,
                               fxb_samples *samples, fxb_size *size) {
    const int cell = fxb_ceil_div(fxb_maxi(part.width, part.height), side);
    *size = (fxb_size){fxb_ceil_div(part.width, cell), fxb_ceil_div(part.height, cell)};
    FXB_TRY(fxb_samples_new(size->width * size->height, p->scratch, samples, p->error));
    for (int i = 0; i < samples->count; i++) {
        const int column = i % size->width;
        const int row = i / size->width;
        const int x =
            part.x + fxb_mini(column * cell + (int)(fraction((float)i * R2_X) * (float)cell), part.width - 1);
        const int y =
            part.y + fxb_mini(row * cell + (int)(fraction((float)i * R2_Y) * (float)cell), part.height - 1);
        samples->x[i] = ((float)x + 0.5f) / (float)picture->width;
        samples->y[i] = 1 - ((float)y + 0.5f) / (float)picture->height;
    }
    return FXB_OK;
}

/* If several sprites share the distance field, its inside stands for the shape, so that all go in step. */
static fxb_status find_joined(const probed *p, const fxb_scene *scene, fxb_image *shape) {
    fxb_samples grid;
    fxb_size size;
    fxb_image inside;
    FXB_TRY(sample_frame(p, p->picture, all_of(p->picture), JOINED_SIDE, &grid, &size));
    FXB_TRY(fxb_image_new(size.width, size.height, 4, FXB_U8, p->scratch, &inside, p->error));
    fxb_shading_fetch(p->shading, FXB_SLOT_SDF, grid.x, grid.y, grid.count, grid.weight);
    int within = 0;
    int beyond = 0;
    for (int i = 0; i < grid.count; i++) {
        const bool is_inside =
            scene->slots[FXB_SLOT_SDF].inside_high ? grid.weight[i] > 0.5f : grid.weight[i] < 0.5f;
        ((uint32_t *)inside.pixels)[i] = is_inside ? FXB_PIXEL_ALPHA : 0;
        within += is_inside;
        beyond += is_inside && alpha_in(p, (fxb_vec2){grid.x[i], grid.y[i]}) <= 0;
    }
    if (fxb_effect_setup_of(scene->effect).others.count > 0 ||
        (float)beyond > OUTSIDE_SHARE * (float)within) {
        *shape = inside;
    }
    return FXB_OK;
}

static fxb_status measure_sdf(probed *p, const fxb_scene *scene, fxb_image *shape) {
    FXB_TRY(find_joined(p, scene, shape));
    if (shape->pixels != p->picture->pixels) {
        fxb_spread spread;
        FXB_TRY(fxb_spread_open(shape, p->scratch, &spread, p->error));
        FXB_TRY(sample_alpha(p, &spread));
    }
    float values[MOST_PROBES];
    fxb_shading_fetch(p->shading, FXB_SLOT_SDF, p->samples.x, p->samples.y, p->samples.count, values);
    const fxb_range range = fxb_range_of(values, p->samples.weight, p->samples.count);
    p->measured->sdf = scene->slots[FXB_SLOT_SDF].inside_high ? (fxb_range){range.high, range.low} : range;
    return FXB_OK;
}

/* Sets `whole` to the sum of the probes' weights at the start. */
static fxb_status open_probes(probed *p, const fxb_image *shape, float *whole) {
    if (p->shading->blown) {
        const fxb_binding alpha = {
            .image = *shape, .channel = 3, .wrap = {FXB_CLAMP, FXB_CLAMP}, .uv_scale = {1, 1}};
        fxb_size size;
        FXB_TRY(fxb_sampler_open(&alpha, p->scratch, &p->alpha, p->error));
        FXB_TRY(sample_frame(p, shape, shape->pixels == p->picture->pixels ? p->kept : all_of(shape),
                             WIND_SIDE, &p->samples, &size));
    }
    float *planes = FXB_NEW_UNSET(p->scratch, float, 2 * p->samples.count);
    if (!planes) {
        return FXB_NO_MEMORY(p->error);
    }
    p->probes = (fxb_probes){planes, planes + p->samples.count, p->samples.weight, 0};
    go_to(p, (fxb_moment){0, 0});
    const fxb_probes start = probe(p);
    double sum = 0;
    for (int i = 0; i < start.count; i++) {
        sum += start.weight[i];
    }
    *whole = (float)sum;
    return FXB_OK;
}

static float texel_share(const fxb_scene *scene, const fxb_spread *spread) {
    const fxb_binding *map = &scene->slots[FXB_SLOT_DISSOLVE];
    if (!map->image.pixels || map->texture < 0 || !spread->visible) {
        return 0;
    }
    const float texels =
        (float)fxb_area(map->image.width, map->image.height) * map->uv_scale.x * map->uv_scale.y;
    return (float)fxb_area(scene->picture.width, scene->picture.height) / (texels * (float)spread->visible);
}

static fxb_status measure(probed *p, const fxb_scene *scene) {
    fxb_timed_shape timed = {p->shading, p->measured, go_to, probe, 0, field_at, alpha_at, p, 0};
    fxb_image shape = *p->picture;
    fxb_spread spread;
    p->measured->pixels = (float)fxb_maxi(shape.width, shape.height);
    FXB_TRY(fxb_spread_open(p->picture, p->scratch, &spread, p->error));
    timed.texel = texel_share(scene, &spread);
    FXB_TRY(spread_points(p, &spread));
    FXB_TRY(sample_alpha(p, &spread));
    p->measured->extent = fxb_range_of(p->samples.y, p->samples.weight, p->samples.count);
    FXB_TRY(p->measured->filled[FXB_SLOT_SDF] ? measure_sdf(p, scene, &shape) : FXB_OK);
    FXB_TRY(open_probes(p, &shape, &timed.whole));
    fxb_timing_measure(&timed);
    return FXB_OK;
}

fxb_status fxb_sprite_measure(const fxb_scene *scene, fxb_shading *shading, fxb_measurements *measured,
                              fxb_error *error) {
    fxb_arena scratch = {0};
    probed p = {.picture = &scene->picture,
                .kept = scene->kept.width ? scene->kept : all_of(&scene->picture),
                .shading = shading,
                .measured = measured,
                .scratch = &scratch,
                .error = error};
    const fxb_status status = measure(&p, scene);
    fxb_arena_free(&scratch);
    return status;
}
