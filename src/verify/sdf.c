/* An SDF against the mask's own pixels. No distance transform takes part, so a fault in ours would show. */
#include "bake/sdf/sdf.h"
#include "verify/checks.h"
#include "verify/verify_kernel.h"

#include <string.h>

enum { SLOPE_BINS = 2000, SLOPE_PROBES = 1 << 16, LEAST_PROBES = 24 };

typedef struct {
    const fxb_subject *subject;
    fxb_mask masks[1 + FXB_MAX_LIST];
    int mask_count;
    float scale;    /* from value - 0.5 to input pixels, negative inside */
    fxb_vec2 texel; /* in input pixels */

    /* The cell in hand. */
    fxb_rect rect;
    fxb_field texels, sampled; /* as stored, and at each input pixel */

    float contour;
    int64_t edges, lost, first_lost;
    int slopes[SLOPE_BINS]; /* a histogram, in thousandths */
} survey;

static float distance_at(const survey *job, int x, int y) {
    float value = 0;
    fxb_field_read(&job->texels, x, y, 1, &value);
    return (value - 0.5f) * job->scale;
}

/* Marks pixels of the cell from x - 1 to x + count. Beyond the cell, its sides carry on. */
static void read_sides(const survey *job, int x, int y, int count, uint8_t *sides) {
    const int first = fxb_maxi(x - 1, 0);
    const int end = fxb_mini(x + count + 1, job->rect.width);
    memset(sides, 0, (size_t)count + 2);
    for (int i = 0; i < job->mask_count; i++) {
        const fxb_mask *mask = &job->masks[i];
        const uint8_t *row = fxb_mask_row(mask, job->rect.y + fxb_clampi(y, 0, job->rect.height - 1));
        FXB_KERNELS(fxb_verify_kernels)
            ->mark_inside(row + ((job->rect.x + first) << mask->wide), mask->wide, mask->level, end - first,
                          sides + first - x + 1);
    }
    sides[0] = sides[first - x + 1];
    sides[count + 1] = sides[end - x];
}

/* A pixel on the wrong side is only displaced, not lost, if one of the texels around is on its side. */
static bool is_lost(const survey *job, int x, int y, bool inside) {
    const fxb_window frame = job->subject->texture->input;
    const fxb_size size = {job->texels.width, job->texels.height};
    const int u =
        (int)((frame.x + frame.width * ((float)x + 0.5f) / (float)job->rect.width) * (float)size.width);
    const int v =
        (int)((frame.y + frame.height * ((float)y + 0.5f) / (float)job->rect.height) * (float)size.height);
    /* A margin between the shape and the frame is no gap: it opens onto what lies beyond. */
    const bool at_frame = u < 1 || v < 1 || u > size.width - 2 || v > size.height - 2;
    if (!inside && at_frame && job->subject->texture->wrap[0] == FXB_CLAMP) {
        return false;
    }
    const int first = fxb_clampi(u - 1, 0, size.width - 1);
    const int count = fxb_mini(u + 2, size.width) - first;
    for (int row = fxb_maxi(v - 1, 0); row < fxb_mini(v + 2, size.height); row++) {
        float values[3];
        fxb_field_read(&job->texels, first, row, count, values);
        for (int i = 0; i < count; i++) {
            if (((values[i] - 0.5f) * job->scale < 0) == inside) {
                return false;
            }
        }
    }
    return true;
}

static bool is_shrunken(const survey *job) {
    return job->texel.x > 1.01f || job->texel.y > 1.01f;
}

static void compare_with_mask(survey *job) {
    const fxb_verify_kernels *kernels = FXB_KERNELS(fxb_verify_kernels);
    float contour = job->contour;
    int64_t edges = 0;
    int64_t lost = 0;
    int64_t first_lost = job->first_lost;
#pragma omp parallel for reduction(max : contour) reduction(+ : edges, lost) reduction(min : first_lost) \
    num_threads(fxb_threads_for(job->rect.width, job->rect.height))
    for (int y = 0; y < job->rect.height; y++) {
        for (int x = 0; x < job->rect.width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, job->rect.width - x);
            uint8_t rows[3][FXB_SPAN + 2];
            uint8_t sides[FXB_SPAN];
            float values[FXB_SPAN];
            for (int i = 0; i < 3; i++) {
                read_sides(job, x, y + i - 1, count, rows[i]);
            }
            edges += kernels->mark_edge(rows[0] + 1, rows[1] + 1, rows[2] + 1, count, sides);
            fxb_field_read(&job->sampled, x, y, count, values);
            const float worst = kernels->contour_error(values, job->scale, sides, count);
            contour = fxb_maxf(contour, worst);
            for (int i = 0; worst > 0 && is_shrunken(job) && i < count; i++) {
                const bool inside = sides[i] & FXB_SIDE_INSIDE;
                if (((values[i] - 0.5f) * job->scale < 0) != inside && is_lost(job, x + i, y, inside)) {
                    const int64_t place = (int64_t)(job->rect.y + y) * FXB_MAX_SIDE + job->rect.x + x + i;
                    first_lost = place < first_lost ? place : first_lost;
                    lost++;
                }
            }
        }
    }
    job->contour = contour;
    job->edges += edges;
    job->lost += lost;
    job->first_lost = first_lost;
}

