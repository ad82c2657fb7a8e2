/*
 * Marks a contour's corners and upright edges. In the stairs of a smooth curve every other run, the riser, is
 * one crack long, and the others, the treads, change length gradually. Anything else is meant.
 */
#include "bake/sdf/corners.h"

#include "bake/sdf/arc_kernel.h"

#include <string.h>

enum {
    /* The chords that show a turn are this many cracks long, and place it to within DOUBT of its corner. */
    CHORD = 8,
    DOUBT = 3,
    LONGEST_SIDE = 48 /* enough of a corner's side to show that it is straight */
};

/* The squared sine of the least turn that is examined: 23 degrees, clear of the stairs' own wobble. */
#define LEAST_TURN 0.15f

/*
 * A circle of radius r passes for straight over sqrt(8 r) pixels, and two such chords differ in direction by
 * that over r. So the angle times the length is about 8 on any smooth curve, and greater at a corner.
 */
#define CORNER_SCORE 10.0f

/* The rules look up to AROUND runs each way: round a closed chain, or to corners past an open one. */
enum { AROUND = 3, NO_STEP = 4 };

static void continue_runs(const fxb_chain *chain, fxb_run *runs, int count) {
    const fxb_run none = {.step = NO_STEP, .at_corner = true};
    for (int k = 0; k < AROUND; k++) {
        runs[count + k] = chain->closed ? runs[k] : none;
        runs[-1 - k] = chain->closed ? runs[count - 1 - k] : none;
    }
}

static int list_runs(const fxb_chain *chain, fxb_run *runs) {
    int count = 0;
    for (int i = 0; i < chain->length; i++) {
        runs[count] = (fxb_run){.first = i, .step = chain->steps[i]};
        count += (i == 0 && !chain->closed) || chain->steps[i] != chain->steps[i - 1];
    }
    runs[count].first = chain->length + (chain->closed ? runs[0].first : 0);
    for (int k = 0; k < count; k++) {
        runs[k].length = runs[k + 1].first - runs[k].first;
    }
    return count;
}

/* Whether a run is the end of a bar: the runs on its two sides go in opposite directions. */
static bool is_cap(const fxb_run *run) {
    return (run[-1].step ^ run[1].step) == 2;
}

/*
 * Whether a run begins at a right angle. Two runs of two meet on a circle of any size, where one pixel pokes
 * through its diagonal; longer runs, or a third, do not. A bar one pixel thin ends square too.
 */
static bool is_right_angle(const fxb_run *run) {
    const bool earlier = run[-2].length > 1;
    const bool before = run[-1].length > 1;
    const bool after = run[0].length > 1;
    const bool later = run[1].length > 1;
    return (before && after && (run[-1].length + run[0].length > 4 || earlier || later)) ||
           (before && later && is_cap(run)) || (earlier && after && is_cap(run - 1));
}

/* Says whether every run begins at one. */
static bool mark_right_angles(const fxb_chain *chain, const fxb_run *runs, int count) {
    const bool rectangle = chain->closed && count == 4 && is_cap(runs) && is_cap(runs + 1);
    int found = 0;
    for (int k = 0; k < count; k++) {
        const bool right = rectangle || is_right_angle(runs + k);
        chain->marks[runs[k].first] = right ? FXB_MARK_CORNER : 0;
        found += right;
    }
    return found == count;
}

typedef struct {
    int x, y;
} point;

/*
 * How many steps, up to `most`, make one digital straight segment (Debled-Rennesson and Reveilles, 1995).
 * Its points have a remainder from `low` to low + rise + run - 1; those at the limits are its leaning points.
 */
static int straight_length(const uint8_t *steps, ptrdiff_t way, int most) {
    point at = {1, 0};
    point first_upper = {0, 0};
    point first_lower = {0, 0};
    point last_upper = at;
    point last_lower = at;
    point slope = at;
    int low = 0;
    int other = -1;
    for (int i = 1; i < most; i++) {
        const int step = steps[i * way];
        other = other < 0 && step != steps[0] ? step : other;
        at = step == steps[0] ? (point){at.x + 1, at.y} : (point){at.x, at.y + 1};
        const int remainder = slope.y * at.x - slope.x * at.y - low;
        const int width = slope.x + slope.y;
        if ((step != steps[0] && step != other) || remainder < -1 || remainder > width) {
            return i;
        }
        last_upper = remainder <= 0 ? at : last_upper;
        last_lower = remainder >= width - 1 ? at : last_lower;
        if (remainder == -1) {
            first_lower = last_lower;
            slope = (point){at.x - first_upper.x, at.y - first_upper.y};
            low = slope.y * at.x - slope.x * at.y;
        } else if (remainder == width) {
            first_upper = last_upper;
            slope = (point){at.x - first_lower.x, at.y - first_lower.y};
            low = slope.y * at.x - slope.x * at.y - slope.x - slope.y + 1;
        }
    }
    return most;
}

/* The last crack of the straight side that leaves a turn, backward (way -1) or forward (way 1). */
static int far_end(const fxb_chain *chain, int turn, int way) {
    const int start = turn + way * DOUBT;
    const int to_end = way < 0 ? start + 1 : chain->length - start;
    const int room = chain->closed ? chain->length / 2 : to_end;
    return start + way * (straight_length(chain->steps + start, way, fxb_mini(room, LONGEST_SIDE)) - 1);
}

