/* The table of effects. Each has a folder of its name, which defines fxb_NAME_effect. */
#include "effects/effects.h"

#define EFFECTS(X) X(cloud), X(burn), X(roar)

#define TYPE(name) fxb_##name##_effect
extern const fxb_effect_type EFFECTS(TYPE);

#define ADDRESS(name) &TYPE(name)
const fxb_effect_type *const fxb_effect_types[] = {EFFECTS(ADDRESS), NULL};
