/*
 * The C wrapper of every dissolve, on sprites and on meshes; dissolve.glsl is the same for shaders. An
 * effect's kernel includes this after its maths, so that each loop is compiled with that maths inside it.
 */
#ifndef FXBAKE_RENDER_DISSOLVE_KERNEL_TEMPLATE_H
#define FXBAKE_RENDER_DISSOLVE_KERNEL_TEMPLATE_H

#include "render/shade.h"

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
    float sdf[FXB_BATCH];
    float height[FXB_BATCH];
    float first[FXB_BATCH];
    float second[FXB_BATCH];
    shading->fetch->shape(shading, points, sdf, height);
    fetch_layer(shading, points, FXB_SLOT_NOISE, dissolve_first(u), first);
    fetch_layer(shading, points, FXB_SLOT_NOISE, dissolve_second(u), second);
    for (int i = 0; i < p.count; i++) {
        const fx_samples samples = fx_samples_of(sdf[i], height[i], first[i], second[i], p.x[i], p.y[i]);
        field[i] = fx_equalize(u, dissolve_live(u, samples));
    }
}

static void sample_field(const fxb_shading *shading, const fxb_effect_points *points, float *field) {
    if (uniforms_of(shading->uniforms).live > 0) {
        sample_live_field(shading, points, field);
    } else {
        fxb_shading_fetch(shading, FXB_SLOT_DISSOLVE, points->u, points->v, points->count, field);
    }
}

FXB_INLINE void sample_detail(const fxb_shading *shading, const fxb_effect_points *points, float *fine) {
    fetch_layer(shading, points, FXB_SLOT_DETAIL, dissolve_detail(uniforms_of(shading->uniforms)), fine);
}

FXB_INLINE uint32_t shade_pixel(fx_effect u, float threshold, fxb_color base, float field, float fine,
                                float *strength) {
    const float front = dissolve_front(u, threshold, field, fine);
    const float alpha = base.a * dissolve_alpha(front);
    const vec3 color = dissolve_color(u, fx_rgb(base.r, base.g, base.b), front, fine);
    *strength = dissolve_strength(u, front) * alpha;
    return fxb_pixel_encode(color.r, color.g, color.b, alpha);
}

static void shade_front(const fxb_shading *shading, const fxb_block *block, const fxb_effect_points *points,
                        const float *field) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const float threshold = shading->threshold.value;
    const fxb_block b = *block;
    float fine[FXB_BLOCK];
    float strength[FXB_BLOCK];
    sample_detail(shading, points, fine);
    for (int i = 0; i < b.count; i++) {
        b.color[i] =
            shade_pixel(u, threshold, fxb_pixel_decode(b.picture[i]), field[i], fine[i], &strength[i]);
    }
    fxb_block_set_strength(block, strength);
}

/* Most blocks are wholly gone or wholly untouched, and need only their field. */
static void shade_sprite(const fxb_shading *shading, const fxb_block *block) {
    if (!fxb_pixels_any_visible(block->picture, block->count)) {
        fxb_block_clear(block);
        return;
    }
    const fxb_effect_points points = fxb_sprite_points(block->x, block->y, block->count);
    float field[FXB_BLOCK];
    sample_field(shading, &points, field);
    if (fxb_field_is_gone(shading, field, block->count)) {
        fxb_block_clear(block);
    } else if (fxb_field_is_whole(shading, field, block->count)) {
        fxb_block_keep(block);
    } else {
        shade_front(shading, block, &points, field);
    }
}

static void sample_mesh(const fxb_shading *shading, const fxb_effect_points *points,
                        fxb_front_samples *restrict samples) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const float threshold = shading->threshold.value;
    const int count = points->count;
    sample_field(shading, points, samples->field);
    sample_detail(shading, points, samples->fine);
    for (int i = 0; i < count; i++) {
        const float front = dissolve_front(u, threshold, samples->field[i], samples->fine[i]);
        samples->front[i] = front;
        samples->alpha[i] = dissolve_alpha(front);
        samples->strength[i] = dissolve_strength(u, front);
    }
}

static void shade_mesh(const fxb_shading *shading, fxb_fragments *restrict f) {
    const fx_effect u = uniforms_of(shading->uniforms);
    for (int i = 0; i < f->count; i++) {
        const vec3 lit = fx_rgb(f->color[0][i], f->color[1][i], f->color[2][i]);
        const vec3 back = dissolve_inside(u, lit, f->front[i]);
        const vec3 base = fx_rgb(fx_mix(lit.r, back.r, f->inside[i]), fx_mix(lit.g, back.g, f->inside[i]),
                                 fx_mix(lit.b, back.b, f->inside[i]));
        const vec3 color = dissolve_color(u, base, f->front[i], f->fine[i]);
        f->color[0][i] = fx_saturate(color.r);
        f->color[1][i] = fx_saturate(color.g);
        f->color[2][i] = fx_saturate(color.b);
    }
}

#endif
