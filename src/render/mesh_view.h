/*
 * Looking at a model. World space has the model's centre at its origin and the model's longest side as its
 * unit; the camera and the light stand still there, and the turntable turns the model about y.
 */
#ifndef FXBAKE_RENDER_MESH_VIEW_H
#define FXBAKE_RENDER_MESH_VIEW_H

#include "fxbake/vec3.h"

/* A perspective view of the origin. */
typedef struct {
    fxb_vec3 right, up, back; /* `back` points at the eye */
    float distance;           /* of the eye */
    float focal;              /* in pixels */
    fxb_vec2 center;          /* where the origin shows, in pixels from the top left */
} fxb_view;

/* In degrees: round from +z toward +x, and up. The view has a focal length of 1 until it is fitted. */
fxb_view fxb_view_from(float azimuth, float elevation, float distance);

/* The bounds of what a view must show. Start them as FXB_NO_BOUNDS. */
typedef struct {
    fxb_vec3 low, high;
} fxb_view_bounds;

#define FXB_NO_BOUNDS ((fxb_view_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

/* Centres the bounds in a picture, and makes them span `fill` of its tighter side. */
void fxb_view_fit(fxb_view *view, fxb_view_bounds bounds, fxb_size size, float fill);

/* The same view with `factor` times the pixels along each side. */
fxb_view fxb_view_scaled(fxb_view view, float factor);

/* Pixels from the top left, and in z the nearness: 1 over the depth. */
FXB_INLINE fxb_vec3 fxb_view_project(const fxb_view *view, fxb_vec3 world) {
    const float nearness = 1 / fxb_maxf(view->distance - fxb_dot3(world, view->back), 0.01f);
    const float scale = view->focal * nearness;
    return (fxb_vec3){view->center.x + fxb_dot3(world, view->right) * scale,
                      view->center.y - fxb_dot3(world, view->up) * scale, nearness};
}

FXB_INLINE void fxb_view_include(const fxb_view *view, fxb_vec3 world, fxb_view_bounds *bounds) {
    const fxb_vec3 shown = fxb_view_project(view, world);
    *bounds = (fxb_view_bounds){fxb_min3(bounds->low, shown), fxb_max3(bounds->high, shown)};
}

/* The way from the eye through a point of the picture, for one unit of depth. */
FXB_INLINE fxb_vec3 fxb_view_ray(const fxb_view *view, float x, float y) {
    const fxb_vec3 across = fxb_scale3(view->right, (x - view->center.x) * (1 / view->focal));
    return fxb_sub3(fxb_step3(across, view->up, (view->center.y - y) * (1 / view->focal)), view->back);
}

FXB_INLINE fxb_vec3 fxb_view_along(const fxb_view *view, fxb_vec3 ray, float depth) {
    return fxb_step3(fxb_scale3(view->back, view->distance), ray, depth);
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
