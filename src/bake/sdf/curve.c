/*
 * Fits a contour, a stretch between two corners at a time. The longer the window that an arc is fitted to,
 * the better it is placed. So the whole stretch is tried first, then overlapping windows of half the length,
 * and so on; each fills in where the longer ones could not pass through their gates. Neighbours fade into one
 * another, which makes this a multi-level partition of unity (Ohtake and others, 2003).
 */
#include "bake/sdf/curve.h"

#include "bake/sdf/tile.h"

#include <string.h>

/* A corner whose two sides, carried on, miss a gate by more than this is cut off or rounded. */
#define CORNER_TOLERANCE 0.3f

/* No tip lies further from its corner's pixels; a sharper one is blunted. */
#define LONGEST_TIP 1.5f

enum { LEVELS = 26 }; /* enough to halve the longest contour of the largest mask down to a few cracks */

/* Room for some laps of a chain, and its margin. Zeroed, as kernels multiply what lies past the end by 0. */
static void *new_laps(fxb_arena *arena, int length, int laps, size_t size, bool *failed) {
    const size_t margin = (size_t)fxb_chain_margin(length) + FXB_CHAIN_LANES;
    char *array = fxb_arena_alloc(arena, 2 * margin + fxb_area(length, laps), size, true);
    *failed |= !array;
    return array ? array + margin * size : NULL;
}

static bool make_room(fxb_fitter *fitter, int length) {
    if (length <= fitter->longest) {
        return true;
    }
    fxb_arena *arena = &fitter->arena;
    fxb_arena_free(arena);
    length = fxb_maxi(length, fitter->longest + fitter->longest / 2);
    bool failed = false;
    fxb_fitted *curve = &fitter->curve;
    float **floats[] = {&curve->distance, &curve->normal_x, &curve->normal_y, &curve->rest,
                        &curve->span,     &curve->gate_x,   &curve->gate_y};
    for (size_t i = 0; i < sizeof floats / sizeof *floats; i++) {
        *floats[i] = new_laps(arena, length, 1, sizeof(float), &failed);
    }
    fitter->chain.x = new_laps(arena, length, 2, sizeof(float), &failed);
    fitter->chain.y = new_laps(arena, length, 2, sizeof(float), &failed);
    fitter->chain.steps = new_laps(arena, length, 2, 1, &failed);
    fitter->chain.marks = new_laps(arena, length, 2, 1, &failed);
    fitter->runs = new_laps(arena, length, 1, sizeof(fxb_run), &failed);
    /* There may be a tip for every crack. */
    fitter->segments.x = new_laps(arena, length, 2, sizeof(int32_t), &failed);
    fitter->segments.y = new_laps(arena, length, 2, sizeof(int32_t), &failed);
    fitter->segments.words = new_laps(arena, length, 2, sizeof(int32_t), &failed);
    fitter->longest = failed ? 0 : length;
    return !failed;
}

/* Sets the middles of some cracks from those of the same cracks on another lap. */
static void shift_lap(const fxb_chain *chain, int first, int count, int to_source, fxb_vec2 shift) {
    float *x = chain->x;
    float *y = chain->y;
#pragma omp simd
    for (int i = first; i < first + count; i++) {
        x[i] = x[i + to_source] + shift.x;
        y[i] = y[i + to_source] + shift.y;
    }
}

