/* One contour laid out for fitting: where its cracks are, and what has been found about each. */
#ifndef FXBAKE_BAKE_SDF_CHAIN_H
#define FXBAKE_BAKE_SDF_CHAIN_H

#include "bake/sdf/contour.h"

/* Kernels take this many cracks at a time, and so read and write as far past the end of a chain. */
enum { FXB_CHAIN_LANES = 8 };

/* No arc is fitted to more cracks than this, which keeps the cost linear. */
enum { FXB_LONGEST_WINDOW = 1024 };

/* The first mark is of the vertex before a crack, and the others of the crack. */
enum {
    FXB_MARK_CORNER = 1,    /* any vertex of a corner, from its first to its last */
    FXB_MARK_IN_CORNER = 2, /* a crack that might belong to either side of a corner */
    FXB_MARK_PINNED = 4     /* part of an upright edge, which stays where it is */
};

/* A closed chain is laid out for two laps, and for fxb_chain_margin cracks before index 0. */
typedef struct {
    int length;
    bool closed;
    uint8_t *steps, *marks;
    float *x, *y; /* the crack's middle */
} fxb_chain;

FXB_INLINE int fxb_chain_margin(int length) {
    return fxb_mini(length, FXB_LONGEST_WINDOW);
}

/* The same crack on the first lap. */
FXB_INLINE int fxb_chain_index(const fxb_chain *chain, int i) {
    return !chain->closed ? i : i < 0 ? i + chain->length : i >= chain->length ? i - chain->length : i;
}

/* The unit vector across a crack, toward the outside pixel. */
FXB_INLINE fxb_vec2 fxb_crack_normal(int step) {
    return (fxb_vec2){(float)fxb_step_y(step), (float)-fxb_step_x(step)};
}

#endif
