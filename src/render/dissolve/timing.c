/*
 * Measures a dissolve's timing. A live field is equalized by its quantiles. What error then remains, from
 * scrolling, detail and wind, is corrected by an offset to progress that is found at each of a row of knots.
 */
#include "render/dissolve/timing.h"

#include "render/prelude.h"

#define LEAST_RANGE 0.001f
#define LEAST_PACE_STEP 0.02f
#define LEAST_CLOCK_STEP 0.002f

/* A map that is further than this from an even pace was meant to be so. */
#define EVEN_ENOUGH 0.03f

#define ON_TIME 0.002f
#define MOST_CORRECTIONS 8

static const float pace_shares[FXB_PACE_KNOTS] = {0.08f, 0.29f, 0.5f, 0.71f, 0.92f};

fxb_range fxb_range_usable(fxb_range range) {
    return range.high - range.low < LEAST_RANGE ? (fxb_range){0, 1} : range;
}

/* Above the knot before it, and with room below 1 for `remaining` knots, itself included. */
static fxb_range room_for_knot(float before, int remaining, float step) {
    return (fxb_range){before + step, 1 - (float)remaining * step};
}

static void measure_field(fxb_shape_statistics shape, fxb_measurements *measured) {
    measured->field = fxb_range_usable((fxb_range){shape.quantile_at(shape.state, FXB_OUTLIERS),
                                                   shape.quantile_at(shape.state, 1 - FXB_OUTLIERS)});
    float pace[FXB_PACE_KNOTS];
    float level = 0;
    for (int i = 0; i < FXB_PACE_KNOTS; i++) {
        const fxb_range room = room_for_knot(level, FXB_PACE_KNOTS - i, LEAST_PACE_STEP);
        level = fxb_clampf(shape.quantile_at(shape.state, pace_shares[i]), room.low, room.high);
        pace[i] = level - pace_shares[i];
    }
    memcpy(measured->pace, pace, sizeof pace);
}

static bool is_even(fxb_shape_statistics shape) {
    for (int i = 0; i < FXB_PACE_KNOTS; i++) {
        if (fabsf(shape.quantile_at(shape.state, pace_shares[i]) - pace_shares[i]) > EVEN_ENOUGH) {
            return false;
        }
    }
    return true;
}

/*
 * Corrects a guess at one knot's offset, and returns its clock. On an even field an offset takes away about
 * as large a share, so the error is itself the correction. Half of what room is left bounds each step, for
 * fields that are not even.
 */
static float find_offset(fxb_shape_statistics shape, float whole, float progress, fxb_range room,
                         float *offset) {
    float clock = fxb_clampf(progress + *offset, room.low, room.high);
    *offset = clock - progress;
    for (int tries = 0; tries < MOST_CORRECTIONS; tries++) {
        const float late = shape.coverage_at(shape.state, progress) / whole - (1 - progress);
        if (fabsf(late) < ON_TIME) {
            break;
        }
        *(late > 0 ? &room.low : &room.high) = clock;
        const float most = (room.high - room.low) / 2;
        clock += fxb_clampf(late, -most, most);
        *offset = clock - progress;
    }
    return clock;
}

/* The inverse of fx_knot, a bit at a time. */
static float progress_at_knot(int knot) {
    float progress = 0;
    for (int bit = 1; bit <= 20; bit++) {
        const float further = progress + 1 / (float)(1 << bit);
        progress = fx_knot(further) <= (float)knot ? further : progress;
    }
    return progress;
}

static void measure_offsets(fxb_shape_statistics shape, fxb_measurements *measured) {
    const float whole = shape.coverage_at(shape.state, 0);
    float clock = 0;
    for (int i = 0; i < FXB_RETIME_KNOTS && whole > 0; i++) {
        const fxb_range room = room_for_knot(clock, FXB_RETIME_KNOTS - i, LEAST_CLOCK_STEP);
        measured->retime[i] = i > 0 ? measured->retime[i - 1] : 0;
        clock = find_offset(shape, whole, progress_at_knot(i + 1), room, &measured->retime[i]);
    }
}

void fxb_timing_measure(const fxb_effect_setup *setup, fxb_shape_statistics shape,
                        fxb_measurements *measured) {
    const bool live = !measured->filled[FXB_SLOT_DISSOLVE];
    if (live) {
        measure_field(shape, measured);
    }
    if (shape.coverage_at && (live || (setup->needs_retiming && is_even(shape)))) {
        measure_offsets(shape, measured);
    }
}

void fxb_timing_fill(const fxb_measurements *measured, float *values, int count) {
    float *retime = values + count - FXB_RETIME_KNOTS;
    float *pace = retime - FXB_PACE_KNOTS;
    float *field = pace - 2;
    field[0] = measured->field.low;
    field[1] = measured->field.high;
    for (int i = 0; i < FXB_PACE_KNOTS; i++) {
        pace[i] = pace_shares[i] + measured->pace[i];
    }
    memcpy(retime, measured->retime, sizeof measured->retime);
}
