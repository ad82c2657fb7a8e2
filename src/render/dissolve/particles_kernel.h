/* particles.inc compiled as C, and the loops that draw and weigh particles. */
#ifndef FXBAKE_RENDER_DISSOLVE_PARTICLES_KERNEL_H
#define FXBAKE_RENDER_DISSOLVE_PARTICLES_KERNEL_H

#include "render/dissolve/particles.h"
#include "render/dissolve/uniforms.h"
#include "render/prelude.h"

typedef fxb_dissolve_values fx_effect;

#include "render/dissolve/dissolve.inc"
#include "render/dissolve/wind.inc"

#include "render/dissolve/particles.inc"

/* Spares most particles the working out of their path. */
FXB_INLINE bool fxb_particle_is_alive(fx_effect u, float index, float ember, float birth) {
    return (u.progress > birth) & (u.progress < fxb_at_most(birth + particle_life(u, index, ember), 1));
}

/* A splat in a frame. Lengths are pixels, with y down. */
typedef struct {
    fx_splat splat;
    fxb_vec2 center;
    fxb_vec2 along, side; /* its axes, each divided by the square of its length */
    fxb_rect bounds;
} fxb_stamp;

typedef struct {
    /* Draws the part of a particle that is `within` its bounds and the frame. */
    void (*stamp)(const fxb_stamp *stamp, fxb_blend blend, fxb_rect within, const fxb_frame *frame);
    void (*weigh)(const fxb_measurements *measured, const float *uniforms, int first,
                  fxb_weighed_particles *weighed);
} fxb_particle_kernels;

FXB_DECLARE_KERNELS(fxb_particle_kernels);

#endif
