/* The cloud's uniforms and kernels. Colours are linear. */
#ifndef FXBAKE_EFFECTS_CLOUD_CLOUD_H
#define FXBAKE_EFFECTS_CLOUD_CLOUD_H

#include "render/dissolve/dissolve.h"

#define CLOUD_OWN_UNIFORMS(U) \
    U(width, "Width of the edge.") \
    U(brightness, "Brightness of the edge.") \
    FXB_NOISE_LAYER_UNIFORMS(U, noise, "the noise") \
    FXB_NOISE_LAYER_UNIFORMS(U, detail, "the fine noise") \
    U(swell, "How much narrower the edge is at both ends of the effect.") \
    U(edge_r, "Red of the edge.") \
    U(edge_g, "Green of the edge.") \
    U(edge_b, "Blue of the edge.") \
    U(dimming, "How much dimmer the glow is on dark parts.") \
    U(sdf_weight, "Weight of the distance field.") \
    U(sdf_first, "The distance field's value where the cloud clears first.") \
    U(sdf_last, "The distance field's value where the cloud clears last.") \
    U(bias, "Weight of the gradient.") \
    U(bias_x, "Rise of the gradient from left to right.") \
    U(bias_y, "Rise of the gradient from bottom to top.") \
    U(bias_from_texture, "1 takes the gradient from the height texture.") \
    U(noise_strength, "Weight of the noise.") \
    U(detail_strength, "How far the fine noise frays the edge.") \
    U(wind_x, "How far the wind carries the cloud to the right.") \
    U(wind_y, "How far the wind carries the cloud upward.") \
    U(turbulence, "How unevenly the wind blows.") \
    U(gust_scale, "Repeats of the noise that makes gusts.")
#define CLOUD_UNIFORMS(U) FXB_DISSOLVE_UNIFORMS(U, CLOUD_OWN_UNIFORMS)
FXB_DECLARE_UNIFORMS(CLOUD_UNIFORMS);

typedef fxb_effect_kernels fxb_cloud_kernels;
FXB_DECLARE_KERNELS(fxb_cloud_kernels);

#endif
