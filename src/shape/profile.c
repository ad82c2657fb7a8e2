/*
 * Profiles of a shape's edges, along a few rows and columns. They tell how far a lossy format has rung beside
 * the edges, whether those are hard, anti-aliased or soft, and how strong the inks are.
 */
#include "shape/mask_kernel.h"
#include "shape/plane.h"

#include <stdlib.h>

enum {
    PAD = 8,         /* samples before and after a line, as far as ringing reaches in a JPEG's block */
    MOST_LINES = 16, /* each way */
    MOST_VALUES = 2048,
    BINS = 32,
    FAINTEST_INK = 10 /* 8-bit levels */
};

typedef struct {
    uint16_t *samples; /* from -PAD to count + PAD */
    int count;
    int place; /* its y, or its x if it is a column */
    bool column;
} scan_line;

/* A sample of values for their quantiles, which thins itself out when it is full. */
typedef struct {
    uint16_t values[MOST_VALUES];
    int kept, count, shift;
} tally;

static void add(tally *sample, int value) {
    if (sample->count++ & ((1 << sample->shift) - 1)) {
        return;
    }
    if (sample->kept == MOST_VALUES) {
        sample->kept /= 2;
        sample->shift++;
        for (int i = 0; i < sample->kept; i++) {
            sample->values[i] = sample->values[i + i];
        }
    }
    sample->values[sample->kept++] = (uint16_t)value;
}

static int quantile(const tally *sample, float share, int otherwise) {
    return sample->kept ? fxb_quantile(sample->values, sample->kept, share) : otherwise;
}

typedef struct {
    const fxb_plane *plane;
    const fxb_image *colors;
    scan_line lines[2 * MOST_LINES];
    int line_count;
    int noise;
    int foot;       /* where an edge begins: above the noise, and above ringing too faint to be measured */
    int steps;      /* crossings of half the peak */
    int rises;      /* places where the line leaves the background */
    int mixed;      /* of the sharp ones, those whose first pixel is a blend of ink and background */
    int broad;      /* and those that take three pixels to reach the ink */
    int bins[BINS]; /* of all that is not background */
    tally ripples, edge_inks, step_inks, flat_inks;
} profiler;

static fxb_status add_line(profiler *job, int place, bool column, fxb_error *error) {
    const fxb_mask *mask = job->plane->mask;
    const int count = column ? mask->height : mask->width;
    uint16_t *samples = FXB_NEW_UNSET(job->plane->scratch, uint16_t, count + 2 * PAD);
    if (!samples) {
        return FXB_NO_MEMORY(error);
    }
    samples += PAD;
    const char *first =
        (const char *)fxb_mask_row(mask, column ? 0 : place) + ((column ? place : 0) << mask->wide);
    const int step = column ? (int)mask->stride : 1;
    const bool wide = mask->wide;
    for (int i = 0; i < count; i++) {
        samples[i] = fxb_sample_get(first, wide, i * step);
    }
    for (int i = 1; i <= PAD; i++) {
        samples[-i] = samples[0];
        samples[count - 1 + i] = samples[count - 1];
    }
    job->lines[job->line_count++] = (scan_line){samples, count, place, column};
    return FXB_OK;
}

/* Rows are spread over those that have ink, and columns over the ink that those rows meet. */
static fxb_status add_lines(profiler *job, int wanted, fxb_error *error) {
    const fxb_mask *mask = job->plane->mask;
    const int least = fxb_mini(fxb_maxi(job->plane->peak / 4, 2 * job->noise), job->plane->peak);
    int inked = 0;
    for (int y = 0; y < mask->height; y++) {
        inked += job->plane->row_highs[y] >= least;
    }
    int left = mask->width;
    int right = -1;
    for (int y = 0, seen = 0; y < mask->height; y++) {
        if (job->plane->row_highs[y] >= least && 2 * ++seen * wanted > (2 * job->line_count + 1) * inked) {
            FXB_TRY(add_line(job, y, false, error));
            const uint16_t *samples = job->lines[job->line_count - 1].samples;
            for (int x = 0; x < left; x++) {
                left = samples[x] >= least ? x : left;
            }
            for (int x = mask->width - 1; x > right; x--) {
                right = samples[x] >= least ? x : right;
            }
        }
    }
    const int columns = fxb_mini(wanted, right - left + 1);
    for (int i = 0; i < columns; i++) {
        FXB_TRY(add_line(job, left + (2 * i + 1) * (right - left + 1) / (2 * columns), true, error));
    }
    return FXB_OK;
}

