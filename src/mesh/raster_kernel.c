/* Scan conversion of one triangle into a tile's layers of depth. */
#include "mesh/raster_kernel.h"

/* Runs are short, so they are rounded out to whole groups of samples, which leaves no scalar tail. */
enum { GROUP = 8 };

_Static_assert(FXB_TILE % GROUP == 0, "a group must not cross a tile's side");

static void draw(const fxb_raster *raster, int triangle, int x0, int y0, const fxb_hit *behind,
                 fxb_hit (*hits)[FXB_TILE_AREA]) {
    fxb_scan_point corners[3];
    fxb_raster_corners(raster, triangle, corners);
    fxb_scan_box box = {x0, y0, x0 + FXB_TILE, y0 + FXB_TILE};
    if (!fxb_scan_bound(corners, &box)) {
        return;
    }
    const fxb_scan scan = fxb_scan_of(corners);
    const fxb_slopes slopes = fxb_raster_slopes(raster, triangle);
    const float first = fxb_raster_corner(raster, triangle, 0)->nearness;
    const float to_second = fxb_raster_corner(raster, triangle, 1)->nearness - first;
    const float to_third = fxb_raster_corner(raster, triangle, 2)->nearness - first;
    for (int y = box.top; y < box.bottom; y++) {
        int left = box.left;
        int right = box.right;
        fxb_scan_row(&scan, y, &left, &right);
        for (int x = left / GROUP * GROUP; left < right && x < right; x += GROUP) {
            const ptrdiff_t sample = (y - y0) * FXB_TILE + x - x0;
#pragma omp simd simdlen(GROUP)
            for (int i = 0; i < GROUP; i++) {
                const float second = fxb_slopes_share(slopes.origin, slopes.second, x + i, y);
                const float third = fxb_slopes_share(slopes.origin, slopes.third, x + i, y);
                const float nearness = fxb_maxf(first + second * to_second + third * to_third, FLT_MIN);
                const int covered = (x + i >= left) & (x + i < right);
                fxb_hit hit = fxb_hit_of(covered ? nearness : 0, covered ? triangle : 0);
                hit = hit < behind[sample + i] ? hit : 0;
#pragma GCC unroll 4
                for (int layer = 0; layer < FXB_TILE_LAYERS; layer++) {
                    const fxb_hit old = hits[layer][sample + i];
                    hits[layer][sample + i] = hit > old ? hit : old;
                    hit = hit > old ? old : hit;
                }
            }
        }
    }
}

FXB_DEFINE_KERNELS(fxb_raster_kernels) = {draw};
