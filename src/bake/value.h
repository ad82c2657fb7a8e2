/* Arithmetic on fields. Each result is a view that computes as it is read. */
#ifndef FXBAKE_BAKE_VALUE_H
#define FXBAKE_BAKE_VALUE_H

#include "bake/dissolve/dissolve.h"

/* value -> clamp((value - from) * gain + to, least, 1) */
typedef struct {
    float from, gain, to, least;
} fxb_remap;

/* Replaces a field by a view of it through `map`. */
FXB_MUST_USE fxb_status fxb_value_remap(fxb_field *field, fxb_remap map, fxb_arena *arena, fxb_error *error);

/* The same through a curve, which must outlive it. */
FXB_MUST_USE fxb_status fxb_value_curve(fxb_field *field, const fxb_curve *curve, fxb_arena *arena,
                                        fxb_error *error);

/* A field of start + across * x + down * y. */
FXB_MUST_USE fxb_status fxb_value_ramp(fxb_size size, float start, float across, float down, fxb_arena *arena,
                                       fxb_field *field, fxb_error *error);

/* One of the fields that fxb_value_blend joins. */
typedef struct {
    fxb_field field;
    fxb_layer_blend blend;
    float weight;
} fxb_term;

/* A view of fields of one size, joined in order. `terms` must outlive it. */
FXB_MUST_USE fxb_status fxb_value_blend(const fxb_term *terms, int count, fxb_arena *arena, fxb_field *field,
                                        fxb_error *error);

#endif
