/* Settings of what is added to a frame after the effect's own pixels: particles, bloom, shimmer, grade. */
#ifndef FXBAKE_RENDER_POST_PARAMS_H
#define FXBAKE_RENDER_POST_PARAMS_H

#include "params/params.h"

#define FXB_PARTICLE_PARAMS(X, S) \
    X(S, INT, count, "0", .min = 0, .max = 20000, \
      .help = "How many leave the front over the whole effect; a thin or faint sprite sheds fewer.") \
    X(S, COLOR, color, NULL, .help = "Their colour; by default the edge's for embers and grey for ash.") \
    X(S, FLOAT, size, "0.007", .min = 0, .max = 0.05, \
      .help = "Radius of the largest, as a share of the sprite's longer side.") \
    X(S, FLOAT, life, "0.25", .min = 0.01, .max = 1, .help = "Longest life, as a share of the effect.") \
    X(S, VEC2, drift, "0,0.25", .min = -4, .max = 4, \
      .help = "How far they move in the longest life, in sprite sizes, with y up.") \
    X(S, FLOAT, scatter, "0.06", .min = 0, .max = 2, .help = "How far they stray from that path.") \
    X(S, INT, seed, "1", .min = 0, .max = 2147483647, .help = "Chooses another set of particles.")
FXB_DECLARE_PARAMS(fxb_particle_params, FXB_PARTICLE_PARAMS);

#define FXB_BLOOM_PARAMS(X, S) \
    X(S, FLOAT, intensity, "0", .min = 0, .max = 16, .help = "Brightness of the halo; 0 is none.") \
    X(S, COLOR, tint, "#ffffff", .help = "Multiplies the halo's colour.") \
    X(S, FLOAT, spill, "1", .min = 0, .max = 1, \
      .help = "How much of the halo shows where the frame is transparent, by adding alpha there.")
FXB_DECLARE_PARAMS(fxb_bloom_params, FXB_BLOOM_PARAMS);

#define FXB_SHIMMER_PARAMS(X, S) \
    X(S, FLOAT, amount, "0", .min = 0, .max = 0.1, \
      .help = "Greatest shift, as a share of the picture's longer side; 0 is none.") \
    X(S, FLOAT, frequency, "18", .min = 1, .max = 200, .help = "Ripples along the picture's longer side.") \
    X(S, FLOAT, speed, "3", .min = -60, .max = 60, .help = "Ripples that rise past a point each second.")
FXB_DECLARE_PARAMS(fxb_shimmer_params, FXB_SHIMMER_PARAMS);

#define FXB_GRADE_PARAMS(X, S) \
    X(S, FLOAT, exposure, "0", .min = -8, .max = 8, .help = "Stops of light added at full strength.") \
    X(S, FLOAT, contrast, "1", .min = 0, .max = 4, .help = "Contrast about mid grey at full strength.") \
    X(S, FLOAT, saturation, "1", .min = 0, .max = 4, .help = "Saturation at full strength.") \
    X(S, COLOR, tint, "#ffffff", .help = "Multiplies the colour at full strength.")
FXB_DECLARE_PARAMS(fxb_grade_params, FXB_GRADE_PARAMS);

#define FXB_POST_PARAMS(X, S) \
    X(S, FLOAT, radius, "0.03", .min = 0.005, .max = 0.25, \
      .help = "Reach of bloom and shimmer, as a share of the picture's longer side.") \
    X(S, GROUP(fxb_bloom_params), bloom, NULL, .help = "A halo of light round the strong parts.") \
    X(S, GROUP(fxb_shimmer_params), shimmer, NULL, .help = "Heat ripples round the strong parts.") \
    X(S, GROUP(fxb_grade_params), grade, NULL, .help = "A change of colour in the strong parts.")
FXB_DECLARE_PARAMS(fxb_post_params, FXB_POST_PARAMS);

#endif
