/*
 * The search for a texture's least form. The sizes that it may have make a ladder, which is bisected at each
 * depth in turn. A trial stores the texture in memory, and makes verify's checks on what would be read back.
 */
#include "job/budget.h"

#include "check/checks.h"
#include "codec/mipmaps.h"
#include "codec/texels.h"

/* From one rung to the next, a side shrinks by 4%. Fourteen halvings reach 1 from the longest side. */
enum { RUNGS_PER_HALVING = 16, MOST_RUNGS = 14 * RUNGS_PER_HALVING };

/* Unity is said to leave a level of just one block's height upside down. */
enum { LEAST_SIDE = 2, LEAST_BC4_SIDE = 8 };

/* Of the limits on drift and pace, the rest is left for the rounding of a GPU's decoder and filter. */
#define SHARE_OF_LIMITS 0.85f

typedef struct {
    const fxb_budget *budget;
    const fxb_storage_params *storage;
    fxb_verify_params limits;
    fxb_error *error;
    fxb_size rungs[MOST_RUNGS]; /* from the largest */
    int rung_count;

    fxb_stored best;
    int failures;            /* of the best; -1 before there is one */
    fxb_arena *kept, *trial; /* own the best, and the trial in hand */
} search;

static fxb_form plain_form(const fxb_budget *budget) {
    const fxb_storage_params *storage = &budget->job->preset->textures[budget->index].storage;
    return (fxb_form){fxb_size_of_texture(&budget->full), (fxb_depth)storage->bits,
                      storage->compress == FXB_COMPRESS_BC4};
}

/* The depths to try, from the least. Godot cannot load a pack of 8 bits from KTX2. */
static int list_depths(const fxb_budget *budget, fxb_form *forms) {
    const fxb_format format = (fxb_format)budget->job->preset->textures[budget->index].storage.format;
    const fxb_form plain = plain_form(budget);
    const bool keeps_depth = format == FXB_FORMAT_KTX2 && budget->full.channels > 1;
    forms[0] = forms[1] = plain;
    forms[0].depth = keeps_depth ? plain.depth : format == FXB_FORMAT_EXR ? FXB_HALF : FXB_U8;
    forms[1].bc4 = false;
    return plain.bc4 || forms[0].depth != plain.depth ? 2 : 1;
}

static fxb_status build_ladder(search *work) {
    const fxb_size full = fxb_size_of_texture(&work->budget->full);
    const int least = work->storage->compress ? LEAST_BC4_SIDE : LEAST_SIDE;
    work->rungs[work->rung_count++] = full;
    for (int i = 1; i < MOST_RUNGS && !fxb_budget_keeps_size(work->budget); i++) {
        const float scale = fxb_exp2(-(float)i / RUNGS_PER_HALVING);
        fxb_size size = {
            fxb_clampi(fxb_roundi((float)full.width * scale), fxb_mini(least, full.width), full.width),
            fxb_clampi(fxb_roundi((float)full.height * scale), fxb_mini(least, full.height), full.height)};
        FXB_TRY(fxb_budget_fit_size(work->budget, &size, work->error));
        if (!fxb_sizes_equal(size, work->rungs[work->rung_count - 1])) {
            work->rungs[work->rung_count++] = size;
        }
    }
    return FXB_OK;
}

/*
 * Most trials that fail drift too far, which shows before the slow work of pacing them. That first look also
 * keeps what is allowed for the rounding of blocks from being spent on shrinking.
 */
static fxb_status try_form(const search *work, fxb_form form, fxb_arena *arena, fxb_stored *tried,
                           fxb_report *report) {
    const fxb_budget *budget = work->budget;
    fxb_error *error = work->error;
    fxb_subject subject = fxb_subject_of(budget, &work->limits, report, arena, error);
    subject.depth = form.depth;
    *tried = (fxb_stored){.depth = form.depth, .bc4 = form.bc4};
    FXB_TRY(fxb_budget_shrink(budget, form.size, arena, &tried->texture, error));
    if (!fxb_sizes_equal(form.size, work->rungs[0])) {
        FXB_TRY(fxb_verify_drift_alone(subject, tried->texture.planes));
    }
    if (report->failed) {
        return FXB_OK;
    }
    FXB_TRY(fxb_budget_pace(budget, arena, &tried->texture, error));
    return fxb_verify_stored(subject, tried, arena);
}

/* Keeps a trial that passes. Until one does, it keeps that at full size which fails least. */
static fxb_status run_trial(search *work, fxb_form form, int rung, bool *passed) {
    fxb_report report = {0};
    fxb_stored tried;
    form.size = work->rungs[rung];
    FXB_TRY(try_form(work, form, work->trial, &tried, &report));
    *passed = report.failed == 0;
    if (*passed || (rung == 0 && (work->failures < 0 || report.failed < work->failures))) {
        work->best = tried;
        work->failures = report.failed;
        fxb_arena *const beaten = work->kept;
        work->kept = work->trial;
        work->trial = beaten;
    }
    fxb_arena_free(work->trial);
    return FXB_OK;
}

