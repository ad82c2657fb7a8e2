/*
 * Stray pixels and pinholes. Each is a connected region that is tiny beside the shape and stands
 * apart from it. The finer a picture's own detail is, the further apart it must stand.
 */
#include "base/limits.h"
#include "base/list.h"
#include "shape/flood.h"
#include "shape/plane.h"
#include "shape/specks_kernel.h"

#include <string.h>

enum { FAR = 8, BAND_ROWS = 128 };

/* A sample to be replaced. */
typedef struct {
    fxb_flood_pixel at;
    uint16_t sample;
    bool faint, begins;
} repair;

typedef struct {
    fxb_plane *plane;
    int64_t inside, runs, partial;
    int size;  /* the most pixels' worth of coverage that a speck has */
    int apart; /* how far from all other coverage it lies; 0 if only faint ones go */
    fxb_list repairs;
    int64_t flipped;   /* pixels that the repairs take across the threshold */
    int islands;       /* specks that are inside the shape */
    int lone, crowded; /* specks that are FAR from any edge, and the others; faint ones aside */
} cleaner;

/* Whether next to nothing else within `distance` belongs under the speck's rule. */
static bool stands_apart(const fxb_mask *mask, const fxb_flood *speck, int distance) {
    int left = mask->width;
    int right = 0;
    int bottom = 0;
    for (int i = 0; i < speck->count; i++) {
        left = fxb_mini(left, speck->pixels[i].x);
        right = fxb_maxi(right, speck->pixels[i].x);
        bottom = fxb_maxi(bottom, speck->pixels[i].y);
    }
    /* Another stray pixel or two nearby do not make it part of anything. */
    int others = -speck->count;
    for (int y = fxb_maxi(speck->pixels[0].y - distance, 0);
         y <= fxb_mini(bottom + distance, mask->height - 1) && others <= 2; y++) {
        for (int x = fxb_maxi(left - distance, 0); x <= fxb_mini(right + distance, mask->width - 1); x++) {
            const int sample = fxb_mask_sample(mask, x, y);
            others += sample >= speck->rule.least && sample <= speck->rule.most;
        }
    }
    return others <= 2;
}

/* A region is met at each pixel that could be its first, and is taken at the one that is. */
static bool is_first(const fxb_flood *found) {
    const fxb_flood_pixel first = found->pixels[0];
    for (int i = 1; i < found->count; i++) {
        if (found->pixels[i].y < first.y || (found->pixels[i].y == first.y && found->pixels[i].x < first.x)) {
            return false;
        }
    }
    return true;
}

enum { NO_SPECK = -2, STAYS = -1 };

/* The sample that should replace the region which begins at a pixel, or one of the above. */
static int judge(const cleaner *job, int x, int y, int marks, fxb_flood *found) {
    const fxb_mask *mask = job->plane->mask;
    const int peak = job->plane->peak;
    if (marks & FXB_BEGINS_COVERED &&
        fxb_flood_fill(mask, x, y, (fxb_flood_rule){1, UINT16_MAX, peak, job->size * peak + peak / 2},
                       found)) {
        /* Smoke trails off in faint wisps. */
        const bool faint = found->highest <= peak / 32;
        const bool wisp = faint && found->count > 4 && job->partial > 8 * job->runs && job->plane->noise == 0;
        const int apart = wisp ? 0 : faint ? FAR : job->apart;
        return apart == 1 || (apart && stands_apart(mask, found, apart)) ? 0 : STAYS;
    }
    if (job->apart != 1) {
        return NO_SPECK;
    }
    /* Smoke has small crests and dips across the threshold too, but they are gentle. */
    if (marks & FXB_BEGINS_INSIDE &&
        fxb_flood_fill(mask, x, y, (fxb_flood_rule){mask->level, UINT16_MAX, 0, job->size}, found)) {
        return found->rim_low > 0 && found->highest - found->rim_high >= peak / 2 ? found->rim_high
                                                                                  : NO_SPECK;
    }
    if (marks & FXB_BEGINS_OUTSIDE &&
        fxb_flood_fill(mask, x, y, (fxb_flood_rule){0, mask->level - 1, 0, job->size}, found)) {
        const bool solid = job->plane->sharp || found->rim_low >= peak - peak / 8 - 2 * job->plane->noise;
        return solid ? fxb_mini(found->rim_high, peak) : NO_SPECK;
    }
    return NO_SPECK;
}

