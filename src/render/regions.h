/* An atlas is drawn as an ordinary sprite for each region, so no effect knows of regions. */
#ifndef FXBAKE_RENDER_REGIONS_H
#define FXBAKE_RENDER_REGIONS_H

#include "render/render.h"

/* Of a frame whose description gives it no duration. */
#define FXB_USUAL_FRAME_SECONDS 0.1f

/*
 * A region as a lone sprite: upright and untrimmed, with its own part of each map. It costs about a copy of
 * those, and any thread may call it. `whole` must outlive the result.
 */
FXB_MUST_USE fxb_status fxb_scene_cut(const fxb_scene *whole, int region, fxb_arena *arena, fxb_scene *sprite,
                                      fxb_error *error);

/* The same, with the frame standing at the bottom middle of a canvas, in the atlas's pixels, that holds it.
 */
FXB_MUST_USE fxb_status fxb_scene_cut_onto(const fxb_scene *whole, int region, fxb_size canvas,
                                           fxb_arena *arena, fxb_scene *sprite, fxb_error *error);

/* A region of an atlas of size `from`, in that picture stretched to `to`. It keeps at least one pixel. */
fxb_region fxb_region_stretched(const fxb_region *region, fxb_size from, fxb_size to);

/* These are fxb_sprite_open for an atlas: all its regions where they lie, or `scene->playing` in a loop. */
FXB_MUST_USE fxb_status fxb_render_open_atlas(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                              fxb_renderer *renderer, fxb_size *size, fxb_error *error);
FXB_MUST_USE fxb_status fxb_render_open_animation(const fxb_scene *scene, const fxb_view *view,
                                                  fxb_arena *arena, fxb_renderer *renderer, fxb_size *size,
                                                  fxb_error *error);

#endif
