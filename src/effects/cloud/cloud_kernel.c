#include "render/shade.h"

typedef struct {
    float x[FXB_BLOCK], y[FXB_BLOCK];
} places;

/* The noise is read at (x, y), and what belongs to the cloud at (sx, sy), where the wind took it from. */
static void field_from(const fxb_shading *shading, const float *x, const float *y, const float *sx,
                       const float *sy, int count, float *field) {
    const fx_cloud u = shading->uniforms.cloud;
    if (u.live == 0) {
        fxb_shading_fetch(shading, FXB_SLOT_DISSOLVE, sx, sy, count, field);
        return;
    }
    float sdf[FXB_BLOCK];
    float height[FXB_BLOCK];
    float grain[FXB_BLOCK];
    fxb_shading_fetch(shading, FXB_SLOT_SDF, sx, sy, count, sdf);
    fxb_shading_fetch(shading, FXB_SLOT_HEIGHT, sx, sy, count, height);
    FXB_FETCH_LAYER(shading, FXB_SLOT_NOISE, cloud_noise, u, x, y, count, grain);
    FXB_EACH(i, count) {
        field[i] = cloud_live(u, sdf[i], height[i], grain[i], sx[i], sy[i]);
    }
}

static void field_at(const fxb_shading *shading, const float *x, const float *y, int count, float *field) {
    field_from(shading, x, y, x, y, count, field);
}

static fxb_range band(const fxb_uniforms *uniforms) {
    const float threshold = cloud_threshold(uniforms->cloud);
    return (fxb_range){threshold, threshold + cloud_width(uniforms->cloud)};
}

/* Turns the field into the front. */
static void find_front(const fxb_shading *shading, const fxb_block *block, float *field) {
    const fx_cloud u = shading->uniforms.cloud;
    const fxb_block b = *block;
    const float threshold = shading->band.low;
    float fine[FXB_BLOCK] = {0};
    if (!fxb_field_is_whole(shading, field, b.count)) {
        FXB_FETCH_LAYER(shading, FXB_SLOT_DETAIL, cloud_detail, u, b.x, b.y, b.count, fine);
    }
    FXB_EACH(i, b.count) {
        field[i] = cloud_front(u, threshold, field[i], fine[i]);
    }
}

FXB_INLINE uint32_t finish(fx_cloud u, fxb_color base, float front, float *strength) {
    const float alpha = base.a * cloud_alpha(front);
    *strength = cloud_glow(front) * alpha;
    return fxb_pixel_encode(cloud_color(u, base.r, u.edge_r, front), cloud_color(u, base.g, u.edge_g, front),
                            cloud_color(u, base.b, u.edge_b, front), alpha);
}

static void shade_still(const fxb_shading *shading, const fxb_block *block) {
    const fx_cloud u = shading->uniforms.cloud;
    const fxb_block b = *block;
    float field[FXB_BLOCK];
    field_at(shading, b.x, b.y, b.count, field);
    if (fxb_field_is_gone(shading, field, b.count)) {
        fxb_block_clear(block);
    } else if (fxb_field_is_whole(shading, field, b.count)) {
        fxb_block_keep(block);
    } else {
        float strength[FXB_BLOCK];
        find_front(shading, block, field);
        for (int i = 0; i < b.count; i++) {
            b.color[i] = finish(u, fxb_pixel_decode(b.picture[i]), field[i], &strength[i]);
        }
        fxb_block_set_strength(block, strength);
    }
}

static void find_sources(const fxb_shading *shading, const fxb_block *block, places *source) {
    const fx_cloud u = shading->uniforms.cloud;
    const fxb_block b = *block;
    float gust[FXB_BLOCK];
    FXB_FETCH_LAYER(shading, FXB_SLOT_NOISE, cloud_gust, u, b.x, b.y, b.count, gust);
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
    const fx_cloud u = shading->uniforms.cloud;
    const fxb_block b = *block;
    places source;
    float field[FXB_BLOCK];
    find_sources(shading, block, &source);
    field_from(shading, b.x, b.y, source.x, source.y, b.count, field);
    if (fxb_field_is_gone(shading, field, b.count)) {
        fxb_block_clear(block);
        return;
    }
    float texels[4 * FXB_BLOCK];
    float strength[FXB_BLOCK];
    shading->sampling->fetch_color(&shading->picture, source.x, source.y, b.count, texels);
    if (!any_visible(texels, b.count)) {
        fxb_block_clear(block);
        return;
    }
    find_front(shading, block, field);
    for (int i = 0; i < b.count; i++) {
        const float border = cloud_border(u, b.x[i], b.y[i], source.x[i], source.y[i]);
        const fxb_color base = {texels[4 * i], texels[4 * i + 1], texels[4 * i + 2],
                                texels[4 * i + 3] * border};
        b.color[i] = finish(u, base, field[i], &strength[i]);
    }
    fxb_block_set_strength(block, strength);
}

static bool displaces(const fxb_uniforms *uniforms) {
    return uniforms->cloud.wind_x != 0 || uniforms->cloud.wind_y != 0;
}

static void shade(const fxb_shading *shading, const fxb_block *block) {
    if (displaces(&shading->uniforms)) {
        shade_blown(shading, block);
    } else if (fxb_pixels_any_visible(block->picture, block->count)) {
        shade_still(shading, block);
    } else {
        fxb_block_clear(block);
    }
}

FXB_DEFINE_KERNELS(fxb_cloud_kernels) = {shade, field_at, band, displaces};
