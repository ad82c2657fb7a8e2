#include "fxbake/raster.h"

#include <string.h>

static void corners_of(const fxb_raster *raster, int triangle, fxb_scan_point corners[3]) {
    for (int i = 0; i < 3; i++) {
        corners[i] = fxb_raster_corner(raster, triangle, i)->at;
    }
}

static bool reaches(const fxb_scan *scan, int column, int row) {
    for (int i = 0; i < 3; i++) {
        const int x = column * FXB_TILE + (scan->across[i] > 0 ? FXB_TILE - 1 : 0);
        const int y = row * FXB_TILE + (scan->down[i] > 0 ? FXB_TILE - 1 : 0);
        if (scan->across[i] * x + scan->down[i] * y + scan->base[i] < 0) {
            return false;
        }
    }
    return true;
}

/* Steps the cursor of each tile that a triangle reaches, and lists the triangle there unless `list` is NULL.
 */
static void deal(const fxb_raster *raster, size_t *cursors, int *list) {
    for (int triangle = 0; triangle < raster->mesh->triangle_count; triangle++) {
        fxb_scan_point corners[3];
        corners_of(raster, triangle, corners);
        fxb_scan_box box = {0, 0, raster->columns * FXB_TILE, raster->rows * FXB_TILE};
        if (!fxb_scan_bound(corners, &box) || fxb_scan_area(corners) == 0) {
            continue;
        }
        const bool large = box.right - box.left > FXB_TILE && box.bottom - box.top > FXB_TILE;
        const fxb_scan scan = large ? fxb_scan_of(corners) : (fxb_scan){{0}, {0}, {0}};
        for (int row = box.top / FXB_TILE; row * FXB_TILE < box.bottom; row++) {
            for (int column = box.left / FXB_TILE; column * FXB_TILE < box.right; column++) {
                if (large && !reaches(&scan, column, row)) {
                    continue;
                }
                const size_t at = cursors[row * raster->columns + column]++;
                if (list) {
                    list[at] = triangle;
                }
            }
        }
    }
}

fxb_status fxb_raster_bin(const fxb_mesh *mesh, const fxb_screen_point *points, fxb_size size,
                          fxb_arena *arena, fxb_raster *raster, fxb_error *error) {
    *raster = (fxb_raster){
        mesh, points, fxb_ceil_div(size.width, FXB_TILE), fxb_ceil_div(size.height, FXB_TILE), NULL, NULL};
    const int tiles = raster->columns * raster->rows;
    /* A counting sort. Counts go two places on, so that dealing again leaves each start where it belongs. */
    size_t *starts = FXB_NEW(arena, size_t, tiles + 2);
    if (!starts) {
        return FXB_NO_MEMORY(error);
    }
    deal(raster, starts + 2, NULL);
    for (int tile = 0; tile < tiles; tile++) {
        starts[tile + 2] += starts[tile + 1];
    }
    int *list = FXB_NEW_UNSET(arena, int, starts[tiles + 1]);
    if (!list) {
        return FXB_NO_MEMORY(error);
    }
    deal(raster, starts + 1, list);
    raster->starts = starts;
    raster->triangles = list;
    return FXB_OK;
}

fxb_slopes fxb_raster_slopes(const fxb_raster *raster, int triangle) {
    fxb_scan_point p[3];
    corners_of(raster, triangle, p);
    const float scale = FXB_SUBPIXELS / (float)fxb_scan_area(p);
    return (fxb_slopes){{(float)p[0].x / FXB_SUBPIXELS, (float)p[0].y / FXB_SUBPIXELS},
                        {(float)(p[2].y - p[0].y) * scale, (float)(p[0].x - p[2].x) * scale},
                        {(float)(p[0].y - p[1].y) * scale, (float)(p[1].x - p[0].x) * scale}};
}

static void insert(fxb_hit layers[FXB_TILE_LAYERS], fxb_hit hit) {
    for (int i = 0; i < FXB_TILE_LAYERS; i++) {
        const fxb_hit old = layers[i];
        layers[i] = hit > old ? hit : old;
        hit = hit > old ? old : hit;
    }
}

void fxb_raster_peel(const fxb_raster *raster, int tile, const fxb_hit behind[FXB_TILE_AREA],
                     fxb_hit hits[FXB_TILE_AREA][FXB_TILE_LAYERS]) {
    const int x0 = tile % raster->columns * FXB_TILE;
    const int y0 = tile / raster->columns * FXB_TILE;
    memset(hits, 0, FXB_TILE_AREA * sizeof *hits);
    for (size_t at = raster->starts[tile]; at < raster->starts[tile + 1]; at++) {
        const int triangle = raster->triangles[at];
        fxb_scan_point corners[3];
        corners_of(raster, triangle, corners);
        fxb_scan_box box = {x0, y0, x0 + FXB_TILE, y0 + FXB_TILE};
        fxb_scan_bound(corners, &box);
        const fxb_scan scan = fxb_scan_of(corners);
        const fxb_slopes slopes = fxb_raster_slopes(raster, triangle);
        const float first = fxb_raster_corner(raster, triangle, 0)->nearness;
        const float to_second = fxb_raster_corner(raster, triangle, 1)->nearness - first;
        const float to_third = fxb_raster_corner(raster, triangle, 2)->nearness - first;
        for (int y = box.top; y < box.bottom; y++) {
            int left = box.left;
            int right = box.right;
            fxb_scan_row(&scan, y, &left, &right);
            for (int x = left; x < right; x++) {
                const fxb_vec2 shares = fxb_slopes_at(&slopes, x, y);
                const fxb_float_bits nearness = {
                    fxb_maxf(first + shares.x * to_second + shares.y * to_third, FLT_MIN)};
                const fxb_hit hit = (fxb_hit)nearness.bits << 32 | (fxb_hit)triangle;
                const int sample = (y - y0) * FXB_TILE + x - x0;
                insert(hits[sample], hit < behind[sample] ? hit : 0);
            }
        }
    }
}
