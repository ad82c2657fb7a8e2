/* Views that do arithmetic on fields. */
#include "bake/value.h"

#include "bake/value_kernel.h"

#include <string.h>

typedef struct {
    fxb_field source;
    fxb_remap map;
} remapped;

static void read_remapped(const void *state, int x, int y, int count, float *values) {
    const remapped *view = state;
    fxb_field_read(&view->source, x, y, count, values);
    FXB_KERNELS(fxb_value_kernels)->remap(view->map, count, values);
}

fxb_status fxb_value_remap(fxb_field *field, fxb_remap map, fxb_arena *arena, fxb_error *error) {
    return FXB_FIELD_VIEW(field, read_remapped, ((remapped){*field, map}), arena, error);
}

typedef struct {
    fxb_field source;
    const fxb_curve *curve;
} curved;

static void read_curved(const void *state, int x, int y, int count, float *values) {
    const curved *view = state;
    fxb_field_read(&view->source, x, y, count, values);
    fxb_curve_apply(view->curve, values, count);
}

fxb_status fxb_value_curve(fxb_field *field, const fxb_curve *curve, fxb_arena *arena, fxb_error *error) {
    if (curve->shape == FXB_CURVE_LINEAR) {
        return FXB_OK;
    }
    return FXB_FIELD_VIEW(field, read_curved, ((curved){*field, curve}), arena, error);
}

typedef struct {
    float start, across, down;
} ramp;

static void read_ramp(const void *state, int x, int y, int count, float *values) {
    const ramp *view = state;
    FXB_KERNELS(fxb_value_kernels)->ramp(view->start + view->down * (float)y, view->across, x, count, values);
}

fxb_status fxb_value_ramp(fxb_size size, float start, float across, float down, fxb_arena *arena,
                          fxb_field *field, fxb_error *error) {
    *field = (fxb_field){.width = size.width, .height = size.height};
    return FXB_FIELD_VIEW(field, read_ramp, ((ramp){start, across, down}), arena, error);
}

typedef struct {
    const fxb_term *terms;
    int count;
} blended;

static void read_blended(const void *state, int x, int y, int count, float *values) {
    const blended *view = state;
    memset(values, 0, (size_t)count * sizeof *values);
    for (int i = 0; i < view->count; i++) {
        const fxb_term *term = &view->terms[i];
        float layer[FXB_SPAN];
        fxb_field_read(&term->field, x, y, count, layer);
        FXB_KERNELS(fxb_value_kernels)
            ->blend(i ? term->blend : FXB_BLEND_ADD, term->weight, layer, count, values);
    }
}

fxb_status fxb_value_blend(const fxb_term *terms, int count, fxb_arena *arena, fxb_field *field,
                           fxb_error *error) {
    *field = terms[0].field;
    if (count == 1 && terms[0].weight == 1) {
        return FXB_OK;
    }
    return FXB_FIELD_VIEW(field, read_blended, ((blended){terms, count}), arena, error);
}
