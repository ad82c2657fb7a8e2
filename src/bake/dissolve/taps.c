/* Placing a sprite's samples among a map's texels, as a GPU's bilinear sampler would read them. */
#include "bake/dissolve/taps.h"

/* Along one axis: the texel before a pixel's centre, and the share of the next. */
typedef struct {
    int first;
    float share;
} place;

FXB_INLINE place place_within(int pixel, float scale, int start, int count) {
    const float at =
        fxb_clampf(((float)pixel + 0.5f) * scale - 0.5f, (float)start, (float)(start + count - 1));
    const int first = fxb_mini((int)at, start + fxb_maxi(count - 2, 0));
    return (place){first, at - (float)first};
}

static float read_around(const fxb_fit_job *job, fxb_size reach, place x, place y) {
    const float *upper = job->around + fxb_area(job->size.width, y.first) + x.first;
    const float *lower = upper + (reach.height > 1 ? job->size.width : 0);
    const int right = reach.width > 1;
    return fxb_lerp(fxb_lerp(upper[0], upper[right], x.share), fxb_lerp(lower[0], lower[right], x.share),
                    y.share);
}

static float distance_between(place one, place other) {
    return fabsf((float)(one.first - other.first) + one.share - other.share);
}

typedef struct {
    const fxb_fit_job *job;
    fxb_vec2 scale;
    fxb_taps *taps;
    fxb_tap_leaks *leaks; /* NULL unless the job has neighbours to mind */
    int *latest;          /* for each column of texels, one more than the last batch begun there */
} placer;

/* A gap that repeats the region's side is no neighbour. */
static void find_leak(const placer *work, const fxb_sample *sample, place x, place y, int batch, int tap) {
    const fxb_fit_job *job = work->job;
    const place plain_x = place_within(sample->x, work->scale.x, 0, job->size.width);
    const place plain_y = place_within(sample->y, work->scale.y, 0, job->size.height);
    const float share =
        fxb_saturate(1 - distance_between(plain_x, x)) * fxb_saturate(1 - distance_between(plain_y, y));
    if (share == 1) {
        return;
    }
    const float alone = read_around(job, (fxb_size){job->texels.width, job->texels.height}, x, y);
    const float mixed = read_around(job, job->size, plain_x, plain_y);
    if (fabsf(mixed - alone) >= 1e-6f) {
        work->leaks[batch].own[tap] = share;
        work->leaks[batch].others[tap] = mixed - share * alone;
        work->taps->leaks = work->leaks;
    }
}

/* Samples come row by row, so only a column's latest batch can be the one with room. */
static int batch_at(const placer *work, int x, int y) {
    fxb_taps *taps = work->taps;
    const int latest = work->latest[x] - 1;
    if (latest >= 0 && taps->batches[latest].y == y && taps->batches[latest].used < FXB_TAPS) {
        return latest;
    }
    taps->batches[taps->count] = (fxb_tap_batch){.x = (uint16_t)x, .y = (uint16_t)y};
    if (work->leaks) {
        work->leaks[taps->count] = (fxb_tap_leaks){.own = {1, 1, 1, 1}};
    }
    work->latest[x] = ++taps->count;
    return taps->count - 1;
}

static void add_tap(const placer *work, const fxb_sample *sample, int32_t weight) {
    const fxb_rect texels = work->job->texels;
    const place x = place_within(sample->x, work->scale.x, texels.x, texels.width);
    const place y = place_within(sample->y, work->scale.y, texels.y, texels.height);
    const int index = batch_at(work, x.first - texels.x, y.first - texels.y);
    fxb_tap_batch *batch = &work->taps->batches[index];
    const int tap = batch->used++;
    batch->across[tap] = x.share;
    batch->down[tap] = y.share;
    batch->weight[tap] = weight;
    if (work->leaks) {
        find_leak(work, sample, x, y, index, tap);
    }
}

/* Where the weights' sum would not fit, each loses low bits, and hands them on to the next. */
static void add_taps(const placer *work, const fxb_sampling *samples, int stride) {
    int dropped = 0;
    while (samples->complete && (int64_t)work->taps->samples * UINT16_MAX >> dropped > INT32_MAX) {
        dropped++;
    }
    for (int i = 0, carried = 0; i < work->taps->samples; i++) {
        const fxb_sample *sample = stride > 1 ? fxb_samples_pick(samples, stride, i) : &samples->items[i];
        carried += sample->weight;
        add_tap(work, sample, carried >> dropped);
        carried &= (1 << dropped) - 1;
    }
}

fxb_status fxb_taps_place(const fxb_fit_job *job, const fxb_sampling *samples, int wanted, fxb_arena *arena,
                          fxb_taps *taps, fxb_error *error) {
    const fxb_rect texels = job->texels;
    const int stride = fxb_maxi(samples->count / wanted, 1);
    const int count = samples->count / stride;
    const int most = fxb_mini(count, count / FXB_TAPS + texels.width * texels.height);
    *taps = (fxb_taps){.batches = FXB_NEW_UNSET(arena, fxb_tap_batch, most),
                       .samples = count,
                       .texels = job->plane + fxb_area(job->size.width, texels.y) + texels.x,
                       .stride = job->size.width,
                       .right = texels.width > 1,
                       .below = texels.height > 1 ? job->size.width : 0};
    const placer work = {job,
                         {(float)job->size.width / (float)job->weight->width,
                          (float)job->size.height / (float)job->weight->height},
                         taps,
                         job->around ? FXB_NEW_UNSET(arena, fxb_tap_leaks, most) : NULL,
                         FXB_NEW(arena, int, texels.width)};
    if (!taps->batches || (job->around && !work.leaks) || !work.latest) {
        return FXB_NO_MEMORY(error);
    }
    add_taps(&work, samples, stride);
    return FXB_OK;
}

void fxb_taps_mark_in_use(const fxb_taps *taps, const fxb_fit_job *job) {
    bool *first = job->in_use + (taps->texels - job->plane);
    for (const fxb_tap_batch *batch = taps->batches; batch < taps->batches + taps->count; batch++) {
        bool *upper = first + fxb_area(taps->stride, batch->y) + batch->x;
        for (int i = 0; i < batch->used; i++) {
            const int right = batch->across[i] > 0 ? taps->right : 0;
            const int below = batch->down[i] > 0 ? taps->below : 0;
            upper[0] = upper[right] = upper[below] = upper[below + right] = true;
        }
    }
}
