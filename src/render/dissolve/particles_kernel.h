/* particles.inc compiled as C, and the loop that draws one particle. */
#ifndef FXBAKE_RENDER_DISSOLVE_PARTICLES_KERNEL_H
#define FXBAKE_RENDER_DISSOLVE_PARTICLES_KERNEL_H

#include "render/dissolve/particles.h"
#include "render/dissolve/uniforms.h"
#include "render/prelude.h"

typedef fxb_dissolve_values fx_effect;

#include "render/dissolve/dissolve.inc"
#include "render/dissolve/wind.inc"

#include "render/dissolve/particles.inc"

/* A splat in a frame. Lengths are pixels, with y down. */
typedef struct fxb_stamp {
    fx_splat splat;
    fxb_vec2 center;
    fxb_vec2 along, side; /* its axes, each divided by the square of its length */
    fxb_rect bounds;
} fxb_stamp;

typedef struct {
    /* Draws the part of a particle that is `within` its bounds and the frame. */
    void (*stamp)(const fxb_stamp *stamp, fxb_blend blend, fxb_rect within, const fxb_frame *frame);
} fxb_particle_kernels;

FXB_DECLARE_KERNELS(fxb_particle_kernels);

#endif
