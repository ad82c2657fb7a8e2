/*
 * A dissolve map's timing as it is drawn: a histogram of the map, sampled bilinearly at each of the sprite's
 * pixels and weighted by their coverage. A mesh is sampled over its UV layout, weighted by surface area.
 * A region must keep time both within its own texels and as a plain sampler mixes them with its neighbours'.
 */
#include "bake/dissolve/dissolve.h"
#include "bake/dissolve/pacing.h"
#include "check/check_kernel.h"
#include "check/checks.h"

#include <string.h>

enum { BINS = FXB_PACE_BINS, PER_BYTE = BINS / 255 };

/* A map is forgiven the share of the sprite under one pixel, and a mip level that under one of its texels
 * too. A sprite of fewer than eight would then pass nearly however it kept time. */
#define TOO_FORGIVING 0.125

typedef struct {
    uint64_t gone[BINS + 2]; /* the weight that is gone at progress k / BINS, and then all of it */
    double unit;             /* the share of one unit of weight */
    double heaviest_pixel;   /* its share */
} timing;

static double share_gone(const timing *found, int bin) {
    return (double)(int64_t)found->gone[bin] * found->unit;
}

static void tally_row(const fxb_field *values, const fxb_field *weight, int y, uint64_t *bins,
                      int *heaviest) {
    for (int x = 0; x < values->width; x += FXB_SPAN) {
        const int count = fxb_mini(FXB_SPAN, values->width - x);
        float span[FXB_SPAN];
        float weights[FXB_SPAN];
        fxb_field_read(values, x, y, count, span);
        fxb_field_read(weight, x, y, count, weights);
        *heaviest = fxb_maxi(*heaviest, FXB_KERNELS(fxb_check_kernels)->tally(span, weights, count, bins));
    }
}

/* Returns false if nothing has weight. */
static bool measure(const fxb_field *values, const fxb_field *weight, timing *found) {
    uint64_t *bins = memset(found->gone, 0, sizeof found->gone);
    int heaviest = 0;
    const int threads = fxb_threads_for(values->width, values->height);
    if (threads > 1) {
#pragma omp parallel for schedule(static, 16) reduction(+ : bins[ : BINS + 2]) reduction(max : heaviest) num_threads(threads)
        for (int y = 0; y < values->height; y++) {
            tally_row(values, weight, y, bins, &heaviest);
        }
    } else { /* merging a copy of the bins would take longer than a small frame does */
        for (int y = 0; y < values->height; y++) {
            tally_row(values, weight, y, bins, &heaviest);
        }
    }
    if (heaviest == 0) {
        return false;
    }
    uint64_t total = 0;
    for (int i = 0; i < BINS + 2; i++) {
        bins[i] = total += bins[i];
    }
    found->unit = 1 / (double)total;
    found->heaviest_pixel = heaviest * found->unit;
    return true;
}

/* The greatest share that goes within `width` bins, centred as rounding to that step would gather them. */
static double greatest_jump(const timing *found, int width) {
    uint64_t most = 0;
    uint64_t before = 0;
    for (int end = width / 2; end - width < BINS; end += width) {
        const uint64_t gone = found->gone[fxb_mini(end, BINS)];
        most = gone - before > most ? gone - before : most;
        before = gone;
    }
    return (double)most * found->unit;
}

/* The worst of the ways in which the sprite was sampled. */
typedef struct {
    bool has_weight, timed; /* the second if it is large enough to keep time */
    double early, left, banding;
    double pace, forgiven;
} faults;

/* No map can keep time better than the heaviest pixel allows, which counts in a sprite of a few. */
static double pace_error(const timing *found) {
    /* In BINSths of a unit of weight, so that all are whole numbers. */
    const int64_t total = (int64_t)found->gone[BINS + 1];
    int64_t ahead = 0;
    int64_t behind = 0;
    for (int i = 0; i <= BINS; i++) {
        const int64_t lead = (int64_t)found->gone[i] * BINS - i * total;
        ahead = lead > ahead ? lead : ahead;
        behind = lead < behind ? lead : behind;
    }
    return fmax(fmax((double)ahead, -(double)behind) * found->unit / BINS - found->heaviest_pixel, 0);
}

static void keep_curve(fxb_report *report, const timing *found, float error) {
    if (!report->has_pace || error > report->pace_error) {
        report->has_pace = true;
        report->pace_error = error;
        for (int i = 0; i < FXB_PACE_POINTS; i++) {
            report->pace[i] = (float)share_gone(found, i * BINS / (FXB_PACE_POINTS - 1));
        }
    }
}

static fxb_status measure_map(const fxb_subject *subject, const fxb_field *map, const fxb_field *weight,
                              bool plainly, timing *found, bool *has_weight) {
    fxb_field values;
    FXB_TRY(fxb_subject_sample(subject, map, plainly, (fxb_size){weight->width, weight->height}, &values));
    *has_weight = measure(&values, weight, found);
    return FXB_OK;
}

