/*
 * The vector loops along a chain of cracks. An arc is fitted by least squares on the cracks' middles, in the
 * algebraic form that holds lines as well as circles (Pratt, 1987). On long treads the sawtooth pulls that
 * fit about. The truth passes between each pair of pixel centres, so a Newton step follows, with a heavy
 * penalty on coming near the end of any such gate.
 */
#include "bake/sdf/arc_kernel.h"

#include "bake/sdf/tile.h"

enum {
    LANES = FXB_CHAIN_LANES,
    SHORT_WINDOW = 8 /* an arc of so few cracks is taken as it comes */
};

/* The share of a gate that is free, and the weight of an error beyond it. */
#define FREE_SHARE 0.9f
#define PENALTY 30.0f

/* In pixels: an arc passes if it misses no gate by the first, and is not worth a step if it does by the
 * second. */
#define TOLERANCE 0.05f
#define HOPELESS 0.3f

/* An arc of few cracks can squeeze past a thin stroke's centres and leave nothing of it, so its gates are
 * narrowed: by half for this many. */
#define HALF_GATE_WINDOW 6.0f

/* A circle through three cracks, each up to half a pixel off, is seldom as far as this from a fourth. */
#define FAR_OFF 1.8f

static void measure_turns(const fxb_chain *chain, int first, int count, int chord, float *restrict turns) {
    const float *x = chain->x + first;
    const float *y = chain->y + first;
    for (int i = 0; i < count; i++) {
        const fxb_vec2 in = {x[i] - x[i - chord], y[i] - y[i - chord]};
        const fxb_vec2 out = {x[i + chord] - x[i], y[i + chord] - y[i]};
        const float cross = in.x * out.y - in.y * out.x;
        const float dot = in.x * out.x + in.y * out.y;
        const float sine_squared = cross * cross / (cross * cross + dot * dot);
        turns[i] = dot > 0.0f ? sine_squared : 2.0f - sine_squared;
    }
}

static void begin(const fxb_chain *chain, int first, int count, const fxb_fitted *curve) {
    const fxb_chain cracks = *chain;
    const fxb_fitted to = *curve;
#pragma omp simd
    for (int i = first; i < first + fxb_ceil_div(count, LANES) * LANES; i++) {
        const fxb_vec2 normal = fxb_crack_normal(cracks.steps[i]);
        const float pinned = cracks.marks[i] & FXB_MARK_PINNED ? 1.0f : 0.0f;
        to.distance[i] = 0.0f;
        to.normal_x[i] = pinned * normal.x;
        to.normal_y[i] = pinned * normal.y;
        to.rest[i] = 1.0f - pinned;
        to.span[i] = 1.0f;
        to.gate_x[i] = 0.5f * (1.0f - pinned) * normal.x;
        to.gate_y[i] = 0.5f * (1.0f - pinned) * normal.y;
    }
}

typedef struct {
    const float *x, *y, *gate_x, *gate_y;
    int count;
    fxb_vec2 tangent; /* at the middle; the fit may add any multiple of it to the gradient */
} window;

/* Weighted sums of the products of 1, u = tangent . q, z = |q|^2 and the error; then the worst miss. */
enum { W, WU, WZ, WUU, WUZ, WZZ, E, EU, EZ, MISS, MOMENTS };

