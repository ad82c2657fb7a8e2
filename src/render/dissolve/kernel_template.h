/*
 * The C wrapper of every dissolve, on sprites and on meshes; dissolve.glsl is the same for shaders. An
 * effect's kernel includes this after its maths, so that each loop is compiled with that maths inside it.
 */
#ifndef FXBAKE_RENDER_DISSOLVE_KERNEL_TEMPLATE_H
#define FXBAKE_RENDER_DISSOLVE_KERNEL_TEMPLATE_H

#include "render/shade.h"

#include "render/post.inc"

#include "render/dissolve/shade.inc"
#include "render/dissolve/wind.inc"

static fxb_threshold find_threshold(const float *uniforms) {
    const fx_effect u = uniforms_of(uniforms);
    fx_effect unspilt = u;
    unspilt.bloom_spill = 0;
    return (fxb_threshold){fx_threshold(u) + fx_softness(u) / 2, dissolve_reach(u), dissolve_gone(u),
                           dissolve_gone(unspilt), dissolve_whole(u)};
}

FXB_INLINE void fetch_layer(const fxb_shading *shading, const fxb_effect_points *points, fxb_slot slot,
                            fx_layer layer, float *values) {
    if (layer.scale != 0) {
        shading->fetch->layer(shading, points, slot, &layer, values);
    } else {
        memset(values, 0, (size_t)points->count * sizeof *values);
    }
}

static void sample_live_field(const fxb_shading *shading, const fxb_effect_points *points,
                              float *restrict field) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_effect_points p = *points;
    const bool raw = shading->raw;
    float sdf[FXB_BATCH];
    float height[FXB_BATCH];
    float first[FXB_BATCH];
    float second[FXB_BATCH];
    shading->fetch->shape(shading, points, sdf, height);
    fetch_layer(shading, points, FXB_SLOT_NOISE, fx_first(u), first);
    fetch_layer(shading, points, FXB_SLOT_NOISE, dissolve_second(u), second);
    for (int i = 0; i < p.count; i++) {
        field[i] = dissolve_live(u, fx_samples_of(sdf[i], height[i], first[i], second[i], p.x[i], p.y[i]));
    }
    for (int i = 0; i < (raw ? 0 : p.count); i++) {
        field[i] = fx_equalize(u, field[i]);
    }
}

static void sample_free_field(const fxb_shading *shading, const fxb_effect_points *points,
                              float *restrict field) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fx_layer layer = fx_free_layer(u);
    const int count = points->count;
    const bool raw = shading->raw;
    const float lead = points->surface ? 0 : fx_free_lead(u);
    float at[3][FXB_BATCH];
    shading->fetch->places(shading, points, &layer, at, field);
    for (int i = 0; i < count; i++) {
        field[i] = fx_free(u, at[0][i], at[1][i], at[2][i], field[i]);
    }
    for (int i = 0; i < (raw ? 0 : count); i++) {
        field[i] = fx_stretch(field[i], u.field_low, u.field_high) - lead;
    }
}

static void sample_field(const fxb_shading *shading, const fxb_effect_points *points, float *field) {
    const int kind = (int)uniforms_of(shading->uniforms).field;
    if (kind == FXB_FIELD_MAP) {
        fxb_shading_fetch(shading, FXB_SLOT_DISSOLVE, points->u, points->v, points->count, field);
    } else {
        (kind == FXB_FIELD_LIVE ? sample_live_field : sample_free_field)(shading, points, field);
    }
}

static void sample_detail(const fxb_shading *shading, const fxb_effect_points *points, float *fine) {
    fetch_layer(shading, points, FXB_SLOT_DETAIL, fx_detail(uniforms_of(shading->uniforms)), fine);
}

