/*
 * Looking at a model. World space has the model's centre at its origin and the model's longest side as its
 * unit; the camera and the light stand still there, and the turntable turns the model about y.
 */
#ifndef FXBAKE_RENDER_MESH_CAMERA_H
#define FXBAKE_RENDER_MESH_CAMERA_H

#include "base/vec3.h"

/* A perspective view of the origin. */
typedef struct {
    fxb_vec3 right, up, back; /* `back` points at the eye */
    float distance;           /* of the eye */
    float focal;              /* in pixels */
    fxb_vec2 center;          /* where the origin shows, in pixels from the top left */
} fxb_lens;

/* In degrees: round from +z toward +x, and up. The view has a focal length of 1 until it is fitted. */
fxb_lens fxb_lens_from(float azimuth, float elevation, float distance);

/* The bounds of what a view must show. Start them as FXB_NO_BOUNDS. */
typedef struct {
    fxb_vec3 low, high;
} fxb_lens_bounds;

#define FXB_NO_BOUNDS ((fxb_lens_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

/* Centres the bounds in a picture, and makes them span `fill` of its tighter side. */
void fxb_lens_fit(fxb_lens *lens, fxb_lens_bounds bounds, fxb_size size, float fill);

/* The same view with `factor` times the pixels along each side. */
fxb_lens fxb_lens_scaled(fxb_lens lens, float factor);

/* Pixels from the top left, and in z the nearness: 1 over the depth. */
FXB_INLINE fxb_vec3 fxb_lens_project(const fxb_lens *lens, fxb_vec3 world) {
    const float nearness = 1 / fxb_maxf(lens->distance - fxb_dot3(world, lens->back), 0.01f);
    const float scale = lens->focal * nearness;
    return (fxb_vec3){lens->center.x + fxb_dot3(world, lens->right) * scale,
                      lens->center.y - fxb_dot3(world, lens->up) * scale, nearness};
}

FXB_INLINE void fxb_lens_include(const fxb_lens *lens, fxb_vec3 world, fxb_lens_bounds *bounds) {
    const fxb_vec3 shown = fxb_lens_project(lens, world);
    *bounds = (fxb_lens_bounds){fxb_min3(bounds->low, shown), fxb_max3(bounds->high, shown)};
}

/* The way from the eye through a point of the picture, for one unit of depth. */
FXB_INLINE fxb_vec3 fxb_lens_ray(const fxb_lens *lens, float x, float y) {
    const fxb_vec3 across = fxb_scale3(lens->right, (x - lens->center.x) * (1 / lens->focal));
    return fxb_sub3(fxb_step3(across, lens->up, (lens->center.y - y) * (1 / lens->focal)), lens->back);
}

FXB_INLINE fxb_vec3 fxb_lens_along(const fxb_lens *lens, fxb_vec3 ray, float depth) {
    return fxb_step3(fxb_scale3(lens->back, lens->distance), ray, depth);
}

/* An angle as its cosine and sine. */
FXB_INLINE fxb_vec2 fxb_turn_of(float turns) {
    return (fxb_vec2){fxb_cos_turns(turns), fxb_sin_turns(turns)};
}

/* About y, from +z toward +x. */
FXB_INLINE fxb_vec3 fxb_turn3(fxb_vec3 v, fxb_vec2 turn) {
    return (fxb_vec3){v.x * turn.x + v.z * turn.y, v.y, v.z * turn.x - v.x * turn.y};
}

#endif
