/* The steps of planning and running that have files of their own. */
#ifndef FXBAKE_BATCH_STEPS_H
#define FXBAKE_BATCH_STEPS_H

#include "batch/run.h"

/* Notes that the plan reads `path`, and gives what is there. */
FXB_MUST_USE fxb_status fxb_plan_depend(fxb_plan *plan, const char *path, fxb_arena *arena, fxb_entry *entry,
                                        fxb_error *error);

/* Searches files, folders, patterns and @lists: `names` or, if that is empty, the preset's inputs. */
FXB_MUST_USE fxb_status fxb_plan_search(fxb_plan *plan, fxb_list names, fxb_search *search, fxb_error *error);

/* An input of the plan, or one of the preset's that lies near it and may bear on how it is baked. */
typedef struct {
    fxb_input input;
    const char *listed; /* its path as the preset's inputs give it, or else as it was named */
    fxb_entry entry;
    bool wanted;
} fxb_candidate;

/* Searches the plan's names, and gives candidates (fxb_candidate), the wanted ones first. */
FXB_MUST_USE fxb_status fxb_plan_find_candidates(fxb_plan *plan, fxb_arena *arena, fxb_list *candidates,
                                                 fxb_error *error);

/*
 * Gives named files the places that the preset's own inputs give them, and adds their neighbours there, so
 * that a bake of one file does what the whole bake would.
 */
FXB_MUST_USE fxb_status fxb_plan_locate(const fxb_plan *plan, fxb_arena *arena, fxb_list *candidates,
                                        fxb_error *error);
FXB_MUST_USE fxb_status fxb_candidate_add(const fxb_found *file, bool wanted, fxb_arena *arena,
                                          fxb_list *candidates, fxb_error *error);

/* Whether the preset lists inputs, other than the samples that a built-in one has. */
bool fxb_plan_has_project(const fxb_plan *plan);

/* Sets `invert` in the inputs of each numbered series that would else be read in two ways. */
FXB_MUST_USE fxb_status fxb_plan_read_series(const fxb_plan *plan, fxb_list candidates, fxb_arena *arena,
                                             fxb_error *error);

/* Fills `textures` and `pictures` for the plan's preset, and adds what they read to its dependencies. */
FXB_MUST_USE fxb_status fxb_plan_textures(fxb_plan *plan, fxb_arena *arena, fxb_error *error);

typedef struct fxb_variant {
    fxb_preset preset;
    fxb_planned_texture *textures;
    fxb_bytes *pictures;
    uint64_t *picture_hashes;
    int *counterparts;
} fxb_variant;

/* Applies the preset's rules, and makes the plan's inputs of the candidates that are left. */
FXB_MUST_USE fxb_status fxb_plan_choose_inputs(fxb_plan *plan, fxb_list candidates, fxb_arena *arena,
                                               fxb_error *error);

/* The files that a plan's meshes name, which only reading the meshes can tell. */
struct fxb_files_of_meshes {
    fxb_arena *arena;
    bool listed;
    fxb_list files; /* fxb_dependency */
};

/* Refuses to write `path` if it leads to a buffer, material library or texture of one of the plan's meshes.
 */
FXB_MUST_USE fxb_status fxb_plan_guard_meshes(const fxb_plan *plan, const char *path, fxb_error *error);

/* Sets the hash of each texture, once the pictures are read. */
void fxb_plan_hash_textures(fxb_plan *plan);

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

/* Removes the files of the plan's job that its inputs no longer give. */
FXB_MUST_USE fxb_status fxb_prune(const fxb_plan *plan, const fxb_run_options *options, fxb_arena *arena,
                                  fxb_error *error);

#endif
