/* The loops over one tile of the distance transform. */
#ifndef FXBAKE_BAKE_SDF_SQUARE_KERNEL_H
#define FXBAKE_BAKE_SDF_SQUARE_KERNEL_H

#include "bake/sdf/tile.h"

typedef struct {
    void (*transpose_edges)(fxb_edge_tile *tile);
    /* Transposes squares as need be. Those that are unset become far. */
    void (*lay_out)(float *squares, fxb_square_layout *layout, fxb_square_layout wanted);
    /* Negates the squares of the pixels that are inside. */
    void (*apply_signs)(const fxb_edge_tile *tile, float *squares);
    /* The greatest of sign * square, or 0, within the top left corner of a tile. */
    float (*greatest)(const float *squares, float sign, int width, int height);
    /* sign * the signed root of each square, or sign * FXB_FAR if there are no squares. */
    void (*roots)(const float *squares, float sign, int count, float *distances);
} fxb_square_kernels;

FXB_DECLARE_KERNELS(fxb_square_kernels);

#endif
