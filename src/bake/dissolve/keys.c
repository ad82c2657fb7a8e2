/*
 * A key's front is where it borders the part of the shape that is gone. The shape's own outline is no
 * part of it: otherwise a sprite would also wear away from its sides between one key and the next.
 */
#include "bake/dissolve/keys.h"

#include "bake/dissolve/keys_kernel.h"
#include "bake/pace.h"
#include "bake/sdf/distance.h"

#include <inttypes.h>
#include <string.h>

enum { KNOTS = 4 };

typedef struct {
    const fxb_mask *shape;
    const fxb_keys_kernels *kernels;
    uint8_t *whole;          /* the shape; these four are coverage, in which 128 is inside */
    uint8_t *kept, *gone;    /* its two parts at this key */
    uint8_t *earlier;        /* what the key before kept */
    fxb_field fronts[KNOTS]; /* of the last few keys */
    float *front_planes[KNOTS];
    fxb_knot knots[KNOTS]; /* the newest last */
    int knot_count;
    float start; /* until then the shape is whole */
    float *values;
} interpolation;

/*
 * Where a key shares the shape's outline, the two are seldom rounded alike. A pixel that is gone between the
 * key and the outside is no front: it would throw a spike outwards.
 */
static void drop_slivers(const interpolation *job) {
    const int width = job->shape->width;
    const int height = job->shape->height;
#pragma omp parallel for num_threads(fxb_threads_for(width, height))
    for (int y = 0; y < height; y++) {
        const size_t row = fxb_area(width, y);
        job->kernels->drop_slivers(job->whole + row + 1, job->kept + row + 1, 1, width - 2,
                                   job->gone + row + 1);
        if (y > 0 && y < height - 1) {
            job->kernels->drop_slivers(job->whole + row, job->kept + row, width, width, job->gone + row);
        }
    }
}

/* Splits the shape by the next key, and counts its pixels and those that the key before lacks. */
static fxb_overlap split(interpolation *job, const fxb_mask *key) {
    const int width = job->shape->width;
    uint8_t *spare = job->earlier;
    job->earlier = job->kept;
    job->kept = spare;
    int64_t inside = 0;
    int64_t beyond = 0;
#pragma omp parallel for num_threads(fxb_threads_for(width, job->shape->height)) reduction(+ : inside, beyond)
    for (int y = 0; y < job->shape->height; y++) {
        const size_t row = fxb_area(width, y);
        job->kernels->split(job->shape, key, y, job->whole + row, job->kept + row, job->gone + row);
        job->kernels->count(job->kept + row, job->earlier + row, width, &inside, &beyond);
    }
    drop_slivers(job);
    return (fxb_overlap){inside, beyond};
}

static fxb_status measure(const interpolation *job, const uint8_t *coverage, fxb_arena *arena,
                          fxb_field *field, fxb_error *error) {
    const fxb_mask mask = {job->shape->width, job->shape->height, coverage,  (size_t)job->shape->width,
                           .level = 128,      .threshold = 0.5f,  .peak = 1, .edges = job->shape->edges};
    fxb_distance distance;
    FXB_TRY(fxb_distance_measure(&mask, &(fxb_distance_options){.reach = FXB_FAR}, arena, &distance, error));
    *field = distance.field;
    return FXB_OK;
}

static bool any_gone(const interpolation *job) {
    int64_t inside = 0;
    int64_t stray = 0;
    for (int y = 0; y < job->shape->height && !inside; y++) {
        const uint8_t *row = job->gone + fxb_area(job->shape->width, y);
        job->kernels->count(row, row, job->shape->width, &inside, &stray);
    }
    return inside;
}

/* Fills the front of the key just split. A key that is the whole shape has only its outline for one. */
static fxb_status measure_front(const interpolation *job, int index, fxb_arena *scratch, fxb_error *error) {
    const int width = job->shape->width;
    const bool whole = !any_gone(job);
    fxb_field to_kept;
    fxb_field to_gone;
    FXB_TRY(measure(job, job->kept, scratch, &to_kept, error));
    if (!whole) {
        FXB_TRY(measure(job, job->gone, scratch, &to_gone, error));
    }
#pragma omp parallel for num_threads(fxb_threads_for(width, job->shape->height))
    for (int y = 0; y < job->shape->height; y++) {
        float *row = job->front_planes[index % KNOTS] + fxb_area(width, y);
        const float *earlier = index ? job->front_planes[(index - 1) % KNOTS] + fxb_area(width, y) : NULL;
        fxb_field_read(&to_kept, 0, y, width, row);
        for (int x = 0; !whole && x < width; x += FXB_SPAN) {
            float gone[FXB_SPAN];
            fxb_field_read(&to_gone, x, y, fxb_mini(FXB_SPAN, width - x), gone);
            job->kernels->front(row + x, gone, earlier ? earlier + x : NULL, fxb_mini(FXB_SPAN, width - x));
        }
    }
    return FXB_OK;
}

