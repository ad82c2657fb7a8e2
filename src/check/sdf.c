/* An SDF against the mask's own pixels. No distance transform takes part, so a fault in ours would show. */
#include "bake/sdf/sdf.h"
#include "check/check_kernel.h"
#include "check/checks.h"
#include "job/drawn_shape.h"
#include "shape/mask_kernel.h"

#include <string.h>

enum { SLOPE_BINS = 2000, SLOPE_PROBES = 1 << 16, REGION_PROBES = 1 << 11, LEAST_PROBES = 24 };

/* In pixels. Each one on the wrong side costs its square. */
enum { MOST_REACH = 16 };

typedef struct {
    const fxb_subject *subject;
    fxb_drawn_shape shape;
    float scale;    /* from value - 0.5 to input pixels, negative inside */
    fxb_vec2 texel; /* in input pixels */
    bool seeks_lost;
    float unit;        /* of the contour's figure, in input pixels */
    int reach;         /* how far to look for the edge from a pixel on the wrong side; 0 not to */
    fxb_size size;     /* of the masks */
    fxb_field sampled; /* at each of their pixels */

    float contour;
    int64_t edges, lost, first_lost;
    int slopes[SLOPE_BINS]; /* a histogram, in thousandths */
} comparison;

static float distance_at(const comparison *job, int x, int y) {
    float value = 0;
    fxb_field_read(&job->shape.sdf, x, y, 1, &value);
    return (value - 0.5f) * job->scale;
}

/* Marks pixels from x - 1 to x + count. Beyond the mask, its sides carry on. */
static void read_sides(const comparison *job, int x, int y, int count, uint8_t *sides) {
    const int first = fxb_maxi(x - 1, 0);
    const int end = fxb_mini(x + count + 1, job->size.width);
    memset(sides, 0, (size_t)count + 2);
    for (int i = 0; i < job->shape.mask_count; i++) {
        const fxb_rect line = {first, fxb_clampi(y, 0, job->size.height - 1), end - first, 1};
        const fxb_mask part = fxb_mask_crop(&job->shape.masks[i], line);
        FXB_KERNELS(fxb_mask_kernels)->mark_sides(&part, 0, 1, 0, sides + first - x + 1);
    }
    sides[0] = sides[first - x + 1];
    sides[count + 1] = sides[end - x];
}

/* A pixel on the wrong side is only displaced, not lost, if one of the texels around is on its side. */
static bool is_lost(const comparison *job, int x, int y, bool inside) {
    const fxb_window frame = job->shape.input;
    const fxb_size size = {job->shape.sdf.width, job->shape.sdf.height};
    const int u =
        (int)((frame.x + frame.width * ((float)x + 0.5f) / (float)job->size.width) * (float)size.width);
    const int v =
        (int)((frame.y + frame.height * ((float)y + 0.5f) / (float)job->size.height) * (float)size.height);
    /* A margin between the shape and the frame is no gap: it opens onto what lies beyond. */
    const bool at_frame = u < 1 || v < 1 || u > size.width - 2 || v > size.height - 2;
    if (!inside && at_frame && job->subject->texture->wrap[0] == FXB_CLAMP) {
        return false;
    }
    const int first = fxb_clampi(u - 1, 0, size.width - 1);
    const int count = fxb_mini(u + 2, size.width) - first;
    for (int row = fxb_maxi(v - 1, 0); row < fxb_mini(v + 2, size.height); row++) {
        float values[3];
        fxb_field_read(&job->shape.sdf, first, row, count, values);
        for (int i = 0; i < count; i++) {
            if (((values[i] - 0.5f) * job->scale < 0) == inside) {
                return false;
            }
        }
    }
    return true;
}

/*
 * How far a pixel lies behind the edge pixels on its side, up to the reach. A value says that only while the
 * slope is one, and a map of a few texels can be nearly flat.
 */
static float depth_of(const comparison *job, int x, int y, bool inside) {
    const int reach = job->reach;
    int nearest = (reach + 1) * (reach + 1);
    for (int v = fxb_maxi(y - reach, 0); v <= fxb_mini(y + reach, job->size.height - 1); v++) {
        for (int u = fxb_maxi(x - reach, 0); u <= fxb_mini(x + reach, job->size.width - 1); u++) {
            bool there = false;
            for (const fxb_mask *mask = job->shape.masks; mask < job->shape.masks + job->shape.mask_count;
                 mask++) {
                there = there || fxb_mask_sample(mask, u, v) >= mask->level;
            }
            nearest = there == inside ? nearest : fxb_mini(nearest, (u - x) * (u - x) + (v - y) * (v - y));
        }
    }
    return sqrtf((float)nearest) - 1;
}

