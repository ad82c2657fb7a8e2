/*
 * Bilinear sampling mixes texels, so a map whose texels are evenly spread over 0..1 is not once it is drawn
 * at another size: the samples crowd towards the middle, and along an outline they mix with what lies
 * outside. Two steps put that right.
 *
 * 1. The texels are equalized by the histogram of the samples, a few times over. That keeps their order, and
 *    is enough for most maps.
 * 2. Each sample then pulls its four texels by the gap between its value and its rank. This is gradient
 *    descent, with momentum, on the squared Wasserstein distance from an even spread.
 *
 * A mip level is often drawn at just its own size, where each pixel reads one texel unmixed. So the texels'
 * own histogram pulls on them too, and is then let go as far as the mixed samples need.
 *
 * A region is sampled within its own texels. A plain sampler also mixes in those of a region that lies close
 * by; where that would put it off pace, the histogram of such samples pulls as well.
 */
#include "bake/dissolve/fit.h"

#include "bake/dissolve/taps.h"
#include "bake/value_kernel.h"

#include <string.h>

/* Of verify's 1%, the rest is left for the error of sampling and for rounding to 8 bits. */
#define TOLERANCE 0.003f
#define MIP_TOLERANCE 0.005f

/* A closer fit of a level's few texels would put it further off pace when it is drawn at its own size. */
#define MIP_TEXELS_FORGIVEN 0.5f

/* The higher momentum carries a map of few texels out of shallow minima, and its best round is kept. Where
 * two histograms pull, it would speckle the map. */
#define GENTLE_MOMENTUM 0.8f
#define MOMENTUM 0.98f

/* What is left of the aligned pull after each further round. */
#define LETTING_GO 0.9f

enum { EQUALIZE_ROUNDS = 5, ALIGNED_ROUNDS = 32, DESCENT_ROUNDS = 300 };
enum { LEAST_BINS = 64 };

/* With fewer for each texel, the descent would fit the sample and not the sprite. */
enum { SAMPLES_PER_TEXEL = 8, LEAST_SAMPLES = 1 << 14, LEAST_MIP_SAMPLES = 1 << 12 };

/* A level this coarse is held so loosely that a quarter of those will do. */
#define COARSE_TEXEL (1.0f / 32)

/* A region is left as it is, whatever lies beside it, if that puts it off pace by no more than this. */
#define NEIGHBOUR_TOLERANCE 0.007f

/* For each of the region's texels. A tap's second column or row lies past a region that has only one, so
 * there is a spare one of each. */
typedef struct {
    int stride;
    float *mixed, *aligned; /* the weight that it holds in either histogram */
    float *pull, *speed;
    float *best; /* its value when the error was least */
} texel_states;

typedef struct {
    const fxb_fit_job *job;
    fxb_arena arena;
    fxb_error *error;
    float tolerance;
    int wanted; /* samples */
    fxb_taps taps;
    fxb_histogram mixed, aligned, plain;
    texel_states states;
} fitter;

static fxb_status open_histograms(fitter *fit) {
    fxb_histogram *const all[] = {&fit->mixed, &fit->aligned, &fit->plain};
    const bool used[] = {true, fit->job->also_aligned, fit->taps.leaks != NULL};
    for (int i = 0; i < FXB_COUNT(all); i++) {
        all[i]->bins = 4 * fxb_clampi(fit->taps.samples, LEAST_BINS / 4, FXB_TAPS_MOST_BINS / 4);
        all[i]->of_tap = fxb_arena_alloc(&fit->arena, used[i] ? (size_t)fit->taps.count : 0,
                                         sizeof *all[i]->of_tap, false);
        FXB_TRY(all[i]->of_tap ? FXB_OK : FXB_NO_MEMORY(fit->error));
    }
    return FXB_OK;
}

static fxb_status place_taps(fitter *fit, const fxb_sampling *samples) {
    FXB_TRY(fxb_taps_place(fit->job, samples, fit->wanted, &fit->arena, &fit->taps, fit->error));
    return open_histograms(fit);
}

