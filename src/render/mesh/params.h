/* Settings of a dissolve that count only when its input is a mesh. */
#ifndef FXBAKE_RENDER_MESH_PARAMS_H
#define FXBAKE_RENDER_MESH_PARAMS_H

#include "params/params.h"

enum { FXB_SPACE_OBJECT, FXB_SPACE_WORLD, FXB_SPACE_UV };

#define FXB_MESH_CAMERA_PARAMS(X, S) \
    X(S, FLOAT, yaw, "25", .min = -360, .max = 360, \
      .help = "Degrees that the model is turned to its left; at 0 its +z side faces the camera.") \
    X(S, FLOAT, pitch, "17", .min = -89, .max = 89, .help = "Degrees that the camera looks down.") \
    X(S, FLOAT, fov, "28", .min = 1, .max = 90, .help = "Degrees of view across the frame's shorter side.") \
    X(S, FLOAT, zoom, "1", .min = 0.1, .max = 16, .help = "Magnifies the automatic framing.")
FXB_DECLARE_PARAMS(fxb_mesh_camera_params, FXB_MESH_CAMERA_PARAMS);

#define FXB_MESH_PARAMS(X, S) \
    X(S, CHOICE, space, "object", .words = "object|world|uv", \
      .help = \
          "Whether tiling noise is fixed to the model, stays put as the model turns, or follows its UVs.") \
    X(S, CHOICE, vertex_height, "none", .words = "none=-1|r=0|g=1|b=2|a=3", \
      .help = "A channel of vertex colour to take height from; the colours then do not tint the model.") \
    X(S, FLOAT, swell, "0.012", .min = -0.2, .max = 0.2, \
      .help = "How far the surface swells at the front, as a share of the model's longest side.") \
    X(S, FLOAT, turns, "0", .min = -16, .max = 16, .help = "Turns of the turntable over the effect.") \
    X(S, GROUP(fxb_mesh_camera_params), camera, NULL, .help = "The view, which frames the model by itself.") \
    X(S, COLOR, ground_color, "#6c7180", \
      .help = "Colour of the ground; with alpha 0 only the shadow shows.") \
    X(S, INT, antialias, "auto", .min = 1, .max = 4, .words = "auto=0", \
      .help = "Samples along each side of a pixel; auto takes 3, or 2 for frames of a megapixel and more.")
FXB_DECLARE_PARAMS(fxb_mesh_params, FXB_MESH_PARAMS);

#endif
