/* The kinds of effect. */
#ifndef FXBAKE_EFFECT_H
#define FXBAKE_EFFECT_H

#include "fxbake/params.h"

typedef struct {
    const char *name;
    const char *help;
    const fxb_param_group *params;
} fxb_effect_type;

/* Ended by NULL. */
extern const fxb_effect_type *const fxb_effect_types[];

#endif
