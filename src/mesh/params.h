/* How a mesh is read from its file. */
#ifndef FXBAKE_MESH_PARAMS_H
#define FXBAKE_MESH_PARAMS_H

#include "params/params.h"

#define FXB_MESH_FILE_PARAMS(X, S) \
    X(S, INT, uv_set, "0", .min = 0, .max = 7, .words = "auto=-1", \
      .help = "Set of UVs that textures are baked into, counted from 0; auto takes the first that does not " \
              "overlap.")
FXB_DECLARE_PARAMS(fxb_mesh_file_params, FXB_MESH_FILE_PARAMS);

#endif
