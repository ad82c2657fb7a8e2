/*
 * The pixels whose centres a triangle covers, found in fixed point with the top-left rule (Pineda, 1988),
 * so that triangles which share an edge leave no gap and cover no pixel twice.
 */
#ifndef FXBAKE_MESH_SCAN_H
#define FXBAKE_MESH_SCAN_H

#include "base/maths.h"

#define FXB_SUBPIXELS 256

/* In subpixels from the top left pixel's centre. */
typedef struct {
    int x, y;
} fxb_scan_point;

typedef struct {
    int left, top, right, bottom; /* the last two lie just past the box */
} fxb_scan_box;

/* Pixel (x, y) is inside while across * x + down * y + base >= 0 for all three edges. */
typedef struct {
    int64_t across[3], down[3], base[3];
} fxb_scan;

/* From pixels, in which the top left pixel's centre is (0.5, 0.5). */
FXB_INLINE fxb_scan_point fxb_scan_snap(fxb_vec2 at) {
    const float reach = 1 << 20;
    return (fxb_scan_point){fxb_roundi(fxb_clampf(at.x - 0.5f, -reach, reach) * FXB_SUBPIXELS),
                            fxb_roundi(fxb_clampf(at.y - 0.5f, -reach, reach) * FXB_SUBPIXELS)};
}

/* Cuts `box` down to the triangle's bounds, and says whether any pixel is left. */
FXB_INLINE bool fxb_scan_bound(const fxb_scan_point p[3], fxb_scan_box *box) {
    box->left = fxb_maxi(box->left, (fxb_mini(p[0].x, fxb_mini(p[1].x, p[2].x)) + FXB_SUBPIXELS - 1) >> 8);
    box->top = fxb_maxi(box->top, (fxb_mini(p[0].y, fxb_mini(p[1].y, p[2].y)) + FXB_SUBPIXELS - 1) >> 8);
    box->right = fxb_mini(box->right, (fxb_maxi(p[0].x, fxb_maxi(p[1].x, p[2].x)) >> 8) + 1);
    box->bottom = fxb_mini(box->bottom, (fxb_maxi(p[0].y, fxb_maxi(p[1].y, p[2].y)) >> 8) + 1);
    return box->left < box->right && box->top < box->bottom;
}

/* Twice the area, in square subpixels; positive if the corners run clockwise on the screen. */
FXB_INLINE int64_t fxb_scan_area(const fxb_scan_point p[3]) {
    return (int64_t)(p[1].x - p[0].x) * (p[2].y - p[0].y) - (int64_t)(p[1].y - p[0].y) * (p[2].x - p[0].x);
}

/* For either winding. A triangle without area covers nothing. */
FXB_INLINE fxb_scan fxb_scan_of(const fxb_scan_point p[3]) {
    const int64_t sign = fxb_scan_area(p) < 0 ? -1 : 1;
    fxb_scan scan;
    for (int i = 0; i < 3; i++) {
        const fxb_scan_point from = p[i];
        const fxb_scan_point to = p[(i + 1) % 3];
        const int64_t across = sign * (from.y - to.y);
        const int64_t down = sign * (to.x - from.x);
        const bool owns_edge = across > 0 || (across == 0 && down > 0);
        scan.across[i] = across * FXB_SUBPIXELS;
        scan.down[i] = down * FXB_SUBPIXELS;
        scan.base[i] = -across * from.x - down * from.y - !owns_edge;
    }
    return scan;
}

/* Narrows the run from `left` up to `right` to the part of row y that is inside. */
FXB_INLINE void fxb_scan_row(const fxb_scan *scan, int y, int *left, int *right) {
    for (int i = 0; i < 3 && *left < *right; i++) {
        const int64_t step = scan->across[i];
        const int64_t first = scan->down[i] * y + scan->base[i] + step * *left;
        const int64_t last = first + step * (*right - 1 - *left);
        if (first < 0 && last < 0) {
            *right = *left;
        } else if (first < 0) {
            *left += (int)((step - 1 - first) / step);
        } else if (last < 0) {
            *right = *left + (int)(first / -step) + 1;
        }
    }
}

#endif