/* Round a wrapping mask, each lap is shifted from the last. An open chain goes straight on at its ends. */
static void lay_out(fxb_chain *chain, const fxb_contour *contour) {
    const int length = chain->length = contour->length;
    const uint8_t *steps = contour->steps;
    chain->closed = contour->closed;
    const int margin = fxb_chain_margin(length);
    memcpy(chain->steps - margin, steps + length - margin, (size_t)margin);
    memcpy(chain->steps, steps, (size_t)length);
    memcpy(chain->steps + length, steps, (size_t)length);
    if (!chain->closed) {
        chain->steps[-1] = steps[0];
        chain->steps[length] = steps[length - 1];
    }
    int x = contour->x;
    int y = contour->y;
    for (int i = 0; i < length; i++) {
        chain->x[i] = 0.5f * (float)(2 * x + fxb_step_x(steps[i]));
        chain->y[i] = 0.5f * (float)(2 * y + fxb_step_y(steps[i]));
        x += fxb_step_x(steps[i]);
        y += fxb_step_y(steps[i]);
    }
    const fxb_vec2 shift = {(float)(x - contour->x), (float)(y - contour->y)};
    shift_lap(chain, -margin, margin, length, (fxb_vec2){-shift.x, -shift.y});
    shift_lap(chain, length, length, -length, shift);
}

/* A chain, from the end of a corner if it has one, and what is being made of it. */
typedef struct {
    const fxb_arc_kernels *kernels;
    fxb_chain chain;
    fxb_fitted curve;
    fxb_segment_list *segments;
} fitting;

typedef struct {
    int first, end;
    fxb_arc arc;
} known_arc;

/* The cracks from `first` up to `end`, between two corners or all the way round. */
typedef struct {
    const fitting *fit;
    int first, end;
    bool loop;
    known_arc latest[LEVELS][2]; /* a window serves the two hops that it covers */
} stretch;

/* The first crack of a hop; at each level the stretch is cut into 2^level of them. */
static int hop_start(const stretch *job, int level, int hop) {
    return job->first + (int)((((int64_t)(job->end - job->first) * 2 * hop >> level) + 1) >> 1);
}

/* The arc of the two hops that meet where `hop` starts. At a corner the nearest whole window stands in. */
static const fxb_arc *arc_at(stretch *job, int level, int hop) {
    hop = job->loop ? hop : fxb_clampi(hop, 1, (1 << level) - 1);
    const int first = hop_start(job, level, hop - 1);
    const int end = hop_start(job, level, hop + 1);
    known_arc *known = &job->latest[level][hop % 2];
    if (known->first != first || known->end != end) {
        known->first = first;
        known->end = end;
        job->fit->kernels->fit(&job->fit->chain, &job->fit->curve, first, end - first, &known->arc);
    }
    return &known->arc;
}

/* Goes through the hops depth first. One is halved unless the arcs at both its ends pass. */
static void fit_stretch(const fitting *fit, int first, int end, bool loop) {
    stretch job = {fit, first, end, .loop = loop};

    for (int level = 1, hop = 0; level > 0;) {
        const int start = hop_start(&job, level, hop);
        const fxb_arc *from = arc_at(&job, level, hop);
        const fxb_arc *to = arc_at(&job, level, hop + 1);
        if (from->passes || to->passes) {
            fit->kernels->blend(&fit->chain, start, hop_start(&job, level, hop + 1) - start, from, to,
                                &fit->curve);
        }
        if (!from->passes || !to->passes) {
            level++;
            hop *= 2;
            continue;
        }
        for (hop++; level > 0 && hop % 2 == 0; level--) {
            hop /= 2;
        }
    }
}

/* The curve beside a crack, taken as straight. */
typedef struct {
    fxb_vec2 middle, normal;
    float distance; /* of the middle, positive outside */
} tangent;

static tangent tangent_at(const fitting *fit, int i) {
    const int at = fxb_chain_index(&fit->chain, i);
    return (tangent){{fit->chain.x[i], fit->chain.y[i]},
                     {fit->curve.normal_x[at], fit->curve.normal_y[at]},
                     fit->curve.distance[at]};
}