/* How far that side goes into the turn. Its last quarter may be round the next bend, and is left out. */
static int near_end(const fxb_chain *chain, int turn, int far) {
    const int way = far < turn ? -1 : 1;
    const int kept = (way * (far - turn) - DOUBT) * 3 / 4;
    const int from = turn + way * (DOUBT + kept);
    return from - way * (straight_length(chain->steps + from, -way, kept + DOUBT + CHORD) - 1);
}

static float corner_score(const fxb_chain *chain, int before, int middle, int after) {
    const fxb_vec2 in = {chain->x[middle] - chain->x[before], chain->y[middle] - chain->y[before]};
    const fxb_vec2 out = {chain->x[after] - chain->x[middle], chain->y[after] - chain->y[middle]};
    const float in_length = sqrtf(in.x * in.x + in.y * in.y);
    const float out_length = sqrtf(out.x * out.x + out.y * out.y);
    const float cosine = (in.x * out.x + in.y * out.y) / fxb_maxf(in_length * out_length, 1);
    return sqrtf(fxb_maxf(2 - 2 * cosine, 0)) * fxb_minf(in_length, out_length);
}

static bool any_corner(const fxb_chain *chain, int first, int last) {
    int marks = 0;
    for (int i = first; i <= last; i++) {
        marks |= chain->closed || (i > 0 && i < chain->length) ? chain->marks[fxb_chain_index(chain, i)]
                                                               : FXB_MARK_CORNER;
    }
    return marks & FXB_MARK_CORNER;
}

/* A corner is where two long straight sides meet or overlap. The overlap is left to neither of them. */
static void examine_turn(const fxb_chain *chain, int turn) {
    if (any_corner(chain, turn - DOUBT, turn + DOUBT + 1)) {
        return;
    }
    const int before = far_end(chain, turn, -1);
    const int after = far_end(chain, turn, 1);
    if (corner_score(chain, before, turn, after) < CORNER_SCORE) {
        return;
    }
    const int first = near_end(chain, turn, after);
    const int end = near_end(chain, turn, before) + 1;
    if (first > end || any_corner(chain, first - 2, end + 2)) {
        return;
    }
    for (int i = first; i <= end; i++) {
        chain->marks[fxb_chain_index(chain, i)] = FXB_MARK_CORNER | (i < end ? FXB_MARK_IN_CORNER : 0);
    }
}

static void mark_slanted_corners(const fxb_chain *chain, float *turns) {
    const int first = chain->closed ? 0 : CHORD + DOUBT;
    const int count = chain->length - 2 * first;
    if (count <= 0 || chain->length <= 2 * CHORD + 2) {
        return;
    }
    FXB_KERNELS(fxb_arc_kernels)->measure_turns(chain, first - DOUBT, count + 2 * DOUBT, CHORD, turns);
    for (int i = 0; i < count; i++) {
        float sharpest = LEAST_TURN;
#pragma GCC unroll 7
        for (int k = 0; k <= 2 * DOUBT; k++) {
            sharpest = fxb_maxf(sharpest, turns[i + k]);
        }
        if (turns[i + DOUBT] == sharpest) {
            examine_turn(chain, first + i);
        }
    }
}

/*
 * How many cracks at one end of a run belong to the curve that follows, or -1 if the run is no upright edge.
 * At the top of a circle the longest run is under 5 times the next tread, so one far longer is flat. A
 * single step before a corner is no curve, but the sign of a slight tilt.
 */
static int rounded_end(const fxb_run *run, ptrdiff_t way) {
    const fxb_run *end = way < 0 ? run : run + 1;
    const int tread = run[2 * way].length;
    const bool curves = !end[way].at_corner & !end[2 * way].at_corner & (run->length >= 6 * tread + 5);
    return end->at_corner ? 0 : curves ? 2 * tread : -1;
}

static void pin_upright_edges(const fxb_chain *chain, fxb_run *runs, int count) {
    for (int k = 0; k < count; k++) {
        runs[k].at_corner = (k == 0 && !chain->closed) || chain->marks[runs[k].first] & FXB_MARK_CORNER;
    }
    continue_runs(chain, runs, count);
    for (const fxb_run *run = runs; run < runs + count; run++) {
        const int head = rounded_end(run, -1);
        const int tail = rounded_end(run, 1);
        for (int i = head; (head | tail) >= 0 && i < run->length - tail; i++) {
            uint8_t *mark = &chain->marks[fxb_chain_index(chain, run->first + i)];
            *mark |= *mark & FXB_MARK_IN_CORNER ? 0 : FXB_MARK_PINNED;
        }
    }
}

void fxb_chain_mark(const fxb_chain *chain, fxb_run *runs, float *turns) {
    const size_t length = (size_t)chain->length;
    runs += AROUND;
    const int count = list_runs(chain, runs);
    /* A straight line round a wrapping mask begins no run. */
    memset(chain->marks, count ? 0 : FXB_MARK_PINNED, length);
    if (count) {
        continue_runs(chain, runs, count);
        if (!mark_right_angles(chain, runs, count)) {
            mark_slanted_corners(chain, turns);
        }
        pin_upright_edges(chain, runs, count);
    }
    const size_t margin = (size_t)fxb_chain_margin(chain->length);
    memcpy(chain->marks - margin, chain->marks + length - margin, margin);
    memcpy(chain->marks + length, chain->marks, length);
}
