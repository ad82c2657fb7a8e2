/* Arithmetic on points and directions in space. */
#ifndef FXBAKE_BASE_VEC3_H
#define FXBAKE_BASE_VEC3_H

#include "base/maths.h"

FXB_INLINE fxb_vec3 fxb_add3(fxb_vec3 a, fxb_vec3 b) {
    return (fxb_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

FXB_INLINE fxb_vec3 fxb_sub3(fxb_vec3 a, fxb_vec3 b) {
    return (fxb_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

FXB_INLINE fxb_vec3 fxb_scale3(fxb_vec3 a, float factor) {
    return (fxb_vec3){a.x * factor, a.y * factor, a.z * factor};
}

/* `from`, moved by `along` times `amount`. */
FXB_INLINE fxb_vec3 fxb_step3(fxb_vec3 from, fxb_vec3 along, float amount) {
    return fxb_add3(from, fxb_scale3(along, amount));
}

/* The point of triangle abc that takes these shares of b and c. */
FXB_INLINE fxb_vec3 fxb_blend3(fxb_vec3 a, fxb_vec3 b, fxb_vec3 c, float of_b, float of_c) {
    return fxb_step3(fxb_step3(a, fxb_sub3(b, a), of_b), fxb_sub3(c, a), of_c);
}

FXB_INLINE float fxb_dot3(fxb_vec3 a, fxb_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

FXB_INLINE fxb_vec3 fxb_cross3(fxb_vec3 a, fxb_vec3 b) {
    return (fxb_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

FXB_INLINE float fxb_length3(fxb_vec3 a) {
    return sqrtf(fxb_dot3(a, a));
}

/* Zero stays zero. */
FXB_INLINE fxb_vec3 fxb_unit3(fxb_vec3 a) {
    return fxb_scale3(a, 1.0f / fxb_maxf(fxb_length3(a), 1e-20f));
}

FXB_INLINE fxb_vec3 fxb_min3(fxb_vec3 a, fxb_vec3 b) {
    return (fxb_vec3){fxb_minf(a.x, b.x), fxb_minf(a.y, b.y), fxb_minf(a.z, b.z)};
}

FXB_INLINE fxb_vec3 fxb_max3(fxb_vec3 a, fxb_vec3 b) {
    return (fxb_vec3){fxb_maxf(a.x, b.x), fxb_maxf(a.y, b.y), fxb_maxf(a.z, b.z)};
}

#endif
