/* The textures of a scene. */
#ifndef FXBAKE_PIPELINE_RENDER_SLOTS_H
#define FXBAKE_PIPELINE_RENDER_SLOTS_H

#include "fxbake/scene.h"

/* Binds a file to each slot in use, for the input that `loaded` holds. `uses` has one entry for each slot. */
FXB_MUST_USE fxb_status fxb_slots_read(const fxb_plan *plan, const fxb_slot_use *uses, bool may_bake,
                                       fxb_arena *arena, fxb_loaded_scene *loaded, fxb_error *error);

#endif
