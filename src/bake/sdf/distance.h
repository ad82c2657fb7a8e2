/*
 * The signed distance to a mask's edge: an 8SSEDT (Danielsson, 1980) over sub-pixel segments of edge,
 * arranged as four sweeps that vectorise and split among threads. docs/architecture.md has the design.
 */
#ifndef FXBAKE_BAKE_SDF_DISTANCE_H
#define FXBAKE_BAKE_SDF_DISTANCE_H

#include "shape/mask.h"

typedef enum { FXB_BORDER_EMPTY, FXB_BORDER_EXTEND, FXB_BORDER_WRAP } fxb_border;

#define FXB_BORDER_WORDS "empty|extend|wrap"

/* The pixel that is seen at any place along an axis of `size` pixels, or -1 for emptiness. */
FXB_INLINE int fxb_border_index(fxb_border border, int at, int size) {
    return at >= 0 && at < size         ? at
           : border == FXB_BORDER_EMPTY ? -1
           : border == FXB_BORDER_WRAP  ? fxb_modi(at, size)
                                        : fxb_clampi(at, 0, size - 1);
}

/* Further than any distance in a picture. */
#define FXB_FAR 1e6f

typedef struct {
    fxb_border border; /* what lies beyond the mask's frame */
    int pad;           /* pixels to measure around the mask */
    float reach;       /* distances up to this are measured; greater ones come out as at least this */
    bool find_deepest; /* also report the deepest inside distance, and extend the reach to it */
} fxb_distance_options;

typedef struct {
    fxb_field field; /* pixels, negative inside; of the mask's size plus the padding */
    float deepest;   /* 0 if not asked for, or if the shape has no edge */
} fxb_distance;

/* The result does not refer to the mask. */
FXB_MUST_USE fxb_status fxb_distance_measure(const fxb_mask *mask, const fxb_distance_options *options,
                                             fxb_arena *arena, fxb_distance *distance, fxb_error *error);

#endif
