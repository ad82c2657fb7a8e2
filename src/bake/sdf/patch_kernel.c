/* Reading a mask's samples, of either depth, for the distance transform. */
#include "bake/sdf/patch_kernel.h"

#include <string.h>

static void note_sides(const fxb_mask *mask, int y, uint8_t *restrict sides) {
    const void *row = fxb_mask_row(mask, y);
    const int width = mask->width;
    const uint16_t wide_level = (uint16_t)mask->level;
    const uint8_t level = (uint8_t)mask->level;
    if (mask->wide) {
        for (int x = 0; x < width; x++) {
            sides[x] |= ((const uint16_t *)row)[x] >= wide_level ? FXB_HAS_INSIDE : FXB_HAS_OUTSIDE;
        }
    } else {
        for (int x = 0; x < width; x++) {
            sides[x] |= ((const uint8_t *)row)[x] >= level ? FXB_HAS_INSIDE : FXB_HAS_OUTSIDE;
        }
    }
}

FXB_INLINE void gather_as(const fxb_mask *mask, bool wide, const int *columns, const int *rows,
                          float *restrict samples) {
    const bool in_a_run = columns[0] >= 0 && columns[FXB_PATCH_SIDE - 1] - columns[0] == FXB_PATCH_SIDE - 1;
    for (int y = 0; y < FXB_PATCH_SIDE; y++, samples += FXB_PATCH_STRIDE) {
        const uint8_t *narrow_row = fxb_mask_row(mask, fxb_maxi(rows[y], 0));
        const uint16_t *wide_row = fxb_mask_row(mask, fxb_maxi(rows[y], 0));
        if (rows[y] < 0) {
            memset(samples, 0, FXB_PATCH_SIDE * sizeof *samples);
            continue;
        }
        if (in_a_run) {
            const ptrdiff_t first = columns[0];
            for (int x = 0; x < FXB_PATCH_SIDE; x++) {
                samples[x] = (float)(wide ? wide_row[first + x] : narrow_row[first + x]);
            }
            continue;
        }
        for (int x = 0; x < FXB_PATCH_SIDE; x++) {
            const int at = columns[x];
            samples[x] = at < 0 ? 0.0f : (float)(wide ? wide_row[at] : narrow_row[at]);
        }
    }
}

static void gather(const fxb_mask *mask, const int *columns, const int *rows, fxb_patch *patch) {
    if (mask->wide) {
        gather_as(mask, true, columns, rows, patch->samples);
    } else {
        gather_as(mask, false, columns, rows, patch->samples);
    }
}

FXB_DEFINE_KERNELS(fxb_patch_kernels) = {note_sides, gather};
