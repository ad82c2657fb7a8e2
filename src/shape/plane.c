/* The samples of a mask that is being made: their memory, and the pass that fills and measures them. */
#include "shape/plane.h"

#include "shape/mask_kernel.h"

#include <string.h>

void fxb_plane_set(const fxb_plane *plane, int x, int y, int sample) {
    fxb_sample_put(fxb_plane_row(plane, y), plane->mask->wide, x, sample);
}

fxb_status fxb_plane_renew(fxb_plane *plane, fxb_arena *arena, fxb_error *error) {
    fxb_mask *mask = plane->mask;
    plane->own = fxb_arena_alloc(arena, fxb_area(mask->width, mask->height), mask->wide ? 2 : 1, false);
    mask->samples = plane->own;
    return plane->own ? FXB_OK : FXB_NO_MEMORY(error);
}

fxb_status fxb_plane_own(fxb_plane *plane, fxb_error *error) {
    const fxb_mask shared = *plane->mask;
    if (!plane->own) {
        FXB_TRY(fxb_plane_renew(plane, plane->arena, error));

#pragma omp parallel for num_threads(fxb_plane_threads(plane))
        for (int y = 0; y < shared.height; y++) {
            memcpy(fxb_plane_row(plane, y), fxb_mask_row(&shared, y), (size_t)shared.width << shared.wide);
        }
    }
    return FXB_OK;
}

void fxb_plane_trim_row(const fxb_mask *mask, fxb_rect content, int y, void *row) {
    const int end = y < content.y || y >= content.y + content.height ? 0 : content.x + content.width;
    memset(row, 0, (size_t)content.x << mask->wide);
    memset((char *)row + (end << mask->wide), 0, (size_t)(mask->width - end) << mask->wide);
}

void fxb_plane_fill(fxb_plane *plane, fxb_row_filler fill, const void *state) {
    const fxb_mask_kernels *kernels = FXB_KERNELS(fxb_mask_kernels);
    const fxb_mask *mask = plane->mask;
    int low = UINT16_MAX;
    int high = 0;
#pragma omp parallel for num_threads(fxb_plane_threads(plane)) reduction(min : low) reduction(max : high)
    for (int y = 0; y < mask->height; y++) {
        if (fill) {
            fill(state, y, fxb_plane_row(plane, y));
        }
        const fxb_sample_range row = kernels->range(fxb_mask_row(mask, y), mask->wide, mask->width);
        plane->row_highs[y] = (uint16_t)row.high;
        low = fxb_mini(low, row.low);
        high = fxb_maxi(high, row.high);
    }
    plane->low = low;
    plane->high = high;
    plane->peak = fxb_plane_peak(plane);
}
