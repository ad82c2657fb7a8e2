/* The limits that `verify` holds a bake to. */
#ifndef FXBAKE_VERIFY_H
#define FXBAKE_VERIFY_H

#include "fxbake/params.h"

#define FXB_VERIFY_PARAMS(X, S) \
    X(S, FLOAT, seam, "2", .min = 0, .max = 1000, \
      .help = "Largest step across a repeating texture's edge, as a multiple of the steps within it.") \
    X(S, FLOAT, contour, "1", .min = 0, .max = 1000, \
      .help = "Furthest that an SDF's contour may lie from the mask's edge, in pixels.") \
    X(S, FLOAT, slope, "0.1", .min = 0, .max = 1, .help = "Most that an SDF's slope may differ from one.") \
    X(S, FLOAT, pace, "0.01", .min = 0, .max = 1, \
      .help = "Most that the share of a sprite gone may differ from the progress.")
FXB_DECLARE_PARAMS(fxb_verify_params, FXB_VERIFY_PARAMS);

#endif
