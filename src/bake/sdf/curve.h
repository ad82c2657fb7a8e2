/* The smooth curve that a contour's stairs came from, as segments for the distance transform. */
#ifndef FXBAKE_BAKE_SDF_CURVE_H
#define FXBAKE_BAKE_SDF_CURVE_H

#include "bake/sdf/arc_kernel.h"
#include "bake/sdf/corners.h"

/* What one thread fits in. It starts zeroed, and grows to the longest contour that it is given. */
typedef struct {
    _Alignas(64) fxb_arena arena;
    int longest;
    fxb_chain chain;
    fxb_fitted curve;
    fxb_run *runs;
    fxb_segment_list segments; /* the result; on a wrapping mask, its pixels may be in any copy */
} fxb_fitter;

/* Lists a segment for most cracks, and a point for the tip of a corner. Returns false if memory runs out. */
bool fxb_contour_fit(fxb_fitter *fitter, const fxb_contour *contour);

#endif
