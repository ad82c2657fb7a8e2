/* An effect for an engine: its textures, a shader, materials and a player. */
#ifndef FXBAKE_EXPORT_EXPORT_H
#define FXBAKE_EXPORT_EXPORT_H

#include "batch/scene.h"

/* The engines that can be exported to. Plain GLSL is FXB_ENGINE_NONE, as it has no import files. */
#define FXB_EXPORT_WORDS "auto=0|unity=1|godot=2|glsl=4"

_Static_assert(FXB_ENGINE_UNITY == 1 && FXB_ENGINE_GODOT == 2 && FXB_ENGINE_NONE == 4,
               "see FXB_EXPORT_WORDS");

/* Checks that a plan has one input and an effect, and sets its engine. `auto` needs a project around it. */
FXB_MUST_USE fxb_status fxb_export_prepare(fxb_plan *plan, fxb_engine engine, fxb_arena *arena,
                                           fxb_error *error);

/*
 * Writes all but the textures, which must have been baked into the plan's folder, and lists the files (const
 * char *). If one would replace a file that is not fxbake's own work, none is written, unless `force`.
 */
FXB_MUST_USE fxb_status fxb_export_write(const fxb_plan *plan, const fxb_loaded_scene *loaded, bool force,
                                         fxb_arena *arena, fxb_list *paths, fxb_error *error);

#endif
