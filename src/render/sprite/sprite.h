/* The source of frames for a flat picture: a sprite or a screen. */
#ifndef FXBAKE_RENDER_SPRITE_SPRITE_H
#define FXBAKE_RENDER_SPRITE_SPRITE_H

#include "render/dissolve/particles.h"
#include "render/shade.h"

typedef struct {
    fxb_measurements measured;
    fxb_shading shading;
    fxb_image picture;     /* at its size in the frame */
    fxb_rect rect;         /* where it lies there */
    float *columns, *rows; /* x and y at which each of its pixels is shaded */
    fxb_emitter particles;
    fxb_blend blend;
} fxb_sprite;

typedef fxb_fetch_kernels fxb_sprite_fetch_kernels;
FXB_DECLARE_KERNELS(fxb_sprite_fetch_kernels);

/* Sets the renderer's source and measurements, and gives the size of its frames. */
FXB_MUST_USE fxb_status fxb_sprite_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                        fxb_renderer *renderer, fxb_size *size, fxb_error *error);

/* Of a dissolve, on the scene's picture at its own size. */
FXB_MUST_USE fxb_status fxb_sprite_measure(const fxb_scene *scene, fxb_shading *shading,
                                           fxb_measurements *measured, fxb_error *error);

#endif
