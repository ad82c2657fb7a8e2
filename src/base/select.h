/*
 * Choices made on a float's bits. gcc 12 turns chains of `?:` into branches, and then leaves a loop scalar
 * if one of them does not vary within it. These have no branch, and the bounds take one instruction each.
 */
#ifndef FXBAKE_BASE_SELECT_H
#define FXBAKE_BASE_SELECT_H

#include "base/maths.h"

#include <stdbool.h>

FXB_INLINE int32_t fxb_bits_of(float value) {
    return (fxb_float_bits){.value = value}.bits;
}

FXB_INLINE float fxb_float_of(int32_t bits) {
    return (fxb_float_bits){.bits = bits}.value;
}

FXB_INLINE float fxb_select(bool first, float a, float b) {
    const int32_t mask = -(int32_t)first;
    return fxb_float_of((fxb_bits_of(a) & mask) | (fxb_bits_of(b) & ~mask));
}

/* In these three the bound must not be negative: floats then compare with it as their bits do. */
FXB_INLINE float fxb_at_least(float x, float bound) {
    return fxb_float_of(fxb_maxi(fxb_bits_of(x), fxb_bits_of(bound)));
}

FXB_INLINE float fxb_at_most(float x, float bound) {
    return fxb_float_of(fxb_mini(fxb_bits_of(x), fxb_bits_of(bound)));
}

FXB_INLINE float fxb_zero_to(float x, float bound) {
    return fxb_at_most(fxb_at_least(x, 0.0f), bound);
}

#endif
