/* Between a mesh's frame and its origins: where a click meets the model, and where each origin shows. */
#ifndef FXBAKE_TUNE_AIM_H
#define FXBAKE_TUNE_AIM_H

#include "job/scene.h"

/* The model's points from which a front spreads, in the units of its stage. */
typedef struct {
    fxb_vec3 points[FXB_MAX_LIST];
    int count;
} fxb_aim;

/* Those of the field that the scene's effect uses. The renderer must be that of the job's mesh. */
void fxb_aim_find(const fxb_job *job, const fxb_scene *scene, const fxb_renderer *renderer, fxb_aim *aim);

/* Adds `origins`: their places in the frame, from 0 to 1 with y up. */
void fxb_aim_add_marks(const fxb_aim *aim, const fxb_renderer *renderer, fxb_moment moment, cJSON *info);

/*
 * If the model at rest shows at such a place, adds `origin`: the value that makes the effect's field spread
 * from there.
 */
void fxb_aim_add_origin(const fxb_renderer *renderer, fxb_moment moment, fxb_vec2 at, cJSON *info);

#endif