/* The sum is of whole numbers, which come out the same in any order. */
static float coverage(const float *uniforms, const fxb_probes *probes, bool spills) {
    enum { UNIT = 1 << 14 };
    fx_effect u = uniforms_of(uniforms);
    const fxb_probes p = *probes;
    int left = 0;
    u.bloom_spill = spills ? u.bloom_spill : 0;
    for (int i = 0; i < p.count; i++) {
        const float alpha = fx_sprite_alpha(u, dissolve_front(u, p.field[i], p.fine[i]), p.fine[i]);
        left += (int)(alpha * p.weight[i] * UNIT + 0.5f);
    }
    return (float)left / UNIT;
}

static void snap_sources(const fxb_shading *shading, int count, fxb_sources *restrict from) {
    const fx_effect u = uniforms_of(shading->uniforms);
    for (int i = 0; i < (fx_snaps(u) ? count : 0); i++) {
        from->x[i] = fx_snap(u, from->x[i], fx_sprite_width(u.aspect));
        from->y[i] = fx_snap(u, from->y[i], fx_sprite_height(u.aspect));
    }
}

static void move_sprite(const fxb_shading *shading, const fxb_effect_points *shown,
                        fxb_sources *restrict from) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_effect_points p = *shown;
    float gust[FXB_BLOCK];
    fetch_layer(shading, shown, FXB_SLOT_NOISE, wind_gusts(u, wind_carried(u)), gust);
    FXB_EACH(i, p.count) {
        from->x[i] = wind_source_x(u, p.x[i], gust[i]);
        from->y[i] = wind_source_y(u, p.y[i], gust[i]);
        from->border[i] = wind_border(u, p.x[i], p.y[i], from->x[i], from->y[i]);
    }
    snap_sources(shading, p.count, from);
}

static void move_mesh(const fxb_shading *shading, const fxb_effect_points *points, const float *front,
                      fxb_vec3 *vertices) {
    const fx_effect u = uniforms_of(shading->uniforms);
    if (u.wind_x == 0 && u.wind_y == 0) {
        return;
    }
    float gust[FXB_BATCH];
    fetch_layer(shading, points, FXB_SLOT_NOISE, wind_gusts(u, 0), gust);
    for (int i = 0; i < points->count; i++) {
        vertices[i].x += wind_drift_x(u, gust[i]) * wind_lightness(front[i] / dissolve_reach(u));
        vertices[i].y += wind_drift_y(u, gust[i]) * wind_lightness(front[i] / dissolve_reach(u));
    }
}

/* A block of a sprite on its way through the front. */
typedef struct {
    float field[FXB_BLOCK], fine[FXB_BLOCK], front[FXB_BLOCK];
    fxb_smear texels;
} sprite_block;

/* The uniforms, with the two that the maths branches on as constants, which keeps that out of the loops. */
FXB_INLINE fx_effect uniforms_for(const fxb_shading *shading, bool graded, bool ramped) {
    fx_effect u = uniforms_of(shading->uniforms);
    u.graded = graded;
    u.ramped = ramped;
    return u;
}

/* A grade that changes nothing may go with a ramp, so three copies of a loop serve all. */
#define PAINT(function, shading, ...) \
    (uniforms_of((shading)->uniforms).ramped > 0 ? function(uniforms_for(shading, true, true), __VA_ARGS__) \
     : uniforms_of((shading)->uniforms).graded > 0 \
         ? function(uniforms_for(shading, true, false), __VA_ARGS__) \
         : function(uniforms_for(shading, false, false), __VA_ARGS__))

FXB_INLINE void paint(fx_effect u, const fxb_block *block, const sprite_block *s) {
    const fxb_block b = *block;
    float strength[FXB_BLOCK];
    for (int i = 0; i < b.count; i++) {
        const vec3 base = fx_rgb(s->texels.color[0][i], s->texels.color[1][i], s->texels.color[2][i]);
        const fx_shade shade = fx_shade_sprite(u, base, s->front[i], s->fine[i]);
        const vec3 seen = fx_plus(shade.surface, shade.light);
        b.color[i] = fxb_pixel_visible(
            fxb_pixel_pack((fxb_color){seen.r, seen.g, seen.b, s->texels.color[3][i] * shade.alpha}));
        strength[i] = dissolve_strength(u, s->front[i]) * dissolve_alpha(s->front[i]) * s->texels.color[3][i];
    }
    fxb_block_set_strength(block, strength);
}