/* `y` counts from the region's top. */
static float *row_at(const fitter *fit, int y) {
    const fxb_fit_job *job = fit->job;
    return job->plane + fxb_area(job->size.width, job->texels.y + y) + job->texels.x;
}

/*
 * Fills the histogram of the samples and, if `aligned`, that of the texels nearest to them. Where they leak,
 * the worse of the two ways to sample is the region's error.
 */
static void measure(fitter *fit, bool aligned) {
    const fxb_taps_kernels *kernels = FXB_KERNELS(fxb_taps_kernels);
    kernels->measure(&fit->taps, FXB_TAPS_MIXED, &fit->mixed);
    if (aligned) {
        kernels->measure(&fit->taps, FXB_TAPS_ALIGNED, &fit->aligned);
    }
    if (fit->taps.leaks) {
        kernels->measure(&fit->taps, FXB_TAPS_PLAIN, &fit->plain);
        fit->mixed.error = fxb_maxf(fit->mixed.error, fit->plain.error);
    }
}

static void equalize(const fitter *fit) {
    const fxb_rect texels = fit->job->texels;
    const float bins = (float)fit->mixed.bins;
    const fxb_ranking ranking = {0.5f / bins, bins, fit->mixed.bins - 1, fit->mixed.ranks};
#pragma omp parallel for num_threads(fxb_threads_for(texels.width, texels.height))
    for (int y = 0; y < texels.height; y++) {
        FXB_KERNELS(fxb_value_kernels)->rank(&ranking, texels.width, row_at(fit, y));
    }
}

static fxb_status weigh_texels(fitter *fit) {
    enum { PLANES = 5 };
    const int stride = fit->job->texels.width + 1;
    const size_t count = fxb_area(stride, fit->job->texels.height + 1);
    float *planes = FXB_NEW(&fit->arena, float, PLANES *count);
    if (!planes) {
        return FXB_NO_MEMORY(fit->error);
    }
    fit->states = (texel_states){
        stride, planes, planes + count, planes + 2 * count, planes + 3 * count, planes + 4 * count};
    FXB_KERNELS(fxb_taps_kernels)->pull(&fit->taps, NULL, NULL, fit->states.mixed, stride);
    for (int index = 0; fit->job->also_aligned && index < fit->taps.count; index++) {
        const fxb_tap_batch *batch = &fit->taps.batches[index];
        for (int i = 0; i < batch->used; i++) {
            const size_t row = fxb_area(stride, batch->y + (batch->down[i] >= 0.5f));
            fit->states.aligned[row + batch->x + (batch->across[i] >= 0.5f)] += (float)batch->weight[i];
        }
    }
    return FXB_OK;
}

/* `aligned` is the strength of the texels' own histogram. */
static void descend(const fitter *fit, float aligned) {
    const fxb_rect texels = fit->job->texels;
    const texel_states states = fit->states;
    const float momentum = aligned > 0 || fit->taps.leaks ? GENTLE_MOMENTUM : MOMENTUM;
    FXB_KERNELS(fxb_taps_kernels)->pull(&fit->taps, &fit->mixed, &fit->plain, states.pull, states.stride);
    for (int y = 0; y < texels.height; y++) {
        float *value = row_at(fit, y);
        for (size_t at = fxb_area(states.stride, y), end = at + (size_t)texels.width; at < end;
             at++, value++) {
            if (states.mixed[at] > 0) {
                const float own = aligned * states.aligned[at];
                const float gap =
                    aligned > 0 ? fit->aligned.gaps[fxb_histogram_bin(fit->aligned.bins, *value)] : 0;
                const float step = (states.pull[at] + own * gap) / (states.mixed[at] + own);
                const float moved = fxb_saturate(*value + momentum * states.speed[at] + step);
                states.pull[at] = 0;
                states.speed[at] = moved - *value;
                *value = moved;
            }
        }
    }
}

