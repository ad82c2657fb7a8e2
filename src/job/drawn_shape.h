/* The shape that one of a job's SDFs draws, beside its masks. */
#ifndef FXBAKE_JOB_DRAWN_SHAPE_H
#define FXBAKE_JOB_DRAWN_SHAPE_H

#include "bake/topology/topology.h"
#include "job/job.h"

/*
 * The masks of a baked SDF, and `map` as it is to draw them. For an atlas these are one region's stored
 * pixels and own texels, set upright; threads may ask for several at once. The shape's SDF may not be stored
 * yet.
 */
FXB_MUST_USE fxb_status fxb_job_drawn_shape(const fxb_job *job, int sdf, const fxb_field *map, int region,
                                            fxb_arena *arena, fxb_drawn_shape *shape, fxb_error *error);

/* The input pixels that one of the shape's texels spans. */
fxb_vec2 fxb_drawn_texel(const fxb_drawn_shape *shape);

bool fxb_drawn_is_shrunken(const fxb_drawn_shape *shape);

/* The most that fxb_topology.changed may be. */
FXB_INLINE float fxb_topology_limit(const fxb_verify_params *limits) {
    return limits->topology < 0 ? limits->lost : limits->topology;
}

#endif
