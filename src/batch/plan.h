/* A preset applied to its inputs: which files a bake reads, which it writes, and what makes them current. */
#ifndef FXBAKE_BATCH_PLAN_H
#define FXBAKE_BATCH_PLAN_H

#include "job/job.h"
#include "preset/search.h"

typedef struct {
    bool written;
    bool needed; /* written, or a source of one that is needed */

    uint64_t hash; /* of a needed one's settings, its sources and the pictures that it reads */

} fxb_planned_texture;

/* An input that is left out. */
typedef struct {
    const char *path;
    const char *companion_of; /* the input that reads it; or NULL if a rule skips it */
} fxb_skipped;

/* A format and its arguments. */
#define FXB_SKIPPED(skipped) \
    "%s is left out: %s%s", (skipped)->path, \
        (skipped)->companion_of ? "the preset reads it for " : "a rule skips it", \
        (skipped)->companion_of ? (skipped)->companion_of : ""

typedef struct fxb_plan {
    const fxb_preset *preset;
    const char *folder; /* for the outputs; this and `engine` may be changed between runs */
    fxb_engine engine;
    fxb_input *inputs;
    int input_count, mesh_count;
    bool for_effect;               /* the request may lack inputs, and takes all that the effect plays on */
    bool searched;                 /* some came from a folder, a pattern or a list */
    fxb_planned_texture *textures; /* as in the preset */
    fxb_bytes *pictures;           /* as in the preset; the files of those that needed textures read */
    uint64_t *picture_hashes;      /* of those files; 0 for one that was not read */
    fxb_list dependencies;         /* fxb_dependency */
    fxb_list unreadable, twins;    /* as in fxb_search: pictures that the search for inputs passed over */
    fxb_maker maker;               /* of the textures */
    fxb_list names;                /* the request's inputs */
    struct fxb_files_of_meshes *mesh_files; /* listed on first need */
    fxb_list found;                         /* fxb_found: what the search for inputs gave */
    const char *unreachable;                /* as in fxb_search */
    fxb_list skipped;                       /* fxb_skipped */
    fxb_list idle_rules;          /* int: those that match no input, if the inputs are the preset's */
    const struct fxb_plan *whole; /* in a variant's plan: the one that it is part of */
    const int *counterparts;      /* the same: for each texture, the one just like it there; or -1 */
} fxb_plan;

typedef struct {
    fxb_list inputs;    /* const char *: files, folders, patterns and @lists; if empty, the preset's */
    const char *folder; /* if NULL, the preset's */
    bool may_lack_inputs;
} fxb_plan_request;

/* A folder gives its meshes too, unless the preset reads nothing but pictures. */
bool fxb_plan_takes_meshes(const fxb_plan *plan);

/* Writes nothing. After a failure, `dependencies` still holds those found so far. */
FXB_MUST_USE fxb_status fxb_plan_make(const fxb_preset *preset, const fxb_plan_request *request,
                                      fxb_arena *arena, fxb_plan *plan, fxb_error *error);

/*
 * The plan under the preset that `input`, which may be NULL, has after rules and placeholders. Its textures
 * may be others, so every function that takes a texture and an input takes this plan.
 */
fxb_plan fxb_plan_for(const fxb_plan *plan, const fxb_input *input);

/* Whether a texture is among the files of `input` or, for NULL, among those that are baked once. */
bool fxb_plan_writes(const fxb_plan *plan, int texture, const fxb_input *input);

/* Where a texture goes. `input` is ignored, and may be NULL, for one that is baked once. NULL: no memory. */
FXB_MUST_USE const char *fxb_plan_path(const fxb_plan *plan, int texture, const fxb_input *input,
                                       fxb_arena *arena);

/* Refuses to write `path` if it leads, by any name or link, to something that the plan reads. */
FXB_MUST_USE fxb_status fxb_plan_guard(const fxb_plan *plan, const char *path, fxb_error *error);

/* Refuses outputs that would replace an input or each other. `others` (const char *) are further files to
 * write. */
FXB_MUST_USE fxb_status fxb_plan_check(const fxb_plan *plan, fxb_list others, fxb_error *error);

typedef struct {
    char text[25];
} fxb_plan_hash;

/* The "hash" in the record of an up-to-date file. `loaded` may be NULL for a texture that is baked once. */
fxb_plan_hash fxb_plan_hash_of(const fxb_plan *plan, int texture, const fxb_loaded_input *loaded);

/*
 * The same for a file that is for `engine`, as a bake sees it. Eight more digits follow if something that
 * verify measures for itself decides the file's bytes: the limits of a small budget, or that engine.
 */
fxb_plan_hash fxb_plan_hash_of_file(const fxb_plan *plan, int texture, const fxb_loaded_input *loaded,
                                    fxb_engine engine);

/* A hash of all that an input's scene is made from, the effect included. `loaded` may be NULL. */
FXB_MUST_USE fxb_status fxb_plan_hash_scene(const fxb_plan *plan, const fxb_loaded_input *loaded,
                                            fxb_plan_hash *hash, fxb_error *error);

/* Those further digits do not count. */
bool fxb_plan_hash_matches(fxb_plan_hash hash, const fxb_record *record);

#endif
