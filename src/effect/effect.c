#include "fxbake/effect.h"

const fxb_effect_type *const fxb_effect_types[] = {NULL};
