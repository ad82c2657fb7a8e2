/* The roar on a block of a screen. roar.glsl is the same for shaders. */
#include "effects/roar/roar.h"

#include "render/post.inc"

#include "effects/roar/roar.inc"

typedef struct {
    float dx[FXB_BLOCK], dy[FXB_BLOCK], radius[FXB_BLOCK], strength[FXB_BLOCK], streak[FXB_BLOCK];
    float blur;
} polar;

/* The two layers of noise lie end to end, as one fetch is quicker than two. */
static void find_streaks(const fxb_shading *shading, int count, polar *p) {
    const fx_effect u = uniforms_of(shading->uniforms);
    float x[2 * FXB_BLOCK];
    float y[2 * FXB_BLOCK];
    float noise[2 * FXB_BLOCK];
    FXB_EACH(i, count) {
        const float turn = fx_atan2_turns(p->dy[i], p->dx[i]);
        x[i] = roar_first_x(u, turn);
        x[count + i] = roar_second_x(u, turn);
        y[i] = roar_strip_y(u, p->radius[i]);
        y[count + i] = y[i] + 0.5f;
    }
    fxb_shading_fetch(shading, FXB_SLOT_NOISE, x, y, 2 * count, noise);
    FXB_EACH(i, count) {
        p->streak[i] = roar_streak(noise[i], noise[count + i]);
    }
}

/* The lines along which a block's pixels are sampled. Taps lie evenly, so a middle and a length give them
 * all. */
typedef struct {
    float x[FXB_BLOCK], y[FXB_BLOCK], across[FXB_BLOCK], up[FXB_BLOCK], split[FXB_BLOCK];
} lines;

/* `rings` is a constant, which keeps their maths out of the loop when there are none. */
FXB_INLINE void find_lines(fx_effect u, bool rings, fxb_block b, const polar *p, lines *restrict l) {
    const float blur = p->blur;
    u.wave = rings ? u.wave : 0;
    FXB_EACH(i, b.count) {
        const float radius = p->radius[i];
        const float push = roar_push(u, radius, p->strength[i], p->streak[i]);
        const float slide =
            roar_dither(u, p->dx[i], p->dy[i], roar_smear(u, radius, p->strength[i], blur, 0));
        const float smear = roar_smear(u, radius, p->strength[i], blur, p->streak[i]);
        l->x[i] = b.x[i] + roar_move_x(u, p->dx[i], p->dy[i], radius, push, slide);
        l->y[i] = b.y[i] + roar_move_y(u, p->dx[i], p->dy[i], radius, push, slide);
        l->across[i] = roar_move_x(u, p->dx[i], p->dy[i], radius, 0, smear);
        l->up[i] = roar_move_y(u, p->dx[i], p->dy[i], radius, 0, smear);
        l->split[i] = roar_split(u, radius, blur, p->streak[i]);
    }
}

/* Red leans to the line's outer end, and blue to its inner one. */
static void blur(const fxb_shading *shading, const fxb_block *block, const polar *p,
                 fxb_smear *restrict seen) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_block b = *block;
    const int count = b.count;
    _Alignas(64) lines l;
    if (u.wave > 0) {
        find_lines(u, true, b, p, &l);
    } else {
        find_lines(u, false, b, p, &l);
    }
    for (int i = 0; i < (u.shimmer_amount > 0 ? count : 0); i++) {
        const float ripple = fx_ripple(u, b.x[i], b.y[i]);
        l.x[i] += fx_shimmer_x(u, ripple, p->strength[i]);
        l.y[i] += fx_shimmer_y(u, ripple, p->strength[i]);
    }
    shading->smearing->smear(&shading->picture, &(fxb_lines){l.x, l.y, l.across, l.up, (int)u.samples, count},
                             seen);
    FXB_EACH(i, count) {
        seen->color[0][i] += l.split[i] * seen->red_lean[i];
        seen->color[2][i] -= l.split[i] * seen->blue_lean[i];
    }
    fxb_smear_encode(&shading->picture, count, seen);
}

/* `graded` is a constant, which keeps the branch on it out of the loop. */
FXB_INLINE void finish(fx_effect u, float graded, int count, const polar *p, fxb_smear *restrict seen) {
    u.graded = graded;
    for (int i = 0; i < count; i++) {
        const vec3 color = roar_color(u, fx_rgb(seen->color[0][i], seen->color[1][i], seen->color[2][i]),
                                      p->strength[i], p->streak[i]);
        seen->color[0][i] = color.r;
        seen->color[1][i] = color.g;
        seen->color[2][i] = color.b;
    }
}

static void shade(const fxb_shading *shading, const fxb_block *block) {
    const fx_effect u = uniforms_of(shading->uniforms);
    const fxb_block b = *block;
    _Alignas(64) polar p;
    p.blur = roar_blur(u);
    FXB_EACH(i, b.count) {
        p.dx[i] = roar_offset_x(u, b.x[i]);
        p.dy[i] = roar_offset_y(u, b.y[i]);
        p.radius[i] = roar_radius(p.dx[i], p.dy[i]);
        p.strength[i] = roar_strength(u, p.radius[i]);
    }
    if (!fxb_any_above(p.strength, b.count, 0)) {
        fxb_block_keep(block);
        return;
    }
    _Alignas(64) fxb_smear seen;
    find_streaks(shading, b.count, &p);
    blur(shading, block, &p, &seen);
    if (u.graded > 0) {
        finish(u, 1, b.count, &p, &seen);
    } else if (u.light > 0 || u.bloom_intensity > 0) {
        finish(u, 0, b.count, &p, &seen);
    }
    for (int i = 0; i < b.count; i++) {
        b.color[i] = fxb_pixel_visible(fxb_pixel_pack(
            (fxb_color){seen.color[0][i], seen.color[1][i], seen.color[2][i], seen.color[3][i]}));
    }
    fxb_block_set_strength(block, p.strength);
}

FXB_DEFINE_KERNELS(fxb_roar_kernels) = {.shade_picture = shade};
