/* Scan conversion of one triangle into a tile's layers of depth, a patch at a time. */
#include "mesh/raster_kernel.h"

_Static_assert(FXB_TILE / FXB_PATCH <= FXB_PATCH_AREA, "a vector must hold a row of patches");

/* What is the same for all of a triangle's patches. */
typedef struct {
    /* Of each edge's value from that at a patch's first sample. Unaligned, gcc 12 peels the loop. */
    _Alignas(64) int64_t offsets[3][FXB_PATCH_AREA];
    /* Nearness is the sum of these three, for a sample's place in its patch and that patch's in the tile. */
    _Alignas(64) float in_patch[FXB_PATCH_AREA], of_column[FXB_PATCH_AREA], of_row[FXB_PATCH_AREA];
    int32_t least, most; /* its bits at the corners, which a sliver's steep slopes could overshoot */
    int triangle;
} setup;

/*
 * Read as doubles, hits keep their order, and every instruction set compares those quickly. All ones is then
 * NaN, which no hit is at least.
 */
typedef union {
    fxb_hit hit;
    double rank;
} ranked;

FXB_INLINE double rank_of(fxb_hit hit) {
    return (ranked){hit}.rank;
}

FXB_INLINE int64_t edge_at(const fxb_scan *scan, int edge, int x, int y) {
    return scan->across[edge] * x + scan->down[edge] * y + scan->base[edge];
}

FXB_INLINE void draw_patch(const setup *s, const int64_t edges[3], float corner, const fxb_hit *behind,
                           fxb_hit (*hits)[FXB_TILE_AREA], ptrdiff_t first) {
#pragma omp simd
    for (int i = 0; i < FXB_PATCH_AREA; i++) {
        const float nearness =
            fxb_float_of(fxb_clampi(fxb_bits_of(corner + s->in_patch[i]), s->least, s->most));
        const int64_t signs =
            (edges[0] + s->offsets[0][i]) | (edges[1] + s->offsets[1][i]) | (edges[2] + s->offsets[2][i]);
        const fxb_hit inside = ((fxb_hit)signs >> 63) - 1;
        double hit = rank_of(fxb_hit_of(nearness, s->triangle) & inside);
        hit = hit >= rank_of(behind[first + i]) ? 0 : hit;
#pragma GCC unroll 4
        for (int layer = 0; layer < FXB_TILE_LAYERS; layer++) {
            const double old = rank_of(hits[layer][first + i]);
            hits[layer][first + i] = (ranked){.rank = hit > old ? hit : old}.hit;
            hit = hit < old ? hit : old;
        }
    }
}

/* Lists the patches of a box that no edge rules out, so that no branch is left to guess as they are drawn. */
FXB_INLINE int list_patches(const fxb_scan *scan, fxb_scan_box box, fxb_scan_point *patches) {
    const int left = box.left & -FXB_PATCH;
    int count = 0;
    for (int y = box.top & -FXB_PATCH; y < box.bottom; y += FXB_PATCH) {
        int64_t most[3];
        for (int e = 0; e < 3; e++) {
            most[e] = edge_at(scan, e, left + (scan->across[e] > 0) * (FXB_PATCH - 1),
                              y + (scan->down[e] > 0) * (FXB_PATCH - 1));
        }
        for (int x = left; x < box.right; x += FXB_PATCH) {
            patches[count] = (fxb_scan_point){x, y};
            count += (most[0] | most[1] | most[2]) >= 0 ? 1 : 0;
            for (int e = 0; e < 3; e++) {
                most[e] += scan->across[e] * FXB_PATCH;
            }
        }
    }
    return count;
}

FXB_INLINE void set_up_nearness(const fxb_raster *raster, int triangle, int x0, int y0, setup *s) {
    const fxb_slopes slopes = fxb_raster_slopes(raster, triangle);
    const float first = fxb_raster_corner(raster, triangle, 0)->nearness;
    const float second = fxb_raster_corner(raster, triangle, 1)->nearness;
    const float third = fxb_raster_corner(raster, triangle, 2)->nearness;
    const float across = slopes.second.x * (second - first) + slopes.third.x * (third - first);
    const float down = slopes.second.y * (second - first) + slopes.third.y * (third - first);
#pragma omp simd
    for (int i = 0; i < FXB_PATCH_AREA; i++) {
        s->in_patch[i] = (float)fxb_patch_x(i) * across + (float)fxb_patch_y(i) * down;
        s->of_column[i] = ((float)(x0 + i * FXB_PATCH) - slopes.origin.x) * across;
        s->of_row[i] = ((float)(y0 + i * FXB_PATCH) - slopes.origin.y) * down + first;
    }
    s->least = fxb_bits_of(fxb_minf(first, fxb_minf(second, third)));
    s->most = fxb_bits_of(fxb_maxf(first, fxb_maxf(second, third)));
}

FXB_INLINE void set_up_edges(const fxb_scan *scan, setup *s) {
    for (int e = 0; e < 3; e++) {
#pragma omp simd
        for (int i = 0; i < FXB_PATCH_AREA; i++) {
            s->offsets[e][i] = scan->across[e] * fxb_patch_x(i) + scan->down[e] * fxb_patch_y(i);
        }
    }
}

static void draw(const fxb_raster *raster, int triangle, int x0, int y0, const fxb_hit *behind,
                 fxb_hit (*hits)[FXB_TILE_AREA]) {
    fxb_scan_point corners[3];
    fxb_raster_corners(raster, triangle, corners);
    fxb_scan_box box = {x0, y0, x0 + FXB_TILE, y0 + FXB_TILE};
    if (!fxb_scan_bound(corners, &box)) {
        return;
    }
    const fxb_scan scan = fxb_scan_of(corners);
    setup s;
    s.triangle = triangle;
    set_up_edges(&scan, &s);
    set_up_nearness(raster, triangle, x0, y0, &s);
    fxb_scan_point patches[FXB_TILE_AREA / FXB_PATCH_AREA];
    const int count = list_patches(&scan, box, patches);
    for (int n = 0; n < count; n++) {
        const int x = patches[n].x;
        const int y = patches[n].y;
        const int64_t edges[3] = {edge_at(&scan, 0, x, y), edge_at(&scan, 1, x, y), edge_at(&scan, 2, x, y)};
        const float corner =
            s.of_column[(unsigned)(x - x0) / FXB_PATCH] + s.of_row[(unsigned)(y - y0) / FXB_PATCH];
        draw_patch(&s, edges, corner, behind, hits, (y - y0) * FXB_TILE + (x - x0) * FXB_PATCH);
    }
}

FXB_DEFINE_KERNELS(fxb_raster_kernels) = {draw};
