/* The dissolve map: each texel holds the progress at which it vanishes. */
#ifndef FXBAKE_BAKE_DISSOLVE_DISSOLVE_H
#define FXBAKE_BAKE_DISSOLVE_DISSOLVE_H

#include "bake/texture.h"

typedef enum { FXB_BLEND_ADD, FXB_BLEND_MULTIPLY, FXB_BLEND_MIN, FXB_BLEND_MAX } fxb_layer_blend;

enum { FXB_LAYER_ORIGIN, FXB_LAYER_KEYS };
enum { FXB_PACE_AUTO, FXB_PACE_EVEN, FXB_PACE_RAW };

#define FXB_DISSOLVE_LAYER_PARAMS(X, S) \
    X(S, SOURCE, source, NULL, .words = "origin|keys", .flags = FXB_PARAM_REQUIRED, \
      .help = "A texture of the preset, a painted grey picture, origin or keys. Low values vanish first.") \
    X(S, FLOAT, weight, "1", .min = 0, .max = 100, .flags = FXB_PARAM_FOREMOST, \
      .help = "Strength; a multiplied layer's is full at 1.") \
    X(S, BOOL, invert, "false", .help = "Makes high values vanish first.") \
    X(S, CURVE, curve, "linear", .help = "Reshapes the source, after any inversion.") \
    X(S, CHOICE, blend, "add", .words = "add|multiply|min|max", \
      .help = "How it joins the layers before it.") \
    X(S, VEC2, tiling, "1", .min = 0.01, .max = 64, .help = "Repeats of the source across the sprite.") \
    X(S, VEC2, offset, "0", .min = -64, .max = 64, .help = "Shift of the source under the sprite, in UV.")
FXB_DECLARE_PARAMS(fxb_dissolve_layer, FXB_DISSOLVE_LAYER_PARAMS);

#define FXB_DISSOLVE_PARAMS(X, S) \
    X(S, LIST(fxb_dissolve_layer), layers, NULL, .max = FXB_MAX_LAYERS, \
      .help = \
          "Sources to combine; by default sdf at weight 1 and noise at 0.4, or the origin or keys alone.") \
    X(S, POINTS, origin, NULL, .min = -16, .max = 16, .flags = FXB_PARAM_FOREMOST, \
      .help = \
          "UV points from which the front travels through the shape; on a mesh, as seen from the front.") \
    X(S, FILE, origin_mask, NULL, .help = "A painted mask of the places from which the front travels.") \
    X(S, FILES, keys, NULL, \
      .help = "Nested masks of what is left at successive moments, from the largest or from the smallest.") \
    X(S, NUMBERS, times, NULL, .min = 0, .max = 1, \
      .help = "The progress at which each key shows, largest key first; by default evenly spaced.") \
    X(S, CHOICE, pace, "auto", .words = "auto|even|raw", \
      .help = \
          "With even, the share of the sprite gone equals progress; raw only stretches to 0..1; auto is " \
          "even except with keys.") \
    FXB_FRAME_PARAMS(X, S)
FXB_DECLARE_PARAMS(fxb_dissolve_params, FXB_DISSOLVE_PARAMS);

extern const fxb_texture_type fxb_dissolve_type;

#endif
