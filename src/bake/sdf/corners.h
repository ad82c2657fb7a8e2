/* What smoothing must keep: a contour's corners and its upright edges. */
#ifndef FXBAKE_BAKE_SDF_CORNERS_H
#define FXBAKE_BAKE_SDF_CORNERS_H

#include "bake/sdf/chain.h"

/* A stretch of cracks in one direction. */
typedef struct {
    int first, length;
    uint8_t step;
    bool at_corner; /* it begins at one */
} fxb_run;

/* Sets the chain's marks. The two arrays are scratch, of the chain's length plus FXB_CHAIN_LANES. */
void fxb_chain_mark(const fxb_chain *chain, fxb_run *runs, float *turns);

#endif
