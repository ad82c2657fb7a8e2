/* The loop that draws one particle. */
#include "render/dissolve/particles_kernel.h"

/* A particle's rows are too short to fill vectors, so its pixels are taken out and laid end to end. */
enum { LANES = 16, RUN = 256 };

typedef struct {
    float dx[RUN + LANES], dy[RUN + LANES], strength[RUN + LANES];
    uint32_t color[RUN + LANES];
} run;

FXB_INLINE void stamp_run(fxb_stamp d, fxb_blend blend, int count, run *restrict r) {
    const fx_splat s = d.splat;
    for (int i = 0; i < count; i++) {
        const float depth =
            fx_splat_depth(r->dx[i] * d.along.x + r->dy[i] * d.along.y,
                           r->dx[i] * d.side.x + r->dy[i] * d.side.y, s.ember, s.phase, s.square);
        const float cover = fx_splat_alpha(s.ember, s.hardness, depth) * s.alpha;
        const vec3 own = fx_splat_color(s.color, s.ember, depth);
        r->color[i] =
            fxb_pixel_over((fxb_color){own.r, own.g, own.b, cover}, fxb_pixel_unpack(r->color[i]), blend);
        r->strength[i] = fxb_lerp(r->strength[i], 255 * s.ember, cover) + 0.5f;
    }
}

/* Fills the last vector with blanks, and returns the count with those. */
FXB_INLINE int take_out(const fxb_frame *frame, fxb_rect part, fxb_vec2 center, run *restrict r) {
    int count = 0;
    for (int y = part.y; y < part.y + part.height; y++) {
        const uint32_t *color = fxb_pixel_row(&frame->color, y);
        const uint8_t *strength = fxb_strength_row(frame, y);
        for (int x = part.x; x < part.x + part.width; x++, count++) {
            r->dx[count] = (float)x + 0.5f - center.x;
            r->dy[count] = (float)y + 0.5f - center.y;
            r->color[count] = color[x];
            r->strength[count] = strength[x];
        }
    }
    FXB_EACH(i, LANES) {
        r->dx[count + i] = r->dy[count + i] = r->strength[count + i] = 0;
        r->color[count + i] = 0;
    }
    return (count + LANES - 1) & -LANES;
}

FXB_INLINE void put_back(const run *restrict r, fxb_rect part, const fxb_frame *frame) {
    int count = 0;
    for (int y = part.y; y < part.y + part.height; y++) {
        uint32_t *color = fxb_pixel_row(&frame->color, y);
        uint8_t *strength = fxb_strength_row(frame, y);
        for (int x = part.x; x < part.x + part.width; x++, count++) {
            color[x] = r->color[count];
            strength[x] = (uint8_t)(int)r->strength[count];
        }
    }
}

static void stamp(const fxb_stamp *shape, fxb_blend blend, fxb_rect within, const fxb_frame *frame) {
    _Alignas(64) run r;
    for (int x = 0; x < within.width; x += RUN) {
        const int width = fxb_mini(RUN, within.width - x);
        for (int y = 0; y < within.height; y += RUN / width) {
            const fxb_rect part = {within.x + x, within.y + y, width,
                                   fxb_mini(RUN / width, within.height - y)};
            const int count = take_out(frame, part, shape->center, &r);
            FXB_FOR_BLEND(blend, known, stamp_run(*shape, known, count, &r));
            put_back(&r, part, frame);
        }
    }
}

FXB_DEFINE_KERNELS(fxb_particle_kernels) = {stamp};