static float dot(fxb_vec2 a, fxb_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static float distance_to(tangent line, fxb_vec2 at) {
    return line.distance + dot(line.normal, (fxb_vec2){at.x - line.middle.x, at.y - line.middle.y});
}

static void set_tangent(const fitting *fit, int i, fxb_vec2 normal, float distance) {
    fit->curve.distance[i] = distance;
    fit->curve.normal_x[i] = normal.x;
    fit->curve.normal_y[i] = normal.y;
}

/* The cracks from `first` up to `end`, which may be none, and the two sides that meet there. */
typedef struct {
    int first, end;
    tangent before, after;
    float turn; /* the sine of the angle: above 0 if the corner is convex */
} corner;

/* Gives each crack of a corner the side that bounds the shape there. Says whether they all pass. */
static bool carry_sides_on(const fitting *fit, const corner *bend) {
    const fxb_chain *chain = &fit->chain;
    bool passes = true;
    for (int i = bend->first; i < bend->end; i++) {
        const fxb_vec2 middle = {chain->x[i], chain->y[i]};
        const fxb_vec2 out = fxb_crack_normal(chain->steps[i]);
        /* At a convex corner, that is the side that the outside pixel is further beyond. */
        const float way = bend->turn > 0 ? 1.0f : -1.0f;
        const fxb_vec2 beyond = {middle.x + 0.5f * way * out.x, middle.y + 0.5f * way * out.y};
        const tangent side = way * distance_to(bend->before, beyond) > way * distance_to(bend->after, beyond)
                                 ? bend->before
                                 : bend->after;
        const float distance = distance_to(side, middle);
        passes &= fabsf(distance) < 0.5f * fabsf(dot(side.normal, out)) + CORNER_TOLERANCE;
        set_tangent(fit, i, side.normal, distance);
    }
    return passes;
}

static void cut_off(const fitting *fit, const corner *bend) {
    const fxb_chain *chain = &fit->chain;
    for (int i = bend->first; i < bend->end; i++) {
        const int last = fxb_maxi(i - 1, bend->first - (bend->end == bend->first + 1));
        const int next = fxb_mini(i + 1, bend->end - 1);
        const fxb_vec2 normal = {chain->y[next] - chain->y[last], chain->x[last] - chain->x[next]};
        const float unit = 1 / sqrtf(dot(normal, normal));
        set_tangent(fit, i, (fxb_vec2){normal.x * unit, normal.y * unit}, 0);
    }
}

/* Segments near a tip stop short of it. The tip goes to the pixel that it points at, which has no crack. */
static void add_tip(const fitting *fit, const corner *bend, fxb_vec2 tip) {
    const fxb_chain *chain = &fit->chain;
    const int end = fxb_mini(bend->end + 2, chain->length + 2 * chain->closed);
    for (int i = fxb_maxi(bend->first - 2, 0); i < end; i++) {
        const float to_tip = fxb_step_x(chain->steps[i]) ? tip.x - chain->x[i] : tip.y - chain->y[i];
        float *span = &fit->curve.span[fxb_chain_index(chain, i)];
        *span = fxb_clampf(2 * fabsf(to_tip), 1.0f / FXB_SEGMENT_SPAN_ONE, *span);
    }
    const fxb_vec2 out = {bend->before.normal.x + bend->after.normal.x,
                          bend->before.normal.y + bend->after.normal.y};
    const float scale =
        (bend->turn > 0 ? 0.5f : -0.5f) / fxb_maxf(fxb_maxf(fabsf(out.x), fabsf(out.y)), 0.01f);
    fxb_segment_list *list = fit->segments;
    const int x = list->x[list->count] = fxb_floori(tip.x + scale * out.x);
    const int y = list->y[list->count] = fxb_floori(tip.y + scale * out.y);
    const fxb_vec2 from = {tip.x - ((float)x + 0.5f), tip.y - ((float)y + 0.5f)};
    list->words[list->count] = fxb_segment_point(fxb_clampf(from.x, -1, 1), fxb_clampf(from.y, -1, 1));
    list->count += dot(from, from) > FXB_CLEARANCE * FXB_CLEARANCE;
}

/* Makes the two sides of a corner meet. Two upright edges do already. */
static void join(const fitting *fit, int first, int end) {
    const fxb_chain *chain = &fit->chain;
    if (chain->marks[first - 1] & chain->marks[first] & FXB_MARK_PINNED) {
        return;
    }
    corner bend = {first, end, tangent_at(fit, first - 1), tangent_at(fit, end), 0};
    const fxb_vec2 a = bend.before.normal;
    const fxb_vec2 b = bend.after.normal;
    bend.turn = a.x * b.y - a.y * b.x;
    if (!carry_sides_on(fit, &bend)) {
        cut_off(fit, &bend);
        return;
    }
    const int i = (first + end) / 2;
    const fxb_vec2 middle = {chain->x[i] - 0.5f * (float)fxb_step_x(chain->steps[i]),
                             chain->y[i] - 0.5f * (float)fxb_step_y(chain->steps[i])};
    const float to_a = distance_to(bend.before, middle);
    const float to_b = distance_to(bend.after, middle);
    const fxb_vec2 way = {to_b * a.y - to_a * b.y, to_a * b.x - to_b * a.x};
    const float reach = (LONGEST_TIP + 0.5f * (float)(end - first)) * bend.turn;
    if (dot(way, way) < reach * reach) {
        add_tip(fit, &bend, (fxb_vec2){middle.x + way.x / bend.turn, middle.y + way.y / bend.turn});
    }
}

static int next_corner(const fxb_chain *chain, int from) {
    while (from < chain->length && !(chain->marks[from] & FXB_MARK_CORNER)) {
        from++;
    }
    return from;
}

static int corner_end(const fxb_chain *chain, int from) {
    while (from < chain->length && chain->marks[from] & FXB_MARK_IN_CORNER) {
        from++;
    }
    return from;
}

/* Fits each stretch between two corners, and joins it to the one before. */
static void fit_stretches(const fitting *fit) {
    const fxb_chain *chain = &fit->chain;
    int stop = 0;
    for (int first = 0; first < chain->length; first = corner_end(chain, stop)) {
        const int last_stop = stop;
        int common = FXB_MARK_PINNED;
        stop = next_corner(chain, first + 1);
        for (int i = first; i < stop; i++) {
            common &= chain->marks[i];
        }
        if (!common) {
            fit_stretch(fit, first, stop, false);
        }
        if (first > 0) {
            join(fit, last_stop, first);
        }
    }
    if (chain->closed) {
        join(fit, stop, chain->length);
    }
}

bool fxb_contour_fit(fxb_fitter *fitter, const fxb_contour *contour) {
    const int length = contour->length;
    if (!make_room(fitter, length)) {
        return false;
    }
    const fxb_chain *chain = &fitter->chain;
    lay_out(&fitter->chain, contour);
    fxb_chain_mark(chain, fitter->runs, fitter->curve.rest);
    const int seam = chain->closed ? next_corner(chain, 0) : 0;
    const bool loop = seam == length;
    const int first = loop ? 0 : corner_end(chain, seam);
    const fitting fit = {FXB_KERNELS(fxb_arc_kernels),
                         {length, chain->closed, chain->steps + first, chain->marks + first, chain->x + first,
                          chain->y + first},
                         fitter->curve,
                         &fitter->segments};
    /* A loop's windows reach up to half a lap past its ends. */
    const int overlap = loop ? fxb_chain_margin((length + 1) / 2) : 0;
    fit.kernels->begin(&fit.chain, -overlap, length + 2 * overlap, &fit.curve);
    /* Tips follow the cracks' own segments, and the lanes past the last of those. */
    fit.segments->count = fxb_ceil_div(length, FXB_CHAIN_LANES) * FXB_CHAIN_LANES;
    if (loop) {
        fit_stretch(&fit, 0, length, true);
    } else {
        fit_stretches(&fit);
    }
    fit.kernels->list_segments(&fit.chain, &fit.curve, fit.segments);
    return true;
}
