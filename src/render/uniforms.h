/* Each effect's uniforms, and the shared maths compiled as C. Colours are linear. */
#ifndef FXBAKE_RENDER_UNIFORMS_H
#define FXBAKE_RENDER_UNIFORMS_H

#include "render/prelude.h"
#include "render/shared.h"

#define FXB_CLOUD_UNIFORMS(U) \
    FXB_DISSOLVING_UNIFORMS(U) \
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
    U(gust_scale, "Repeats of the noise that makes gusts.") \
    FXB_LEADS(FXB_LEAD_UNIFORM, U)

#define FXB_BURN_UNIFORMS(U) \
    FXB_DISSOLVING_UNIFORMS(U) \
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
    U(second_scale, "Repeats of the second noise.") \
    U(second_scroll_x, "Speed of the second noise to the right.") \
    U(second_scroll_y, "Speed of the second noise upward.") \
    U(influence, "Weight of height.") \
    U(height_from_extent, "1 takes height from the position; 0 reads it.") \
    U(extent_low, "Position of the shape's bottom.") \
    U(extent_high, "Position of the shape's top.") \
    FXB_LEADS(FXB_LEAD_UNIFORM, U)

#define FXB_ROAR_UNIFORMS(U) \
    FXB_FRAME_UNIFORMS(U) \
    U(center_x, "The centre, from 0 at the left to 1 at the right.") \
    U(center_y, "The centre, from 0 at the bottom to 1 at the top.") \
    U(intensity, "Scales the whole effect.") \
    U(clear_radius, "Radius that stays clear.") \
    U(softness, "Distance over which the effect comes in.") \
    U(attack, "Share of the effect spent rising.") \
    U(decay, "Share of the effect spent dying away.") \
    U(shift, "How far streaks move the picture.") \
    U(frequency, "Repeats of the noise strip round the circle.") \
    U(speed, "How fast the streaks circle.") \
    U(breakup, "How much streaks change along their length.") \
    U(flow, "How fast that change flies outward.") \
    U(light, "Brightness of the strongest streaks.") \
    U(wave, "How far shock rings move the picture.") \
    U(wave_length, "Width of a ring.") \
    U(wave_speed, "Speed of the rings.") \
    U(wave_count, "Number of rings.") \
    U(blur, "Length of the radial blur.") \
    U(pulse, "How deeply the blur pulses.") \
    U(pulse_rate, "Pulses a second.") \
    U(samples, "Samples along the blur.") \
    U(fringe, "Length of the colour fringes.")

typedef struct {
    FXB_CLOUD_UNIFORMS(FXB_UNIFORM_AS_FIELD)
} fx_cloud;

typedef struct {
    FXB_BURN_UNIFORMS(FXB_UNIFORM_AS_FIELD)
} fx_burn;

typedef struct {
    FXB_ROAR_UNIFORMS(FXB_UNIFORM_AS_FIELD)
} fx_roar;

/* An effect's `fill` sets `values`; its maths reads the struct. */
typedef union {
    float values[FXB_MAX_UNIFORMS];
    fx_cloud cloud;
    fx_burn burn;
    fx_roar roar;
} fxb_uniforms;

_Static_assert(sizeof(fxb_uniforms) == FXB_MAX_UNIFORMS * sizeof(float), "an effect has too many uniforms");

#define FXB_MAX_ROAR_SAMPLES 32

#include "render/common.inc"

#include "effects/burn/burn.inc"
#include "effects/cloud/cloud.inc"
#include "effects/roar/roar.inc"

#endif
