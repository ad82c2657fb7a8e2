/* Finding a mask's edge to a fraction of a pixel. */
#ifndef FXBAKE_BAKE_SDF_EDGE_KERNEL_H
#define FXBAKE_BAKE_SDF_EDGE_KERNEL_H

#include "bake/sdf/patch_kernel.h"

typedef struct {
    /* Gives every pixel of the tile its side, and those beside the edge their segment of it. */
    fxb_tile_tracer trace;
} fxb_edge_kernels;

FXB_DECLARE_KERNELS(fxb_edge_kernels);

#endif
