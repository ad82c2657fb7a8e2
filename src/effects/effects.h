/* The effects that a preset can name. */
#ifndef FXBAKE_EFFECTS_EFFECTS_H
#define FXBAKE_EFFECTS_EFFECTS_H

#include "render/effect.h"

/* Ended by NULL. */
extern const fxb_effect_type *const fxb_effect_types[];

#endif
