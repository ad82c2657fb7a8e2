/* Key masks: the moments between drawn stages of a dissolve, filled in from distance fields. */
#ifndef FXBAKE_BAKE_DISSOLVE_KEYS_H
#define FXBAKE_BAKE_DISSOLVE_KEYS_H

#include "shape/mask.h"

typedef struct {
    fxb_mask mask; /* what is left; of the shape's size */
    float time;    /* later than the key before */
    const char *name;
} fxb_key;

/* The progress, 0..1, at which each pixel vanishes. Refuses keys that are not nested. */
FXB_MUST_USE fxb_status fxb_keys_interpolate(const fxb_mask *shape, const fxb_key *keys, int count,
                                             fxb_arena *arena, fxb_field *field, fxb_error *error);

#endif
