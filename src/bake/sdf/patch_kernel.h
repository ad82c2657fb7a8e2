/* Patches: the samples of a mask that one tile's edge is traced from. */
#ifndef FXBAKE_BAKE_SDF_PATCH_KERNEL_H
#define FXBAKE_BAKE_SDF_PATCH_KERNEL_H

#include "bake/sdf/tile.h"
#include "shape/mask.h"

/* A tile's samples with the apron that its segments depend on. */
enum { FXB_APRON = 3, FXB_PATCH_SIDE = FXB_TILE + 2 * FXB_APRON, FXB_PATCH_STRIDE = 80 };

typedef struct {
    _Alignas(64) float samples[FXB_PATCH_SIDE * FXB_PATCH_STRIDE];
    uint8_t inside[FXB_PATCH_SIDE * FXB_PATCH_STRIDE]; /* 0 or 1 */
    /*
     * Where the tile's groups begin that have a pixel whose side is not that of one of its four neighbours,
     * or of the one below and to the right.
     */
    uint16_t crossed[FXB_TILE * FXB_ROW_GROUPS];
    int crossed_count;
} fxb_patch;

/* The index in a patch of one in its tile. */
FXB_INLINE int fxb_patch_index(int in_tile) {
    return (in_tile / FXB_TILE + FXB_APRON) * FXB_PATCH_STRIDE + FXB_APRON + in_tile % FXB_TILE;
}

/* Gives each pixel its side, and no segment. */
FXB_INLINE void fxb_patch_mark_sides(const fxb_patch *patch, fxb_edge_tile *restrict tile) {
    for (int y = 0; y < FXB_TILE; y++) {
        const uint8_t *inside = patch->inside + fxb_patch_index(y * FXB_TILE);
        for (int x = 0; x < FXB_TILE; x++) {
            tile->segments[y * FXB_TILE + x] = inside[x];
        }
    }
}

/* Fills a tile from the samples under it. */
typedef void (*fxb_tile_tracer)(const fxb_mask *mask, const fxb_patch *patch, fxb_edge_tile *tile);

typedef struct {
    /* Fills a patch from the mask's rows and columns that the two lists name; -1 names an empty one. */
    void (*gather)(const fxb_mask *mask, const int *columns, const int *rows, fxb_patch *patch);
} fxb_patch_kernels;

FXB_DECLARE_KERNELS(fxb_patch_kernels);

#endif
