/* Bloom, shimmer and grade, driven by a frame's strength picture, and the background. */
#ifndef FXBAKE_RENDER_POST_POST_H
#define FXBAKE_RENDER_POST_POST_H

#include "render/frame.h"

typedef struct fxb_post fxb_post;

/*
 * `params` is NULL for the background alone. `subject` is the longer side, in pixels, of what the frames
 * show: the unit of the settings' lengths.
 */
FXB_MUST_USE fxb_status fxb_post_open(const fxb_post_params *params, fxb_color background, fxb_size size,
                                      int subject, fxb_arena *arena, fxb_post **post, fxb_error *error);

/* Where no strength is near, only the background is added. */
void fxb_post_apply(const fxb_post *post, float time, const fxb_frame *frame);

#endif
