/* Geodesic distance, which is that within a shape: round bends, and not across gaps. */
#ifndef FXBAKE_BAKE_GEODESIC_GEODESIC_H
#define FXBAKE_BAKE_GEODESIC_GEODESIC_H

#include "shape/mask.h"

typedef struct {
    const fxb_vec2 *points; /* pixels from the top left corner: the first pixel's centre is (0.5, 0.5) */
    int count;
    const fxb_mask *painted; /* or NULL. Of the shape's size; each pixel inside it is an origin. */
} fxb_origins;

/*
 * Fills `distance`, a plane of the shape's size, with the distance in pixels from the nearest origin. An
 * origin outside the shape starts at the nearest part of it. Islands without an origin follow by their
 * distance through the air, and pixels outside the shape carry on smoothly from the part nearest to them. An
 * empty shape counts as a full one. Refuses a painted mask that is empty if there are no points either.
 */
FXB_MUST_USE fxb_status fxb_geodesic(const fxb_mask *shape, const fxb_origins *origins, float *distance,
                                     fxb_error *error);

#endif