/* Each lane has its own sums, so that they are added in the same order with vectors of any width. */
FXB_INLINE void take_moments(const window *cracks, fxb_arc arc, float penalty, float *restrict moments) {
    const float square = (float)(cracks->count * cracks->count);
    const float opening = square / (square + HALF_GATE_WINDOW * HALF_GATE_WINDOW);
    float lanes[MOMENTS][LANES] = {{0}};
    for (int at = 0; at < cracks->count; at += LANES) {
#pragma omp simd
        for (int k = 0; k < LANES; k++) {
            const int i = at + k;
            const float present = i < cracks->count ? 1.0f : 0.0f;
            const fxb_vec2 q = {cracks->x[i] - arc.origin.x, cracks->y[i] - arc.origin.y};
            const float u = cracks->tangent.x * q.x + cracks->tangent.y * q.y;
            const float z = q.x * q.x + q.y * q.y;
            const float off = arc.constant + arc.gradient.x * q.x + arc.gradient.y * q.y + arc.bend * z;
            const float gate = opening * fabsf((arc.gradient.x + 2.0f * arc.bend * q.x) * cracks->gate_x[i] +
                                               (arc.gradient.y + 2.0f * arc.bend * q.y) * cracks->gate_y[i]);
            const float excess = off - fxb_clampf(off, -FREE_SHARE * gate, FREE_SHARE * gate);
            const float weight = present * (excess != 0.0f ? 1.0f + penalty : 1.0f);
            const float error = present * (off + penalty * excess);
            lanes[W][k] += weight;
            lanes[WU][k] += weight * u;
            lanes[WZ][k] += weight * z;
            lanes[WUU][k] += weight * u * u;
            lanes[WUZ][k] += weight * u * z;
            lanes[WZZ][k] += weight * z * z;
            lanes[E][k] += error;
            lanes[EU][k] += error * u;
            lanes[EZ][k] += error * z;
            lanes[MISS][k] = fxb_maxf(lanes[MISS][k], present * (fabsf(off) - gate));
        }
    }
    for (int m = 0; m < MISS; m++) {
        const float *l = lanes[m];
        moments[m] = ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]));
    }
    moments[MISS] = 0;
    for (int k = 0; k < LANES; k++) {
        moments[MISS] = fxb_maxf(moments[MISS], lanes[MISS][k]);
    }
}

/* Solves the normal equations by elimination. The floors keep two or three cracks from dividing by 0. */
FXB_INLINE fxb_arc newton_step(const window *cracks, fxb_arc arc, const float *m) {
    const float floor = 0.01f;
    const float per_weight = 1.0f / m[W];
    const float mean_u = m[WU] * per_weight;
    const float mean_z = m[WZ] * per_weight;
    const float per_uu = 1.0f / fxb_maxf(m[WUU] - m[WU] * mean_u, floor);
    const float uz = m[WUZ] - m[WU] * mean_z;
    const float eu = m[EU] - m[E] * mean_u;
    const float zz = fxb_maxf(m[WZZ] - m[WZ] * mean_z - uz * uz * per_uu, floor + 1e-6f * m[WZZ]);
    const float bend = cracks->count < 4 ? 0.0f : (m[EZ] - m[E] * mean_z - uz * eu * per_uu) / zz;
    const float tilt = (eu - uz * bend) * per_uu;
    arc.bend -= bend;
    arc.gradient =
        (fxb_vec2){arc.gradient.x - tilt * cracks->tangent.x, arc.gradient.y - tilt * cracks->tangent.y};
    arc.constant -= m[E] * per_weight - tilt * mean_u - bend * mean_z;
    return arc;
}

/* Scales an arc to a gradient of 1 on the curve itself, which turns its sum into a distance. */
FXB_INLINE fxb_arc normalized(fxb_arc arc) {
    const float square = arc.gradient.x * arc.gradient.x + arc.gradient.y * arc.gradient.y;
    const float scale = 1.0f / sqrtf(fxb_maxf(square - 4.0f * arc.constant * arc.bend, 0.25f));
    arc.gradient = (fxb_vec2){arc.gradient.x * scale, arc.gradient.y * scale};
    arc.constant *= scale;
    arc.bend *= scale;
    return arc;
}

FXB_INLINE fxb_arc thread_gates(const window *cracks, fxb_arc arc) {
    float moments[MOMENTS];
    take_moments(cracks, arc, PENALTY, moments);
    if (moments[MISS] > 0.0f && moments[MISS] < HOPELESS) {
        arc = newton_step(cracks, arc, moments);
        take_moments(cracks, arc, PENALTY, moments);
    }
    arc.passes = moments[MISS] < TOLERANCE;
    return arc;
}

FXB_INLINE fxb_vec2 from_middle(const window *cracks, int sixths) {
    const int i = (cracks->count - 1) * sixths / 6;
    const int middle = (cracks->count - 1) / 2;
    return (fxb_vec2){cracks->x[i] - cracks->x[middle], cracks->y[i] - cracks->y[middle]};
}

