/* The steps of planning and running that have files of their own. */
#ifndef FXBAKE_BATCH_STEPS_H
#define FXBAKE_BATCH_STEPS_H

#include "batch/run.h"

/* Notes that the plan reads `path`, and gives what is there. */
FXB_MUST_USE fxb_status fxb_plan_depend(fxb_plan *plan, const char *path, fxb_arena *arena, fxb_entry *entry,
                                        fxb_error *error);

/* Turns the plan's names, which are files, folders, patterns and @lists, into its inputs. */
FXB_MUST_USE fxb_status fxb_plan_find_inputs(fxb_plan *plan, fxb_arena *arena, fxb_error *error);

/* Sets `invert` in the inputs of each numbered series that would else be read in two ways. */
FXB_MUST_USE fxb_status fxb_plan_read_series(fxb_plan *plan, fxb_arena *arena, fxb_error *error);

/* The files that a plan's meshes name, which only reading the meshes can tell. */
struct fxb_mesh_files {
    fxb_arena *arena;
    bool listed;
    fxb_list files; /* fxb_dependency */
};

/* Refuses to write `path` if it leads to a buffer, material library or texture of one of the plan's meshes.
 */
FXB_MUST_USE fxb_status fxb_plan_guard_meshes(const fxb_plan *plan, const char *path, fxb_error *error);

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

/* Whether a file has the form that fxbake gives a depfile. Ninja allows no comment to mark it by. */
bool fxb_depfile_is_own(fxb_bytes contents, const void *unused);
/* Touches the stamp. Dates it, or without one the new outputs, before anything that was saved during the run.
 */
FXB_MUST_USE fxb_status fxb_stamp_write(const fxb_plan *plan, const fxb_run_options *options,
                                        fxb_list results, fxb_arena *arena, fxb_error *error);
FXB_MUST_USE fxb_status fxb_depfile_write(const fxb_plan *plan, const fxb_run_options *options,
                                          fxb_list results, fxb_arena *arena, fxb_error *error);

#endif