static void read_own(const fxb_block *block, sprite_block *restrict s) {
    const fxb_block b = *block;
    for (int i = 0; i < b.count; i++) {
        const fxb_color texel = fxb_pixel_unpack(b.picture[i]);
        s->texels.color[0][i] = texel.r;
        s->texels.color[1][i] = texel.g;
        s->texels.color[2][i] = texel.b;
        s->texels.color[3][i] = texel.a;
    }
}

static void read_moved(const fxb_shading *shading, const fxb_sources *from, int count,
                       sprite_block *restrict s) {
    shading->smearing->smear(&shading->picture, &(fxb_lines){from->x, from->y, from->x, from->y, 1, count},
                             &s->texels);
    FXB_EACH(i, count) {
        s->texels.color[3][i] *= from->border[i];
    }
    fxb_smear_encode(&shading->picture, count, &s->texels);
}

static void find_front(const fxb_shading *shading, const fxb_effect_points *points,
                       sprite_block *restrict s) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const int count = points->count;
    if (fxb_field_is_whole(shading, s->field, count)) {
        memset(s->fine, 0, sizeof s->fine);
    } else {
        sample_detail(shading, points, s->fine);
    }
    for (int i = 0; i < count; i++) {
        s->front[i] = dissolve_front(u, s->field[i], s->fine[i]);
    }
}

static void add_shimmer(const fxb_shading *shading, const fxb_block *block, const float *front,
                        fxb_sources *restrict from) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_block b = *block;
    for (int i = 0; i < b.count; i++) {
        const float ripple = fx_ripple(u, b.x[i], b.y[i]);
        from->x[i] += fx_shimmer_x(u, ripple, dissolve_halo(u, front[i]));
        from->y[i] += fx_shimmer_y(u, ripple, dissolve_halo(u, front[i]));
    }
}

static void stay_put(const fxb_block *block, fxb_sources *restrict from) {
    const fxb_block b = *block;
    for (int i = 0; i < b.count; i++) {
        from->x[i] = b.x[i];
        from->y[i] = b.y[i];
        from->border[i] = 1;
    }
}

/* Finds the block's front and texels. False if nothing of the picture shows there. */
static bool read_block(const fxb_shading *shading, const fxb_block *block, const fxb_effect_points *points,
                       fxb_sources *from, sprite_block *s) {
    if (uniforms_of(shading->uniforms).shimmer_amount > 0) {
        find_front(shading, points, s);
        if (!shading->blown) {
            stay_put(block, from);
        }
        add_shimmer(shading, block, s->front, from);
        snap_sources(shading, block->count, from);
        read_moved(shading, from, block->count, s);
        return true;
    }
    if (shading->blown) {
        read_moved(shading, from, block->count, s);
    } else {
        read_own(block, s);
    }
    if (!fxb_any_above(s->texels.color[3], block->count, 0)) {
        return false;
    }
    find_front(shading, points, s);
    return true;
}

/* Sets where the wind took the block from. False if nothing of the picture can show there. */
static bool find_source(const fxb_shading *shading, const fxb_block *block, fxb_effect_points *points,
                        fxb_sources *from) {
    const bool shimmers = uniforms_of(shading->uniforms).shimmer_amount > 0;
    if (!shading->blown) {
        return shimmers || fxb_pixels_any_visible(block->picture, block->count);
    }
    shading->kernels->move_sprite(shading, points, from);
    *points = fxb_blown_points(points, from);
    return shimmers || shading->sampling->may_show(&shading->picture, from->x, from->y, block->count);
}