/* Takes the next knot, and fills the interval that now has both its neighbours. */
static void add_knot(interpolation *job, fxb_knot knot) {
    memmove(job->knots, job->knots + 1, (KNOTS - 1) * sizeof knot);
    job->knots[KNOTS - 1] = knot;
    if (++job->knot_count < KNOTS) {
        return;
    }
    const int width = job->shape->width;
#pragma omp parallel for num_threads(fxb_threads_for(width, job->shape->height))
    for (int y = 0; y < job->shape->height; y++) {
        job->kernels->interpolate(job->knots, job->knot_count == KNOTS, fxb_area(width, y), width,
                                  job->values);
    }
}

/* The start or the end: a key's front, moved as far as the shape goes, haze aside. Each counts twice. */
static void add_end(interpolation *job, int index, bool start, float time) {
    const fxb_field coverage = fxb_mask_field(job->shape);
    const fxb_interval range = fxb_pace_range(&job->fronts[index % KNOTS], &coverage, job->shape->haze);
    const float shift = start ? -fxb_maxf(range.high, 0.5f) : fxb_maxf(-range.low, 0.5f);
    add_knot(job, (fxb_knot){job->front_planes[index % KNOTS], shift, time});
    add_knot(job, job->knots[KNOTS - 1]);
}

static fxb_status add_key(interpolation *job, int index, float time, fxb_arena *scratch, fxb_error *error) {
    if (index < KNOTS) {
        FXB_TRY(fxb_field_new(job->shape->width, job->shape->height, scratch, &job->fronts[index],
                              &job->front_planes[index], error));
    }
    fxb_arena distances = {0};
    const fxb_status status = measure_front(job, index, &distances, error);
    fxb_arena_free(&distances);
    FXB_TRY(status);
    if (index == 0) {
        add_end(job, 0, true, job->start);
    }
    add_knot(job, (fxb_knot){job->front_planes[index % KNOTS], 0, time});
    return FXB_OK;
}

static fxb_status interpolate(interpolation *job, const fxb_key *keys, int count, fxb_arena *scratch,
                              fxb_error *error) {
    int used = 0;
    float end = 1;
    for (int i = 0; i < count; i++) {
        const fxb_overlap overlap = split(job, &keys[i].mask);
        if (i > 0 && !fxb_overlap_is_nested(overlap)) {
            return FXB_REFUSE(
                error, "keys are not nested: %s has %" PRId64 " pixels outside %s, which should hold it",
                keys[i].name, overlap.beyond, keys[i - 1].name);
        }
        /* An empty key ends the dissolve, and a whole one puts off its start. */
        if (overlap.inside == 0 || keys[i].time > end) {
            end = fxb_minf(end, keys[i].time);
        } else if (used == 0 && !any_gone(job)) {
            job->start = keys[i].time;
        } else {
            FXB_TRY(add_key(job, used++, keys[i].time, scratch, error));
        }
    }
    if (used == 0) {
        split(job, job->shape);
        FXB_TRY(add_key(job, used++, job->start, scratch, error));
    }
    add_end(job, used - 1, false, end);
    return FXB_OK;
}

fxb_status fxb_keys_interpolate(const fxb_mask *shape, const fxb_key *keys, int count, fxb_arena *arena,
                                fxb_field *field, fxb_error *error) {
    interpolation job = {.shape = shape, .kernels = FXB_KERNELS(fxb_keys_kernels)};
    FXB_TRY(fxb_field_new(shape->width, shape->height, arena, field, &job.values, error));
    fxb_arena scratch = {0};
    const size_t area = fxb_area(shape->width, shape->height);
    job.whole = fxb_arena_alloc(&scratch, 4, area, true);
    if (!job.whole) {
        return FXB_NO_MEMORY(error);
    }
    job.kept = job.whole + area;
    job.gone = job.kept + area;
    job.earlier = job.gone + area;
    const fxb_status status = interpolate(&job, keys, count, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}
