/* A mask while it is being made: the steps that turn a channel into clean coverage. */
#ifndef FXBAKE_SHAPE_PLANE_H
#define FXBAKE_SHAPE_PLANE_H

#include "shape/reading.h"

typedef struct {
    fxb_mask *mask;
    fxb_arena *arena;   /* owns the mask */
    fxb_arena *scratch; /* lasts until the mask is made */
    void *own;          /* the mask's samples, unless they are still the picture's */
    uint16_t *row_highs;
    int low, high; /* of all the samples */
    int peak;
    int noise;  /* samples up to this were taken for background */
    bool sharp; /* the edges are steps, and all within them is full coverage */
} fxb_plane;

/* One 8-bit level, in the mask's samples. */
FXB_INLINE int fxb_plane_level(const fxb_plane *plane) {
    return plane->mask->wide ? FXB_LEVEL : 1;
}

FXB_INLINE void *fxb_plane_row(const fxb_plane *plane, int y) {
    return (char *)plane->own + (fxb_area(plane->mask->width, y) << plane->mask->wide);
}

FXB_INLINE int fxb_plane_threads(const fxb_plane *plane) {
    return fxb_threads_for(plane->mask->width, plane->mask->height);
}

/* Sets one sample of a plane that has its own. */
void fxb_plane_set(const fxb_plane *plane, int x, int y, int sample);

/* Gives the mask new samples, which are left unset. */
FXB_MUST_USE fxb_status fxb_plane_renew(fxb_plane *plane, fxb_arena *arena, fxb_error *error);
/* Copies the samples if they are still the picture's, so that they may be changed. */
FXB_MUST_USE fxb_status fxb_plane_own(fxb_plane *plane, fxb_error *error);

/* Has `fill` write each row, unless it is NULL, and finds the range and the peak. */
typedef void (*fxb_row_filler)(const void *state, int y, void *row);
void fxb_plane_fill(fxb_plane *plane, fxb_row_filler fill, const void *state);

/* The highest sample that is no hot pixel. */
int fxb_plane_peak(const fxb_plane *plane);
/* Counts the mask's pixels inside, and cleans away specks unless the parameters keep them. */
FXB_MUST_USE fxb_status fxb_plane_despeckle(fxb_plane *plane, const fxb_mask_params *params,
                                            fxb_error *error);

/* What scan lines across the shape's edges show, in the mask's samples. See profile.c. */
typedef struct {
    int noise;       /* the border's, or the ringing beside edges if that is greater */
    bool sharp;      /* most edges are steps; the rest is only found with noise or a picture */
    bool smeared;    /* by a lossy format */
    int edge_radius; /* how far a blended pixel lies from pure ink and background; 0 if hard */
    int weakest_ink; /* the least distance from the background that is full coverage at an edge */
    int usual_ink;
} fxb_profile;

/* `colors` is the picture if the plane holds its distance from `mask->background`, else NULL. */
FXB_MUST_USE fxb_status fxb_plane_profile(const fxb_plane *plane, const fxb_image *colors, int noise,
                                          fxb_profile *profile, fxb_error *error);

/* Fills the plane with the coverage of ink on a backdrop. `found` is false if nothing stands out from it. */
FXB_MUST_USE fxb_status fxb_plane_matte(fxb_plane *plane, const fxb_image *image, const fxb_reading *reading,
                                        bool *found, fxb_error *error);

/* Clears the samples of a row that lie outside `content`. */
void fxb_plane_trim_row(const fxb_mask *mask, fxb_rect content, int y, void *row);

#endif