/* Saves fitting most windows that would fail: takes the circle through three cracks, and tries four more. */
FXB_INLINE bool is_far_from_round(const window *cracks) {
    const fxb_vec2 a = from_middle(cracks, 1);
    const fxb_vec2 b = from_middle(cracks, 5);
    const float aa = a.x * a.x + a.y * a.y;
    const float bb = b.x * b.x + b.y * b.y;
    const fxb_vec2 gradient = {bb * a.y - aa * b.y, aa * b.x - bb * a.x};
    const float bend = a.x * b.y - a.y * b.x;
    float worst = 0.0f;
    for (int sixths = 0; sixths <= 6; sixths += 2) {
        const fxb_vec2 q = from_middle(cracks, sixths);
        worst = fxb_maxf(worst, fabsf((gradient.x + bend * q.x) * q.x + (gradient.y + bend * q.y) * q.y));
    }
    return worst * worst > FAR_OFF * FAR_OFF * (gradient.x * gradient.x + gradient.y * gradient.y);
}

static void fit(const fxb_chain *chain, const fxb_fitted *curve, int first, int count, fxb_arc *result) {
    window cracks = {
        chain->x + first, chain->y + first, curve->gate_x + first, curve->gate_y + first, count, {0, 0}};
    if (count > FXB_LONGEST_WINDOW || (count > SHORT_WINDOW && is_far_from_round(&cracks))) {
        *result = (fxb_arc){.passes = false};
        return;
    }
    /* On a circle, even a whole one, the chord between the quarter points is parallel to the middle. */
    const int early = count / 4;
    const int late = count - 1 - early;
    const fxb_vec2 gate = fxb_crack_normal(chain->steps[first]);
    const fxb_vec2 chord =
        count > 1 ? (fxb_vec2){cracks.x[late] - cracks.x[early], cracks.y[late] - cracks.y[early]}
                  : (fxb_vec2){-gate.y, gate.x};
    const float unit = 1.0f / sqrtf(chord.x * chord.x + chord.y * chord.y);
    cracks.tangent = (fxb_vec2){chord.x * unit, chord.y * unit};
    const fxb_arc start = {.origin = {0.5f * (cracks.x[count / 2] + cracks.x[(count - 1) / 2]),
                                      0.5f * (cracks.y[count / 2] + cracks.y[(count - 1) / 2])},
                           .gradient = {cracks.tangent.y, -cracks.tangent.x},
                           .passes = true};
    float moments[MOMENTS];
    take_moments(&cracks, start, 0, moments);
    const fxb_arc arc = newton_step(&cracks, start, moments);
    *result = normalized(count > SHORT_WINDOW ? thread_gates(&cracks, arc) : arc);
}

typedef struct {
    float distance, normal_x, normal_y;
} view;

FXB_INLINE view view_from(fxb_arc arc, float x, float y) {
    const fxb_vec2 q = {x - arc.origin.x, y - arc.origin.y};
    const fxb_vec2 half_way = {arc.gradient.x + arc.bend * q.x, arc.gradient.y + arc.bend * q.y};
    return (view){arc.constant + half_way.x * q.x + half_way.y * q.y, half_way.x + arc.bend * q.x,
                  half_way.y + arc.bend * q.y};
}

static void blend(const fxb_chain *chain, int first, int count, const fxb_arc *from, const fxb_arc *to,
                  const fxb_fitted *curve) {
    const fxb_arc fading = from->passes ? *from : (fxb_arc){0};
    const fxb_arc rising = to->passes ? *to : (fxb_arc){0};
    const float per_crack = 1.0f / (float)count;
    const fxb_chain cracks = *chain;
    const fxb_fitted at = *curve;
    const float has_from = from->passes;
    const float has_to = to->passes;
    for (int group = 0; group < count; group += LANES) {
#pragma omp simd
        for (int k = 0; k < LANES; k++) {
            const int i = first + group + k;
            const float t = ((float)(group + k) + 0.5f) * per_crack;
            const float fade = t * t * (3.0f - 2.0f * t);
            const float rest = at.rest[i];
            const float share = group + k < count ? rest : 0.0f;
            const float of_from = share * has_from * (1.0f - fade);
            const float of_to = share * has_to * fade;
            const view a = view_from(fading, cracks.x[i], cracks.y[i]);
            const view b = view_from(rising, cracks.x[i], cracks.y[i]);
            at.distance[i] += of_from * a.distance + of_to * b.distance;
            at.normal_x[i] += of_from * a.normal_x + of_to * b.normal_x;
            at.normal_y[i] += of_from * a.normal_y + of_to * b.normal_y;
            at.rest[i] = rest - of_from - of_to;
        }
    }
}

