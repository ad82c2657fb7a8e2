/* PNG: read through libpng, written in bands that threads deflate side by side. */
#ifndef FXBAKE_CODEC_PNG_PNG_H
#define FXBAKE_CODEC_PNG_PNG_H

#include "codec/picture.h"

bool fxb_png_matches(fxb_bytes bytes);

/* Reads the size, layout and record from the first bytes of a file, and leaves `pixels` NULL. */
FXB_MUST_USE fxb_status fxb_png_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error);

/* Palettes become RGB, a transparent colour becomes alpha, and depths under 8 become 8. */
FXB_MUST_USE fxb_status fxb_png_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error);

FXB_MUST_USE fxb_status fxb_png_write_texture(fxb_output *output, const fxb_texture_file *texture,
                                              fxb_error *error);

/* Writes an 8-bit image, with its record if it has one. */
FXB_MUST_USE fxb_status fxb_png_write_image(fxb_output *output, const fxb_image *image, fxb_error *error);

/* An animated PNG that loops. Set the first three fields; the file ends with its last frame. */
typedef struct {
    fxb_output *output;
    int frames;
    float seconds_per_frame;
    int written;
    uint32_t sequence;
} fxb_png_animation;

/* Every frame is 8-bit and of one size. The first one's record is the file's. */
FXB_MUST_USE fxb_status fxb_png_write_frame(fxb_png_animation *animation, const fxb_image *image,
                                            fxb_error *error);

#endif
