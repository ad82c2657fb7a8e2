/* The choice of what holds a picture's shape, and the mask that follows from it. */
#ifndef FXBAKE_SHAPE_READING_H
#define FXBAKE_SHAPE_READING_H

#include "shape/border.h"

typedef struct {
    fxb_channel channel; /* never auto */
    bool inverted;
    bool grey;
    bool has_backdrop; /* else the channel is taken as it is stored */
    bool tentative;    /* the backdrop may yet prove to be all that there is */
    bool cut_by_alpha; /* clear pixels are not shape, whatever their colour */
    fxb_backdrop backdrop;
    fxb_rect content; /* what lies outside is a clear or ruled line along a side, and is not shape */
    fxb_certainty certainty;
    fxb_rgb rival;
} fxb_reading;

/* Whether a real part of the picture is mostly clear. If not, `opaque` is the picture without clear sides. */
bool fxb_alpha_is_shape(const fxb_image *image, fxb_rect *opaque);

fxb_reading fxb_reading_choose(const fxb_image *image, const fxb_mask_params *params);

/* The reading that `other` had, for this picture: its channel, background and inversion. */
fxb_reading fxb_reading_like(const fxb_image *image, const fxb_mask *other);

FXB_MUST_USE fxb_status fxb_mask_from_reading(const fxb_image *image, const fxb_reading *reading,
                                              const fxb_mask_params *params, fxb_arena *arena, fxb_mask *mask,
                                              fxb_error *error);

/* Refuses an ambiguous mask, naming both readings. */
FXB_MUST_USE fxb_status fxb_mask_check(const fxb_mask *mask, fxb_error *error);

#endif
