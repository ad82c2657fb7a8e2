/* The source of frames for a flat picture: a sprite or a screen. */
#ifndef FXBAKE_RENDER_SPRITE_SPRITE_H
#define FXBAKE_RENDER_SPRITE_SPRITE_H

#include "render/particles.h"
#include "render/shade.h"

typedef struct {
    fxb_effect effect;
    fxb_effect_setup setup;
    fxb_effect_facts facts;
    const fxb_shader_kernels *shader;
    fxb_shading shading;
    fxb_image picture; /* at its size in the frame */
    fxb_rect rect;     /* where it lies there */
    float *columns;    /* x of each of its pixels' centres */
    fxb_swarm ash, embers;
} fxb_sprite;

/* Sets the renderer's source, facts and picture, and gives the size of its frames. */
FXB_MUST_USE fxb_status fxb_sprite_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                        fxb_renderer *renderer, fxb_size *size, fxb_error *error);

/* Fills the uniforms. */
void fxb_sprite_set_moment(fxb_sprite *sprite, fxb_moment moment);

/* Of a dissolve: measures the facts and places the particles. `shape` is the sprite at its own size. */
FXB_MUST_USE fxb_status fxb_sprite_survey(fxb_sprite *sprite, const fxb_image *shape, bool inside_high,
                                          fxb_error *error);

#endif
