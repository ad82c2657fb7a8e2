/* Carries each pixel's nearest segment from line to line, and transposes tiles for the sideways sweeps. */
#include "bake/sdf/sweep_kernel.h"

#include "bake/sdf/distance.h"

#include <string.h>

/* A line has a spare vector at each end, where the outermost pixels find their missing neighbour. */
enum { LANES = 16, LINE = (FXB_RUN_TILES + 2) * FXB_TILE + 2 * LANES };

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
    const fxb_float_bits overrun = {fabsf(dp * segment.tangent_p + dq * segment.tangent_q) -
                                    segment.half_length};
    /* The greater of that and 0, in one instruction. */
    const float past = (fxb_float_bits){.bits = fxb_maxi(overrun.bits, 0)}.value;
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

/*
 * Each pixel takes the nearest of the segments that its three neighbours in the previous line carry.
 * Inlined, gcc 12 gives each of the 21 streams a register of its own, and spills.
 */
__attribute__((noinline)) static void advance(const float *restrict from, float *restrict to,
                                              float *restrict squares, int count, int first_p, float q) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float p = (float)(first_p + i);
        const candidate sides =
            nearer(measured(load(from + i - 1), p, q), measured(load(from + i + 1), p, q));
        const candidate best = nearer(sides, measured(load(from + i), p, q));
        store(to + i, best);
        squares[i] = best.square;
    }
}

/* A pixel always passes on its own segment, so that none is lost before it has spread. */
FXB_INLINE void take_up(const int32_t *restrict segments, line *restrict to, float *restrict squares,
                        int begin, int p_at_zero, float q, int32_t axis_along_line) {
    for (int k = 0; k < FXB_TILE; k++) {
        const int i = begin + k;
        const float p = (float)(p_at_zero + i);
        const int along = (segments[k] & FXB_SEGMENT_VERTICAL) == axis_along_line;
        const int present = (segments[k] & FXB_SEGMENT_PRESENT) != 0;
        const float offset = fxb_segment_offset(segments[k]);
        const float slope = fxb_segment_slope(segments[k]);
        const float span = fxb_segment_span(segments[k]);
        const float aside = span == 0.0f ? slope : 0.0f;
        const float length = sqrtf(1.0f + slope * slope);
        const float unit = 1.0f / length;
        const candidate own = {p + (along ? offset : aside),  q + (along ? aside : offset),
                               unit * (along ? slope : 1.0f), unit * (along ? 1.0f : slope),
                               0.5f * length * span,          0.0f};
        const candidate both = pick(present, own, load(to->carried + i));
        const float own_square = measured(own, p, q).square;
        store(to->carried + i, both);
        squares[i] = fxb_minf(squares[i], present ? own_square : FLT_MAX);
    }
}

/* Work goes row by row across many tiles, which is more streams than the processor's prefetcher follows. */
FXB_INLINE void fetch_row(const void *row) {
    for (int i = 0; i < FXB_TILE; i += LANES) {
        __builtin_prefetch((const float *)row + i);
    }
}

FXB_INLINE void keep(const float *restrict found, float *restrict squares, bool unset) {
    if (unset) {
        memcpy(squares, found, FXB_TILE * sizeof *squares);
        return;
    }
    for (int k = 0; k < FXB_TILE; k++) {
        squares[k] = fxb_minf(squares[k], found[k]);
    }
}

FXB_INLINE void clear(line *to, int begin, int count) {
    for (int i = begin; i < begin + count; i++) {
        store(to->carried + i, (candidate){FXB_FAR, FXB_FAR, 1.0f, 0.0f, 0.0f, 0.0f});
    }
}

static void enter(const fxb_sweep_run *run, line *first, line *second) {
    for (int t = 0; t < run->count; t++) {
        const fxb_wavefront *entry = run->tiles[t].entry;
        for (int c = 0; entry && c < FXB_CARRIED; c++) {
            memcpy(&first->carried[c * LINE + LANES + t * FXB_TILE], entry->carried[c],
                   sizeof entry->carried[c]);
        }
        if (!entry) {
            clear(first, LANES + t * FXB_TILE, FXB_TILE);
        }
    }
    clear(first, 0, LANES);
    clear(second, 0, LANES);
    clear(first, LANES + run->count * FXB_TILE, LANES);
    /* Lines may stop short within the last tile. */
    clear(second, LANES + (run->count - 1) * FXB_TILE, FXB_TILE + LANES);
}