/* Returns false where the field is clamped, or bends as it does on the ridges between edges. */
static bool slope_at(const survey *job, int x, int y, int span, float *slope) {
    const float reach = (0.5f - fxb_depth_step(job->subject->depth)) * fabsf(job->scale);
    const float here = distance_at(job, x, y);
    float squares = 0;
    float bend = 0;
    for (int axis = 0; axis < 2; axis++) {
        const float run = (float)span * (axis ? job->texel.y : job->texel.x);
        const float before = distance_at(job, x - span * !axis, y - span * axis);
        const float after = distance_at(job, x + span * !axis, y + span * axis);
        if (!(fabsf(before) < reach && fabsf(after) < reach)) {
            return false;
        }
        squares += (after - before) * (after - before) / (4 * run * run);
        bend += fabsf(before + after - 2 * here) / run;
    }
    *slope = sqrtf(squares);
    return fabsf(here) > 1 && bend < 0.3f * *slope;
}

/* Differences span enough texels that rounding does not swamp them. */
static void probe_slopes(survey *job, int cell_count) {
    const fxb_size size = {job->texels.width, job->texels.height};
    const float step = fxb_depth_step(job->subject->depth) * fabsf(job->scale);
    const int span = 1 + (int)fxb_minf(16 * step / fxb_minf(job->texel.x, job->texel.y), FXB_MAX_SIDE);
    const int stride =
        1 + (int)sqrtf((float)fxb_area(size.width, size.height) * (float)cell_count / SLOPE_PROBES);
    for (int y = span, row = 0; y < size.height - span; y += stride, row++) {
        for (int x = span + row % stride; x < size.width - span; x += stride) {
            float slope = 0;
            if (slope_at(job, x, y, span, &slope)) {
                job->slopes[(int)fxb_minf(1000 * slope + 0.5f, SLOPE_BINS - 1)]++;
            }
        }
    }
}

static fxb_status note_slope(const survey *job) {
    const float limit = job->subject->limits->slope;
    int total = 0;
    for (int i = 0; i < SLOPE_BINS; i++) {
        total += job->slopes[i];
    }
    if (total < LEAST_PROBES) {
        return fxb_subject_note(job->subject, "slope", 0, limit,
                                "too few texels lie clear of the edge to measure it");
    }
    int median = 0;
    for (int below = job->slopes[0]; 2 * below < total; below += job->slopes[median]) {
        median++;
    }
    return fxb_subject_note(job->subject, "slope", fabsf((float)(median - 1000)) / 1000, limit,
                            "from one: the median slope is %.3f", median / 1000.0);
}

static fxb_status note_lost(const survey *job) {
    const float limit = job->subject->limits->lost;
    if (job->lost == 0) {
        return fxb_subject_note(job->subject, "lost", 0, limit,
                                "of the outline; shrinking kept every feature");
    }
    const float share = fxb_minf((float)job->lost / fxb_maxf((float)job->edges, 1), 1);
    return fxb_subject_note(
        job->subject, "lost", share, limit,
        "of the outline: thin features of %ld pixels were lost by shrinking, the first at %d,%d",
        (long)job->lost, (int)(job->first_lost % FXB_MAX_SIDE), (int)(job->first_lost / FXB_MAX_SIDE));
}

/* Values are decoded as the file's record tells its users to. */
static float scale_of(const fxb_subject *subject) {
    const float spread =
        subject->record->spread > 1e-3f ? subject->record->spread : subject->texture->record.spread;
    return ((const fxb_sdf_params *)subject->params)->inside == FXB_INSIDE_HIGH ? -2 * spread : 2 * spread;
}

static fxb_status start(const fxb_subject *subject, survey *job) {
    const fxb_sdf_params *params = subject->params;
    const fxb_baked *baked = subject->baked;
    const fxb_mask *mask = &baked->loaded->mask;
    const fxb_bake_job reader = {.mask = mask,
                                 .mask_params = &subject->plan->preset->keys.mask,
                                 .pictures = baked->pictures,
                                 .arena = baked->scratch};
    job->subject = subject;
    job->scale = scale_of(subject);
    job->texel = (fxb_vec2){(float)(mask->width + 2 * params->pad) / (float)subject->stored.width,
                            (float)(mask->height + 2 * params->pad) / (float)subject->stored.height};
    job->first_lost = INT64_MAX;
    job->masks[job->mask_count++] = *mask;
    for (int i = 0; i < params->masks.count; i++) {
        FXB_TRY(fxb_texture_mask(&reader, (const fxb_source *)params->masks.items + i,
                                 &job->masks[job->mask_count++], subject->error));
    }
    return FXB_OK;
}

fxb_status fxb_verify_sdf(const fxb_subject *subject) {
    const fxb_size grid = ((const fxb_sdf_params *)subject->params)->cells;
    fxb_arena *scratch = subject->baked->scratch;
    survey *job = FXB_NEW(scratch, survey, 1);
    FXB_TRY(job ? start(subject, job) : FXB_NO_MEMORY(subject->error));
    for (int i = 0; i < grid.width * grid.height; i++) {
        job->rect = fxb_cell_rect(grid, (fxb_size){job->masks[0].width, job->masks[0].height}, i);
        FXB_TRY(fxb_verify_cell(&subject->stored, grid, i, scratch, &job->texels, subject->error));
        FXB_TRY(fxb_field_resample(&job->texels, subject->texture->input, subject->texture->wrap[0],
                                   (fxb_size){job->rect.width, job->rect.height}, scratch, &job->sampled,
                                   subject->error));
        compare_with_mask(job);
        probe_slopes(job, grid.width * grid.height);
    }
    const float rounding = 0.5f * fxb_depth_step(subject->depth) * fabsf(job->scale);
    const float texel = fxb_maxf(fxb_maxf(job->texel.x, job->texel.y), 1);
    FXB_TRY(fxb_subject_note(subject, "contour", fxb_maxf(job->contour - rounding, 0) / texel,
                             subject->limits->contour, "texels from the mask's edge, at worst"));
    FXB_TRY(note_slope(job));
    return is_shrunken(job) ? note_lost(job) : FXB_OK;
}
