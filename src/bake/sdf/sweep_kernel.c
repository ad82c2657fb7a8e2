/* Carries each pixel's nearest segment from line to line. */
#include "bake/sdf/sweep_kernel.h"

#include "bake/sdf/distance.h"
#include "bake/sdf/square_kernel.h"
#include "base/select.h"

#include <string.h>

/*
 * A line has a spare group at each end, where the outermost pixels find their missing neighbour. Its length
 * keeps loads from lying a multiple of 4 KiB from recent stores, which the processor would take for the same.
 */
enum { MOST_GROUPS = (FXB_RUN_TILES + 2) * FXB_ROW_GROUPS, LINE = 58 * FXB_GROUP };
_Static_assert(LINE >= (MOST_GROUPS + 2) * FXB_GROUP, "a line holds a run");

/*
 * A segment moves at most a pixel sideways in each line, so it only gets further from the pixel that it began
 * in. Once it is out of reach, by a margin for its own size, it never matters again. Nor does it once it is
 * further than the landmark: a segment is the nearest all the way to any pixel that it is the nearest to.
 * Groups that carry nothing nearer are passed over. They are reviewed as often as a segment can cross half a
 * group.
 */
enum { REVIEW_LINES = FXB_GROUP / 2, REACH_MARGIN = 4, LANDMARK_MARGIN = 6 };

/* Bit n stands for a line's group n. */
typedef uint64_t group_set;

typedef struct {
    _Alignas(64) float carried[FXB_CARRIED * LINE];
} line;

typedef struct {
    float p, q, tangent_p, tangent_q, half_length, square;
} candidate;

FXB_INLINE candidate measured(candidate segment, float p, float q) {
    const float dp = p - segment.p;
    const float dq = q - segment.q;
    const float off = dp * segment.tangent_q - dq * segment.tangent_p;
    const float past =
        fxb_at_least(fabsf(dp * segment.tangent_p + dq * segment.tangent_q) - segment.half_length, 0.0f);
    segment.square = off * off + past * past;
    return segment;
}

/* `at` points into a line's first array. */
FXB_INLINE candidate load(const float *at) {
    return (candidate){at[FXB_CENTRE_P * LINE],  at[FXB_CENTRE_Q * LINE],    at[FXB_TANGENT_P * LINE],
                       at[FXB_TANGENT_Q * LINE], at[FXB_HALF_LENGTH * LINE], 0.0f};
}

FXB_INLINE void store(float *at, candidate segment) {
    at[FXB_CENTRE_P * LINE] = segment.p;
    at[FXB_CENTRE_Q * LINE] = segment.q;
    at[FXB_TANGENT_P * LINE] = segment.tangent_p;
    at[FXB_TANGENT_Q * LINE] = segment.tangent_q;
    at[FXB_HALF_LENGTH * LINE] = segment.half_length;
}

FXB_INLINE candidate pick(int first, candidate a, candidate b) {
    return (candidate){first ? a.p : b.p,
                       first ? a.q : b.q,
                       first ? a.tangent_p : b.tangent_p,
                       first ? a.tangent_q : b.tangent_q,
                       first ? a.half_length : b.half_length,
                       fxb_minf(a.square, b.square)};
}

FXB_INLINE candidate nearer(candidate a, candidate b) {
    return pick(a.square < b.square, a, b);
}

/* One line of a run, while it is being worked out. */
typedef struct {
    const fxb_sweep_run *run;
    const float *from; /* the line before */
    float *to;
    int row;   /* within the tiles */
    int ahead; /* from a pixel of that row to the same in one that comes soon */
    float *squares[MOST_GROUPS];
    group_set ready; /* those whose squares are laid out for this sweep */
    float *unwanted; /* takes what is found in a tile that keeps no squares */
    fxb_square_layout unwanted_layout;
} front;

FXB_INLINE int first_of(group_set groups) {
    return __builtin_ctzll(groups);
}

/*
 * Each pixel takes the nearest of the segments that its three neighbours in the previous line carry. Storing
 * the square first, without `restrict`, keeps gcc from loading each segment again: that costs a third more.
 */
FXB_INLINE void advance_group(const float *from, float *to, float *squares, int first_p, float q) {
#pragma omp simd
    for (int i = 0; i < FXB_GROUP; i++) {
        const float p = (float)(first_p + i);
        const candidate left = measured(load(from + i - 1), p, q);
        const candidate right = measured(load(from + i + 1), p, q);
        const candidate middle = measured(load(from + i), p, q);
        squares[i] = fxb_minf(squares[i], fxb_minf(fxb_minf(left.square, right.square), middle.square));
        store(to + i, nearer(nearer(left, right), middle));
    }
}

