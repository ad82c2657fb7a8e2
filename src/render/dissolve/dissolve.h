/*
 * The settings and uniforms that every dissolve has. A dissolve is an effect that takes a sprite or mesh away
 * in the order of a field. dissolve.inc lists the maths that it supplies.
 */
#ifndef FXBAKE_RENDER_DISSOLVE_DISSOLVE_H
#define FXBAKE_RENDER_DISSOLVE_DISSOLVE_H

#include "render/dissolve/timing.h"
#include "render/params.h"
#include "render/shade.h"

enum { FXB_FIELD_MAP, FXB_FIELD_LIVE };

#define FXB_DISSOLVE_EFFECT_PARAMS(X, S) \
    X(S, FILE, main, NULL, .help = "A picture that gives the colours, for a mask that has none.") \
    X(S, CHOICE, field, "map", .words = "map|live", \
      .help = "What sets the order of vanishing: the baked dissolve map, or textures combined as it plays.") \
    X(S, GROUP(fxb_slot_params), map, NULL, .idle = "field=live", .help = "The dissolve map.") \
    X(S, BOOL, ground, "true", .flags = FXB_PARAM_MESHES_ONLY, \
      .help = "Whether a mesh stands on a ground plane that takes its shadow.") \
    X(S, GROUP(fxb_mesh_params), mesh, NULL, .flags = FXB_PARAM_MESHES_ONLY, \
      .help = "Settings that count only on a mesh.")

/* A layer of noise, with the defaults of its two settings. */
#define FXB_NOISE_LAYER_PARAMS(X, S, repeats, motion) \
    X(S, FLOAT, scale, repeats, .min = 0.01, .max = 64, \
      .help = "Repeats of the texture along the sprite's longer side.") \
    X(S, VEC2, scroll, motion, .min = -16, .max = 16, \
      .help = "Its motion, in sprite sizes a second, with y up.")

#define FXB_NOISE_LAYER_UNIFORMS(U, name, what) \
    U(name##_scale, "Repeats of " what ".") \
    U(name##_scroll_x, "Speed of " what " to the right.") \
    U(name##_scroll_y, "Speed of " what " upward.")

/* All of a dissolve's uniforms, round the list of its own. */
#define FXB_DISSOLVE_UNIFORMS(U, OWN) \
    FXB_FRAME_UNIFORMS(U) \
    U(live, "1 combines the field live; 0 reads the dissolve map.") \
    OWN(U) \
    FXB_TIMING_UNIFORMS(U)

#endif
