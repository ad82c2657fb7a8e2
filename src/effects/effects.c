/* The table of effects. Each has a folder of its name, which defines fxb_NAME_effect. */
#include "effects/effects.h"

#define EFFECTS(X) \
    X(cloud) \
    X(burn) \
    X(roar)

#define DECLARE(name) extern const fxb_effect_type fxb_##name##_effect;
EFFECTS(DECLARE)

#define AS_ROW(name) &fxb_##name##_effect,
const fxb_effect_type *const fxb_effect_types[] = {EFFECTS(AS_ROW) NULL};