/* The cosine of a little over 45 degrees. A crack that the curve crosses more obliquely is a riser. */
#define SQUARELY 0.69f

FXB_INLINE float cosine_with(fxb_vec2 normal, int step) {
    return normal.x * fxb_crack_normal(step).x + normal.y * fxb_crack_normal(step).y;
}

/* The cosine of the greatest turn from one crack to the next on a smooth curve, of radius 3 or more. */
#define GENTLY 0.95f

/* Whether the curve passes a crack's gate, and goes gently on to both its neighbours. */
FXB_INLINE int is_smooth_at(const fxb_fitted *at, int i, int length, float cosine, int apart) {
    const float to_last =
        at->normal_x[i] * at->normal_x[i - apart] + at->normal_y[i] * at->normal_y[i - apart];
    const float to_next =
        at->normal_x[i] * at->normal_x[i + apart] + at->normal_y[i] * at->normal_y[i + apart];
    return (i > 0) & (i < length - 1) & (fxb_minf(to_last, to_next) > GENTLY) &
           (fabsf(at->distance[i]) < 0.5f * cosine + TOLERANCE);
}

/*
 * The treads' segments make up a smooth curve, so a riser beside a tread needs none. Where the curve is
 * ragged it gets a stub, which keeps the edge between its two pixels.
 */
static void list_segments(const fxb_chain *chain, const fxb_fitted *curve, const fxb_segment_list *list) {
    const fxb_chain cracks = *chain;
    const fxb_fitted at = *curve;
    const fxb_segment_list to = *list;
    /* 1. If clang 14 can see that, it carries loads from one turn to the next, and cannot vectorise. */
    const int apart = cracks.length > 0;
#pragma omp simd
    for (int i = 0; i < fxb_ceil_div(cracks.length, LANES) * LANES; i++) {
        const fxb_vec2 normal = {at.normal_x[i], at.normal_y[i]};
        const fxb_vec2 out = fxb_crack_normal(cracks.steps[i]);
        const float least = SQUARELY * sqrtf(normal.x * normal.x + normal.y * normal.y);
        const float cosine = cosine_with(normal, cracks.steps[i]);
        const float beside = fxb_maxf(cosine_with(normal, cracks.steps[i - apart]),
                                      cosine_with(normal, cracks.steps[i + apart]));
        const int riser = (cosine <= least) & (beside > least);
        const float span = riser ? 1.0f / FXB_SEGMENT_SPAN_ONE : at.span[i];
        const float per_cosine = 1.0f / fxb_maxf(cosine, 0.01f);
        const float offset = fxb_clampf(0.5f - at.distance[i] * per_cosine, FXB_CLEARANCE, 1 - FXB_CLEARANCE);
        const float slope = fxb_clampf(-(out.y * normal.x + out.x * normal.y) * per_cosine, -1.0f, 1.0f);
        const int32_t word = fxb_segment_pack((out.x + out.y) * offset, slope, span) | FXB_SEGMENT_PRESENT |
                             (out.x == 0.0f ? FXB_SEGMENT_VERTICAL : 0);
        to.x[i] = (int32_t)(cracks.x[i] - 0.5f * out.x - 0.5f);
        to.y[i] = (int32_t)(cracks.y[i] - 0.5f * out.y - 0.5f);
        const int needed =
            (i < cracks.length) & !(riser & is_smooth_at(&at, i, cracks.length, cosine, apart));
        to.words[i] = needed ? word : 0;
    }
}

FXB_DEFINE_KERNELS(fxb_arc_kernels) = {measure_turns, begin, fit, blend, list_segments};