static void sweep(const fxb_sweep_run *run) {
    line lines[2];
    _Alignas(64) float found[LINE];
    enter(run, &lines[0], &lines[1]);
    const int p_at_zero = run->p - LANES;
    const int depth = fxb_mini(run->used.height, FXB_TILE);
    const int length = fxb_ceil_div(run->used.width, LANES) * LANES;
    for (int step = 0; step < depth; step++) {
        const int row = run->backward ? depth - 1 - step : step;
        const float q = (float)(run->q + row);
        line *to = &lines[~step & 1];
        /* The part of an overlap tile that can still reach the run narrows by a pixel a line. */
        const int spent = step / LANES * LANES;
        const int begin = LANES + (run->tiles[0].exit ? 0 : spent);
        const int end =
            LANES + fxb_mini(length, run->count * FXB_TILE - (run->tiles[run->count - 1].exit ? 0 : spent));
        advance(lines[step & 1].carried + begin, to->carried + begin, found + begin, end - begin,
                p_at_zero + begin, q);
        const int coming = (row + (run->backward ? FXB_TILE - 2 : 2)) % FXB_TILE;
        for (int t = 0; t < run->count; t++) {
            const fxb_sweep_tile *tile = &run->tiles[t];
            if (tile->edges && (tile->edges->lines >> coming & 1)) {
                fetch_row(tile->edges->segments + coming * FXB_TILE);
            }
            if (tile->edges && (tile->edges->lines >> row & 1)) {
                take_up(tile->edges->segments + row * FXB_TILE, to, found, LANES + t * FXB_TILE, p_at_zero, q,
                        run->transposed ? FXB_SEGMENT_VERTICAL : 0);
            }
            if (tile->squares) {
                fetch_row(tile->squares + coming * FXB_TILE);
                keep(found + LANES + t * FXB_TILE, tile->squares + row * FXB_TILE, tile->unset);
            }
        }
    }
    for (int t = 0; t < run->count; t++) {
        fxb_wavefront *front = run->tiles[t].exit;
        for (int c = 0; front && c < FXB_CARRIED; c++) {
            memcpy(front->carried[c], &lines[depth & 1].carried[c * LINE + LANES + t * FXB_TILE],
                   sizeof front->carried[c]);
        }
    }
}

typedef int32_t __attribute__((may_alias)) any32;

/* Interleaving the four quarters rotates each index's bits by two, and it vectorises. */
FXB_INLINE void interleave(const any32 *restrict from, any32 *restrict to) {
    enum { QUARTER = FXB_TILE_AREA / 4 };
    for (int i = 0; i < QUARTER; i++) {
        to[4 * i] = from[i];
        to[4 * i + 1] = from[i + QUARTER];
        to[4 * i + 2] = from[i + 2 * QUARTER];
        to[4 * i + 3] = from[i + 3 * QUARTER];
    }
}

/* Three such rotations swap an index's row and column. */
static void transpose(void *tile) {
    _Alignas(64) any32 first[FXB_TILE_AREA];
    _Alignas(64) any32 second[FXB_TILE_AREA];
    interleave(tile, first);
    interleave(first, second);
    interleave(second, tile);
}

static void transpose_edges(fxb_edge_tile *tile) {
    int32_t columns[FXB_TILE] = {0};
    for (int y = 0; y < FXB_TILE; y++) {
        for (int x = 0; x < FXB_TILE; x++) {
            columns[x] |= tile->segments[y * FXB_TILE + x];
        }
    }
    tile->lines = 0;
    for (int x = 0; x < FXB_TILE; x++) {
        tile->lines |= (uint64_t)((columns[x] & FXB_SEGMENT_PRESENT) != 0) << x;
    }
    transpose(tile->segments);
}

static void transpose_squares(float *squares) {
    transpose(squares);
}

static void apply_signs(const fxb_edge_tile *tile, float *restrict squares) {
    for (int i = 0; i < FXB_TILE_AREA; i++) {
        squares[i] *= tile->segments[i] & FXB_SEGMENT_INSIDE ? -1.0f : 1.0f;
    }
}

static float greatest(const float *squares, float sign, int width, int height) {
    float columns[FXB_TILE] = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < FXB_TILE; x++) {
            columns[x] = fxb_maxf(sign * squares[y * FXB_TILE + x], columns[x]);
        }
    }
    float most = 0;
    for (int x = 0; x < width; x++) {
        most = fxb_maxf(most, columns[x]);
    }
    return most;
}

static void roots(const float *squares, float sign, int count, float *restrict distances) {
    if (!squares) {
        for (int i = 0; i < count; i++) {
            distances[i] = sign * FXB_FAR;
        }
        return;
    }
    fetch_row(squares + FXB_TILE);
    for (int i = 0; i < count; i++) {
        distances[i] = sign * copysignf(sqrtf(fabsf(squares[i])), squares[i]);
    }
}

FXB_DEFINE_KERNELS(fxb_sweep_kernels) = {sweep,       transpose_edges, transpose_squares,
                                         apply_signs, greatest,        roots};
