/* Turning tiles for the sideways sweeps, and reading distances from them. */
#include "bake/sdf/square_kernel.h"

#include "bake/sdf/distance.h"

#include <string.h>

/* Four of these make a float a little under the square of FXB_FAR. memset need not read what it fills. */
enum { FAR_BYTE = 0x53 };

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

static void lay_out(float *squares, fxb_square_layout *layout, fxb_square_layout wanted) {
    if (*layout == FXB_SQUARES_UNSET) {
        memset(squares, FAR_BYTE, FXB_TILE_AREA * sizeof *squares);
    } else if (*layout != wanted) {
        transpose(squares);
    }
    *layout = wanted;
}

static void transpose_edges(fxb_edge_tile *tile) {
    int32_t groups[FXB_TILE] = {0};
    for (int y = 0; y < FXB_TILE; y++) {
        for (int x = 0; x < FXB_TILE; x++) {
            groups[x] |= (tile->segments[y * FXB_TILE + x] & FXB_SEGMENT_PRESENT) << y / FXB_GROUP;
        }
    }
    for (int x = 0; x < FXB_TILE; x++) {
        tile->groups[x] = (uint8_t)(groups[x] / FXB_SEGMENT_PRESENT);
    }
    transpose(tile->segments);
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

/* Work goes row by row across many tiles, which is more streams than the processor's prefetcher follows. */
FXB_INLINE void fetch_row(const void *row) {
    for (int i = 0; i < FXB_TILE; i += FXB_GROUP) {
        __builtin_prefetch((const float *)row + i);
    }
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

FXB_DEFINE_KERNELS(fxb_square_kernels) = {transpose_edges, lay_out, apply_signs, greatest, roots};
