/* Hard masks: telling one from the rest, and reading it as bits or as squares. */
#ifndef FXBAKE_BAKE_SDF_HARD_KERNEL_H
#define FXBAKE_BAKE_SDF_HARD_KERNEL_H

#include "bake/sdf/patch_kernel.h"

typedef struct {
    int stairs; /* vertices where the outline turns: an upright edge may look hard in any mask */
    int greys;  /* cracks with a pixel that is short of its side's level */
} fxb_stair_count;

typedef struct {
    void (*count_stairs)(const fxb_mask *mask, const fxb_patch *patch, fxb_stair_count *count);
    /* Gives every pixel of the tile its side, and no segment. */
    fxb_tile_tracer mark_sides;
    /* The same, and one side that the pixel shares with a square across the edge. */
    fxb_tile_tracer trace_squares;
    /* Sets bit x % 64 of word x / 64 to whether pixel x of row y is inside. */
    void (*pack_row)(const fxb_mask *mask, int y, uint64_t *words);
    /* The bits that differ from the bit before them go in `changes`. Returns how many do, plus how many
     * differ from those `above`. */
    int (*find_cracks)(const uint64_t *row, const uint64_t *above, int words, uint64_t *changes);
} fxb_hard_kernels;

FXB_DECLARE_KERNELS(fxb_hard_kernels);

#endif
