/* What keeps a dissolve on time: an even field, and a lead that makes up for whatever else strays. */
#include "render/uniforms.h"

#include <string.h>

#define LEAST_RANGE 0.001f
#define LEAST_PACE_STEP 0.02f
#define LEAST_CLOCK_STEP 0.002f

/* A map that is further than this from an even pace was meant to be so. */
#define EVEN_ENOUGH 0.03f

#define ON_TIME 0.002f
#define MOST_CORRECTIONS 8

const float fxb_pace_shares[FXB_PACE_KNOTS] = {0.08f, 0.29f, 0.5f, 0.71f, 0.92f};

fxb_range fxb_range_usable(fxb_range range) {
    return range.high - range.low < LEAST_RANGE ? (fxb_range){0, 1} : range;
}

/* Above the knot before it, and with room below 1 for `remaining` knots, itself included. */
static fxb_range room_for_knot(float before, int remaining, float step) {
    return (fxb_range){before + step, 1 - (float)remaining * step};
}

static void measure_field(fxb_gauge gauge, fxb_effect_facts *facts) {
    facts->field = fxb_range_usable((fxb_range){gauge.level_at(gauge.state, FXB_OUTLIERS),
                                                gauge.level_at(gauge.state, 1 - FXB_OUTLIERS)});
    float pace[FXB_PACE_KNOTS];
    float level = 0;
    for (int i = 0; i < FXB_PACE_KNOTS; i++) {
        const fxb_range room = room_for_knot(level, FXB_PACE_KNOTS - i, LEAST_PACE_STEP);
        level = fxb_clampf(gauge.level_at(gauge.state, fxb_pace_shares[i]), room.low, room.high);
        pace[i] = level - fxb_pace_shares[i];
    }
    memcpy(facts->pace, pace, sizeof pace);
}

static bool is_even(fxb_gauge gauge) {
    for (int i = 0; i < FXB_PACE_KNOTS; i++) {
        if (fabsf(gauge.level_at(gauge.state, fxb_pace_shares[i]) - fxb_pace_shares[i]) > EVEN_ENOUGH) {
            return false;
        }
    }
    return true;
}

/*
 * Corrects a guess at one knot's lead, and returns its clock. On an even field a lead takes away about as
 * large a share, so the error is itself the correction. Half of what room is left bounds each step, for
 * fields that are not even.
 */
static float find_lead(fxb_gauge gauge, float whole, float progress, fxb_range room, float *lead) {
    float clock = fxb_clampf(progress + *lead, room.low, room.high);
    *lead = clock - progress;
    for (int tries = 0; tries < MOST_CORRECTIONS; tries++) {
        const float late = gauge.left_at(gauge.state, progress) / whole - (1 - progress);
        if (fabsf(late) < ON_TIME) {
            break;
        }
        *(late > 0 ? &room.low : &room.high) = clock;
        const float most = (room.high - room.low) / 2;
        clock += fxb_clampf(late, -most, most);
        *lead = clock - progress;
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

static void measure_lead(fxb_gauge gauge, fxb_effect_facts *facts) {
    const float whole = gauge.left_at(gauge.state, 0);
    float clock = 0;
    for (int i = 0; i < FXB_LEAD_KNOTS && whole > 0; i++) {
        const fxb_range room = room_for_knot(clock, FXB_LEAD_KNOTS - i, LEAST_CLOCK_STEP);
        facts->lead[i] = i > 0 ? facts->lead[i - 1] : 0;
        clock = find_lead(gauge, whole, progress_at_knot(i + 1), room, &facts->lead[i]);
    }
}

void fxb_effect_measure(const fxb_effect_setup *setup, fxb_gauge gauge, fxb_effect_facts *facts) {
    const bool live = !facts->filled[FXB_SLOT_DISSOLVE];
    if (live) {
        measure_field(gauge, facts);
    }
    if (gauge.left_at && (live || (setup->strays && is_even(gauge)))) {
        measure_lead(gauge, facts);
    }
}
