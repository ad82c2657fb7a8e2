/*
 * Shrinking by weighted least squares. Picking every nth value aliases, and averaging blurs, which bilinear
 * sampling then does again. So the texels begin as averages, and each round draws them at the large size and
 * moves them by the average of what is missing. That is Richardson's iteration with the mass matrix lumped,
 * and with Chebyshev's steps (Saad, "Iterative Methods for Sparse Linear Systems", 12.3).
 */
#include "bake/shrink.h"

#include "bake/shrink_kernel.h"
#include "bake/value.h"
#include "codec/sample_kernel.h"

#include <omp.h>
#include <string.h>

/* What a value of no weight still counts for, since effects move a map and read beyond the sprite. */
#define LEAST_WEIGHT (1.0f / 256)

/* The first round averages. The others are one over the Chebyshev nodes of 0.2..1, where the spectrum lies.
 */
static const float gains[] = {1, 3.15f, 1.13f};

/* Along one axis. Gap g lies between the texels g - 1 and g, so there is one more gap than texels. */
typedef struct {
    int texels;
    int *first;   /* of the values in each gap, and then their count */
    float *share; /* of each value, for the texel after it */
} axis;

typedef struct {
    const fxb_shrink_source *source;
    axis across, down;
    int threads;
    float *lines; /* two of the source's rows for each thread */
    float *gaps;  /* for each gap down, its sums for the row of texels above and for that below */
} shrinker;

static bool plan_axis(int values, int texels, fxb_arena *arena, axis *plan) {
    *plan = (axis){texels, FXB_NEW(arena, int, texels + 2), FXB_NEW(arena, float, values)};
    if (!plan->first || !plan->share) {
        return false;
    }
    for (int i = 0; i < values; i++) {
        const double at = (i + 0.5) * texels / values + 0.5;
        plan->share[i] = (float)(at - floor(at));
        plan->first[(int)at + 1]++;
    }
    for (int gap = 0; gap <= texels; gap++) {
        plan->first[gap + 1] += plan->first[gap];
    }
    return true;
}

static int texel_at(const shrinker *job, const axis *plan, int place) {
    return fxb_wrap_index(job->source->wrap, place, plan->texels);
}

static void sum_across(const shrinker *job, const float *line, float *sums) {
    const axis *plan = &job->across;
    float carried = 0;
    float first = 0;
    for (int gap = 0; gap <= plan->texels; gap++) {
        float all = 0;
        float after = 0;
        for (int x = plan->first[gap]; x < plan->first[gap + 1]; x++) {
            all += line[x];
            after += line[x] * plan->share[x];
        }
        *(gap ? &sums[gap - 1] : &first) = carried + (all - after);
        carried = after;
    }
    sums[texel_at(job, plan, -1)] += first;
    sums[texel_at(job, plan, plan->texels)] += carried;
}

static void sum_gap(const shrinker *job, const fxb_field *wanted, const fxb_field *drawn, int gap) {
    const fxb_shrink_kernels *kernels = FXB_KERNELS(fxb_shrink_kernels);
    const int width = wanted->width;
    float *upper = job->lines + 2 * fxb_area(width, omp_get_thread_num());
    float *lower = upper + width;
    memset(upper, 0, 2 * (size_t)width * sizeof *upper);
    for (int y = job->down.first[gap]; y < job->down.first[gap + 1]; y++) {
        for (int x = 0; x < width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, width - x);
            float values[FXB_SPAN];
            float weights[FXB_SPAN];
            float misses[FXB_SPAN];
            fxb_field_read(wanted, x, y, count, values);
            fxb_field_read(&job->source->weight, x, y, count, weights);
            fxb_field_read(drawn, x, y, count, misses);
            kernels->weigh_misses(values, weights, LEAST_WEIGHT, count, misses);
            kernels->share_out(misses, job->down.share[y], count, upper + x, lower + x);
        }
    }
    sum_across(job, upper, job->gaps + fxb_area(job->across.texels, 2 * gap));
    sum_across(job, lower, job->gaps + fxb_area(job->across.texels, 2 * gap + 1));
}

/* Gives each texel the weighted sum of wanted - drawn, by its share in each sample. */
static void gather(const shrinker *job, const fxb_field *wanted, const fxb_field *drawn, float *sums) {
    const int width = job->across.texels;
#pragma omp parallel for schedule(dynamic, 4) num_threads(job->threads)
    for (int gap = 0; gap <= job->down.texels; gap++) {
        sum_gap(job, wanted, drawn, gap);
    }
    memset(sums, 0, fxb_area(width, job->down.texels) * sizeof *sums);
    for (int row = 0; row < 2 * (job->down.texels + 1); row++) {
        float *into = sums + fxb_area(width, texel_at(job, &job->down, (row + 1) / 2 - 1));
        FXB_KERNELS(fxb_sample_kernels)->add_weighted(job->gaps + fxb_area(width, row), 1, width, into);
    }
}

static fxb_status run(const fxb_shrink_source *source, const fxb_field *result, float *plane,
                      fxb_arena *scratch, fxb_error *error) {
    const fxb_size large = {source->values.width, source->values.height};
    const size_t count = fxb_area(result->width, result->height);
    shrinker job = {source, .threads = fxb_threads_for(large.width, large.height)};
    job.lines = FXB_NEW_UNSET(scratch, float, 2 * fxb_area(large.width, job.threads));
    job.gaps = FXB_NEW_UNSET(scratch, float, 2 * (count + (size_t)result->width));
    float *masses = FXB_NEW_UNSET(scratch, float, 2 * count);
    if (!job.lines || !job.gaps || !masses || !plan_axis(large.width, result->width, scratch, &job.across) ||
        !plan_axis(large.height, result->height, scratch, &job.down)) {
        return FXB_NO_MEMORY(error);
    }
    float *pulls = masses + count;
    fxb_field ones;
    fxb_field zeros;
    fxb_field drawn;
    FXB_TRY(fxb_value_ramp(large, 1, 0, 0, scratch, &ones, error));
    FXB_TRY(fxb_value_ramp(large, 0, 0, 0, scratch, &zeros, error));
    FXB_TRY(fxb_field_resample(result, FXB_WHOLE, source->wrap, large, scratch, &drawn, error));
    gather(&job, &ones, &zeros, masses);
    memset(plane, 0, count * sizeof *plane);
    for (int round = 0; round < FXB_COUNT(gains); round++) {
        gather(&job, &source->values, round ? &drawn : &zeros, pulls);
        FXB_KERNELS(fxb_shrink_kernels)->move(pulls, masses, gains[round], (int)count, plane);
    }
    return FXB_OK;
}

fxb_status fxb_shrink(const fxb_shrink_source *source, fxb_size size, fxb_arena *arena, fxb_field *result,
                      fxb_error *error) {
    float *plane = NULL;
    FXB_TRY(fxb_field_new(size.width, size.height, arena, result, &plane, error));
    fxb_arena scratch = {0};
    const fxb_status status = run(source, result, plane, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}
