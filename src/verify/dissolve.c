/* A dissolve map's timing, from a histogram of its values weighted by coverage or by surface area. */
#include "bake/dissolve/dissolve.h"
#include "bake/surface/surface.h"
#include "verify/checks.h"
#include "verify/verify_kernel.h"

#include <string.h>

enum { BINS = FXB_PACE_BINS, PER_BYTE = BINS / 255 };

/* Each is a share of the whole weight. */
typedef struct {
    double gone[BINS + 1]; /* at progress k / BINS */
    double left;           /* at progress 1 */
    double heaviest_texel;
} timing;

/* Returns false if nothing has weight. */
static bool measure(const fxb_field *values, const fxb_field *weight, timing *found) {
    uint64_t bins[BINS + 2] = {0};
    int heaviest = 0;
#pragma omp parallel for schedule(static, 16) reduction(+ : bins) reduction(max : heaviest) \
    num_threads(fxb_threads_for(values->width, values->height))
    for (int y = 0; y < values->height; y++) {
        for (int x = 0; x < values->width; x += FXB_SPAN) {
            const int count = fxb_mini(FXB_SPAN, values->width - x);
            float span[FXB_SPAN];
            float weights[FXB_SPAN];
            fxb_field_read(values, x, y, count, span);
            fxb_field_read(weight, x, y, count, weights);
            heaviest = fxb_maxi(heaviest, FXB_KERNELS(fxb_verify_kernels)->tally(span, weights, count, bins));
        }
    }
    if (heaviest == 0) {
        return false;
    }
    for (int i = 1; i < BINS + 2; i++) {
        bins[i] += bins[i - 1];
    }
    const double total = (double)bins[BINS + 1];
    for (int i = 0; i <= BINS; i++) {
        found->gone[i] = (double)bins[i] / total;
    }
    found->left = (double)(bins[BINS + 1] - bins[BINS]) / total;
    found->heaviest_texel = heaviest / total;
    return true;
}

/* The greatest share that goes within `width` bins, centred as rounding to that step would gather them. */
static double greatest_jump(const timing *found, int width) {
    double most = 0;
    for (int end = width / 2; end - width < BINS; end += width) {
        most = fmax(most, found->gone[fxb_mini(end, BINS)] - (end < width ? 0 : found->gone[end - width]));
    }
    return most;
}

typedef struct {
    double early, left, pace, banding;
} faults;

/* No map can keep time better than its heaviest texel allows, which counts in a sprite of a few pixels. */
static double pace_error(const timing *found) {
    double most = 0;
    for (int i = 0; i <= BINS; i++) {
        most = fmax(most, fabs(found->gone[i] - (double)i / BINS) - found->heaviest_texel);
    }
    return most;
}

static void keep_curve(fxb_report *findings, const timing *found, float error) {
    if (!findings->has_pace || error > findings->pace_error) {
        findings->has_pace = true;
        findings->pace_error = error;
        for (int i = 0; i < FXB_PACE_POINTS; i++) {
            findings->pace[i] = (float)found->gone[i * BINS / (FXB_PACE_POINTS - 1)];
        }
    }
}

static fxb_status check_cell(const fxb_subject *subject, const fxb_field *coverage, int index,
                             faults *worst) {
    const fxb_dissolve_params *params = subject->params;
    const bool even = params->pace == FXB_PACE_EVEN;
    fxb_arena *scratch = subject->baked->scratch;
    fxb_field values;
    fxb_field weight;
    timing found;
    FXB_TRY(fxb_verify_cell(&subject->stored, params->cells, index, scratch, &values, subject->error));
    FXB_TRY(fxb_verify_cell(coverage, params->cells, index, scratch, &weight, subject->error));
    const fxb_size size = {values.width, values.height};
    FXB_TRY(fxb_field_resample(&weight, FXB_WHOLE, FXB_CLAMP, size, scratch, &weight, subject->error));
    if (!measure(&values, &weight, &found)) {
        return FXB_OK;
    }
    const double pace = even ? pace_error(&found) : 0;
    const double jump = greatest_jump(&found, subject->eight_bits ? PER_BYTE : 1);
    worst->early = fmax(worst->early, found.gone[0]);
    worst->left = fmax(worst->left, found.left);
    worst->pace = fmax(worst->pace, pace);
    keep_curve(subject->findings, &found, (float)pace);
    double unavoidable = found.heaviest_texel;
    /* A raw map may be meant to drop a flat area all at once. */
    if (!even) {
        FXB_TRY(fxb_verify_cell(&subject->fresh, params->cells, index, scratch, &values, subject->error));
        FXB_TRY(fxb_field_resample(&values, FXB_WHOLE, FXB_CLAMP, size, scratch, &values, subject->error));
        unavoidable = measure(&values, &weight, &found) ? greatest_jump(&found, 1) : 0;
    }
    worst->banding = fmax(worst->banding, jump - unavoidable < 1e-9 ? 0 : jump - unavoidable);
    return FXB_OK;
}

fxb_status fxb_verify_dissolve(const fxb_subject *subject) {
    const fxb_dissolve_params *params = subject->params;
    const fxb_loaded_input *input = subject->baked->loaded;
    const char *what = input->mesh ? "surface" : "sprite";
    fxb_surface surface = {.weight = fxb_mask_field(&input->mask)};
    if (input->mesh) {
        FXB_TRY(fxb_surface_of(input->mesh, (fxb_size){subject->fresh.width, subject->fresh.height},
                               subject->baked->surfaces, subject->baked->scratch, &surface, subject->error));
    }
    faults worst = {0};
    for (int i = 0; i < params->cells.width * params->cells.height; i++) {
        FXB_TRY(check_cell(subject, &surface.weight, i, &worst));
    }
    FXB_TRY(
        fxb_subject_note(subject, "whole", (float)worst.early, 0, "of the %s is gone at progress 0", what));
    FXB_TRY(
        fxb_subject_note(subject, "empty", (float)worst.left, 0, "of the %s is left at progress 1", what));
    if (params->pace == FXB_PACE_EVEN) {
        FXB_TRY(fxb_subject_note(subject, "pace", (float)worst.pace, subject->limits->pace_error,
                                 "between the progress and the share gone, at worst"));
    }
    return fxb_subject_note(subject, "banding", (float)worst.banding, subject->limits->banding,
                            "of the %s vanishes in one step%s", what,
                            subject->eight_bits ? ", at 8 bits" : "");
}
