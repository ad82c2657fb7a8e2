/* The edge of a hard mask, whose greys say nothing of where it lies within a pixel. */
#ifndef FXBAKE_BAKE_SDF_HARD_H
#define FXBAKE_BAKE_SDF_HARD_H

#include "bake/sdf/tile_map.h"

/* Whether the mask has two levels along nearly all the edge in the map's tiles. */
bool fxb_mask_is_hard(const fxb_mask *mask, const fxb_tile_map *map);

/* Fills the map's edge tiles with the curves that the stairs came from, or with the pixels' squares. */
FXB_MUST_USE fxb_status fxb_hard_trace(const fxb_mask *mask, const fxb_distance_options *options,
                                       const fxb_tile_map *map, fxb_arena *scratch, fxb_error *error);

#endif