static fxb_status prepare_descent(fitter *fit) {
    const fxb_fit_job *job = fit->job;
    if (!job->samples->complete && job->samples->count < fit->wanted) {
        fxb_sampling more;
        FXB_TRY(fxb_samples_draw(job->weight, job->pixels, fit->wanted, &fit->arena, &more, fit->error));
        FXB_TRY(place_taps(fit, &more));
        measure(fit, job->also_aligned);
    }
    return weigh_texels(fit);
}

/* Copies the texels to their best values, or back. */
static void copy_best(const fitter *fit, bool back) {
    const fxb_rect texels = fit->job->texels;
    for (int y = 0; y < texels.height; y++) {
        float *best = fit->states.best + fxb_area(fit->states.stride, y);
        memcpy(back ? row_at(fit, y) : best, back ? best : row_at(fit, y),
               (size_t)texels.width * sizeof *best);
    }
}

static void run_descent(fitter *fit) {
    float least = FLT_MAX;
    float aligned = fit->job->also_aligned;
    for (int round = 0; round < DESCENT_ROUNDS; round++) {
        const bool holds_on = aligned > 0 && fit->aligned.error > MIP_TOLERANCE && round < ALIGNED_ROUNDS;
        if (fit->mixed.error <= fit->tolerance && !holds_on) {
            return;
        }
        if (fit->mixed.error < least) {
            least = fit->mixed.error;
            copy_best(fit, false);
        }
        aligned *= round < ALIGNED_ROUNDS ? 1 : aligned > 0.01f ? LETTING_GO : 0;
        descend(fit, aligned);
        measure(fit, aligned > 0);
    }
    copy_best(fit, true);
}

static fxb_status run(fitter *fit, bool *changed) {
    const fxb_fit_job *job = fit->job;
    FXB_TRY(place_taps(fit, job->samples));
    if (job->in_use) {
        fxb_taps_mark_in_use(&fit->taps, job);
    }
    if (job->around && !fit->taps.leaks) {
        return FXB_OK;
    }
    measure(fit, job->also_aligned);
    for (int round = 0; !job->around && round < EQUALIZE_ROUNDS && fit->mixed.error > fit->tolerance;
         round++) {
        equalize(fit);
        measure(fit, job->also_aligned);
        *changed = true;
    }
    const bool done =
        fit->mixed.error <= fit->tolerance && (!job->also_aligned || fit->aligned.error <= MIP_TOLERANCE);
    /* Beyond twice the sprite's size, some texels are in no sample, and moving the rest would speckle it. */
    if (done || job->size.width > 2 * job->weight->width || job->size.height > 2 * job->weight->height) {
        return FXB_OK;
    }
    *changed = true;
    FXB_TRY(prepare_descent(fit));
    run_descent(fit);
    return FXB_OK;
}

static int samples_wanted(const fxb_fit_job *job, float texel) {
    const int least_for_mip = texel > COARSE_TEXEL ? LEAST_MIP_SAMPLES / 4 : LEAST_MIP_SAMPLES;
    const size_t for_texels = SAMPLES_PER_TEXEL * fxb_area(job->texels.width, job->texels.height);
    const size_t pixels = fxb_area(job->pixels.width, job->pixels.height);
    return fxb_maxi((int)(for_texels < pixels ? for_texels : pixels),
                    job->is_mip ? least_for_mip : LEAST_SAMPLES);
}

fxb_status fxb_fit_region(const fxb_fit_job *job, bool *changed, fxb_error *error) {
    /* The greatest shares of the weight that one pixel and one texel can hold. */
    const float pixel = job->samples->heaviest;
    const float texel = pixel * (float)fxb_area(job->weight->width, job->weight->height) /
                        (float)fxb_area(job->size.width, job->size.height);
    const float tolerance = job->around ? NEIGHBOUR_TOLERANCE : TOLERANCE;
    fitter fit = {job, .error = error,
                  .tolerance =
                      job->is_mip ? MIP_TOLERANCE + MIP_TEXELS_FORGIVEN * texel : tolerance + 0.5f * pixel,
                  .wanted = samples_wanted(job, texel)};
    const fxb_status status = job->samples->count ? run(&fit, changed) : FXB_OK;
    fxb_arena_free(&fit.arena);
    return status;
}