FXB_INLINE void advance(const front *at, group_set groups) {
    const float q = (float)(at->run->q + at->row);
    for (; groups; groups &= groups - 1) {
        const int x = first_of(groups) * FXB_GROUP;
        float *squares = at->squares[first_of(groups)] + at->row * FXB_TILE;
        __builtin_prefetch(squares + at->ahead);
        advance_group(at->from + x, at->to + x, squares, at->run->p + x, q);
    }
}

/* A pixel always passes on its own segment, so that none is lost before it has spread. */
FXB_INLINE void take_up_group(const int32_t *restrict segments, float *restrict to, float *restrict squares,
                              int first_p, float q, int32_t axis_along_line) {
#pragma omp simd
    for (int i = 0; i < FXB_GROUP; i++) {
        const float p = (float)(first_p + i);
        const int along = (segments[i] & FXB_SEGMENT_VERTICAL) == axis_along_line;
        const int present = (segments[i] & FXB_SEGMENT_PRESENT) != 0;
        const float offset = fxb_segment_offset(segments[i]);
        const float slope = fxb_segment_slope(segments[i]);
        const float span = fxb_segment_span(segments[i]);
        const float aside = span == 0.0f ? slope : 0.0f;
        const float length = sqrtf(1.0f + slope * slope);
        const float unit = 1.0f / length;
        const candidate own = {p + (along ? offset : aside),  q + (along ? aside : offset),
                               unit * (along ? slope : 1.0f), unit * (along ? 1.0f : slope),
                               0.5f * length * span,          0.0f};
        const candidate both = pick(present, own, load(to + i));
        const float own_square = measured(own, p, q).square;
        store(to + i, both);
        squares[i] = fxb_minf(squares[i], present ? own_square : FLT_MAX);
    }
}

FXB_INLINE void take_up(const front *at, group_set groups) {
    const fxb_sweep_run *run = at->run;
    for (; groups; groups &= groups - 1) {
        const int group = first_of(groups);
        const int32_t *segments = run->tiles[group / FXB_ROW_GROUPS].edges->segments + at->row * FXB_TILE +
                                  group % FXB_ROW_GROUPS * FXB_GROUP;
        __builtin_prefetch(segments + at->ahead);
        take_up_group(segments, at->to + group * FXB_GROUP, at->squares[group] + at->row * FXB_TILE,
                      run->p + group * FXB_GROUP, (float)(run->q + at->row),
                      run->transposed ? FXB_SEGMENT_VERTICAL : 0);
    }
}

/* Of `groups`, those that carry a segment that matters, and the neighbours that it may come to. */
FXB_INLINE group_set review(const front *at, group_set groups, bool by_landmark) {
    enum { BEFORE = 1, OWN = 2, AFTER = 4 };
    const float reach = fxb_minf(at->run->reach + REACH_MARGIN, FXB_FAR);
    const float q = (float)(at->run->q + at->row);
    group_set live = 0;
    for (; groups; groups &= groups - 1) {
        const int x = first_of(groups) * FXB_GROUP;
        const float *from = at->from + x;
        const int first_p = at->run->p + x;
        const fxb_vec2 mark = at->run->tiles[x / FXB_TILE].landmark;
        int reached = 0;
#pragma omp simd reduction(| : reached)
        for (int i = 0; i < FXB_GROUP; i++) {
            const float p = (float)(first_p + i);
            const float to_mark = sqrtf((p - mark.x) * (p - mark.x) + (q - mark.y) * (q - mark.y));
            const float limit = by_landmark ? fxb_minf(to_mark + LANDMARK_MARGIN, reach) : reach;
            const int near = measured(load(from + i), p, q).square < limit * limit;
            reached |= -near & (i < REVIEW_LINES ? BEFORE | OWN : OWN | AFTER);
        }
        live |= (group_set)reached << first_of(groups) >> 1;
    }
    return live;
}

FXB_INLINE void clear(float *to, int count) {
    for (int i = 0; i < count; i++) {
        store(to + i, (candidate){FXB_FAR, FXB_FAR, 1.0f, 0.0f, 0.0f, 0.0f});
    }
}

FXB_INLINE group_set groups_of(int tile) {
    return (group_set)((1 << FXB_ROW_GROUPS) - 1) << tile * FXB_ROW_GROUPS;
}