/* Most blocks are empty, wholly gone or wholly untouched, and need at most their field. */
static void shade_sprite(const fxb_shading *shading, const fxb_block *block) {
    fxb_effect_points points = fxb_sprite_points(block->x, block->y, block->count);
    fxb_sources from;
    sprite_block s;
    if (!find_source(shading, block, &points, &from)) {
        fxb_block_clear(block);
        return;
    }
    sample_field(shading, &points, s.field);
    if (!shading->blown && fxb_field_is_whole(shading, s.field, block->count)) {
        fxb_block_keep(block);
    } else if (!fxb_any_above(s.field, block->count, shading->threshold.gone) ||
               !read_block(shading, block, &points, &from, &s)) {
        fxb_block_clear(block);
    } else {
        PAINT(paint, shading, block, &s);
    }
}

static void sample_mesh(const fxb_shading *shading, const fxb_effect_points *points,
                        fxb_front_samples *restrict samples) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const int count = points->count;
    sample_field(shading, points, samples->field);
    sample_detail(shading, points, samples->fine);
    for (int i = 0; i < count; i++) {
        const float front = dissolve_front(u, samples->field[i], samples->fine[i]);
        samples->front[i] = front;
        samples->alpha[i] = dissolve_alpha(front);
        samples->strength[i] = dissolve_strength(u, front);
    }
}

FXB_INLINE float live_at_most(fx_effect u, float sdf, float x, float y) {
    return fx_max(dissolve_live(u, fx_samples_of(sdf, 0, 1, 1, x, y)),
                  dissolve_live(u, fx_samples_of(sdf, 1, 1, 1, x, y)));
}

/* With its textures at their extremes a field is convex, so a triangle's greatest value lies at a corner. */
static void bound_field(const fxb_shading *shading, const fxb_effect_points *points, float *restrict most) {
    const float rounding = 1e-4f;
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_effect_points p = *points;
    for (int i = 0; i < p.count; i++) {
        const float live = fx_max(live_at_most(u, 0, p.x[i], p.y[i]), live_at_most(u, 1, p.x[i], p.y[i]));
        const float free = fx_free(u, p.x[i] - 0.5f, p.y[i] - 0.5f, p.z[i] - 0.5f, 1);
        const float computed = fx_pick(u.field == FXB_FIELD_LIVE, fx_equalize(u, live + rounding),
                                       fx_stretch(free + rounding, u.field_low, u.field_high));
        most[i] = fx_pick(u.field == FXB_FIELD_MAP, 1, computed);
    }
}

FXB_INLINE void paint_mesh(fx_effect u, fxb_fragments *restrict f) {
    for (int i = 0; i < f->count; i++) {
        const vec3 base = fx_encode(fx_rgb(f->color[0][i], f->color[1][i], f->color[2][i]));
        const fx_shade shade = fx_shade_mesh(u, base, f->front[i], f->fine[i], f->inside[i]);
        const vec3 surface = fx_decode(shade.surface);
        const vec3 whole = fx_decode(fx_plus(shade.surface, shade.light));
        f->color[0][i] = surface.r;
        f->color[1][i] = surface.g;
        f->color[2][i] = surface.b;
        f->light[0][i] = whole.r - surface.r;
        f->light[1][i] = whole.g - surface.g;
        f->light[2][i] = whole.b - surface.b;
        f->kept[i] = shade.kept;
    }
}

static void shade_mesh(const fxb_shading *shading, fxb_fragments *fragments) {
    PAINT(paint_mesh, shading, fragments);
}

/* The members of the table of kernels that this file defines. */
#define FXB_DISSOLVE_KERNELS \
    .shade_picture = shade_sprite, .threshold = find_threshold, .sample_field = sample_field, \
    .sample_detail = sample_detail, .coverage = coverage, .sample_mesh = sample_mesh, \
    .bound_field = bound_field, .shade_mesh = shade_mesh, .move_sprite = move_sprite, .move_mesh = move_mesh

#endif
