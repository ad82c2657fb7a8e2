/* The burn's uniforms and kernels. Colours are linear. */
#ifndef FXBAKE_EFFECTS_BURN_BURN_H
#define FXBAKE_EFFECTS_BURN_BURN_H

#include "render/dissolve/dissolve.h"

#define BURN_OWN_UNIFORMS(U) \
    U(width, "Width of the edge.") \
    U(brightness, "Brightness of the edge.") \
    FXB_NOISE_LAYER_UNIFORMS(U, noise, "the noise") \
    FXB_NOISE_LAYER_UNIFORMS(U, detail, "the fine noise") \
    U(inner_r, "Red of the edge beside the hole.") \
    U(inner_g, "Green of the edge beside the hole.") \
    U(inner_b, "Blue of the edge beside the hole.") \
    U(outer_r, "Red of the edge beside the surface.") \
    U(outer_g, "Green of the edge beside the surface.") \
    U(outer_b, "Blue of the edge beside the surface.") \
    U(highlight, "Light added at the very rim.") \
    U(char_r, "Red of the charred band.") \
    U(char_g, "Green of the charred band.") \
    U(char_b, "Blue of the charred band.") \
    U(char_opacity, "How fully the charred band hides the surface.") \
    U(char_width, "Width of the charred band.") \
    U(flicker, "How much the fine noise varies the heat.") \
    U(jitter, "How far the fine noise moves the front.") \
    U(second_strength, "Weight of the second noise.") \
    U(second_multiplies, "1 multiplies the two noises; 0 adds them.") \
    FXB_NOISE_LAYER_UNIFORMS(U, second, "the second noise") \
    U(influence, "Weight of height.") \
    U(height_from_extent, "1 takes height from the position; 0 reads it.") \
    U(extent_low, "Position of the shape's bottom.") \
    U(extent_high, "Position of the shape's top.")
#define BURN_UNIFORMS(U) FXB_DISSOLVE_UNIFORMS(U, BURN_OWN_UNIFORMS)
FXB_DECLARE_UNIFORMS(BURN_UNIFORMS);

typedef fxb_effect_kernels fxb_burn_kernels;
FXB_DECLARE_KERNELS(fxb_burn_kernels);

#endif
