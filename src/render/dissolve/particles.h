/* Draws embers and ash from a shape's points. particles.inc has their maths. */
#ifndef FXBAKE_RENDER_DISSOLVE_PARTICLES_H
#define FXBAKE_RENDER_DISSOLVE_PARTICLES_H

#include "image/pixel.h"
#include "render/frame.h"

typedef struct {
    fxb_point *starts;          /* a copy of the points */
    const uint8_t (*colors)[3]; /* the shape's at them */
    int start_count;
    int ash_count, count;
} fxb_emitter;

typedef struct {
    fxb_vec2 pixel; /* from the frame's top left corner */
    float scale;    /* pixels to a unit there; 0 if the point is hidden */
} fxb_projected;

typedef struct {
    fxb_projected (*project)(const void *state, fxb_vec3 point);
    const void *state;
    fxb_blend blend;
} fxb_projection;

FXB_MUST_USE fxb_status fxb_emitter_open(const fxb_measurements *measured, fxb_arena *arena,
                                         fxb_emitter *emitter, fxb_error *error);

/* At the moment of a dissolve's uniforms. Nothing is drawn at progress 0 or 1. */
void fxb_emitter_draw(const fxb_emitter *emitter, const float *uniforms, fxb_projection projection,
                      const fxb_frame *frame);

enum { FXB_WEIGHED_AT_ONCE = 512 };

/* Particles of a sprite that are alive: their places, and their areas times their alpha. */
typedef struct {
    fxb_point places[FXB_WEIGHED_AT_ONCE];
    float areas[FXB_WEIGHED_AT_ONCE];
    int count;
    int next; /* the first that was not looked at */
} fxb_weighed_particles;

/* Looks at some particles from `first` on. */
void fxb_particles_weigh(const fxb_measurements *measured, const float *uniforms, int first,
                         fxb_weighed_particles *weighed);

#endif
