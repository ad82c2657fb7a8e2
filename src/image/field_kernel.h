/* Row loops of images and fields. */
#ifndef FXBAKE_IMAGE_FIELD_KERNEL_H
#define FXBAKE_IMAGE_FIELD_KERNEL_H

#include "image/field.h"

typedef struct {
    /* Every `step`th sample, as floats. */
    void (*widen)(const void *samples, fxb_depth depth, int step, int count, float *values);
    /* Interpolates between two lines. `values` may be `from`. */
    void (*mix)(const float *from, const float *to, float share, int count, float *values);
    /* Interpolates between line[left[i] - first] and its right neighbour. */
    void (*stretch)(const float *line, int first, const int *left, const float *share, int count,
                    float *values);
    /*
     * The same for values that enlarge the line. Those from starts[k] - x up to the next such place lie
     * between line[k] and line[k + 1].
     */
    void (*enlarge)(const float *line, const int *starts, int x, const float *share, int count,
                    float *values);
} fxb_field_kernels;

FXB_DECLARE_KERNELS(fxb_field_kernels);

#endif
