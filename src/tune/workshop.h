/*
 * Baking and drawing one input at a time, as bake and render do. Each stage keeps its result with a hash of
 * what it came from, so a change repeats only the stages that it reaches. One thread at a time may use it.
 */
#ifndef FXBAKE_TUNE_WORKSHOP_H
#define FXBAKE_TUNE_WORKSHOP_H

#include "tune/aim.h"
#include "tune/draft.h"

/* Start it zeroed. */
typedef struct {
    fxb_kept plan, file, input, stage;
    fxb_kept textures[2 * FXB_MAX_TEXTURES]; /* as in the preset, which may imply some more than it names */
} fxb_workshop;

void fxb_workshop_clear(fxb_workshop *shop);

/* What is in hand until the workshop is next opened. */
typedef struct {
    const fxb_preset *preset;
    const fxb_loaded_input *loaded; /* zeroed for no input */
} fxb_work;

/* Reads an input, which may be NULL, under its own preset. The calls below are for that input. */
FXB_MUST_USE fxb_status fxb_workshop_open(fxb_workshop *shop, fxb_draft *draft, const fxb_input *input,
                                          fxb_work *work, fxb_error *error);

/* The samples that a texture's file would give back. */
FXB_MUST_USE fxb_status fxb_workshop_texture(fxb_workshop *shop, int texture, const fxb_image **image,
                                             fxb_error *error);

/* A job in which every texture that gets a file is baked, with its sources. */
FXB_MUST_USE fxb_status fxb_workshop_job(fxb_workshop *shop, fxb_arena *arena, fxb_job *job,
                                         fxb_error *error);

typedef struct {
    int region; /* or -1 for the whole picture */
    int room;   /* a frame that would be longer than this is shrunk */
    fxb_color background;
} fxb_stage_request;

typedef struct {
    fxb_renderer renderer;
    fxb_rect subject; /* where the picture lies in the frame; empty for a mesh */
    fxb_aim aim;      /* only for a mesh */
    const char *lost; /* as from fxb_scene_make */
} fxb_stage_view;

FXB_MUST_USE fxb_status fxb_workshop_stage(fxb_workshop *shop, fxb_stage_request request,
                                           const fxb_stage_view **view, fxb_error *error);

/* Whether a file that the mesh in hand names has changed. If so, the mesh is let go. */
bool fxb_workshop_drop_stale(fxb_workshop *shop);

#endif
