/* Edge padding: an exact Euclidean feature transform carries each UV island on into the free texels. */
#include "bake/surface/surface_kernel.h"

#include <omp.h>

/* Pads along columns, noting how far each texel looked. */
static void pad_columns(int *triangles, fxb_size size, int left, int count, int *gaps) {
    const fxb_surface_kernels *kernels = FXB_KERNELS(fxb_surface_kernels);
    const size_t width = (size_t)size.width;
    size_t at = (size_t)left;
    kernels->find_gaps(triangles + at, count, gaps + at);
    for (int y = 1; y < size.height; y++, at += width) {
        kernels->find_gaps(triangles + at + width, count, gaps + at + width);
        kernels->pad_from(triangles + at, gaps + at, count, triangles + at + width, gaps + at + width);
    }
    for (int y = 1; y < size.height; y++, at -= width) {
        kernels->pad_from(triangles + at, gaps + at, count, triangles + at - width, gaps + at - width);
    }
}

/* A column that is the nearest for a row's texels from `start` on. */
typedef struct {
    int column, start, triangle;
} segment;

/* The lower envelope of parabolas (Meijster, Roerdink and Hesselink, 2000). */
static void pad_span(int *triangles, const int *gaps, int width, segment *stack) {
    int count = 0;
    for (int x = 0; x < width; x++) {
        if (gaps[x] == FXB_NO_ROW) {
            continue;
        }
        int start = 0;
        for (; count > 0; count--) {
            const int old = stack[count - 1].column;
            const int excess = x * x - old * old + gaps[x] * gaps[x] - gaps[old] * gaps[old];
            start = excess < 0 ? 0 : excess / (2 * (x - old)) + 1;
            if (start > stack[count - 1].start) {
                break;
            }
        }
        stack[count] = (segment){x, count ? start : 0, triangles[x]};
        count++;
    }
    for (int x = width - 1; x >= 0 && count > 0; x--) {
        while (count > 1 && stack[count - 1].start > x) {
            count--;
        }
        triangles[x] = stack[count - 1].triangle;
    }
}

/* Nothing beyond the islands at the two ends of a free span can be nearer than they are. */
static void pad_row(int *triangles, const int *gaps, int width, segment *stack) {
    for (int begin = 0, end = 0; begin < width; begin = end + 1) {
        for (end = begin; end < width && gaps[end] > 0;) {
            end++;
        }
        if (end > begin) {
            const int first = fxb_maxi(begin - 1, 0);
            pad_span(triangles + first, gaps + first, fxb_mini(end + 1, width) - first, stack);
        }
    }
}

fxb_status fxb_surface_pad(int *triangles, fxb_size size, fxb_arena *scratch, fxb_error *error) {
    enum { STRIP = 256 };
    const int threads = fxb_threads_for(size.width, size.height);
    int *gaps = FXB_NEW_UNSET(scratch, int, fxb_area(size.width, size.height));
    segment *stacks = FXB_NEW_UNSET(scratch, segment, fxb_area(size.width, threads));
    if (!gaps || !stacks) {
        return FXB_NO_MEMORY(error);
    }
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (int left = 0; left < size.width; left += STRIP) {
            pad_columns(triangles, size, left, fxb_mini(STRIP, size.width - left), gaps);
        }
#pragma omp for schedule(dynamic, 16)
        for (int y = 0; y < size.height; y++) {
            const size_t row = fxb_area(size.width, y);
            pad_row(triangles + row, gaps + row, size.width,
                    stacks + fxb_area(size.width, omp_get_thread_num()));
        }
    }
    return FXB_OK;
}