static void compare_with_mask(comparison *job) {
    const fxb_check_kernels *kernels = FXB_KERNELS(fxb_check_kernels);
    float contour = 0;
    int64_t edges = 0;
    int64_t lost = 0;
    int64_t first_lost = INT64_MAX;
#pragma omp parallel for reduction(max : contour) reduction(+ : edges, lost) reduction(min : first_lost) \
    num_threads(fxb_threads_for(job->size.width, job->size.height))
    for (int y = 0; y < job->size.height; y++) {
        for (int x = 0; x < job->size.width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, job->size.width - x);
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
            for (int i = 0; worst > 0 && job->seeks_lost && i < count; i++) {
                const bool inside = sides[i] & FXB_SIDE_INSIDE;
                const bool wrong = ((values[i] - 0.5f) * job->scale < 0) != inside;
                if (wrong && !(sides[i] & FXB_SIDE_EDGE) && contour < (float)job->reach) {
                    contour = fxb_maxf(contour, depth_of(job, x + i, y, inside));
                }
                if (wrong && is_lost(job, x + i, y, inside)) {
                    const int64_t place = (int64_t)(job->shape.y + y) * FXB_MAX_SIDE + job->shape.x + x + i;
                    first_lost = place < first_lost ? place : first_lost;
                    lost++;
                }
            }
        }
    }
    job->contour = contour;
    job->edges = edges;
    job->lost = lost;
    job->first_lost = first_lost;
}

