/* Verifying a bake: measuring its files against their inputs, their preset and a fresh bake in memory. */
#ifndef FXBAKE_VERIFY_VERIFY_H
#define FXBAKE_VERIFY_VERIFY_H

#include "batch/run.h"

typedef struct {
    const char *path;
    const char *texture; /* its name in the preset; for a packed file, that of the channel's source */
    char channel;        /* 'r', 'g', 'b' or 'a' in a packed file, else 0 */
    int level;           /* the mip level; 0 for the texture itself */
    const char *name;
    bool unmeasured;     /* it has no figure, and neither passes nor fails */
    float figure, limit; /* it passes if the figure is no greater */
    const char *meaning; /* of the figure, what exactly is wrong, or why there is no figure */
} fxb_check;

FXB_INLINE bool fxb_check_failed(const fxb_check *check) {
    return !check->unmeasured && !(check->figure <= check->limit);
}

enum { FXB_PACE_POINTS = 256 };

typedef struct {
    fxb_list checks; /* fxb_check */
    int failed;
    const char *warning; /* about the input's shape, or NULL */
    /* The share gone as progress runs from 0 to 1, in the dissolve or cell that keeps time worst. */
    bool has_pace;
    float pace_error;
    float pace[FXB_PACE_POINTS];
} fxb_report;

/* What fxb_verify left in a result, or NULL. */
FXB_INLINE const fxb_report *fxb_report_of(const fxb_result *result) {
    return result ? result->report : NULL;
}

/* An examiner's work for fxb_run: leaves in `result` an fxb_report that `arena` owns. */
FXB_MUST_USE fxb_status fxb_verify(const fxb_plan *plan, fxb_job *job, fxb_result *result, fxb_arena *arena,
                                   fxb_error *error);

/* The job that a sheet's record names. */
FXB_INLINE fxb_maker fxb_sheet_maker(const fxb_plan *plan) {
    return (fxb_maker){"verify", plan->preset->name};
}

/* Draws a PNG for the first of `results` (fxb_result) that has a failure, or else the first. */
FXB_MUST_USE fxb_status fxb_verify_sheet(const fxb_plan *plan, fxb_list results, const char *path,
                                         fxb_arena *arena, fxb_error *error);

#endif
