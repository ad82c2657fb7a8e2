/* Reading a mask's samples, of either depth, for the distance transform. */
#include "bake/sdf/patch_kernel.h"

#include "shape/mask_kernel.h"

#include <string.h>

enum { STRIDE = FXB_PATCH_STRIDE, AREA = FXB_PATCH_SIDE * STRIDE };

/* Copies each run of columns that lie side by side in the mask. */
static void copy_samples(const fxb_mask *mask, const int *columns, const int *rows, uint8_t *stored) {
    memset(stored, 0, (size_t)AREA << mask->wide);
    for (int x = 0, run = 0; x < FXB_PATCH_SIDE; x += run) {
        for (run = 1; columns[x] >= 0 && x + run < FXB_PATCH_SIDE && columns[x + run] == columns[x] + run;) {
            run++;
        }
        for (int y = 0; columns[x] >= 0 && y < FXB_PATCH_SIDE; y++) {
            const uint8_t *row = fxb_mask_row(mask, fxb_maxi(rows[y], 0));
            if (rows[y] >= 0 && run == 1) {
                fxb_sample_put(stored, mask->wide, y * STRIDE + x,
                               fxb_sample_get(row, mask->wide, columns[x]));
            } else if (rows[y] >= 0) {
                memcpy(stored + ((y * STRIDE + x) << mask->wide), row + (columns[x] << mask->wide),
                       (size_t)run << mask->wide);
            }
        }
    }
}

FXB_INLINE void widen(const void *stored, bool wide, int level, fxb_patch *restrict patch) {
    for (int i = 0; i < AREA; i++) {
        const int sample = fxb_sample_get(stored, wide, i);
        patch->samples[i] = (float)sample;
        patch->inside[i] = wide ? (uint16_t)sample >= (uint16_t)level : (uint8_t)sample >= (uint8_t)level;
    }
}

static void list_crossed(fxb_patch *patch) {
    _Alignas(64) uint8_t unlike[FXB_TILE_AREA];
    for (int y = 0; y < FXB_TILE; y++) {
        const uint8_t *row = patch->inside + fxb_patch_index(y * FXB_TILE);
        for (int x = 0; x < FXB_TILE; x++) {
            const uint8_t *p = row + x;
            unlike[y * FXB_TILE + x] = (uint8_t)((*p ^ p[-1]) | (*p ^ p[1]) | (*p ^ p[-STRIDE]) |
                                                 (*p ^ p[STRIDE]) | (*p ^ p[STRIDE + 1]));
        }
    }
    int count = 0;
    for (int at = 0; at < FXB_TILE_AREA; at += FXB_GROUP) {
        uint64_t halves[2];
        memcpy(halves, unlike + at, FXB_GROUP);
        patch->crossed[count] = (uint16_t)at;
        count += (halves[0] | halves[1]) != 0;
    }
    patch->crossed_count = count;
}

static void gather(const fxb_mask *mask, const int *columns, const int *rows, fxb_patch *patch) {
    _Alignas(64) uint16_t stored[AREA];
    copy_samples(mask, columns, rows, (uint8_t *)stored);
    if (mask->wide) {
        widen(stored, true, mask->level, patch);
    } else {
        widen(stored, false, mask->level, patch);
    }
    list_crossed(patch);
}

FXB_DEFINE_KERNELS(fxb_patch_kernels) = {gather};
