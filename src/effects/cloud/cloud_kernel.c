/* The cloud's kernels: those of any dissolve, and its wind. cloud.glsl is the same for shaders. */
#include "effects/cloud/cloud.h"

#include "render/dissolve/dissolve.inc"

#include "effects/cloud/cloud.inc"
#include "render/dissolve/kernel_template.h"

static fxb_threshold find_threshold(const float *uniforms) {
    const fx_effect u = uniforms_of(uniforms);
    const float threshold = dissolve_threshold(u);
    return (fxb_threshold){.value = threshold,
                           .reach = dissolve_reach(u),
                           .gone = threshold,
                           .whole = threshold + cloud_width(u)};
}

typedef struct {
    float x[FXB_BLOCK], y[FXB_BLOCK];
} places;

/* Finds where the wind took the block's pixels from. */
static void look_upwind(const fxb_shading *shading, const fxb_block *block, places *source) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_block b = *block;
    const fxb_effect_points shown = fxb_sprite_points(b.x, b.y, b.count);
    float gust[FXB_BLOCK];
    fetch_layer(shading, &shown, FXB_SLOT_NOISE, cloud_gusts(u, cloud_carried(u)), gust);
    FXB_EACH(i, b.count) {
        source->x[i] = cloud_source_x(u, b.x[i], gust[i]);
        source->y[i] = cloud_source_y(u, b.y[i], gust[i]);
    }
}

static bool any_visible(const float *colors, int count) {
    int any = 0;
    for (int i = 0; i < 4 * count; i++) {
        any |= (i % 4 == 3) & (colors[i] > 0);
    }
    return any;
}

static void shade_blown(const fxb_shading *shading, const fxb_block *block) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const float threshold = shading->threshold.value;
    const fxb_block b = *block;
    places source;
    look_upwind(shading, block, &source);
    fxb_effect_points points = fxb_sprite_points(source.x, source.y, b.count);
    points.shown_x = b.x;
    points.shown_y = b.y;
    float field[FXB_BLOCK];
    sample_field(shading, &points, field);
    if (fxb_field_is_gone(shading, field, b.count)) {
        fxb_block_clear(block);
        return;
    }
    float texels[4 * FXB_BLOCK];
    shading->sampling->fetch_color(&shading->picture, source.x, source.y, b.count, texels);
    if (!any_visible(texels, b.count)) {
        fxb_block_clear(block);
        return;
    }
    float fine[FXB_BLOCK] = {0};
    float strength[FXB_BLOCK];
    if (!fxb_field_is_whole(shading, field, b.count)) {
        sample_detail(shading, &points, fine);
    }
    for (int i = 0; i < b.count; i++) {
        const float border = cloud_border(u, b.x[i], b.y[i], source.x[i], source.y[i]);
        const fxb_color base = {texels[4 * i], texels[4 * i + 1], texels[4 * i + 2],
                                texels[4 * i + 3] * border};
        b.color[i] = shade_pixel(u, threshold, base, field[i], fine[i], &strength[i]);
    }
    fxb_block_set_strength(block, strength);
}

static void shade_picture(const fxb_shading *shading, const fxb_block *block) {
    const fx_effect u = uniforms_of(shading->uniforms);
    (u.wind_x != 0 || u.wind_y != 0 ? shade_blown : shade_sprite)(shading, block);
}

static void move_mesh(const fxb_shading *shading, const fxb_effect_points *points, const float *front,
                      fxb_vec3 *vertices) {
    const fx_effect u = uniforms_of(shading->uniforms);
    float gust[FXB_BATCH];
    fetch_layer(shading, points, FXB_SLOT_NOISE, cloud_gusts(u, 0), gust);
    for (int i = 0; i < points->count; i++) {
        vertices[i].x += cloud_drift_x(u, gust[i]) * cloud_lightness(front[i]);
        vertices[i].y += cloud_drift_y(u, gust[i]) * cloud_lightness(front[i]);
    }
}

FXB_DEFINE_KERNELS(fxb_cloud_kernels) = {
    .shade_picture = shade_picture,
    .threshold = find_threshold,
    .sample_field = sample_field,
    .sample_mesh = sample_mesh,
    .shade_mesh = shade_mesh,
    .move_mesh = move_mesh,
};
