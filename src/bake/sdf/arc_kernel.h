/* Fitting lines and circles to a stretch of a chain, and blending them into one curve. */
#ifndef FXBAKE_BAKE_SDF_ARC_KERNEL_H
#define FXBAKE_BAKE_SDF_ARC_KERNEL_H

#include "bake/sdf/chain.h"

/*
 * The circle or line on which  constant + gradient . q + bend * |q|^2  is 0, where q is counted from
 * `origin`. Near the curve, that sum is the distance to it, positive outside.
 */
typedef struct {
    fxb_vec2 origin, gradient;
    float constant, bend;
    bool passes; /* through every gate of its window, or nearly */
} fxb_arc;

/* For each crack, the curve as its middle sees it. */
typedef struct {
    float *distance, *normal_x, *normal_y; /* sums over the arcs, by their weights */
    float *rest;                           /* the weight that has yet to be given */
    float *span;                           /* of the segment: under 1 beside a corner's tip */
    /* The gate that the curve must pass: from the middle to the outside pixel's centre, or 0 if pinned. */
    float *gate_x, *gate_y;
} fxb_fitted;

/* Segments and points, with the pixels that they are counted from. A word of 0 stands for none. */
typedef struct {
    int32_t *x, *y, *words;
    int count;
} fxb_segment_list;

/* The curve keeps this far from every pixel's centre, so that rounding cannot put one on the edge. */
#define FXB_CLEARANCE 0.02f

typedef struct {
    /* The angle between the chords before and after each crack: 0..2, as sin^2 up to a right angle. */
    void (*measure_turns)(const fxb_chain *chain, int first, int count, int chord, float *turns);
    /* Sets the gates, and gives the pinned cracks their curve and the others none. */
    void (*begin)(const fxb_chain *chain, int first, int count, const fxb_fitted *curve);
    void (*fit)(const fxb_chain *chain, const fxb_fitted *curve, int first, int count, fxb_arc *result);
    /* Adds a fade from one arc to the other. One that does not pass adds nothing. */
    void (*blend)(const fxb_chain *chain, int first, int count, const fxb_arc *from, const fxb_arc *to,
                  const fxb_fitted *curve);
    /* Fills the list's first entries, one for each crack, counted from its inside pixel. */
    void (*list_segments)(const fxb_chain *chain, const fxb_fitted *curve, const fxb_segment_list *list);
} fxb_arc_kernels;

FXB_DECLARE_KERNELS(fxb_arc_kernels);

#endif
