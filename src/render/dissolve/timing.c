/*
 * Measures a dissolve's timing. A live field is roughly equalized by its quantiles. The clock then holds, for
 * each step of progress, the place of the front that leaves the right share of the shape: it is solved on
 * probes, so it makes up for a soft edge, detail, wind, scrolling, the halo and the particles.
 */
#include "render/dissolve/timing.h"

#include "render/dissolve/free_field.h"
#include "render/dissolve/particles.h"
#include "render/dissolve/uniforms.h"

#define OUTLIERS 0.001f
#define LEAST_RANGE 0.001f

/* The shares of fx_equalize, and the room that a live field gets beyond its ends, as it scrolls. */
#define TAIL_SHARE 0.12f
#define TAIL_ROOM 0.2f

/* A map that is further than this from an even pace was meant to be so. */
#define EVEN_ENOUGH 0.03f

/* A map cannot be even by itself if one of its texels holds more than this share of the shape. */
#define COARSE_TEXEL 0.01f

#define ON_TIME 0.0015f
#define MOST_SHED 0.1f

/* A sprite that covers less of the square on its longer side sheds fewer particles. */
#define FULL_AREA 0.4f

/* So does one with fewer pixels along that side, if each particle takes a whole one. */
#define FULL_PIXELS 64.0f

enum {
    BINS = 4096,
    RAMP_PROBES = 1024,
    MOST_CORRECTIONS = 14,
    WIDEST_GAP = 8,    /* of knots that may be interpolated, where the one in their middle is on time */
    FEW_PROBES = 1024, /* with fewer, single pixels make the pace too ragged for that */
    BIRTH_STEPS = 32,
};

/* The value that `share` of the weight lies below; 1 if there is no weight. */
static float quantile(const float *values, const float *weights, int count, float share) {
    float bins[BINS] = {0};
    double total = 0;
    for (int i = 0; i < count; i++) {
        bins[fxb_quantize(values[i], BINS - 1)] += weights[i];
        total += weights[i];
    }
    int bin = 0;
    double sum = bins[0];
    while (sum <= total * share && bin < BINS - 1) {
        sum += bins[++bin];
    }
    return (float)bin / (BINS - 1);
}

fxb_range fxb_range_of(const float *values, const float *weights, int count) {
    const fxb_range range = {quantile(values, weights, count, OUTLIERS),
                             quantile(values, weights, count, 1 - OUTLIERS)};
    return range.high - range.low < LEAST_RANGE ? (fxb_range){0, 1} : range;
}

/* Reversed bits: van der Corput's sequence. */
int fxb_point_order(int index, int count) {
    int reversed = 0;
    for (int bit = 1; bit < count; bit *= 2) {
        reversed = 2 * reversed + ((index & bit) != 0);
    }
    return reversed;
}

typedef struct {
    const fxb_timed_shape *shape;
    fxb_effect_setup setup;
    fxb_probes ramp; /* an even field that stands in for the shape, if it has a count */
    bool sheds;      /* particles count as alpha */
    int finest;      /* the least gap between knots that are solved */
} timer;

static void go_to(const timer *t, float progress) {
    t->shape->go_to(t->shape->state, fxb_effect_moment(&t->setup, progress));
}

/* Noise scrolls, so each quantile is taken when the front should be there. */
static void measure_field(const timer *t) {
    static const float shares[FXB_FIELD_KNOTS] = {OUTLIERS, TAIL_SHARE, 1 - TAIL_SHARE, 1 - OUTLIERS};
    float *knots = t->shape->measured->field;
    t->shape->shading->raw = true;
    for (int i = 0; i < FXB_FIELD_KNOTS; i++) {
        go_to(t, shares[i]);
        const fxb_probes probes = t->shape->probe(t->shape->state);
        knots[i] = quantile(probes.field, probes.weight, probes.count, shares[i]);
        knots[i] = i ? fxb_maxf(knots[i], knots[i - 1] + LEAST_RANGE) : knots[i];
    }
    t->shape->shading->raw = false;
    knots[0] -= TAIL_ROOM * (knots[1] - knots[0]);
    knots[3] += TAIL_ROOM * (knots[3] - knots[2]);
}

