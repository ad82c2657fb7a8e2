/* Up to four textures in the channels of one file. */
#ifndef FXBAKE_BAKE_PACK_PACK_H
#define FXBAKE_BAKE_PACK_PACK_H

#include "bake/texture.h"

#define FXB_PACK_CHANNEL(X, S, key, what) \
    X(S, SOURCE, key, NULL, .words = "zero|one", \
      .help = "The texture, painted picture or constant in " what ".")

#define FXB_PACK_PARAMS(X, S) \
    FXB_PACK_CHANNEL(X, S, r, "red") \
    FXB_PACK_CHANNEL(X, S, g, "green") \
    FXB_PACK_CHANNEL(X, S, b, "blue") \
    FXB_PACK_CHANNEL(X, S, a, "alpha") \
    X(S, SIZE, size, NULL, .min = 1, .max = FXB_MAX_SIDE, \
      .help = "Size in pixels; by default that of the largest source that is not noise.")
FXB_DECLARE_PARAMS(fxb_pack_params, FXB_PACK_PARAMS);

extern const fxb_texture_type fxb_pack_type;

/* What fills a channel, counted from 0 for red. */
const fxb_source *fxb_pack_source(const fxb_pack_params *params, int channel);

#endif
