/* A mask's peak: its highest sample, but for hot pixels. */
#include "shape/flood.h"
#include "shape/plane.h"

/* One pixel that stands a quarter above all its neighbours, or up to four that stand two thirds above. */
static bool is_hot(const fxb_mask *mask, int x, int y) {
    const int own = fxb_mask_sample(mask, x, y);
    fxb_flood found;
    return fxb_flood_fill(mask, x, y, (fxb_flood_rule){own - own / 5, UINT16_MAX, 0, 1}, &found) ||
           fxb_flood_fill(mask, x, y, (fxb_flood_rule){own - own * 2 / 5, UINT16_MAX, 0, 4}, &found);
}

/* The highest sample of a row that is above `least` and not hot, or else `least`. */
static int row_peak(const fxb_plane *plane, int y, int least) {
    int peak = least;
    for (int x = 0; x < plane->mask->width && peak < plane->row_highs[y]; x++) {
        const int sample = fxb_mask_sample(plane->mask, x, y);
        peak = sample > peak && !is_hot(plane->mask, x, y) ? sample : peak;
    }
    return peak;
}

int fxb_plane_peak(const fxb_plane *plane) {
    const int height = plane->mask->height;
    /* Nearly always the highest sample will do. */
    for (int y = 0; y < height && plane->high > 0; y++) {
        if (plane->row_highs[y] == plane->high && row_peak(plane, y, plane->high - 1) == plane->high) {
            return plane->high;
        }
    }
    /* What is far fainter than the hot pixels is no shape, but the ground on which they are the shape. */
    const int floor = fxb_maxi(plane->high / 32, plane->low);
    int peak = floor;
    for (int y = 0; y < height; y++) {
        peak = row_peak(plane, y, peak);
    }
    return peak > floor ? peak : plane->high;
}