/* A pixel of a tiny sprite, or a texel of a tiny map, is a large share of it, which nothing can divide. */
static bool is_even(const timer *t) {
    enum { LEVELS = 6 };
    go_to(t, 0);
    const fxb_probes probes = t->shape->probe(t->shape->state);
    for (int level = 1; level < LEVELS; level++) {
        const float share = (float)level / LEVELS;
        double below = 0;
        for (int i = 0; i < probes.count; i++) {
            below += probes.field[i] < share ? probes.weight[i] : 0;
        }
        if (fabsf((float)below - share * t->shape->whole) >
            (EVEN_ENOUGH + t->shape->texel) * t->shape->whole + 0.5f) {
            return false;
        }
    }
    return true;
}

/* A particle adds alpha only where the sprite has none. Beyond its frame half counts, as `render` may crop.
 */
static float shed_now(const timer *t) {
    const fxb_timed_shape *shape = t->shape;
    const int count = shape->measured->ash_count + shape->measured->ember_count;
    float sum = 0;
    fxb_weighed_particles alive;
    for (int first = 0; first < count; first = alive.next) {
        float field[FXB_WEIGHED_AT_ONCE];
        fxb_particles_weigh(shape->measured, shape->shading->uniforms, first, &alive);
        shape->field_at(shape->state, alive.places, alive.count, field);
        for (int i = 0; i < alive.count; i++) {
            const float own = shape->alpha_at(shape->state, alive.places[i]);
            const float behind = field[i] > shape->shading->threshold.middle ? own : 0;
            sum += alive.areas[i] * (own < 0 ? 0.5f : 1 - behind);
        }
    }
    /* A storm of them is not made up for, as the sprite would rush away behind it. */
    return fxb_minf(sum / shape->measured->area, MOST_SHED);
}

/*
 * Corrects a guess at the clock, and says whether the pace is smooth there and the guess was right. On an
 * even field the error is itself the correction; a step that gains too little is doubled, and none leaves the
 * bracket's nearer half.
 */
static bool solve_knot(const timer *t, float progress, float *clock) {
    const fxb_timed_shape *shape = t->shape;
    go_to(t, progress); /* with the guess, which is in the table */
    const fxb_probes probes = t->ramp.count ? t->ramp : shape->probe(shape->state);
    const float whole = t->ramp.count ? (float)t->ramp.count : shape->whole;
    const float wanted = 1 - progress - (t->sheds ? shed_now(t) : 0);
    float *uniforms = shape->shading->uniforms;
    fxb_range room = {0, 1};
    float least = FLT_MAX;
    float gain = 1;
    for (int tries = 0; tries < MOST_CORRECTIONS; tries++) {
        const float late =
            shape->shading->kernels->coverage(uniforms, &probes, shape->alpha_at) / whole - wanted;
        gain *= fabsf(late) > least / 2 ? 2.0f : 1.0f;
        if (fabsf(late) < least) {
            least = fabsf(late);
            *clock = uniforms[FXB_UNIFORM_CLOCK];
        }
        if (least < ON_TIME) {
            return tries == 0 && (t->ramp.count || whole >= FEW_PROBES);
        }
        *(late > 0 ? &room.low : &room.high) = uniforms[FXB_UNIFORM_CLOCK];
        const float most = (room.high - room.low) / 2;
        uniforms[FXB_UNIFORM_CLOCK] += fxb_clampf(gain * late, -most, most);
    }
    return false;
}

/* Halves the gaps between knots in turn. Each starts from the mean of its neighbours. */
static void solve_clock(const timer *t) {
    enum { LAST = FXB_CLOCK_KNOTS - 1 };
    float *clock = t->shape->measured->clock;
    bool settled[FXB_CLOCK_KNOTS] = {false};
    clock[0] = 0;
    clock[LAST] = 1;
    for (int half = LAST / 2; half > 0; half /= 2) {
        for (int i = half; i < LAST; i += 2 * half) {
            clock[i] = (clock[i - half] + clock[i + half]) / 2;
            if (half >= t->finest && !settled[i] && solve_knot(t, (float)i / LAST, &clock[i]) &&
                2 * half <= WIDEST_GAP) {
                memset(settled + i - half, true, 2 * (size_t)half);
            }
        }
    }
}

