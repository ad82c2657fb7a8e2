/*
 * An input that is a drawing, such as an SVG. Its pixels are those of its own size, as in every setting and
 * record, but it is drawn as finely as its outputs need.
 */
#ifndef FXBAKE_JOB_DRAWING_H
#define FXBAKE_JOB_DRAWING_H

#include "job/input.h"

/* Adds to a drawing's hash the settings that decide how finely it is drawn. */
uint64_t fxb_drawing_hash(const fxb_preset *preset, uint64_t hash);

/* Draws it at the least whole multiple of its size, the density, that is as fine as each texture. */
FXB_MUST_USE fxb_status fxb_drawing_for_textures(const fxb_preset *preset, fxb_bytes bytes, fxb_arena *arena,
                                                 fxb_image *image, int *density, fxb_error *error);

/* A texture that is only implied, as a source, is baked as finely as the mask is drawn, and an effect's
 * dissolve map is enlarged if the drawing is small. `mask` may be NULL.
 */
fxb_sizing fxb_drawing_sizing(const fxb_preset *preset, const fxb_preset_texture *texture,
                              const fxb_mask *mask);

/* Draws it as a sprite or a screen: for a frame of that size or, if that is 0x0, for its finest texture. */
FXB_MUST_USE fxb_status fxb_drawing_for_frame(const fxb_preset *preset, fxb_bytes bytes, fxb_size frame,
                                              fxb_arena *arena, fxb_image *image, fxb_error *error);

/*
 * Gives a picture of the input's own size, such as a key, as many samples as the input's mask has. Any other
 * picture is left alone. `bytes` are its file.
 */
FXB_MUST_USE fxb_status fxb_drawing_match(const fxb_mask *mask, fxb_bytes bytes, fxb_arena *arena,
                                          fxb_image *picture, fxb_error *error);

#endif
