/* The kinds of texture, and what baking one takes and gives. Nothing here opens a file. */
#ifndef FXBAKE_BAKE_TEXTURE_H
#define FXBAKE_BAKE_TEXTURE_H

#include "base/limits.h"
#include "image/record.h"
#include "shape/mask.h"

/* Raise it with any change to baked pixels, so that older outputs count as out of date. */
#define FXB_ALGORITHM_VERSION 4

struct fxb_mip_hook;

/* A baked texture at full precision. Its fields may read from the job's inputs, which must outlive it. */
typedef struct {
    const struct fxb_texture_type *type; /* NULL for a painted picture */
    int channels;
    fxb_field planes[4]; /* 0..1 */
    fxb_wrap wrap[2];    /* u, v */
    fxb_window input;    /* where the input's frame lies in the texture: FXB_WHOLE unless padded */
    bool above_zero[4];  /* a channel that must not round to 0 when stored: see fxb_texture_plane */
    const struct fxb_pacing *pacing[4]; /* for a channel that holds an even dissolve, else NULL */
    fxb_field unclamped; /* of a distance field: its distances, which an atlas's map is made of */
    fxb_record record;   /* how to decode a value; its type and wrap follow from those above */
} fxb_texture;

/* A picture of several regions, as one texture reads it. */
typedef struct {
    const fxb_mask *mask; /* with its specks kept; NULL if there is no input */
    fxb_placement placement;
    fxb_list readings; /* the further masks and keys, each read once for all regions */
    fxb_arena *arena;  /* owns those */
} fxb_sheet;

/* One sprite, which may be a region of a sheet, or a mesh, or a bare frame. */
typedef struct {
    const fxb_mask *mask;               /* the input if it is a picture, else NULL */
    const struct fxb_mesh *mesh;        /* the input if it is a mesh, else NULL */
    fxb_list *surfaces;                 /* for fxb_surface_of, with a mesh */
    const fxb_mask_params *mask_params; /* for further masks and keys */
    const fxb_texture *textures;        /* by fxb_source.index; those that this one names are baked */
    const fxb_image *pictures;          /* by fxb_source.index; those that this one names are decoded */
    fxb_arena *arena;                   /* owns the result */
    fxb_size size;                      /* in texels; 0x0 for what the settings say */
    fxb_sheet *sheet;                   /* or NULL */
    int region;
} fxb_bake_job;

/* The settings that give a texture of an input its size. */
typedef struct {
    float scale;
    fxb_size size;
    int pad;
} fxb_sizing;

/* Those of a table that has FXB_FRAME_PARAMS. */
#define FXB_SIZING_OF(params) ((fxb_sizing){.scale = (params)->scale, .size = (params)->size})

typedef enum {
    FXB_INPUT_UNUSED,   /* baked once for all inputs, unless one of its sources depends on them */
    FXB_INPUT_OPTIONAL, /* baked for each input, or once if there is none */
    FXB_INPUT_NEEDED
} fxb_input_use;

typedef fxb_status (*fxb_bake_function)(const void *params, const fxb_bake_job *job, fxb_texture *texture,
                                        fxb_error *error);

typedef struct fxb_texture_type {
    const char *name;
    const char *help;
    const fxb_param_group *params;
    fxb_input_use input;
    fxb_bake_function bake; /* gets a clamped, unpadded, one-channel texture with an empty record */
    bool several_channels;  /* which BC4 cannot hold */
    bool pictures_only;     /* it is left out, zeroed, when the input is a mesh */
    bool (*uses_mesh)(const void *params); /* optional: whether a mesh input affects it after all */

    /* A type that is baked region by region has both of these. */
    fxb_sizing (*sizing)(const void *params);
    /* Completes a texture whose plane and placement hold the regions'. The job's mask is the whole picture's.
     */
    fxb_bake_function join;
} fxb_texture_type;

/* Ended by NULL. */
extern const fxb_texture_type *const fxb_texture_types[];

const fxb_texture_type *fxb_texture_type_find(const char *name);

/* A texture that is yet to be filled. */
FXB_MUST_USE fxb_status fxb_texture_open(const fxb_texture_type *type, fxb_arena *arena, fxb_texture *texture,
                                         fxb_error *error);

FXB_MUST_USE fxb_status fxb_texture_bake(const fxb_texture_type *type, const void *params,
                                         const fxb_bake_job *job, fxb_texture *texture, fxb_error *error);

/* A source that names one of the job's one-channel textures, or a painted grey picture. */
FXB_MUST_USE fxb_status fxb_texture_of_source(const fxb_bake_job *job, const fxb_source *source,
                                              fxb_texture *texture, fxb_error *error);

/* Whether a painted map's values are in its alpha, all that shows being of one colour; else in its greys. */
bool fxb_painting_is_in_alpha(const fxb_image *picture);

/* Whether a texture is a pattern to repeat over anything, rather than a map of the input. */
bool fxb_texture_is_pattern(const fxb_texture *texture);

/* A further mask that the job names, which must be of the input's size. */
FXB_MUST_USE fxb_status fxb_texture_mask(const fxb_bake_job *job, const fxb_source *source, fxb_mask *mask,
                                         fxb_error *error);

/* The same for a dissolve's keys (fxb_source), which are all read in one way: that of the input. */
FXB_MUST_USE fxb_status fxb_texture_keys(const fxb_bake_job *job, fxb_list sources, fxb_mask *keys,
                                         fxb_error *error);

/* The size to bake. `natural` is the input's, with any padding. */
FXB_MUST_USE fxb_status fxb_texture_size(const fxb_sizing *sizing, fxb_size natural, fxb_size *result,
                                         fxb_error *error);

/* The same for a job's lone sprite, mesh or bare frame. */
FXB_MUST_USE fxb_status fxb_texture_size_for(const fxb_sizing *sizing, const fxb_bake_job *job,
                                             fxb_size *result, fxb_error *error);

/* The rows that every texture of an input has in its table. */
#define FXB_FRAME_PARAMS(X, S) \
    X(S, FLOAT, scale, "1", .min = 0.001, .max = 16, .idle = "size", \
      .help = "Size as a multiple of the input's; measuring is done at full size.") \
    X(S, SIZE, size, NULL, .min = 1, .max = FXB_MAX_SIDE, .help = "Size in pixels, in place of scale.")

/* A channel as it is to be written at `depth`: a dissolve map is lifted to that depth's first step. */
FXB_MUST_USE fxb_status fxb_texture_plane(const fxb_texture *texture, int channel, fxb_depth depth,
                                          fxb_arena *arena, fxb_field *plane, fxb_error *error);

/* What keeps a channel's mip levels on pace and its regions apart, or NULL. `plane` is the first level. */
FXB_MUST_USE fxb_status fxb_texture_mip_hook(const fxb_texture *texture, int channel, const fxb_field *plane,
                                             fxb_arena *arena, const struct fxb_mip_hook **hook,
                                             fxb_error *error);

#endif
