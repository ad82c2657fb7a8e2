/*
 * A mask's outline as chains of cracks, the sides that an inside pixel shares with an outside one. Vertex
 * (x, y) is the top left corner of pixel (x, y).
 */
#ifndef FXBAKE_BAKE_SDF_CONTOUR_H
#define FXBAKE_BAKE_SDF_CONTOUR_H

#include "bake/sdf/distance.h"

/* Freeman's chain code: each is a quarter turn clockwise from the last. The inside is on the right. */
enum { FXB_STEP_RIGHT, FXB_STEP_DOWN, FXB_STEP_LEFT, FXB_STEP_UP };

FXB_INLINE int fxb_step_x(int step) {
    return (step == FXB_STEP_RIGHT) - (step == FXB_STEP_LEFT);
}

FXB_INLINE int fxb_step_y(int step) {
    return (step == FXB_STEP_DOWN) - (step == FXB_STEP_UP);
}

typedef struct {
    int x, y; /* the first vertex */
    const uint8_t *steps;
    int length;
    bool closed; /* else both ends are on the frame of a mask that extends */
} fxb_contour;

/* A copy of a mask with one bit a pixel, and the contours followed on it so far. */
typedef struct {
    int width, height;
    fxb_border border;

    ptrdiff_t stride;      /* in words */
    uint64_t *bits;        /* at pixel (0, 0) */
    uint64_t *unvisited;   /* in the same layout: the cracks on pixels' left sides */
    bool *visited_at_left; /* for each row, the crack above its first pixel */
    fxb_contour *contours;
    uint8_t *steps;
    int count, length; /* of contours, and of them all */
} fxb_outline;

/* Counts the cracks. If there are more than `most`, `contours` is NULL and none may be followed. */
FXB_MUST_USE fxb_status fxb_outline_open(const fxb_mask *mask, fxb_border border, int most, fxb_arena *arena,
                                         fxb_outline *outline, fxb_error *error);

/* Adds the contours that begin in a row; call it for each in turn. They follow a wrapping mask round. */
void fxb_outline_follow(fxb_outline *outline, int y);

#endif
