/* Row loops of key masks. */
#ifndef FXBAKE_BAKE_DISSOLVE_KEYS_KERNEL_H
#define FXBAKE_BAKE_DISSOLVE_KEYS_KERNEL_H

#include "shape/mask.h"

/* A moment, and each pixel's signed distance to the front at that moment: distance[i] + shift. */
typedef struct {
    const float *distance;
    float shift, time;
} fxb_knot;

typedef struct {
    /* The shape, and within it the key's coverage and the remainder's, as bytes in which 128 is inside. */
    void (*split)(const fxb_mask *shape, const fxb_mask *key, int y, uint8_t *whole, uint8_t *kept,
                  uint8_t *gone);
    /* Clears `gone` where a pixel is kept `step` bytes to one side, and outside the shape as far to the
     * other. */
    void (*drop_slivers)(const uint8_t *whole, const uint8_t *kept, int step, int count, uint8_t *gone);
    /* Pixels that are inside, in all and of those that `earlier` lacks. */
    void (*count)(const uint8_t *kept, const uint8_t *earlier, int count, int64_t *inside, int64_t *stray);
    /* The distance to the front, which replaces `to_kept`, and is never below `earlier` (which may be NULL).
     */
    void (*front)(float *to_kept, const float *to_gone, const float *earlier, int count);
    /* Sets the values of pixels from `first` on that the second of four knots still holds, or of all. */
    void (*interpolate)(const fxb_knot *knots, bool all, size_t first, int count, float *values);
} fxb_keys_kernels;

FXB_DECLARE_KERNELS(fxb_keys_kernels);

#endif
