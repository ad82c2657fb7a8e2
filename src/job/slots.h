/* The textures of a scene. */
#ifndef FXBAKE_JOB_SLOTS_H
#define FXBAKE_JOB_SLOTS_H

#include "job/scene.h"

/* Binds a texture to each slot in use. `uses` and `slots` have one entry for each slot. */
FXB_MUST_USE fxb_status fxb_slots_fill(fxb_job *job, const fxb_slot_use *uses, const fxb_texture_store *store,
                                       fxb_arena *arena, fxb_binding *slots, fxb_error *error);

#endif
