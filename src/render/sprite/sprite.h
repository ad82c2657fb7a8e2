/* The source of frames for a flat picture: a sprite or a screen. */
#ifndef FXBAKE_RENDER_SPRITE_SPRITE_H
#define FXBAKE_RENDER_SPRITE_SPRITE_H

#include "render/particles.h"
#include "render/shade.h"

typedef struct {
    fxb_effect effect;
    fxb_effect_setup setup;
    fxb_measurements measured;
    fxb_shading shading;
    fxb_image picture; /* at its size in the frame */
    fxb_rect rect;     /* where it lies there */
    float *columns;    /* x of each of its pixels' centres */
    fxb_emitter ash, embers;
} fxb_sprite;

typedef fxb_fetch_kernels fxb_sprite_fetch_kernels;
FXB_DECLARE_KERNELS(fxb_sprite_fetch_kernels);

/* Sets the renderer's source, measurements and picture, and gives the size of its frames. */
FXB_MUST_USE fxb_status fxb_sprite_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                        fxb_renderer *renderer, fxb_size *size, fxb_error *error);

/* Fills the uniforms. */
void fxb_sprite_set_moment(fxb_sprite *sprite, fxb_moment moment);

/* Of a dissolve: takes the measurements and places the particles. `shape` is the sprite at its own size. */
FXB_MUST_USE fxb_status fxb_sprite_measure(fxb_sprite *sprite, const fxb_image *shape, bool inside_high,
                                           fxb_error *error);

#endif