/* How many of the weight's pixels lie under one texel. */
static double texel_area(const fxb_subject *subject, const fxb_field *weight) {
    const fxb_mask *whole = &subject->job->loaded->mask;
    const size_t pixels =
        subject->placement ? fxb_area(whole->width, whole->height) : fxb_area(weight->width, weight->height);
    return (double)pixels / (double)fxb_area(subject->stored.width, subject->stored.height);
}

static fxb_status check_sampling(const fxb_subject *subject, const fxb_field *weight, bool plainly,
                                 faults *worst) {
    const bool even = ((const fxb_dissolve_params *)subject->params)->pace == FXB_PACE_EVEN;
    timing found;
    FXB_TRY(measure_map(subject, &subject->stored, weight, plainly, &found, &worst->has_weight));
    if (!worst->has_weight) {
        return FXB_OK;
    }
    worst->early = fmax(worst->early, share_gone(&found, 0));
    worst->left = fmax(worst->left, (double)(found.gone[BINS + 1] - found.gone[BINS]) * found.unit);
    const double texel = found.heaviest_pixel * texel_area(subject, weight);
    const double forgiven = subject->about.level ? texel : 0;
    if (forgiven + found.heaviest_pixel >= TOO_FORGIVING) {
        return FXB_OK;
    }
    const double pace = even ? pace_error(&found) : 0;
    worst->timed = true;
    worst->pace = fmax(worst->pace, pace);
    worst->forgiven = forgiven;
    if (subject->about.level) {
        return FXB_OK;
    }
    keep_curve(subject->report, &found, (float)pace);
    const double jump = greatest_jump(&found, subject->eight_bits ? PER_BYTE : 1);
    double unavoidable = found.heaviest_pixel;
    /* A raw map may be meant to drop a flat area all at once. */
    if (!even) {
        bool has_weight = false;
        FXB_TRY(measure_map(subject, &subject->fresh, weight, plainly, &found, &has_weight));
        unavoidable = has_weight ? greatest_jump(&found, 1) : 0;
    }
    worst->banding = fmax(worst->banding, jump - unavoidable < 1e-9 ? 0 : jump - unavoidable);
    return FXB_OK;
}

static fxb_status note_ends(const fxb_subject *subject, const faults *worst, const char *what) {
    if (!worst->has_weight) {
        FXB_TRY(fxb_subject_note_unmeasured(subject, "whole", "the %s is empty", what));
        return fxb_subject_note_unmeasured(subject, "empty", "the %s is empty", what);
    }
    FXB_TRY(
        fxb_subject_note(subject, "whole", (float)worst->early, 0, "of the %s is gone at progress 0", what));
    return fxb_subject_note(subject, "empty", (float)worst->left, 0, "of the %s is left at progress 1", what);
}

static fxb_status note_timing(const fxb_subject *subject, const faults *worst, const char *what) {
    const fxb_dissolve_params *params = subject->params;
    const bool is_mip = subject->about.level > 0;
    const bool even = params->pace == FXB_PACE_EVEN;
    if (!worst->timed || (is_mip && subject->placement &&
                          !fxb_region_is_apart(fxb_placement_texels(subject->placement, subject->region)))) {
        const char *why = !worst->has_weight ? "is empty"
                          : is_mip           ? "has too few texels here"
                                             : "has too few pixels";
        FXB_TRY(even ? fxb_subject_note_unmeasured(subject, "pace", "the %s %s", what, why) : FXB_OK);
        return is_mip ? FXB_OK : fxb_subject_note_unmeasured(subject, "banding", "the %s %s", what, why);
    }
    if (even) {
        FXB_TRY(fxb_subject_note(subject, "pace", (float)worst->pace,
                                 subject->limits->pace_error + (float)worst->forgiven,
                                 "between the progress and the share gone, at worst"));
    }
    return is_mip ? FXB_OK
                  : fxb_subject_note(subject, "banding", (float)worst->banding, subject->limits->banding,
                                     "of the %s vanishes in one step%s", what,
                                     subject->eight_bits ? ", at 8 bits" : "");
}

static fxb_status check_sprite(const fxb_subject *subject) {
    const char *what = subject->job->loaded->mesh ? "surface" : "sprite";
    fxb_field weight;
    faults worst = {0};
    FXB_TRY(fxb_subject_weight(subject, &weight));
    FXB_TRY(check_sampling(subject, &weight, false, &worst));
    /* At the picture's own size, no sample mixes texels. */
    if (subject->placement && texel_area(subject, &weight) != 1) {
        FXB_TRY(check_sampling(subject, &weight, true, &worst));
    }
    FXB_TRY(note_ends(subject, &worst, what));
    return note_timing(subject, &worst, what);
}

fxb_status fxb_verify_dissolve(const fxb_subject *subject) {
    return fxb_verify_each_region(subject, check_sprite);
}
