/*
 * Embers and ash. A particle's path is a function of progress and its seed, so frames need no history.
 * Their space has y up, and its unit is the size of the thing that dissolves.
 */
#ifndef FXBAKE_RENDER_PARTICLES_H
#define FXBAKE_RENDER_PARTICLES_H

#include "render/frame.h"

typedef enum { FXB_EMBERS, FXB_ASH } fxb_particle_kind;

typedef struct {
    fxb_vec3 start;
    float birth; /* progress */
} fxb_particle;

/* A particle as it is drawn. */
typedef struct {
    fxb_vec2 center;      /* pixels */
    fxb_vec2 along, side; /* its axes, each divided by its radius */
    fxb_rect bounds;
    fxb_color color; /* linear; may exceed 1 */
    float hardness;  /* slope of its edge */
    float glow;      /* 1 for a round, hot one; 0 for a flake */
    float phase;     /* gives each flake its own outline */
} fxb_splat;

typedef struct {
    fxb_particle_params params;
    fxb_particle_kind kind;
    fxb_particle *particles; /* room for params.count; the source of frames fills them in */
    int count;               /* how many it has */
    fxb_splat *splats;
} fxb_emitter;

typedef struct {
    fxb_vec2 pixel; /* from the frame's top left corner */
    float scale;    /* pixels to a unit there; 0 if the point is hidden */
} fxb_projected;

typedef struct {
    fxb_projected (*project)(const void *state, fxb_vec3 point);
    const void *state;
} fxb_projection;

FXB_MUST_USE fxb_status fxb_emitter_open(const fxb_particle_params *params, fxb_particle_kind kind,
                                         fxb_arena *arena, fxb_emitter *emitter, fxb_error *error);

/* One of a particle's own numbers, in 0..1. Those with `which` below 4 are free for placing it. */
float fxb_emitter_random(const fxb_emitter *emitter, int particle, int which);

/* The progress at which a place goes. It is found by bisection, as a live field moves meanwhile. */
float fxb_particle_birth(bool (*is_intact)(void *place, float progress), void *place);

/* Nothing is drawn at progress 0 or 1. */
void fxb_emitter_draw(const fxb_emitter *emitter, float progress, fxb_projection projection,
                      const fxb_frame *frame);

#endif
