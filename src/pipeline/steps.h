/* The steps of planning and running that have files of their own. */
#ifndef FXBAKE_PIPELINE_STEPS_H
#define FXBAKE_PIPELINE_STEPS_H

#include "fxbake/run.h"

#include <omp.h>

/* Notes that the plan reads `path`, and gives what is there. */
FXB_MUST_USE fxb_status fxb_plan_depend(fxb_plan *plan, const char *path, fxb_arena *arena, fxb_entry *entry,
                                        fxb_error *error);

/* Turns files, folders, patterns and @lists (const char *) into the plan's inputs. */
FXB_MUST_USE fxb_status fxb_plan_find_inputs(fxb_plan *plan, fxb_list names, fxb_arena *arena,
                                             fxb_error *error);

/* Sets a texture's hash, once its sources have theirs. `pictures` holds the hashes of those. */
void fxb_plan_hash_texture(fxb_plan *plan, int texture, const uint64_t *pictures);

/* The record of a baked texture. `mask` is NULL unless one went into it. */
FXB_MUST_USE fxb_status fxb_record_print(const fxb_preset_texture *settings, const fxb_texture *texture,
                                         const fxb_mask *mask, fxb_plan_hash hash, fxb_arena *arena,
                                         const char **text, fxb_error *error);

/* What the jobs of one run share. Pictures and textures that no input affects are made on first need. */
typedef struct {
    const fxb_plan *plan;
    const fxb_run_options *options;
    fxb_arena *arena;
    bool outside_projects; /* files directly in the plan's folder need no import files */
    omp_lock_t lock;       /* for the two below */
    fxb_texture *textures;
    fxb_image *pictures;
} fxb_batch;

/*
 * Bakes what is stale of `result->input` and fills in the rest of `result`. If that would take more than
 * `most_pixels`, it does nothing and returns false.
 */
bool fxb_job_run(fxb_batch *batch, size_t most_pixels, fxb_result *result);

FXB_MUST_USE fxb_status fxb_depfile_write(const fxb_plan *plan, const fxb_run_options *options,
                                          fxb_list results, fxb_arena *arena, fxb_error *error);

#endif
