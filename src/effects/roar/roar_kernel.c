/* The roar on a block of a screen. roar.glsl is the same for shaders. */
#include "effects/roar/roar.h"

#include "effects/roar/roar.inc"

typedef struct {
    float dx[FXB_BLOCK], dy[FXB_BLOCK], radius[FXB_BLOCK], streak[FXB_BLOCK];
} polar;

static void find_streaks(const fxb_shading *shading, int count, polar *p) {
    const fx_effect u = uniforms_of(shading->uniforms);
    float x[2][FXB_BLOCK];
    float y[2][FXB_BLOCK];
    float noise[2][FXB_BLOCK];
    FXB_EACH(i, count) {
        const float turn = fx_atan2_turns(p->dy[i], p->dx[i]);
        x[0][i] = roar_first_x(u, turn);
        x[1][i] = roar_second_x(u, turn);
        y[0][i] = roar_strip_y(u, p->radius[i]);
        y[1][i] = y[0][i] + 0.5f;
    }
    for (int layer = 0; layer < 2; layer++) {
        fxb_shading_fetch(shading, FXB_SLOT_NOISE, x[layer], y[layer], count, noise[layer]);
    }
    FXB_EACH(i, count) {
        p->streak[i] = roar_streak(noise[0][i], noise[1][i]);
    }
}

/* Taps lie evenly on a line, so its middle and its length give them all. */
static void sum_line(const fxb_shading *shading, const fxb_block *block, const polar *p, float *sum,
                     float *lean) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_block b = *block;
    float x[FXB_BLOCK];
    float y[FXB_BLOCK];
    float across[FXB_BLOCK];
    float up[FXB_BLOCK];
    FXB_EACH(i, b.count) {
        const float push = roar_push(u, p->radius[i], p->streak[i]);
        const float smear = roar_smear(u, p->radius[i], p->streak[i]);
        x[i] = roar_tap_x(u, b.x[i], p->dx[i], p->dy[i], p->radius[i], push, 0);
        y[i] = roar_tap_y(u, b.y[i], p->dx[i], p->dy[i], p->radius[i], push, 0);
        across[i] = roar_move_x(u, p->dx[i], p->dy[i], p->radius[i], 0, smear);
        up[i] = roar_move_y(u, p->dx[i], p->dy[i], p->radius[i], 0, smear);
    }
    shading->sampling->smear(&shading->picture, x, y, across, up, (int)u.samples, b.count, sum, lean);
}

static void shade(const fxb_shading *shading, const fxb_block *block) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_block b = *block;
    polar p;
    float strength[FXB_BLOCK];
    FXB_EACH(i, b.count) {
        p.dx[i] = roar_offset_x(u, b.x[i]);
        p.dy[i] = roar_offset_y(u, b.y[i]);
        p.radius[i] = roar_radius(p.dx[i], p.dy[i]);
        strength[i] = roar_strength(u, p.radius[i]);
    }
    if (!fxb_any_above(strength, b.count, 0)) {
        fxb_block_keep(block);
        return;
    }
    float sum[4 * FXB_BLOCK];
    float lean[4 * FXB_BLOCK];
    find_streaks(shading, b.count, &p);
    sum_line(shading, block, &p, sum, lean);
    FXB_EACH(i, b.count) {
        const float radius = p.radius[i];
        const float streak = p.streak[i];
        const float split = roar_split(u, radius, streak);
        b.color[i] = fxb_pixel_encode(roar_color(u, sum[4 * i] + split * lean[4 * i], radius, streak),
                                      roar_color(u, sum[4 * i + 1], radius, streak),
                                      roar_color(u, sum[4 * i + 2] - split * lean[4 * i + 2], radius, streak),
                                      sum[4 * i + 3] * (1.0f / u.samples));
    }
    fxb_block_set_strength(block, strength);
}

FXB_DEFINE_KERNELS(fxb_roar_kernels) = {.shade_picture = shade};