/* The first rung at which a depth would take less memory than the best. */
static int first_cheaper(const search *work, fxb_depth depth) {
    const fxb_size best = fxb_size_of_texture(&work->best.texture);
    const size_t bytes = fxb_area(best.width, best.height) * fxb_sample_bytes(work->best.depth);
    int rung = 0;
    while (rung < work->rung_count &&
           fxb_area(work->rungs[rung].width, work->rungs[rung].height) * fxb_sample_bytes(depth) >= bytes) {
        rung++;
    }
    return rung;
}

static fxb_status bisect(search *work, fxb_form form) {
    int good = -1;
    int bad = work->rung_count;
    bool passed = false;
    if (work->failures == 0) {
        good = first_cheaper(work, form.depth);
        FXB_TRY(good < bad ? run_trial(work, form, good, &passed) : FXB_OK);
        bad = passed ? bad : good;
    }
    while (bad - good > 1) {
        const int rung = (good + bad) / 2;
        FXB_TRY(run_trial(work, form, rung, &passed));
        *(passed ? &good : &bad) = rung;
    }
    return FXB_OK;
}

static fxb_status find_least(const fxb_budget *budget, fxb_stored *stored, fxb_error *error) {
    fxb_job *job = budget->job;
    search work = {budget,
                   &job->preset->textures[budget->index].storage,
                   job->preset->keys.verify,
                   error,
                   .failures = -1,
                   .kept = fxb_arena_child(job->arena),
                   .trial = fxb_arena_child(job->arena)};
    if (!work.kept || !work.trial) {
        return FXB_NO_MEMORY(error);
    }
    work.limits.drift *= SHARE_OF_LIMITS;
    work.limits.pace_error *= SHARE_OF_LIMITS;
    /* Bake warns of a spread that is under two texels. */
    work.limits.jagged /= 2;
    FXB_TRY(build_ladder(&work));
    fxb_form forms[2];
    const int count = list_depths(budget, forms);
    /* Blocks were asked for, and are given up only if no size of them passes. */
    for (int i = 0; i < count && !(work.failures == 0 && work.best.bc4); i++) {
        FXB_TRY(bisect(&work, forms[i]));
    }
    *stored = work.best;
    return FXB_OK;
}

static bool is_small(const fxb_budget *budget) {
    return budget->job->preset->textures[budget->index].storage.budget == FXB_BUDGET_SMALL;
}

static fxb_status store(const fxb_budget *budget, fxb_error *error) {
    fxb_stored *stored = &budget->job->stored[budget->index];
    if (is_small(budget)) {
        return find_least(budget, stored, error);
    }
    *stored = (fxb_stored){budget->full, plain_form(budget).depth, plain_form(budget).bc4};
    return FXB_OK;
}

fxb_status fxb_job_store(fxb_job *job, int texture, fxb_error *error) {
    if (job->stored[texture].texture.channels) {
        return FXB_OK;
    }
    fxb_budget budget;
    FXB_TRY(fxb_budget_open(job, texture, &budget, error));
    FXB_TRY(is_small(&budget) ? fxb_budget_find_exact(&budget, error) : FXB_OK);
    return store(&budget, error);
}

static bool could_choose(const fxb_budget *budget, fxb_form found) {
    fxb_form forms[2];
    fxb_size fitted = found.size;
    bool listed = false;
    for (int i = list_depths(budget, forms); i-- > 0;) {
        listed = listed || (forms[i].depth == found.depth && forms[i].bc4 == found.bc4);
    }
    return listed && (!fxb_budget_keeps_size(budget) || fxb_sizes_equal(found.size, forms->size)) &&
           found.size.width <= forms->size.width && found.size.height <= forms->size.height &&
           fxb_budget_fit_size(budget, &fitted, &(fxb_error){""}) == FXB_OK &&
           fxb_sizes_equal(fitted, found.size);
}

fxb_status fxb_budget_store_as(const fxb_budget *budget, fxb_form found, fxb_error *error) {
    if (!is_small(budget) || !could_choose(budget, found)) {
        return store(budget, error);
    }
    fxb_stored stored = {.depth = found.depth, .bc4 = found.bc4};
    FXB_TRY(fxb_budget_shrink(budget, found.size, budget->job->arena, &stored.texture, error));
    FXB_TRY(fxb_budget_pace(budget, budget->job->arena, &stored.texture, error));
    budget->job->stored[budget->index] = stored;
    return FXB_OK;
}
