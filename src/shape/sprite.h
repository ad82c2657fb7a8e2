/* The picture that an effect is drawn on: a shape with its colours. */
#ifndef FXBAKE_SHAPE_SPRITE_H
#define FXBAKE_SHAPE_SPRITE_H

#include "shape/mask.h"

/*
 * A mask as a sprite, its coverage as alpha. The colours are those of `main` if it is not NULL, else those of
 * the mask's own picture, without its background; a grey mask or a single channel is white. A picture whose
 * shape is its alpha or its frame stays exactly as it is. Both pictures may be of any form.
 */
FXB_MUST_USE fxb_status fxb_mask_sprite(const fxb_mask *mask, const fxb_image *own, const fxb_image *main,
                                        fxb_arena *arena, fxb_image *sprite, fxb_error *error);

#endif
