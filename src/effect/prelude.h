/* What the shared maths needs from C. A shader's prelude defines the same eight names. */
#ifndef FXBAKE_EFFECT_PRELUDE_H
#define FXBAKE_EFFECT_PRELUDE_H

#include "fxbake/maths.h"

#define FX_FUNCTION FXB_INLINE
#define fx_min fxb_minf
#define fx_max fxb_maxf
#define fx_abs fabsf
#define fx_sqrt sqrtf
#define fx_floor(x) ((float)fxb_floori(x))
#define fx_sin_turns fxb_sin_turns     /* sin(x * 2 pi) */
#define fx_atan2_turns fxb_atan2_turns /* atan2(y, x) / (2 pi) */

#endif
