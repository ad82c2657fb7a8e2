/* The row loop that draws one particle. */
#ifndef FXBAKE_RENDER_PARTICLES_KERNEL_H
#define FXBAKE_RENDER_PARTICLES_KERNEL_H

#include "render/particles.h"

typedef struct {
    /* Draws `count` pixels of a particle from (x, y), which the two pointers stand at. */
    void (*splat)(const fxb_splat *splat, int x, int y, int count, uint32_t *color, uint8_t *strength);
} fxb_particle_kernels;

FXB_DECLARE_KERNELS(fxb_particle_kernels);

#endif