static int least_of(const uint16_t *at, int from, int to) {
    int least = UINT16_MAX;
    for (int i = from; i <= to; i++) {
        least = fxb_mini(least, at[i]);
    }
    return least;
}

static int most_of(const uint16_t *at, int from, int to) {
    int most = 0;
    for (int i = from; i <= to; i++) {
        most = fxb_maxi(most, at[i]);
    }
    return most;
}

/* A ripple is a low crest that falls back to the background on both sides, near a far stronger edge. */
static void find_ripples(profiler *job, const scan_line *line) {
    const int peak = job->plane->peak;
    for (const uint16_t *at = line->samples; at < line->samples + line->count; at++) {
        if (at[0] == at[-1]) {
            continue;
        }
        job->steps += (at[0] > peak / 2) != (at[-1] > peak / 2);
        const int crest = at[0];
        if (crest > at[-1] && crest >= at[1] && crest > job->noise / 2 && crest * 4 <= peak &&
            fxb_maxi(least_of(at, -3, -1), least_of(at, 1, 3)) * 2 <= crest &&
            most_of(at, -PAD, PAD) >= fxb_maxi(4 * crest, peak / 3)) {
            add(&job->ripples, crest);
        }
    }
}

static fxb_rgb color_on(const profiler *job, const scan_line *line, int index) {
    const int along = fxb_clampi(index, 0, line->count - 1);
    return fxb_rgb_at(job->colors, line->column ? line->place : along, line->column ? along : line->place);
}

/* Whether a pixel's colour lies on the way from the background to that of the ink two pixels on. */
static bool is_blend(const profiler *job, const scan_line *line, int index, int way) {
    const int own = line->samples[index];
    const int ink = line->samples[index + 2 * way];
    if (own * 8 >= ink * 7) {
        return false;
    }
    const fxb_rgb from = job->plane->mask->background;
    fxb_rgb blend = color_on(job, line, index + 2 * way);
    for (int c = 0; c < 3; c++) {
        blend.value[c] = from.value[c] + (int)((int64_t)(blend.value[c] - from.value[c]) * own / ink);
    }
    return fxb_rgb_distance(blend, color_on(job, line, index)) <= 4 * FXB_LEVEL;
}

/* `index` is the first sample above the foot, going `way`. An edge is sharp if it soon levels off. */
static void measure_rise(profiler *job, const scan_line *line, int index, int way) {
    const uint16_t *at = line->samples + index;
    /* JPEG keeps colour at half size, which spreads an edge over four pixels. */
    const int reach = job->noise && job->colors ? 2 : 1;
    const int ink = most_of(at + (ptrdiff_t)(reach * way), -reach, reach);
    const int later = most_of(at + (ptrdiff_t)((3 * reach + 1) * way), -1, 1);
    if (later <= job->foot && ink < 2 * job->foot) {
        return;
    }
    job->rises++;
    if (ink >= FAINTEST_INK * fxb_plane_level(job->plane) && ink * 2 >= job->foot * 3 &&
        ((ink - job->foot) * 4 >= (later - job->foot) * 3 || (ink - job->foot) * 3 >= job->plane->peak)) {
        add(&job->edge_inks, ink);
        job->mixed += job->colors && is_blend(job, line, index, way);
        job->broad += at[0] * 10 < ink * 9 && at[way] * 10 < ink * 9 - job->noise * 5;
    }
}

/* Whether the picture is level for two pixels each way: a line may run along an edge, or along a gap. */
static bool is_flat(const profiler *job, const scan_line *line, int index) {
    const fxb_mask *mask = job->plane->mask;
    const uint16_t *at = line->samples + index;
    int least = least_of(at, -2, 2);
    int most = most_of(at, -2, 2);
    for (int step = -2; step <= 2; step += 4) {
        const int beside = fxb_clampi(line->place + step, 0, (line->column ? mask->width : mask->height) - 1);
        const int sample =
            fxb_mask_sample(mask, line->column ? beside : index, line->column ? index : beside);
        least = fxb_mini(least, sample);
        most = fxb_maxi(most, sample);
    }
    return least > job->foot && most - least <= at[0] / 16 + job->noise;
}

