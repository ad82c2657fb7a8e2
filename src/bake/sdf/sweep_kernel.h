/* The inner loops of the distance transform. Sideways sweeps run the same code on transposed tiles. */
#ifndef FXBAKE_BAKE_SDF_SWEEP_KERNEL_H
#define FXBAKE_BAKE_SDF_SWEEP_KERNEL_H

#include "bake/sdf/tile.h"

#include <stdbool.h>

/* So many tiles are swept together that the two lines in flight stay in the first-level cache. */
enum { FXB_RUN_TILES = 8 };

/* What each pixel of a line carries: its nearest segment's centre, unit tangent and half length. */
enum { FXB_CENTRE_P, FXB_CENTRE_Q, FXB_TANGENT_P, FXB_TANGENT_Q, FXB_HALF_LENGTH, FXB_CARRIED };

/* One line of one tile. p runs along the line and q across it. */
typedef struct {
    _Alignas(64) float carried[FXB_CARRIED][FXB_TILE];
    bool live; /* if not, it carries nothing that matters, and is left unset */
} fxb_wavefront;

typedef struct {
    const fxb_wavefront *entry; /* the line before the tile's first, or NULL if nothing comes from there */
    const fxb_edge_tile *edges; /* NULL if the tile has none */
    fxb_wavefront *exit;        /* receives the last line; NULL for an overlap tile */
    float *squares;             /* lowered to the squared distances found; may be NULL */
    fxb_square_layout *layout;  /* of the squares, which are set or turned only if the sweep comes to them */
    fxb_vec2 landmark;          /* as p and q */
} fxb_sweep_tile;

/*
 * Tiles side by side. Whatever reaches them within a tile's depth comes from at most a tile further
 * out, so with an overlap tile at each end a run depends on no other run of its row.
 */
typedef struct {
    fxb_sweep_tile tiles[FXB_RUN_TILES + 2];
    int count;
    int p, q;      /* of the first tile's first pixel */
    fxb_size used; /* how far the picture goes from there, along and across the lines */
    float reach;   /* greater distances need not be found */
    bool has_landmarks, transposed, backward;
} fxb_sweep_run;

typedef struct {
    void (*sweep)(const fxb_sweep_run *run);
} fxb_sweep_kernels;

FXB_DECLARE_KERNELS(fxb_sweep_kernels);

#endif
