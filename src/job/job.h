/* Baking a preset's textures in memory, each on first need and after its sources. */
#ifndef FXBAKE_JOB_JOB_H
#define FXBAKE_JOB_JOB_H

#include "codec/picture.h"
#include "job/input.h"

#include <omp.h>

#define FXB_NEEDS_PICTURE "%s: this is a mesh, and %s needs a picture"
#define FXB_NEEDS_INPUT "the texture \"%s\" needs an input, and none is named"

/* What all inputs of a preset share: the pictures that it names, and the textures that no input affects. */
typedef struct fxb_shared {
    const fxb_preset *preset;
    const fxb_bytes *files; /* optional: for each of the preset's pictures, its file if that has been read */
    fxb_arena *arena;
    omp_lock_t lock; /* for the two below */
    fxb_texture *textures;
    fxb_image *pictures;

    /* Optional, for a variant that one job uses: the store of the preset that it came from, and for each
     * texture its counterpart there or -1. */
    struct fxb_shared *whole;
    const int *counterparts;
} fxb_shared;

FXB_MUST_USE fxb_status fxb_shared_open(const fxb_preset *preset, const fxb_bytes *files, fxb_arena *arena,
                                        fxb_shared **shared, fxb_error *error);

/* A texture as its file is to hold it: see budget.h. */
typedef struct {
    fxb_texture texture;
    fxb_depth depth;
    bool bc4;
} fxb_stored;

/* One input's textures. Jobs on several threads may have one fxb_shared. */
typedef struct fxb_job {
    const fxb_preset *preset;
    fxb_shared *shared;
    const fxb_loaded_input *loaded; /* decoded; zeroed for no input */
    fxb_arena *arena;
    fxb_texture *textures; /* as in the preset; one is baked once it has channels */
    fxb_stored *stored;    /* the same, filled on first need */
    fxb_image *pictures;   /* the shared ones that its textures have read, fitted to its mask */
    fxb_list surfaces;     /* for fxb_surface_of */
    const fxb_mask *
        *masks;        /* for each of the input's own textures, once it is baked: the input as it reads it */
    fxb_sheet *sheets; /* the same, if it is baked by region */
    const fxb_mask *coverage; /* what those share: the input's mask with its specks kept */
    struct fxb_job **grids;   /* for each texture that has a grid of its own, the job that bakes it so */
} fxb_job;

/* The job whose `masks` and `sheets` tell how a baked texture read the input. */
FXB_INLINE const fxb_job *fxb_job_baker(const fxb_job *job, int texture) {
    return job->grids && job->grids[texture] ? job->grids[texture] : job;
}

FXB_MUST_USE fxb_status fxb_job_open(fxb_shared *shared, const fxb_loaded_input *loaded, fxb_arena *arena,
                                     fxb_job *job, fxb_error *error);
/* Does nothing for a texture that is baked already, or that the input leaves out. */
FXB_MUST_USE fxb_status fxb_job_bake(fxb_job *job, int texture, fxb_error *error);
/* The same for each texture that `wanted` marks. An atlas's regions are then gone through only once. */
FXB_MUST_USE fxb_status fxb_job_bake_several(fxb_job *job, const bool *wanted, fxb_error *error);
/* Bakes a texture at another size, and does not keep it. */
FXB_MUST_USE fxb_status fxb_job_bake_at(fxb_job *job, int texture, fxb_size size, fxb_arena *arena,
                                        fxb_texture *result, fxb_error *error);

/* Bakes a texture and fills its entry in `stored`, unless that has been done. */
FXB_MUST_USE fxb_status fxb_job_store(fxb_job *job, int texture, fxb_error *error);

/* These two take a texture that is stored. The record has no hash. */
FXB_MUST_USE fxb_status fxb_job_record(const fxb_job *job, int texture, fxb_arena *arena, fxb_record *record,
                                       fxb_error *error);
/* What its file is to hold, with that record and at that record's depth. */
FXB_MUST_USE fxb_status fxb_job_contents(const fxb_job *job, int texture, const fxb_record *record,
                                         fxb_arena *arena, fxb_texture_file *contents, fxb_error *error);
/* Whether a texture's file may be other for `engine` than for none. */
bool fxb_texture_depends_on_engine(const fxb_preset_texture *texture, fxb_engine engine);

/* Makes those changes to its contents. */
FXB_MUST_USE fxb_status fxb_job_suit_engine(const fxb_job *job, int texture, fxb_engine engine,
                                            fxb_arena *arena, fxb_texture_file *contents, fxb_error *error);

/* Bakes a texture if need be, and gives the samples that its file would give back, with the record. */
FXB_MUST_USE fxb_status fxb_job_image(fxb_job *job, int texture, fxb_arena *arena, fxb_image *image,
                                      fxb_error *error);

/* Whether `input`, which may be NULL, gets its own copy of a texture. */
bool fxb_input_owns(const fxb_input *input, const fxb_preset_texture *texture);
/* Whether a texture cannot be had for `input`, as an SDF cannot for a mesh. */
bool fxb_input_leaves_out(const fxb_input *input, const fxb_preset_texture *texture);

#endif
