/*
 * Stratified sampling by weight: the pixels' weights are laid end to end and cut into equal strata, and one
 * place is drawn in each. Thin strokes and faint haze so get their due share, which a grid would not give.
 */
#include "bake/dissolve/samples.h"

#include "bake/dissolve/samples_kernel.h"

/* A number in 0..1 that follows no pattern in `index`: two rounds of multiplying and folding. */
static double jitter(int64_t index) {
    uint32_t bits = (uint32_t)index * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return (bits ^ bits >> 13) * 0x1p-32;
}

typedef struct {
    const fxb_field *weight;
    fxb_rect rect;
    fxb_weight_sum *before; /* for each row and the end, the sum of the rows above it */
    int64_t stratum;        /* the weight of one */
    fxb_sample *items;
} drawing;

static fxb_weight_sum read_span(const drawing *job, int x, int y, int *amounts) {
    const int count = fxb_mini(FXB_SPAN, job->rect.width - x);
    float weights[FXB_SPAN];
    fxb_field_read(job->weight, job->rect.x + x, job->rect.y + y, count, weights);
    return FXB_KERNELS(fxb_samples_kernels)->weigh(weights, count, amounts);
}

static void add(fxb_weight_sum *sum, fxb_weight_sum more) {
    sum->total += more.total;
    sum->count += more.count;
    sum->heaviest = fxb_maxi(sum->heaviest, more.heaviest);
}

static void sum_rows(const drawing *job) {
#pragma omp parallel for num_threads(fxb_threads_for(job->rect.width, job->rect.height))
    for (int y = 0; y < job->rect.height; y++) {
        for (int x = 0; x < job->rect.width; x += FXB_SPAN) {
            int amounts[FXB_SPAN];
            add(&job->before[y + 1], read_span(job, x, y, amounts));
        }
    }
    for (int y = 0; y < job->rect.height; y++) {
        add(&job->before[y + 1], job->before[y]);
    }
}

static fxb_sample sample_at(const drawing *job, int x, int y, int weight) {
    return (fxb_sample){(uint16_t)(job->rect.x + x), (uint16_t)(job->rect.y + y), weight};
}

static void take_row(const drawing *job, int y) {
    fxb_sample *next = job->items + job->before[y].count;
    for (int x = 0; x < job->rect.width; x += FXB_SPAN) {
        int amounts[FXB_SPAN];
        const fxb_sample *end = next + read_span(job, x, y, amounts).count;
        for (int i = 0; next < end; i++) {
            if (amounts[i]) {
                *next++ = sample_at(job, x + i, y, amounts[i]);
            }
        }
    }
}

static int64_t place_in(const drawing *job, int64_t stratum) {
    return stratum * job->stratum + (int64_t)(jitter(stratum) * (double)job->stratum);
}

static void draw_row(const drawing *job, int y) {
    int64_t passed = job->before[y].total;
    int64_t stratum = passed / job->stratum;
    stratum += place_in(job, stratum) < passed;
    int64_t place = place_in(job, stratum);
    for (int x = 0; place < job->before[y + 1].total; x += FXB_SPAN) {
        int amounts[FXB_SPAN];
        const int64_t end = passed + read_span(job, x, y, amounts).total;
        for (int i = 0; place < end; i++) {
            for (passed += amounts[i]; place < passed; place = place_in(job, ++stratum)) {
                job->items[stratum] = sample_at(job, x + i, y, 1);
            }
        }
        passed = end;
    }
}

fxb_status fxb_samples_draw(const fxb_field *weight, fxb_rect rect, int most, fxb_arena *arena,
                            fxb_sampling *samples, fxb_error *error) {
    drawing job = {weight, rect, .before = FXB_NEW(arena, fxb_weight_sum, rect.height + 1)};
    if (!job.before) {
        return FXB_NO_MEMORY(error);
    }
    sum_rows(&job);
    const fxb_weight_sum all = job.before[rect.height];
    *samples = (fxb_sampling){.count = all.count, .complete = all.count <= most};
    if (all.count == 0) {
        return FXB_OK;
    }
    samples->heaviest = (float)(all.heaviest / (double)all.total);
    if (!samples->complete) {
        job.stratum = all.total / most;
        const int64_t last = all.total / job.stratum;
        samples->count = (int)last + (place_in(&job, last) < all.total);
    }
    job.items = samples->items = FXB_NEW_UNSET(arena, fxb_sample, samples->count);
    if (!job.items) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel for schedule(static, 16) num_threads(fxb_threads_for(rect.width, rect.height))
    for (int y = 0; y < rect.height; y++) {
        (samples->complete ? take_row : draw_row)(&job, y);
    }
    return FXB_OK;
}

const fxb_sample *fxb_samples_pick(const fxb_sampling *samples, int stride, int index) {
    return samples->items + index * stride + (int)(jitter(index) * stride);
}
