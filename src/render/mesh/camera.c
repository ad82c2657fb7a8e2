/* Aims a perspective camera, and fits it to what it must show. */
#include "render/mesh/camera.h"

fxb_lens fxb_lens_from(float azimuth, float elevation, float distance) {
    const fxb_vec2 round = fxb_turn_of(azimuth / 360);
    const fxb_vec2 tilt = fxb_turn_of(elevation / 360);
    return (fxb_lens){.right = fxb_turn3((fxb_vec3){1, 0, 0}, round),
                      .up = fxb_turn3((fxb_vec3){0, tilt.x, -tilt.y}, round),
                      .back = fxb_turn3((fxb_vec3){0, tilt.y, tilt.x}, round),
                      .distance = distance,
                      .focal = 1};
}

void fxb_lens_fit(fxb_lens *lens, fxb_lens_bounds bounds, fxb_size size, float fill) {
    const fxb_vec3 span = fxb_sub3(bounds.high, bounds.low);
    const fxb_vec3 middle = fxb_step3(bounds.low, span, 0.5f);
    lens->focal = fill / fxb_maxf(fxb_maxf(span.x / (float)size.width, span.y / (float)size.height), 1e-9f);
    lens->center = (fxb_vec2){(float)size.width / 2 - middle.x * lens->focal,
                              (float)size.height / 2 - middle.y * lens->focal};
}

fxb_lens fxb_lens_scaled(fxb_lens lens, float factor) {
    lens.focal *= factor;
    lens.center = (fxb_vec2){lens.center.x * factor, lens.center.y * factor};
    return lens;
}
