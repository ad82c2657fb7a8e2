#include "render/shade.h"

static void field_at(const fxb_shading *shading, const float *x, const float *y, int count, float *field) {
    const fx_burn u = shading->uniforms.burn;
    if (u.live == 0) {
        fxb_shading_fetch(shading, FXB_SLOT_DISSOLVE, x, y, count, field);
        return;
    }
    float first[FXB_BLOCK];
    float second[FXB_BLOCK] = {0};
    float height[FXB_BLOCK];
    FXB_FETCH_LAYER(shading, FXB_SLOT_NOISE, burn_noise, u, x, y, count, first);
    if (u.second_strength > 0) {
        FXB_FETCH_LAYER(shading, FXB_SLOT_NOISE, burn_second, u, x, y, count, second);
    }
    fxb_shading_fetch(shading, FXB_SLOT_HEIGHT, x, y, count, height);
    FXB_EACH(i, count) {
        field[i] = burn_live(u, first[i], second[i], burn_rise(u, height[i], y[i]));
    }
}

static void shade_front(const fxb_shading *shading, const fxb_block *block, const float *field) {
    const fx_burn u = shading->uniforms.burn;
    const fxb_block b = *block;
    float fine[FXB_BLOCK];
    float strength[FXB_BLOCK];
    FXB_FETCH_LAYER(shading, FXB_SLOT_DETAIL, burn_detail, u, b.x, b.y, b.count, fine);
    for (int i = 0; i < b.count; i++) {
        const float gap = burn_gap(u, field[i], fine[i]);
        const fxb_color base = fxb_pixel_decode(b.picture[i]);
        const float alpha = gap > 0 ? base.a : 0;
        b.color[i] =
            fxb_pixel_encode(burn_color(u, base.r, u.inner_r, u.outer_r, u.char_r, gap, fine[i]),
                             burn_color(u, base.g, u.inner_g, u.outer_g, u.char_g, gap, fine[i]),
                             burn_color(u, base.b, u.inner_b, u.outer_b, u.char_b, gap, fine[i]), alpha);
        strength[i] = burn_edge(u, gap) * alpha;
    }
    fxb_block_set_strength(block, strength);
}

/* The jittered field stops at 1, so a band that reaches past that touches every pixel. */
static fxb_range band(const fxb_uniforms *uniforms) {
    const fx_burn u = uniforms->burn;
    const float threshold = burn_threshold(u);
    const float reach = threshold + burn_band(u) * burn_growth(u);
    return (fxb_range){threshold - u.jitter / 2, reach > 1 ? FLT_MAX : reach + u.jitter / 2};
}

static void shade(const fxb_shading *shading, const fxb_block *block) {
    if (!fxb_pixels_any_visible(block->picture, block->count)) {
        fxb_block_clear(block);
        return;
    }
    float field[FXB_BLOCK];
    field_at(shading, block->x, block->y, block->count, field);
    if (fxb_field_is_gone(shading, field, block->count)) {
        fxb_block_clear(block);
    } else if (fxb_field_is_whole(shading, field, block->count)) {
        fxb_block_keep(block);
    } else {
        shade_front(shading, block, field);
    }
}

static bool displaces(const fxb_uniforms *uniforms) {
    (void)uniforms;
    return false;
}

FXB_DEFINE_KERNELS(fxb_burn_kernels) = {shade, field_at, band, displaces};