/* The clock for a field that is exactly even. */
static void solve_nominal_clock(timer t) {
    float field[RAMP_PROBES];
    float fine[RAMP_PROBES];
    float weight[RAMP_PROBES];
    for (int i = 0; i < RAMP_PROBES; i++) {
        field[i] = ((float)i + 0.5f) / RAMP_PROBES;
        fine[i] = 0.5f;
        weight[i] = 1;
    }
    t.ramp = (fxb_probes){field, fine, weight, RAMP_PROBES};
    solve_clock(&t);
}

/* A point goes when the front's middle first passes it. The first and last steps stop short of the ends. */
static void find_births(const timer *t) {
    fxb_measurements *measured = t->shape->measured;
    float ahead[FXB_MAX_POINTS];
    float field[FXB_MAX_POINTS];
    for (int step = 0; step <= BIRTH_STEPS; step++) {
        go_to(t, fxb_clampf((float)step / BIRTH_STEPS, OUTLIERS, 1 - OUTLIERS));
        if (step == 0 || t->setup.field == FXB_FIELD_LIVE) {
            t->shape->field_at(t->shape->state, measured->points, measured->point_count, field);
        }
        for (int i = 0; i < measured->point_count; i++) {
            const float gap = field[i] - t->shape->shading->threshold.middle;
            if (step == 0) {
                measured->points[i].gone = gap > 0 ? 1.0f : 0.0f;
                ahead[i] = gap;
            } else if (ahead[i] > 0) {
                measured->points[i].gone = gap > 0 ? 1 : ((float)step + gap / (ahead[i] - gap)) / BIRTH_STEPS;
                ahead[i] = gap;
            }
        }
    }
}

static void count_particles(const fxb_effect_setup *setup, fxb_measurements *measured) {
    const float room = setup->snap && measured->pixels > 0 ? fxb_saturate(measured->pixels / FULL_PIXELS) : 1;
    const float share = measured->point_count ? fxb_saturate(measured->area / FULL_AREA) * room * room : 0;
    measured->ash_count = fxb_roundi(share * (float)setup->ash.count);
    measured->ember_count = fxb_roundi(share * (float)setup->embers.count);
}

/* Whether a map was meant to be even, but the nominal clock would not keep time on it. */
static bool map_needs_clock(const timer *t, bool sheds) {
    const bool spills = t->setup.post.bloom.intensity * t->setup.post.bloom.spill > 0;
    const bool coarse = t->shape->texel > COARSE_TEXEL;
    return (t->setup.needs_retiming || t->setup.displaces || sheds || spills || coarse) &&
           t->shape->whole > 0 && is_even(t);
}

void fxb_timing_measure(const fxb_timed_shape *shape) {
    timer t = {.shape = shape, .setup = fxb_effect_setup_of(shape->shading->effect)};
    fxb_measurements *measured = shape->measured;
    count_particles(&t.setup, measured);
    if (t.setup.field == FXB_FIELD_FREE && measured->point_count) {
        fxb_free_field_measure(shape);
        return;
    }
    if (t.setup.field == FXB_FIELD_LIVE) {
        measure_field(&t);
    }
    const bool live = t.setup.field == FXB_FIELD_LIVE && shape->whole > 0;
    const bool sheds = shape->alpha_at && measured->ash_count + measured->ember_count > 0;
    /* A first clock gives the particles their births, and the second makes up for them. */
    if (live) {
        t.finest = sheds ? WIDEST_GAP : 1;
        solve_clock(&t);
    } else {
        solve_nominal_clock(t);
    }
    find_births(&t);
    if (live ? sheds : map_needs_clock(&t, sheds)) {
        t.sheds = sheds;
        t.finest = 1;
        solve_clock(&t);
    }
}
