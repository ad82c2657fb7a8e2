/* Patches: the samples of a mask that one tile's edge is traced from. */
#ifndef FXBAKE_BAKE_SDF_PATCH_KERNEL_H
#define FXBAKE_BAKE_SDF_PATCH_KERNEL_H

#include "bake/sdf/tile.h"
#include "shape/mask.h"

/* A tile's samples with the apron that its segments depend on. */
enum { FXB_APRON = 3, FXB_PATCH_SIDE = FXB_TILE + 2 * FXB_APRON, FXB_PATCH_STRIDE = 80 };

typedef struct {
    float samples[FXB_PATCH_SIDE * FXB_PATCH_STRIDE];
} fxb_patch;

/* Fills a tile from the samples under it. */
typedef void (*fxb_tile_tracer)(const fxb_mask *mask, const fxb_patch *patch, fxb_edge_tile *tile);

enum { FXB_HAS_OUTSIDE = 1, FXB_HAS_INSIDE = 2, FXB_HAS_BOTH = 3 };

typedef struct {
    /* Adds to each column's flags the side that row y's pixel is on. */
    void (*note_sides)(const fxb_mask *mask, int y, uint8_t *sides);
    /* Fills a patch from the mask's rows and columns that the two lists name; -1 names an empty one. */
    void (*gather)(const fxb_mask *mask, const int *columns, const int *rows, fxb_patch *patch);
} fxb_patch_kernels;

FXB_DECLARE_KERNELS(fxb_patch_kernels);

#endif