static void find_inks(profiler *job, const scan_line *line) {
    const int noise = job->noise;
    const int foot = job->foot;
    const int peak = job->plane->peak;
    const int stride = 1 + line->count / 128;
    for (int i = 0; i < line->count; i++) {
        const uint16_t *at = line->samples + i;
        if (at[0] != at[-1] && (at[0] > foot) != (at[-1] > foot)) {
            measure_rise(job, line, at[0] > foot ? i : i - 1, at[0] > foot ? 1 : -1);
        }
        if (abs(at[1] - at[-1]) * 4 >= peak && at[0] != at[-1]) {
            add(&job->step_inks, most_of(at, -6, 6));
        }
    }
    for (int i = 0; i < line->count; i += stride) {
        const uint16_t *at = line->samples + i;
        if (at[0] > noise) {
            job->bins[fxb_mini(at[0] * BINS / (peak + 1), BINS - 1)]++;
            if (is_flat(job, line, i)) {
                add(&job->flat_inks, at[0]);
            }
        }
    }
}

/* Among soft edges an ink shows as a mode of the histogram, or as the top of steps, as over a shadow. */
static int weakest_soft_ink(const profiler *job) {
    const int peak = job->plane->peak;
    const int stepped = job->step_inks.count >= job->rises ? quantile(&job->step_inks, 0.1f, peak) : peak;
    int all = 0;
    for (int i = 0; i < BINS; i++) {
        all += job->bins[i];
    }
    for (int i = 5; i < BINS - 3; i++) {
        const int mode = job->bins[i] + job->bins[i + 1];
        const int around = fxb_maxi(job->bins[i - 2] + job->bins[i - 1], job->bins[i + 2] + job->bins[i + 3]);
        if (mode * 12 > all && mode > 3 * around) {
            return fxb_mini(stepped, (i + 1) * peak / BINS);
        }
    }
    return stepped;
}

static void judge_inks(const profiler *job, int border_noise, fxb_profile *profile) {
    const int peak = job->plane->peak;
    const int sharp = job->edge_inks.count;
    profile->sharp = sharp * 2 > job->rises;
    profile->usual_ink = quantile(&job->flat_inks, 0.5f, peak);
    if (!profile->sharp) {
        profile->weakest_ink = weakest_soft_ink(job);
        return;
    }
    const bool clean = job->noise <= 2 * fxb_plane_level(job->plane);
    const bool broad = job->broad * (job->noise ? 3 : 2) > sharp;
    /* A thin line never shows the whole of its ink, but at least half. A blurred edge may show less. */
    const int thinnest = broad && !job->noise ? peak : quantile(&job->edge_inks, 0.1f, peak) * 7 / 4;
    profile->weakest_ink = fxb_mini(fxb_mini(quantile(&job->flat_inks, 0.05f, peak), thinnest), peak);
    profile->smeared = job->noise && (broad || job->noise > border_noise * 3 / 2);
    profile->edge_radius = broad || profile->smeared ? 2 : clean && job->mixed * 8 < sharp ? 0 : 1;
}

fxb_status fxb_plane_profile(const fxb_plane *plane, const fxb_image *colors, int noise, fxb_profile *profile,
                             fxb_error *error) {
    profiler job = {plane, colors, .noise = noise};

    FXB_TRY(add_lines(&job, colors || noise ? MOST_LINES : MOST_LINES / 2, error));
    for (int i = 0; i < job.line_count; i++) {
        find_ripples(&job, &job.lines[i]);
    }
    /* A grey mask has more to lose if its fine detail is taken for ringing. */
    if (job.ripples.count >= 4 && job.ripples.count * (colors ? 12 : 5) >= job.steps) {
        job.noise = fxb_maxi(noise, fxb_mini(quantile(&job.ripples, 0.9f, 0) * 3 / 2, plane->peak / 3));
    }
    job.foot = fxb_maxi(job.noise, plane->peak / 12);
    *profile = (fxb_profile){.noise = job.noise};
    if (colors || job.noise) {
        for (int i = 0; i < job.line_count; i++) {
            find_inks(&job, &job.lines[i]);
        }
        judge_inks(&job, noise, profile);
    }
    return FXB_OK;
}
