/* The table of effects. */
#include "effects/effects.h"

const fxb_effect_type *const fxb_effect_types[] = {&fxb_cloud_effect, &fxb_burn_effect, &fxb_roar_effect,
                                                   NULL};