static fxb_status find_in_row(cleaner *job, int y, const uint8_t *marks, fxb_error *error) {
    const fxb_mask *mask = job->plane->mask;
    for (int x = 0; x < mask->width; x++) {
        uint64_t ahead = 0;
        memcpy(&ahead, marks + x, sizeof ahead);
        if (!ahead) {
            x += (int)sizeof ahead - 1;
            continue;
        }
        fxb_flood found;
        const int sample = marks[x] ? judge(job, x, y, marks[x], &found) : NO_SPECK;
        if (sample == NO_SPECK || !is_first(&found)) {
            continue;
        }
        const bool faint = found.rule.least > 0 && found.highest <= job->plane->peak / 32;
        /* A larger dot may be meant, and a hard mask's smallest blobs have only a few pixels. */
        const bool stray = !faint && sample != STAYS && found.count <= (job->partial ? 4 : 1);
        const bool lone = stray && stands_apart(mask, &found, FAR);
        job->lone += lone;
        job->crowded += !lone && !faint;
        if (sample == STAYS) {
            continue;
        }
        job->islands += found.highest >= mask->level;
        for (int i = 0; i < found.count; i++) {
            const fxb_flood_pixel at = found.pixels[i];
            const repair change = {at, (uint16_t)sample, faint, i == 0};
            job->flipped += (fxb_mask_sample(mask, at.x, at.y) >= mask->level) != (sample >= mask->level);
            FXB_TRY(fxb_list_add(&job->repairs, &change, sizeof change, job->plane->scratch, error));
        }
    }
    return FXB_OK;
}

static bool find_in_band(cleaner *job, const uint8_t *row_marks, int top) {
    const fxb_mask *mask = job->plane->mask;
    uint8_t marks[FXB_MAX_SIDE + sizeof(uint64_t)];
    memset(marks + mask->width, 0, sizeof(uint64_t));
    job->repairs = (fxb_list){0};
    job->flipped = job->islands = job->lone = job->crowded = 0;
    for (int y = top; y < fxb_mini(top + BAND_ROWS, mask->height); y++) {
        if (row_marks[y] & (job->apart == 1 ? UINT8_MAX : FXB_BEGINS_COVERED)) {
            fxb_error error;
            FXB_KERNELS(fxb_specks_kernels)->mark(mask, y, marks);
            if (find_in_row(job, y, marks, &error) != FXB_OK) {
                return false;
            }
        }
    }
    return true;
}

static fxb_status find(cleaner *job, const uint8_t *row_marks, fxb_error *error) {
    const int count = fxb_ceil_div(job->plane->mask->height, BAND_ROWS);
    cleaner bands[FXB_MAX_SIDE / BAND_ROWS];
    int failures = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : failures) num_threads(fxb_plane_threads(job->plane))
    for (int i = 0; i < count; i++) {
        bands[i] = *job;
        failures += !find_in_band(&bands[i], row_marks, i * BAND_ROWS);
    }
    FXB_TRY(failures ? FXB_NO_MEMORY(error) : FXB_OK);
    *job = bands[0];
    for (const cleaner *band = bands + 1; band < bands + count; band++) {
        job->flipped += band->flipped;
        job->islands += band->islands;
        job->lone += band->lone;
        job->crowded += band->crowded;
        FXB_TRY(fxb_list_extend(&job->repairs, band->repairs, sizeof(repair), job->plane->scratch, error));
    }
    return FXB_OK;
}

/* Text, line art and pixel art have short runs, and small parts close beside them. */
static int isolation(const cleaner *job, int64_t runs) {
    enum { SHORT_RUN = 12, SMALL_SPRITE = 1024, SMALL_FRAME = 48 };
    const fxb_mask *mask = job->plane->mask;
    if (job->inside * 4 < runs * 5) {
        return 0; /* a field of stars, or a dither */
    }
    const bool hard = job->partial * 4 < runs && job->plane->noise == 0;
    const bool fine = job->inside < SHORT_RUN * runs;
    if (hard && (fine || job->inside < SMALL_SPRITE)) {
        const bool dense =
            job->inside * 8 > (int64_t)mask->width * mask->height && job->inside < SHORT_RUN / 2 * runs;
        return dense || fxb_maxi(mask->width, mask->height) <= SMALL_FRAME ? 0 : FAR;
    }
    return fine ? FAR / 2 : 1;
}