/* Returns false where the field is clamped, or bends as it does on the ridges between edges. */
static bool slope_at(const comparison *job, int x, int y, int span, float *slope) {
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
static void probe_slopes(comparison *job) {
    const fxb_placement *placement = job->subject->placement;
    const int probes =
        placement ? fxb_maxi(SLOPE_PROBES / placement->atlas->count, REGION_PROBES) : SLOPE_PROBES;
    const fxb_size size = {job->shape.sdf.width, job->shape.sdf.height};
    const float step = fxb_depth_step(job->subject->depth) * fabsf(job->scale);
    const int span = 1 + (int)fxb_minf(16 * step / fxb_minf(job->texel.x, job->texel.y), FXB_MAX_SIDE);
    const int stride = 1 + (int)sqrtf((float)fxb_area(size.width, size.height) / (float)probes);
    for (int y = span, row = 0; y < size.height - span; y += stride, row++) {
        for (int x = span + row % stride; x < size.width - span; x += stride) {
            float slope = 0;
            if (slope_at(job, x, y, span, &slope)) {
                job->slopes[(int)fxb_minf(1000 * slope + 0.5f, SLOPE_BINS - 1)]++;
            }
        }
    }
}

/* A probe across a ridge or a corner can only read too low, so the upper quartile stands for them all. */
static fxb_status note_slope(const comparison *job) {
    const float limit = job->subject->limits->slope;
    int total = 0;
    for (int i = 0; i < SLOPE_BINS; i++) {
        total += job->slopes[i];
    }
    if (total < LEAST_PROBES) {
        return fxb_subject_note_unmeasured(job->subject, "slope",
                                           "too few texels lie clear of the edge and within the spread");
    }
    int quartile = 0;
    for (int below = job->slopes[0]; 4 * below < 3 * total; below += job->slopes[quartile]) {
        quartile++;
    }
    return fxb_subject_note(job->subject, "slope", fabsf((float)(quartile - 1000)) / 1000, limit,
                            "from one: the slope is %.3f", quartile / 1000.0);
}

static fxb_status note_lost(const comparison *job) {
    const float limit = job->subject->limits->lost;
    if (job->lost == 0) {
        return fxb_subject_note(job->subject, "lost", 0, limit,
                                "of the outline: each feature and gap has a texel");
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

static fxb_status note_topology(comparison *job) {
    const fxb_subject *subject = job->subject;
    const float limit = fxb_topology_limit(subject->limits);
    fxb_topology topology;
    fxb_text words = {.arena = subject->scratch};
    FXB_TRY(fxb_field_store(&job->shape.sdf, words.arena, subject->error));
    FXB_TRY(fxb_topology_compare(&job->shape, &topology, subject->error));
    if (topology.too_intricate && topology.changed <= limit) {
        return fxb_subject_note_unmeasured(subject, "topology", "the outline is too intricate to follow");
    }
    fxb_topology_describe(&topology, &words);
    FXB_TRY(fxb_text_finish(&words, subject->error));
    return fxb_subject_note(subject, "topology", topology.changed, limit, "of the outline: %s", words.data);
}

/* A limit in texels would grow as a small budget shrank the map. */
static bool is_held_to_full_size(const fxb_subject *subject) {
    return subject->job->preset->textures[subject->budget->index].storage.budget == FXB_BUDGET_SMALL &&
           subject->about.level == 0;
}

static float longer_side(fxb_vec2 texel) {
    return fxb_maxf(fxb_maxf(texel.x, texel.y), 1);
}

static void choose_unit(comparison *job) {
    const fxb_subject *subject = job->subject;
    job->unit = longer_side(job->texel);
    if (is_held_to_full_size(subject)) {
        const fxb_size full = fxb_size_of_texture(&subject->budget->full);
        job->unit = fxb_maxf(job->unit * (float)subject->stored.width / (float)full.width, 1);
        const float allowed = subject->limits->contour * job->unit;
        job->reach = allowed < MOST_REACH - 1 ? (int)allowed + 2 : 0;
    }
}

static fxb_status note_contour(const comparison *job) {
    const fxb_subject *subject = job->subject;
    const float rounding = 0.5f * fxb_depth_step(subject->depth) * fabsf(job->scale);
    const float figure = fxb_maxf(job->contour - rounding, 0) / job->unit;
    /* No value can say that the contour is further off than the spread. */
    const bool blind = 0.5f * fabsf(job->scale) < longer_side(job->texel);
    if (figure <= subject->limits->contour && (blind || !job->edges)) {
        return fxb_subject_note_unmeasured(
            subject, "contour", blind ? "the spread is under a texel" : "the mask has no edge in reach");
    }
    return fxb_subject_note(subject, "contour", figure, subject->limits->contour,
                            "%s from the mask's edge, at worst",
                            is_held_to_full_size(subject) ? "texels of the exact budget" : "texels");
}

/* Where a texel beside the edge is clamped, filtering no longer finds the edge, and draws stairs. */
static fxb_status note_jagged(const comparison *job) {
    const float texel = fxb_maxf(job->texel.x, job->texel.y);
    const float spread = 0.5f * fabsf(job->scale);
    return fxb_subject_note(
        job->subject, "jagged", roundf(1000 * texel / spread) / 1000, job->subject->limits->jagged,
        "spreads to a texel, which is %.4g pixels against a spread of %.4g", (double)texel, (double)spread);
}

/* A mip level is meant to lose detail, so only its contour is held to the mask. */
static fxb_status check_sprite(const fxb_subject *subject) {
    comparison *job = FXB_NEW(subject->scratch, comparison, 1);
    if (!job) {
        return FXB_NO_MEMORY(subject->error);
    }
    fxb_drawn_shape *shape = &job->shape;
    FXB_TRY(fxb_job_drawn_shape(subject->job, subject->index, &subject->stored, subject->region,
                                subject->scratch, shape, subject->error));
    job->subject = subject;
    job->scale = scale_of(subject) * (float)fxb_mask_density(shape->masks);
    job->texel = fxb_drawn_texel(shape);
    job->seeks_lost = subject->about.level == 0 && fxb_drawn_is_shrunken(shape);
    job->size = (fxb_size){shape->masks->width, shape->masks->height};
    FXB_TRY(fxb_field_resample(&shape->sdf, shape->input, shape->wrap, job->size, subject->scratch,
                               &job->sampled, subject->error));
    choose_unit(job);
    compare_with_mask(job);
    FXB_TRY(note_contour(job));
    if (subject->about.level > 0) {
        return FXB_OK;
    }
    probe_slopes(job);
    FXB_TRY(note_slope(job));
    FXB_TRY(note_jagged(job));
    FXB_TRY(job->seeks_lost ? note_lost(job) : FXB_OK);
    return job->seeks_lost ? note_topology(job) : FXB_OK;
}

fxb_status fxb_verify_sdf(const fxb_subject *subject) {
    return fxb_verify_each_region(subject, check_sprite);
}