/* Returns the groups that something was carried into. */
static group_set enter(const fxb_sweep_run *run, line lines[2]) {
    group_set entered = 0;
    for (int i = 0; i < 2; i++) {
        clear(lines[i].carried, run->count * FXB_TILE + 2 * FXB_GROUP);
    }
    for (int t = 0; t < run->count; t++) {
        const fxb_wavefront *entry = run->tiles[t].entry;
        for (int c = 0; entry && entry->live && c < FXB_CARRIED; c++) {
            memcpy(&lines[0].carried[c * LINE + FXB_GROUP + t * FXB_TILE], entry->carried[c],
                   sizeof entry->carried[c]);
            entered |= groups_of(t);
        }
    }
    return entered;
}

static void leave(const fxb_sweep_run *run, const line *last, group_set live) {
    for (int t = 0; t < run->count; t++) {
        fxb_wavefront *exit = run->tiles[t].exit;
        if (exit) {
            exit->live = live & groups_of(t);
        }
        for (int c = 0; exit && exit->live && c < FXB_CARRIED; c++) {
            memcpy(exit->carried[c], &last->carried[c * LINE + FXB_GROUP + t * FXB_TILE],
                   sizeof exit->carried[c]);
        }
    }
}

static void make_ready(front *at, group_set groups) {
    const fxb_square_layout wanted = at->run->transposed ? FXB_SQUARES_TRANSPOSED : FXB_SQUARES_UPRIGHT;
    while (groups & ~at->ready) {
        const int t = first_of(groups & ~at->ready) / FXB_ROW_GROUPS;
        const fxb_sweep_tile *tile = &at->run->tiles[t];
        float *squares = tile->squares ? tile->squares : at->unwanted;
        FXB_KERNELS(fxb_square_kernels)
            ->lay_out(squares, tile->squares ? tile->layout : &at->unwanted_layout, wanted);
        for (int i = 0; i < FXB_ROW_GROUPS; i++) {
            at->squares[t * FXB_ROW_GROUPS + i] = squares + i * FXB_GROUP;
        }
        at->ready |= groups_of(t);
    }
}

static void find_segments(const fxb_sweep_run *run, group_set *by_row) {
    memset(by_row, 0, FXB_TILE * sizeof *by_row);
    for (int t = 0; t < run->count; t++) {
        const fxb_edge_tile *edges = run->tiles[t].edges;
        for (int row = 0; edges && row < FXB_TILE; row++) {
            by_row[row] |= (group_set)edges->groups[row] << t * FXB_ROW_GROUPS;
        }
    }
}

/* The part of an overlap tile that can still reach the run narrows by a pixel a line. */
FXB_INLINE group_set groups_that_matter(const fxb_sweep_run *run, int step) {
    const int spent = step / FXB_GROUP;
    const int begin = run->tiles[0].exit ? 0 : spent;
    const int end = fxb_mini(fxb_ceil_div(run->used.width, FXB_GROUP),
                             run->count * FXB_ROW_GROUPS - (run->tiles[run->count - 1].exit ? 0 : spent));
    return ((group_set)1 << end) - ((group_set)1 << begin);
}

static void sweep(const fxb_sweep_run *run) {
    line lines[2];
    fxb_square_tile unwanted;
    group_set with_segments[FXB_TILE];
    const int depth = fxb_mini(run->used.height, FXB_TILE);
    front at = {.run = run, .unwanted = unwanted.squares};
    find_segments(run, with_segments);
    group_set live = enter(run, lines);
    const group_set all = ((group_set)1 << run->count * FXB_ROW_GROUPS) - 1;
    for (int step = 0; step < depth; step++) {
        at.row = run->backward ? depth - 1 - step : step;
        at.ahead = (fxb_clampi(at.row + (run->backward ? -2 : 2), 0, FXB_TILE - 1) - at.row) * FXB_TILE;
        at.from = lines[step & 1].carried + FXB_GROUP;
        at.to = lines[~step & 1].carried + FXB_GROUP;
        const group_set matter = groups_that_matter(run, step);
        const group_set reviewed = live & (matter << 1 | matter) & all;
        /* Where all are within a short reach, a review seldom saves its cost. */
        if (step % REVIEW_LINES == 0 && run->has_landmarks) {
            live = review(&at, reviewed, true);
        } else if (step == 0 || (step % REVIEW_LINES == 0 && (matter & ~live))) {
            live = review(&at, reviewed, false);
        }
        const group_set fresh = with_segments[at.row];
        if (((live & matter) | fresh) & ~at.ready) {
            make_ready(&at, (live & matter) | fresh);
        }
        advance(&at, (live | fresh) & matter);
        take_up(&at, fresh);
        live |= fresh << 1 | fresh | fresh >> 1;
    }
    leave(run, &lines[depth & 1], live);
}

FXB_DEFINE_KERNELS(fxb_sweep_kernels) = {sweep};
