/* Binning triangles into tiles, and depth peeling within each. */
#include "mesh/raster_kernel.h"

#include <string.h>

static int bin_at(const fxb_raster *raster, int level, int column, int row) {
    return (level * raster->rows + row) * raster->columns + column;
}

static int bin_over(const fxb_raster *raster, int level, int tile) {
    return bin_at(raster, level, tile % raster->columns >> level, tile / raster->columns >> level);
}

fxb_status fxb_raster_open(const fxb_mesh *mesh, fxb_size size, fxb_arena *arena, fxb_raster *raster,
                           fxb_error *error) {
    *raster = (fxb_raster){.mesh = mesh,
                           .points = FXB_NEW_UNSET(arena, fxb_screen_point, mesh->point_count),
                           .columns = fxb_ceil_div(size.width, FXB_TILE),
                           .rows = fxb_ceil_div(size.height, FXB_TILE),
                           .levels = 1,
                           .triangles = FXB_NEW_UNSET(arena, int, 4 * mesh->triangle_count)};
    while (1 << raster->levels < fxb_maxi(raster->columns, raster->rows)) {
        raster->levels++;
    }
    raster->starts = FXB_NEW_UNSET(arena, int, bin_at(raster, raster->levels, 0, 0) + 2);
    return raster->points && raster->triangles && raster->starts ? FXB_OK : FXB_NO_MEMORY(error);
}

static bool has_gone(const fxb_raster *raster, int triangle) {
    return fxb_raster_corner(raster, triangle, 0)->gone && fxb_raster_corner(raster, triangle, 1)->gone &&
           fxb_raster_corner(raster, triangle, 2)->gone;
}

/* Steps the cursor of each bin that a triangle touches, and lists the triangle there unless `list` is NULL.
 */
static void deal(const fxb_raster *raster, int *cursors, int *list) {
    for (int triangle = 0; triangle < raster->mesh->triangle_count; triangle++) {
        if (has_gone(raster, triangle)) {
            continue;
        }
        fxb_scan_point corners[3];
        fxb_raster_corners(raster, triangle, corners);
        fxb_scan_box box = {0, 0, raster->columns * FXB_TILE, raster->rows * FXB_TILE};
        if (!fxb_scan_bound(corners, &box) || fxb_scan_area(corners) == 0) {
            continue;
        }
        fxb_scan_box bins = {box.left / FXB_TILE, box.top / FXB_TILE, (box.right - 1) / FXB_TILE,
                             (box.bottom - 1) / FXB_TILE};
        int level = 0;
        for (; bins.right - bins.left > 1 || bins.bottom - bins.top > 1; level++) {
            bins = (fxb_scan_box){bins.left / 2, bins.top / 2, bins.right / 2, bins.bottom / 2};
        }
        for (int row = bins.top; row <= bins.bottom; row++) {
            for (int column = bins.left; column <= bins.right; column++) {
                const int at = cursors[bin_at(raster, level, column, row)]++;
                if (list) {
                    list[at] = triangle;
                }
            }
        }
    }
}

/* A counting sort. Counts go two places on, so that dealing again leaves each start where it belongs. */
void fxb_raster_bin(const fxb_raster *raster) {
    const int bins = bin_at(raster, raster->levels, 0, 0);
    memset(raster->starts, 0, ((size_t)bins + 2) * sizeof *raster->starts);
    deal(raster, raster->starts + 2, NULL);
    for (int bin = 0; bin < bins; bin++) {
        raster->starts[bin + 2] += raster->starts[bin + 1];
    }
    deal(raster, raster->starts + 1, raster->triangles);
}

bool fxb_raster_is_blank(const fxb_raster *raster, int tile) {
    const int x = tile % raster->columns * FXB_TILE;
    const int y = tile / raster->columns * FXB_TILE;
    for (int level = 0; level < raster->levels; level++) {
        const int *start = raster->starts + bin_over(raster, level, tile);
        for (int at = start[0]; at < start[1]; at++) {
            fxb_scan_point corners[3];
            fxb_raster_corners(raster, raster->triangles[at], corners);
            if (fxb_scan_bound(corners, &(fxb_scan_box){x, y, x + FXB_TILE, y + FXB_TILE})) {
                return false;
            }
        }
    }
    return true;
}

void fxb_raster_peel(const fxb_raster *raster, int tile, const fxb_hit behind[FXB_TILE_AREA],
                     fxb_hit hits[FXB_TILE_LAYERS][FXB_TILE_AREA]) {
    memset(hits, 0, FXB_TILE_LAYERS * sizeof *hits);
    for (int level = 0; level < raster->levels; level++) {
        const int *start = raster->starts + bin_over(raster, level, tile);
        for (int at = start[0]; at < start[1]; at++) {
            FXB_KERNELS(fxb_raster_kernels)
                ->draw(raster, raster->triangles[at], tile % raster->columns * FXB_TILE,
                       tile / raster->columns * FXB_TILE, behind, hits);
        }
    }
}
