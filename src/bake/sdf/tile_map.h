/* The plan of a distance transform: which tiles hold the edge, and which of them each sweep must cross. */
#ifndef FXBAKE_BAKE_SDF_TILE_MAP_H
#define FXBAKE_BAKE_SDF_TILE_MAP_H

#include "bake/sdf/distance.h"
#include "bake/sdf/edge_kernel.h"

/* Bit 0 says backward, bit 1 transposed. */
enum { FXB_SWEEP_DOWN, FXB_SWEEP_UP, FXB_SWEEP_RIGHT, FXB_SWEEP_LEFT, FXB_SWEEPS };

enum { FXB_HAS_OUTSIDE = 1, FXB_HAS_INSIDE = 2, FXB_HAS_BOTH = 3 };

#define FXB_NO_LANDMARK ((fxb_vec2){FXB_FAR, FXB_FAR})

typedef struct {
    fxb_edge_tile *edges;     /* NULL unless the edge passes through */
    float *squares;           /* NULL for a tile that is out of reach or only lies in the margin */
    fxb_vec2 landmark;        /* see landmarks.h; in the map's pixels */
    int horizon;              /* tiles within which each of its pixels has its nearest segment */
    int16_t ages[FXB_SWEEPS]; /* tiles that each sweep has come since an edge, or -1 where it need not go */
    uint8_t sides;            /* FXB_HAS_ flags */
    fxb_square_layout layout;
} fxb_tile;

typedef struct {
    fxb_tile *tiles; /* row by row */
    int columns, rows;
    fxb_size used; /* the pixels that matter, from the top left; the last tiles may hold few of them */
    fxb_rect
        result; /* in tiles; the margin around it brings a wrapping mask's edges in from beyond the frame */
    /* The mask's column and row under each pixel of the tiles and their apron, or -1 for emptiness. */
    const int *mask_columns, *mask_rows;
    const int *edge_tiles; /* the indices of the tiles that have edges */
    int edge_count;
    float reach; /* in pixels: no greater distance is wanted */
    bool has_landmarks;
} fxb_tile_map;

/* Plans for a result of `size`. Edge tiles are traced; squares are allocated in `arena` and left unset. */
FXB_MUST_USE fxb_status fxb_tile_map_plan(const fxb_mask *mask, const fxb_distance_options *options,
                                          fxb_size size, fxb_arena *arena, fxb_arena *scratch,
                                          fxb_tile_map *map, fxb_error *error);

/* Fills every edge tile. */
void fxb_tile_map_trace(const fxb_tile_map *map, const fxb_mask *mask, fxb_tile_tracer tracer);

/* Reads the samples under one tile. */
FXB_INLINE void fxb_tile_map_gather(const fxb_tile_map *map, const fxb_mask *mask, int tile,
                                    fxb_patch *patch) {
    FXB_KERNELS(fxb_patch_kernels)
        ->gather(mask, map->mask_columns + tile % map->columns * FXB_TILE,
                 map->mask_rows + tile / map->columns * FXB_TILE, patch);
}

FXB_INLINE int fxb_tile_map_threads(const fxb_tile_map *map) {
    return fxb_threads_for(map->columns * FXB_TILE, map->rows * FXB_TILE);
}

/* How many rows of tiles a sweep crosses, and how many tiles lie along each. */
FXB_INLINE fxb_size fxb_sweep_extent(const fxb_tile_map *map, int sweep) {
    return sweep & 2 ? (fxb_size){map->rows, map->columns} : (fxb_size){map->columns, map->rows};
}

/* The tile at place p in the `step`th row that a sweep crosses, or NULL if that is off the map. */
FXB_INLINE fxb_tile *fxb_sweep_tile_at(const fxb_tile_map *map, int sweep, int p, int step) {
    const fxb_size extent = fxb_sweep_extent(map, sweep);
    if (p < 0 || p >= extent.width || step < 0 || step >= extent.height) {
        return NULL;
    }
    const int q = sweep & 1 ? extent.height - 1 - step : step;
    return &map->tiles[sweep & 2 ? p * map->columns + q : q * map->columns + p];
}

#endif
