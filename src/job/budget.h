/*
 * How a texture is stored: within its limits on size and, on a small budget, at the least size and depth that
 * pass the checks. None of that reaches the textures that read it, which get it as its own settings make it.
 */
#ifndef FXBAKE_JOB_BUDGET_H
#define FXBAKE_JOB_BUDGET_H

#include "job/job.h"

typedef struct {
    fxb_size size;
    fxb_depth depth;
    bool bc4;
} fxb_form;

/* One texture, and the forms that it may take. */
typedef struct {
    fxb_job *job;
    int index;
    fxb_texture full;   /* at the largest size that its limits allow */
    fxb_field exact[4]; /* what each channel's drift is measured from; of no width if it has none */
    fxb_field blocks;   /* with bc4, the first of those as its blocks would decode */
} fxb_budget;

FXB_INLINE fxb_size fxb_size_of_texture(const fxb_texture *texture) {
    return (fxb_size){texture->planes[0].width, texture->planes[0].height};
}

/* A baked texture's columns and rows of frames: 1x1 but for a flipbook. */
fxb_size fxb_job_frames(const fxb_job *job, int texture);

/* Whether a smaller size would spoil it in a way that no check shows. */
bool fxb_budget_keeps_size(const fxb_budget *budget);

/* Fits a size to the texture's max_size, to powers of two and to whole blocks. A flipbook's frames stay
 * equal. */
FXB_MUST_USE fxb_status fxb_budget_fit_size(const fxb_budget *budget, fxb_size *size, fxb_error *error);

/* Bakes the texture if need be, and sets all but `exact` and `blocks`. */
FXB_MUST_USE fxb_status fxb_budget_open(fxb_job *job, int texture, fxb_budget *budget, fxb_error *error);
FXB_MUST_USE fxb_status fxb_budget_find_exact(fxb_budget *budget, fxb_error *error);

/* The texture at a size no larger than `full`. This needs `exact`, and leaves a dissolve to be paced. */
FXB_MUST_USE fxb_status fxb_budget_shrink(const fxb_budget *budget, fxb_size size, fxb_arena *arena,
                                          fxb_texture *small, fxb_error *error);
FXB_MUST_USE fxb_status fxb_budget_pace(const fxb_budget *budget, fxb_arena *arena, fxb_texture *small,
                                        fxb_error *error);

/* As fxb_job_store, for a file that is found in some form. If the budget could have chosen that, it is not
 * searched for. */
FXB_MUST_USE fxb_status fxb_budget_store_as(const fxb_budget *budget, fxb_form found, fxb_error *error);

/* The planes and levels to write, without a record. */
FXB_MUST_USE fxb_status fxb_stored_contents(const fxb_stored *stored, const fxb_storage_params *storage,
                                            fxb_arena *arena, fxb_texture_file *contents, fxb_error *error);

#endif
