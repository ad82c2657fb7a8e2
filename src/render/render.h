/* Frames of an effect, drawn from baked textures as a GPU would sample them. Nothing here opens a file. */
#ifndef FXBAKE_RENDER_RENDER_H
#define FXBAKE_RENDER_RENDER_H

#include "image/placement.h"
#include "image/srgb.h"
#include "mesh/textures.h"
#include "render/frame.h"

/* What fills a slot. */
typedef struct {
    fxb_image image; /* no pixels if the slot is empty */
    int channel;
    fxb_wrap wrap[2];             /* u, v */
    fxb_vec2 uv_scale, uv_offset; /* from the input's UV to the texture's */
    bool inside_high;             /* for a distance field */
    const char *path;             /* NULL for a texture that was baked in memory */
    int texture;                  /* its place in the preset, or -1 for a painted picture */
    float spread;                 /* of a distance field, in the input's pixels; else 0 */

    /* In an atlas. */
    const fxb_placement *placement; /* of a map; NULL for a pattern, which lies over each frame */
    const float *spreads;           /* optional: the one that each region would have alone */
    const uint32_t *pairs;          /* optional: a sampler's texels, which the regions share */
} fxb_binding;

/* Along both axes. On a mesh, such a texture is laid out in its UVs. */
FXB_INLINE bool fxb_binding_is_clamped(const fxb_binding *binding) {
    return binding->image.pixels && binding->wrap[0] == FXB_CLAMP && binding->wrap[1] == FXB_CLAMP;
}

typedef struct {
    fxb_effect effect;
    fxb_image picture;                      /* the sprite or screen, as 8-bit RGBA */
    const fxb_mesh *mesh;                   /* in place of a picture, or NULL */
    const fxb_textured_material *materials; /* for each of its materials */
    fxb_binding slots[FXB_SLOT_COUNT];
    fxb_atlas atlas;       /* of the picture, which may be drawn larger than its size; or zeroed */
    fxb_animation playing; /* in place of the whole atlas, if it has frames */
    fxb_rect kept;         /* if not empty, only this part of a sprite will be shown, and it keeps the pace */
} fxb_scene;

/* All zero draws the picture at its own size, on nothing. */
typedef struct {
    fxb_size size; /* a sprite or mesh is fitted into it; a screen covers it */
    float margin;  /* room on each side of a sprite, as a share of its longer side */
    fxb_color background;
    bool bare; /* no particles, bloom, shimmer or grade */
    fxb_blend blend;
    const fxb_measurements *particles; /* another frame's, whose particles an animation keeps; or NULL */
} fxb_view;

/* Where a sprite of size `own` lies in the frame, and the frame's size. */
fxb_rect fxb_view_place(const fxb_view *view, fxb_size own, fxb_size *size);

typedef struct {
    fxb_effect_setup setup;
    fxb_measurements measured;
    fxb_frame frame;
    fxb_frame_source source;
    fxb_color background;
    fxb_blend blend;
} fxb_renderer;

/* The scene's pixels and settings must outlive the renderer. */
FXB_MUST_USE fxb_status fxb_render_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                                        fxb_renderer *renderer, fxb_error *error);

/* Draws into renderer->frame. */
void fxb_render_draw(const fxb_renderer *renderer, fxb_moment moment);

#endif
