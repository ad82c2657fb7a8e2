/* What a preset's effect is drawn from, for one input. */
#ifndef FXBAKE_JOB_SCENE_H
#define FXBAKE_JOB_SCENE_H

#include "job/job.h"
#include "render/render.h"

/* Where textures that were baked earlier are kept. */
typedef struct {
    /* Sets the binding's image and path, or leaves them zeroed to have the texture baked in memory. */
    fxb_status (*find)(void *user, int texture, fxb_binding *binding, fxb_error *error);
    void *user;
} fxb_texture_store;

/*
 * With a NULL store, every texture is baked in memory. `lost` names a texture of a mesh that is not there, or
 * is NULL. A drawing is drawn for a frame of the size `frame`, which may be 0x0. The job must outlive the
 * scene.
 */
FXB_MUST_USE fxb_status fxb_scene_make(fxb_job *job, const fxb_texture_store *store, fxb_size frame,
                                       fxb_arena *arena, fxb_scene *scene, const char **lost,
                                       fxb_error *error);

#endif
