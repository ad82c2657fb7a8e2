/* Stretching a field to 0..1, and equalizing it by a weighted histogram. */
#include "bake/pace.h"

#include "bake/value_kernel.h"

#include <omp.h>
#include <string.h>

/* A step of the histogram that holds more of the weight than this would put the pace off by as much. */
#define HEAVY 0.008f

static void read_weights(const fxb_field *weight, int x, int y, int count, float *weights) {
    if (weight) {
        fxb_field_read(weight, x, y, count, weights);
    } else {
        FXB_KERNELS(fxb_value_kernels)->ramp(1, 0, 0, count, weights);
    }
}

/* Finds the range, and leaves the values in `plane` if there is one. */
static fxb_interval find_range(const fxb_field *field, const fxb_field *weight, float floor, float *plane) {
    float low = FLT_MAX;
    float high = -FLT_MAX;
#pragma omp parallel num_threads(fxb_threads_for(field->width, field->height))
#pragma omp for reduction(min : low) reduction(max : high)
    for (int y = 0; y < field->height; y++) {
        fxb_interval range = {low, high};
        for (int x = 0; x < field->width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, field->width - x);
            float span[FXB_SPAN];
            float weights[FXB_SPAN];
            float *values = plane ? plane + fxb_area(field->width, y) + x : span;
            fxb_field_read(field, x, y, count, values);
            read_weights(weight, x, y, count, weights);
            FXB_KERNELS(fxb_value_kernels)->widen_range(values, weights, floor, count, &range);
        }
        low = range.low;
        high = range.high;
    }
    return (fxb_interval){low, high};
}

fxb_interval fxb_pace_range(const fxb_field *values, const fxb_field *weight, float floor) {
    return find_range(values, weight, floor, NULL);
}

fxb_status fxb_pace_fit(fxb_field *values, fxb_interval range, fxb_arena *arena, fxb_error *error) {
    /* The gain is rounded up, so that the top of the range reaches 1. */
    const float size = range.high - range.low;
    const fxb_remap map =
        size > 1e-30f ? (fxb_remap){range.low, (1 + FLT_EPSILON) / size, 0, 0} : (fxb_remap){0, 0, 0.5f, 0};
    return fxb_value_remap(values, map, arena, error);
}

/* Stores the field and finds its range. `weight` becomes NULL if it is all zero. */
static fxb_status store_with_range(fxb_field *values, const fxb_field **weight, fxb_arena *arena,
                                   float **plane, fxb_interval *range, fxb_error *error) {
    const fxb_field source = *values;
    FXB_TRY(fxb_field_new(source.width, source.height, arena, values, plane, error));
    /* Lighter texels than this round to nothing in the histogram. */
    *range = find_range(&source, *weight, 0.6f / 65535, *plane);
    if (range->low > range->high) {
        *weight = NULL;
        *range = fxb_pace_range(values, NULL, 0);
    }
    return FXB_OK;
}

fxb_status fxb_pace_stretch(fxb_field *values, const fxb_field *weight, fxb_arena *arena, fxb_error *error) {
    float *plane = NULL;
    fxb_interval range;
    FXB_TRY(store_with_range(values, &weight, arena, &plane, &range, error));
    return fxb_pace_fit(values, range, arena, error);
}

typedef struct {
    fxb_size size;
    float *plane;
    const fxb_field *weight;
    int threads;
    uint64_t *sums; /* a histogram for each thread */
    float *ranks;
    fxb_ranking ranking;
} equalizer;

/* Fills the ranks, and returns the greatest share of the weight in one step. */
static float count_ranks(equalizer *job) {
    const int steps = job->ranking.steps;
    memset(job->sums, 0, fxb_area(steps, job->threads) * sizeof *job->sums);
#pragma omp parallel for schedule(static, 16) num_threads(job->threads)
    for (int y = 0; y < job->size.height; y++) {
        for (int x = 0; x < job->size.width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, job->size.width - x);
            float weights[FXB_SPAN];
            read_weights(job->weight, x, y, count, weights);
            FXB_KERNELS(fxb_value_kernels)
                ->tally(&job->ranking, job->plane + fxb_area(job->size.width, y) + x, weights, count,
                        job->sums + fxb_area(steps, omp_get_thread_num()));
        }
    }
    for (int thread = 1; thread < job->threads; thread++) {
        for (int step = 0; step < steps; step++) {
            job->sums[step] += job->sums[thread * steps + step];
        }
    }
    return FXB_KERNELS(fxb_value_kernels)->accumulate(job->sums, steps, job->ranks);
}

/* Replaces the stored values by their ranks, which widens the heavy steps for another count. */
static void spread_out(equalizer *job, bool break_ties) {
    const fxb_value_kernels *kernels = FXB_KERNELS(fxb_value_kernels);
    const float unit = 1.0f / (float)fxb_maxi(job->size.width, job->size.height);
#pragma omp parallel for num_threads(job->threads)
    for (int y = 0; y < job->size.height; y++) {
        for (int x = 0; x < job->size.width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, job->size.width - x);
            float *values = job->plane + fxb_area(job->size.width, y) + x;
            float order[FXB_SPAN];
            if (break_ties) {
                kernels->ramp(0, unit, x, count, order);
                kernels->marble(unit * (float)y, count, order);
                kernels->rank_ties(&job->ranking, HEAVY, order, count, values);
            } else {
                kernels->rank(&job->ranking, count, values);
            }
        }
    }
    job->ranking.low = 0;
    job->ranking.per_step = (float)job->ranking.steps;
}

typedef struct {
    fxb_field source;
    fxb_ranking ranking;
} ranked;

static void read_ranked(const void *state, int x, int y, int count, float *values) {
    const ranked *view = state;
    fxb_field_read(&view->source, x, y, count, values);
    FXB_KERNELS(fxb_value_kernels)->rank(&view->ranking, count, values);
}

fxb_status fxb_pace_equalize(fxb_field *values, const fxb_field *weight, fxb_arena *arena, fxb_error *error) {
    equalizer job = {{values->width, values->height},
                     .weight = weight,
                     .threads = fxb_threads_for(values->width, values->height)};
    fxb_interval range;
    FXB_TRY(store_with_range(values, &job.weight, arena, &job.plane, &range, error));
    const int steps = fxb_area(values->width, values->height) <= 1 << 16 ? 2048 : 8192;
    fxb_arena scratch = {0};
    job.ranks = FXB_NEW(arena, float, steps + 1);
    job.sums = job.ranks ? FXB_NEW_UNSET(&scratch, uint64_t, steps * job.threads) : NULL;
    if (!job.sums) {
        return FXB_NO_MEMORY(error);
    }
    job.ranking =
        (fxb_ranking){range.low, (float)steps / fxb_maxf(range.high - range.low, 1e-30f), steps, job.ranks};
    /* A step that is still heavy after being widened holds equal values. */
    for (int round = 0; count_ranks(&job) > HEAVY && round < 4; round++) {
        spread_out(&job, round == 2);
    }
    fxb_arena_free(&scratch);
    return FXB_FIELD_VIEW(values, read_ranked, ((ranked){*values, job.ranking}), arena, error);
}
