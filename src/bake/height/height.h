/* The height gradient: 0 where the shape begins along a direction, 1 where it ends. */
#ifndef FXBAKE_BAKE_HEIGHT_HEIGHT_H
#define FXBAKE_BAKE_HEIGHT_HEIGHT_H

#include "bake/texture.h"

typedef enum { FXB_HEIGHT_LINEAR, FXB_HEIGHT_RADIAL, FXB_HEIGHT_ANGULAR } fxb_height_shape;

/* A word gives all three of an axis's numbers its value, which lies outside their range. */
enum { FXB_AXIS_X = 1001, FXB_AXIS_Y, FXB_AXIS_Z };

#define FXB_HEIGHT_PARAMS(X, S) \
    X(S, FLOAT, direction, "up", .min = -360, .max = 360, .words = "up=90|down=270|left=180|right=0", \
      .idle = "shape=radial", \
      .help = \
          "The way that values rise, in degrees anticlockwise from right; where an angular sweep starts.") \
    X(S, CHOICE, shape, "linear", .words = "linear|radial|angular", \
      .help = "Rise along the direction, outward from the center, or clockwise around it.") \
    X(S, VEC2, center, "0.5,0.5", .min = -16, .max = 16, .idle = "shape=linear", \
      .help = "The middle of a radial or angular shape, in UV.") \
    X(S, VEC3, axis, NULL, .min = -1000, .max = 1000, .words = "x=1001|y=1002|z=1003", \
      .flags = FXB_PARAM_MESHES_ONLY, \
      .help = "On a mesh, the way that values rise in model space, in place of direction.") \
    X(S, CURVE, curve, "linear", .help = "Reshapes the gradient.") \
    FXB_FRAME_PARAMS(X, S)
FXB_DECLARE_PARAMS(fxb_height_params, FXB_HEIGHT_PARAMS);

extern const fxb_texture_type fxb_height_type;

#endif
