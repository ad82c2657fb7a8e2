/*
 * A sprite's samples, placed among a map's texels. Those that lie between the same four texels are kept in
 * batches, so that a batch reads and pulls its texels once, and needs no gather.
 */
#ifndef FXBAKE_BAKE_DISSOLVE_TAPS_H
#define FXBAKE_BAKE_DISSOLVE_TAPS_H

#include "bake/dissolve/fit.h"

enum { FXB_TAPS = 4, FXB_TAPS_MOST_BINS = 1024 };

/* A batch that is not full has taps of no weight. */
typedef struct {
    float across[FXB_TAPS], down[FXB_TAPS]; /* the shares of the texels to the right and below */
    int32_t weight[FXB_TAPS];               /* those of all batches sum to less than 2^31 */
    uint16_t x, y;                          /* the upper left texel, counted from the region's */
    int used;
} fxb_tap_batch;

/* A plain sampler, which mixes in a neighbouring region, reads a tap's value times `own`, plus `others`. */
typedef struct {
    float own[FXB_TAPS], others[FXB_TAPS];
} fxb_tap_leaks;

typedef struct {
    fxb_tap_batch *batches;
    fxb_tap_leaks *leaks; /* for each batch, or NULL if no tap reads a neighbour */
    int count;            /* of batches */
    int samples;

    const float *texels; /* the region's first */
    int stride;
    int right, below; /* from a texel to the next; 0 if the region has no other */
} fxb_taps;

/* Takes at least as many of the samples as are wanted, if there are so many. */
FXB_MUST_USE fxb_status fxb_taps_place(const fxb_fit_job *job, const fxb_sampling *samples, int wanted,
                                       fxb_arena *arena, fxb_taps *taps, fxb_error *error);

/* Sets the job's `in_use` for each texel that a tap reads. */
void fxb_taps_mark_in_use(const fxb_taps *taps, const fxb_fit_job *job);

/* Of values in 0..1. */
typedef struct {
    int bins;
    int32_t (*of_tap)[FXB_TAPS];     /* for each batch, its taps' bins */
    float ranks[FXB_TAPS_MOST_BINS]; /* of each bin's middle */
    float gaps[FXB_TAPS_MOST_BINS];  /* how far that middle lies below its rank */
    float error;                     /* the most that the share gone differs from the progress */
} fxb_histogram;

FXB_INLINE int fxb_histogram_bin(int bins, float value) {
    return fxb_mini((int)(value * (float)bins), bins - 1);
}

/* How a tap reads the map: bilinearly within its region, from its nearest texel, or with its leak. */
typedef enum { FXB_TAPS_MIXED, FXB_TAPS_ALIGNED, FXB_TAPS_PLAIN } fxb_tap_reading;

typedef struct {
    void (*measure)(const fxb_taps *taps, fxb_tap_reading reading, fxb_histogram *histogram);
    /*
     * Shares each tap's weight among its four texels, in `sums`. Unless `mixed` is NULL, the weight is first
     * multiplied by the gap of the tap's bin, of which a tap that leaks takes half from `plain`.
     */
    void (*pull)(const fxb_taps *taps, const fxb_histogram *mixed, const fxb_histogram *plain, float *sums,
                 int stride);
} fxb_taps_kernels;

FXB_DECLARE_KERNELS(fxb_taps_kernels);

#endif
