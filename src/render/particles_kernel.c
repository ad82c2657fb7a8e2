/* The row loop that draws one particle. */
#include "render/particles_kernel.h"

#include "image/pixel.h"
#include "render/prelude.h"

/* An ember is a soft ellipse with a brighter core; a flake is a sharp one with a torn outline. */
static void splat(const fxb_splat *shape, int x, int y, int count, uint32_t *restrict color,
                  uint8_t *restrict strength) {
    const fxb_splat d = *shape;
    const float dy = (float)y + 0.5f - d.center.y;
    for (int i = 0; i < count; i++) {
        const float dx = (float)(x + i) + 0.5f - d.center.x;
        const float along = dx * d.along.x + dy * d.along.y;
        const float side = dx * d.side.x + dy * d.side.y;
        const float tear = fabsf(fxb_sin_turns(0.45f * along + 0.3f * side + d.phase)) +
                           fabsf(fxb_sin_turns(0.5f * side - 0.35f * along + 7 * d.phase));
        const float depth = 1 - sqrtf(along * along + side * side) - 0.3f * tear * (1 - d.glow);
        const float cover = fx_smooth(depth * d.hardness) * d.color.a;
        const float light = 1 + d.glow * (1.2f * depth - 0.7f);
        const fxb_color own = {fxb_saturate(d.color.r * light), fxb_saturate(d.color.g * light),
                               fxb_saturate(d.color.b * light), cover};
        color[i] = fxb_pixel_over(own, fxb_pixel_decode(color[i]));
        strength[i] = (uint8_t)(int)(fxb_lerp(strength[i], 255 * d.glow, cover) + 0.5f);
    }
}

FXB_DEFINE_KERNELS(fxb_particle_kernels) = {splat};
