/*
 * A tile's landmark is a point of the edge that is about the nearest to it. No pixel of the tile is further
 * from the edge than from there, which tells the sweeps what they need not carry.
 */
#ifndef FXBAKE_BAKE_SDF_LANDMARKS_H
#define FXBAKE_BAKE_SDF_LANDMARKS_H

#include "bake/sdf/tile_map.h"

/* Lists a few of the pixels that the edge passes, spread over the tile. */
void fxb_landmarks_note(const fxb_patch *patch, fxb_edge_tile *tile);

/* Sets each tile's horizon, from the tiles' sides alone. */
void fxb_landmarks_guess(const fxb_tile_map *map);

/* Sets each tile's landmark, and a nearer horizon, once the edge is traced. */
void fxb_landmarks_find(const fxb_tile_map *map);

#endif
