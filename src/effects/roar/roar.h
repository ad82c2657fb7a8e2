/* The roar's uniforms and kernels. */
#ifndef FXBAKE_EFFECTS_ROAR_ROAR_H
#define FXBAKE_EFFECTS_ROAR_ROAR_H

#include "render/params.h"
#include "render/shade.h"

#define ROAR_UNIFORMS(U) \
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
FXB_DECLARE_UNIFORMS(ROAR_UNIFORMS);

typedef fxb_effect_kernels fxb_roar_kernels;
FXB_DECLARE_KERNELS(fxb_roar_kernels);

extern const fxb_effect_type fxb_roar_effect;
extern const fxb_effect_seam fxb_roar_seam;

#endif
