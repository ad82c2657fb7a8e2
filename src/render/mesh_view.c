#include "render/mesh_view.h"

fxb_view fxb_view_from(float azimuth, float elevation, float distance) {
    const fxb_vec2 round = fxb_turn_of(azimuth / 360);
    const fxb_vec2 tilt = fxb_turn_of(elevation / 360);
    return (fxb_view){.right = fxb_turn3((fxb_vec3){1, 0, 0}, round),
                      .up = fxb_turn3((fxb_vec3){0, tilt.x, -tilt.y}, round),
                      .back = fxb_turn3((fxb_vec3){0, tilt.y, tilt.x}, round),
                      .distance = distance,
                      .focal = 1};
}

void fxb_view_fit(fxb_view *view, fxb_view_bounds bounds, fxb_size size, float fill) {
    const fxb_vec3 span = fxb_sub3(bounds.high, bounds.low);
    const fxb_vec3 middle = fxb_step3(bounds.low, span, 0.5f);
    view->focal = fill / fxb_maxf(fxb_maxf(span.x / (float)size.width, span.y / (float)size.height), 1e-9f);
    view->center = (fxb_vec2){(float)size.width / 2 - middle.x * view->focal,
                              (float)size.height / 2 - middle.y * view->focal};
}

fxb_view fxb_view_scaled(fxb_view view, float factor) {
    view.focal *= factor;
    view.center = (fxb_vec2){view.center.x * factor, view.center.y * factor};
    return view;
}
