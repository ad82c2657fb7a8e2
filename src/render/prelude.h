/* What the shared maths needs from C. A shader's prelude defines the same eight names. */
#ifndef FXBAKE_RENDER_PRELUDE_H
#define FXBAKE_RENDER_PRELUDE_H

#include "base/select.h"

#define FX_FUNCTION FXB_INLINE
#define fx_abs fabsf
#define fx_sqrt sqrtf
#define fx_floor(x) ((float)fxb_floori(x))
#define fx_sin_turns fxb_sin_turns     /* sin(x * 2 pi) */
#define fx_atan2_turns fxb_atan2_turns /* atan2(y, x) / (2 pi) */

FXB_INLINE float fx_min(float a, float b) {
    return __builtin_constant_p(b) && b >= 0.0f ? fxb_at_most(a, b) : fxb_select(a < b, a, b);
}

FXB_INLINE float fx_max(float a, float b) {
    return __builtin_constant_p(b) && b >= 0.0f ? fxb_at_least(a, b) : fxb_select(a > b, a, b);
}

#endif
