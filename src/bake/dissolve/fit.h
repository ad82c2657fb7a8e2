/* Adjusting one region of a dissolve map until it keeps pace as it is sampled over its sprite. */
#ifndef FXBAKE_BAKE_DISSOLVE_FIT_H
#define FXBAKE_BAKE_DISSOLVE_FIT_H

#include "bake/dissolve/samples.h"

typedef struct {
    const fxb_field *weight; /* of the whole sheet, at the size that it is drawn */
    fxb_rect pixels;         /* the region's part of it */
    const fxb_sampling *samples;

    float *plane; /* the whole map */
    fxb_size size;
    fxb_rect texels;     /* the region's own, which alone are read and changed */
    const float *around; /* NULL, or a copy of the map, if it is to keep pace mixed with its neighbours too */
    bool *in_use;        /* NULL, or for each of the map's texels, set if the region's shape reads it */

    bool is_mip;       /* a level's few texels widen the tolerance */
    bool also_aligned; /* it is to keep pace drawn at its own size too, as far as it can */
} fxb_fit_job;

/* Sets `changed` unless the region was on pace already. */
FXB_MUST_USE fxb_status fxb_fit_region(const fxb_fit_job *job, bool *changed, fxb_error *error);

#endif
