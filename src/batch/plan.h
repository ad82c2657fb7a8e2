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

typedef struct {
    const fxb_preset *preset;
    const char *folder; /* for the outputs; this and `engine` may be changed between runs */
    fxb_engine engine;
    fxb_input *inputs;
    int input_count, mesh_count;
    bool searched;                     /* some came from a folder, a pattern or a list */
    fxb_planned_texture *textures;     /* as in the preset */
    fxb_bytes *pictures;               /* as in the preset; the files of those that needed textures read */
    fxb_list dependencies;             /* fxb_dependency */
    fxb_list unreadable, twins;        /* as in fxb_search: pictures that the search for inputs passed over */
    fxb_maker maker;                   /* of the textures */
    fxb_list names;                    /* the request's inputs */
    struct fxb_mesh_files *mesh_files; /* listed on first need */
} fxb_plan;

typedef struct {
    fxb_list inputs;    /* const char *: files, folders, patterns and @lists; if empty, the preset's */
    const char *folder; /* if NULL, the preset's */
} fxb_plan_request;

/* A folder gives its meshes too, unless the preset reads nothing but pictures. */
bool fxb_plan_takes_meshes(const fxb_plan *plan);

/* Writes nothing. After a failure, `dependencies` still holds those found so far. */
FXB_MUST_USE fxb_status fxb_plan_make(const fxb_preset *preset, const fxb_plan_request *request,
                                      fxb_arena *arena, fxb_plan *plan, fxb_error *error);

/* Whether `input`, which may be NULL, gets its own copy of a texture. */
bool fxb_plan_is_own(const fxb_plan *plan, int texture, const fxb_input *input);

/* Whether a texture cannot be had for `input`, as an SDF cannot for a mesh. */
bool fxb_plan_leaves_out(const fxb_plan *plan, int texture, const fxb_input *input);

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
    char text[17];
} fxb_plan_hash;

/* The "hash" in the record of an up-to-date file. `loaded` may be NULL for a texture that is baked once. */
fxb_plan_hash fxb_plan_hash_of(const fxb_plan *plan, int texture, const fxb_loaded_input *loaded);

bool fxb_plan_hash_matches(fxb_plan_hash hash, const fxb_record *record);

#endif
