/* The loops that draw one particle, and that weigh many. */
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

/* The integral of an ember's alpha over its quad, as a share of the half axes' product. */
#define EMBER_FILL 0.38f

/* The mean and the variance of a flake's torn radius. */
#define FLAKE_RADIUS 0.62f
#define FLAKE_VARIANCE 0.017f

/* The same integral for any splat. A flake's smooth edge, 1 / hardness wide, lies within its radius. */
FXB_INLINE float fill_of(fx_splat s) {
    const float edge = 1 / s.hardness;
    const float radius = FLAKE_RADIUS - edge / 2;
    const float flake = FXB_TAU / 2 * (radius * radius + edge * edge / 20 + FLAKE_VARIANCE);
    return fxb_select(s.square > 0, 4, fxb_lerp(flake, EMBER_FILL, s.ember));
}

typedef struct {
    float index[FXB_WEIGHED_AT_ONCE + LANES], birth[FXB_WEIGHED_AT_ONCE + LANES];
    float x[FXB_WEIGHED_AT_ONCE], y[FXB_WEIGHED_AT_ONCE];
} flock;

/* Lists those of `count` particles that are alive, and blanks to fill the last vector. */
FXB_INLINE int list_alive(fx_effect u, float ember, int first, const fxb_point *starts, int count,
                          flock *restrict f) {
    int alive[FXB_WEIGHED_AT_ONCE];
    FXB_EACH(i, count) {
        alive[i] = fxb_particle_is_alive(u, (float)(first + i), ember, starts[i].gone);
    }
    int listed = 0;
    for (int i = 0; i < count; i++) {
        f->index[listed] = (float)(first + i);
        f->birth[listed] = starts[i].gone;
        listed += alive[i];
    }
    FXB_EACH(i, LANES) {
        f->index[listed + i] = f->birth[listed + i] = 0;
    }
    return listed;
}

/* Constants for `ember` and `snaps` keep the branches on them out of the loop. */
FXB_INLINE void fly(fx_effect u, bool ember, bool snaps, int count, flock *restrict f,
                    float *restrict areas) {
    u.snap = snaps;
    for (int i = 0; i < ((count + LANES - 1) & -LANES); i++) {
        const fx_particle p = fx_particle_of(u, f->index[i], ember, f->birth[i]);
        const fx_splat s = fx_splat_of(u, f->index[i], ember, p, p.dx, p.dy, 1 / u.pixels);
        f->x[i] = p.x;
        f->y[i] = p.y;
        areas[i] = (s.along_x * s.side_y - s.along_y * s.side_x) * s.alpha * fill_of(s);
    }
}

/* Takes particles of one kind, whose points follow one another. */
static void weigh(const fxb_measurements *measured, const float *uniforms, int first,
                  fxb_weighed_particles *restrict weighed) {
    const fx_effect u = *(const fx_effect *)uniforms;
    const bool ember = first >= measured->ash_count;
    const int point = first % measured->point_count;
    const int end = measured->ash_count + (ember ? measured->ember_count : 0);
    const int count = fxb_mini(fxb_mini(end - first, measured->point_count - point), FXB_WEIGHED_AT_ONCE);
    _Alignas(64) flock f;
    weighed->count = list_alive(u, ember, first, measured->points + point, count, &f);
    weighed->next = first + count;
    if (fx_snaps(u)) {
        fly(u, ember, true, weighed->count, &f, weighed->areas);
    } else if (ember) {
        fly(u, true, false, weighed->count, &f, weighed->areas);
    } else {
        fly(u, false, false, weighed->count, &f, weighed->areas);
    }
    for (int i = 0; i < weighed->count; i++) {
        const fxb_point start = measured->points[point + (int)f.index[i] - first];
        weighed->places[i] = (fxb_point){start.x + f.x[i], start.y + f.y[i], 0, start.gone};
    }
}

FXB_DEFINE_KERNELS(fxb_particle_kernels) = {stamp, weigh};
