/* The steps of planning and running that have files of their own. */
#ifndef FXBAKE_BATCH_STEPS_H
#define FXBAKE_BATCH_STEPS_H

#include "batch/run.h"

/* Notes that the plan reads `path`, and gives what is there. */
FXB_MUST_USE fxb_status fxb_plan_depend(fxb_plan *plan, const char *path, fxb_arena *arena, fxb_entry *entry,
                                        fxb_error *error);

/* Turns files, folders, patterns and @lists (const char *) into the plan's inputs. */
FXB_MUST_USE fxb_status fxb_plan_find_inputs(fxb_plan *plan, fxb_list names, fxb_arena *arena,
                                             fxb_error *error);

/* Sets a texture's hash, once its sources have theirs. `pictures` holds the hashes of those. */
void fxb_plan_hash_texture(fxb_plan *plan, int texture, const uint64_t *pictures);

/* What the jobs of one run share.  */
typedef struct {
    const fxb_plan *plan;
    const fxb_run_options *options;
    fxb_arena *arena;
    bool outside_projects; /* files directly in the plan's folder need no import files */
    fxb_shared *shared;
} fxb_batch;

/*
 * Bakes what is stale of `result->input` and fills in the rest of `result`. If that would take more than
 * `most_pixels`, it does nothing and returns false.
 */
bool fxb_batch_update(fxb_batch *batch, size_t most_pixels, fxb_result *result);

FXB_MUST_USE fxb_status fxb_depfile_write(const fxb_plan *plan, const fxb_run_options *options,
                                          fxb_list results, fxb_arena *arena, fxb_error *error);

#endif