/* A thousandth of the shape; under noise, at least what a lossy format makes of one pixel. */
static int speck_size(const cleaner *job) {
    const int share = fxb_clampi((int)(job->inside / 1000), 2, 16);
    return job->plane->noise ? fxb_clampi(3 * share, 6, 12) : share;
}

static void measure(cleaner *job, uint8_t *row_marks) {
    const fxb_plane *plane = job->plane;
    int64_t inside = 0;
    int64_t runs = 0;
    int64_t partial = 0;
#pragma omp parallel for num_threads(fxb_plane_threads(plane)) reduction(+ : inside, runs, partial)
    for (int y = 0; y < plane->mask->height; y++) {
        if (plane->row_highs[y]) {
            const fxb_row_grain row = FXB_KERNELS(fxb_specks_kernels)->measure(plane->mask, y, plane->peak);
            inside += row.inside;
            runs += row.runs;
            partial += row.partial;
            row_marks[y] = (uint8_t)row.marks;
        }
    }
    job->inside = inside;
    job->runs = runs;
    job->partial = partial;
}

static fxb_status apply(const cleaner *job, bool faint, fxb_plane *plane, fxb_error *error) {
    fxb_mask *mask = plane->mask;
    const repair *repairs = job->repairs.items;
    for (const repair *change = repairs; change != repairs + job->repairs.count; change++) {
        if (change->faint == faint) {
            FXB_TRY(fxb_plane_own(plane, error));
            const int old = fxb_mask_sample(mask, change->at.x, change->at.y);
            mask->inside += (change->sample >= mask->level) - (old >= mask->level);
            mask->specks += change->begins;
            mask->retouched = true;
            fxb_plane_set(plane, change->at.x, change->at.y, change->sample);
        }
    }
    return FXB_OK;
}

/*
 * When many of the pixels inside are specks, they are the shape. When most specks of a clean picture crowd
 * its edges, they are its fringe: they stay, but are no part of the bulk.
 */
static fxb_status clean(const cleaner *job, fxb_error *error) {
    FXB_TRY(apply(job, true, job->plane, error));
    if (job->flipped * 3 >= job->inside) {
        return FXB_OK;
    }
    if (job->plane->noise || job->lone > job->crowded) {
        return apply(job, false, job->plane, error);
    }
    fxb_mask bulk = *job->plane->mask;
    fxb_plane copy = {&bulk, .arena = job->plane->arena};
    FXB_TRY(apply(job, false, &copy, error));
    job->plane->mask->bulk = copy.own;
    return FXB_OK;
}

fxb_status fxb_plane_despeckle(fxb_plane *plane, const fxb_mask_params *params, fxb_error *error) {
    cleaner job = {.plane = plane};
    uint8_t *row_marks = FXB_NEW(plane->scratch, uint8_t, plane->mask->height);
    if (!row_marks) {
        return FXB_NO_MEMORY(error);
    }
    measure(&job, row_marks);
    plane->mask->inside = job.inside;
    if (params->specks == FXB_SPECKS_KEEP || job.inside == 0) {
        return FXB_OK;
    }
    job.size = speck_size(&job);
    /* Specks are short runs themselves, so the picture's grain is judged without those that are found. */
    job.apart = params->edges == FXB_EDGES_PIXELS ? 0
                : job.runs * 3 > job.inside       ? isolation(&job, job.runs)
                                                  : 1;
    FXB_TRY(find(&job, row_marks, error));
    if (job.apart == 1 && job.repairs.count) {
        job.apart = isolation(&job, job.runs - job.islands);
        FXB_TRY(job.apart == 1 ? FXB_OK : find(&job, row_marks, error));
    }
    return job.repairs.count ? clean(&job, error) : FXB_OK;
}
