/* The square tiles that the distance transform works in, and the segments of edge that they hold. */
#ifndef FXBAKE_BAKE_SDF_TILE_H
#define FXBAKE_BAKE_SDF_TILE_H

#include "base/maths.h"

enum { FXB_TILE = 64, FXB_TILE_AREA = FXB_TILE * FXB_TILE };

/* A tile's rows are worked on, or passed over, in groups of as many pixels as the widest vector holds. */
enum { FXB_GROUP = 16, FXB_ROW_GROUPS = FXB_TILE / FXB_GROUP };

/*
 * A pixel with a neighbour across the edge holds one segment of that edge, in one word: the straight
 * segment that crosses the axis between the two centres and spans up to a pixel sideways.
 */
enum {
    FXB_SEGMENT_INSIDE = 1, /* set for every pixel of the shape, with a segment or without */
    FXB_SEGMENT_PRESENT = 2,
    FXB_SEGMENT_VERTICAL = 4, /* the neighbour is above or below */
    FXB_SEGMENT_SPAN_SHIFT = 3,
    FXB_SEGMENT_SLOPE_SHIFT = 7,
    FXB_SEGMENT_OFFSET_SHIFT = 18,
    /* The fixed-point values of 1. */
    FXB_SEGMENT_SPAN_ONE = 15,
    FXB_SEGMENT_SLOPE_ONE = 512,
    FXB_SEGMENT_OFFSET_ONE = 2048
};

FXB_INLINE int32_t fxb_segment_pack(float offset, float slope, float span) {
    return (int32_t)(offset * FXB_SEGMENT_OFFSET_ONE + (FXB_SEGMENT_OFFSET_ONE + 0.5f))
               << FXB_SEGMENT_OFFSET_SHIFT |
           (int32_t)(slope * FXB_SEGMENT_SLOPE_ONE + (FXB_SEGMENT_SLOPE_ONE + 0.5f))
               << FXB_SEGMENT_SLOPE_SHIFT |
           (int32_t)(span * FXB_SEGMENT_SPAN_ONE + 0.5f) << FXB_SEGMENT_SPAN_SHIFT;
}

/* A point, up to a pixel from the centre each way, is held as a segment of no span whose slope is its y. */
FXB_INLINE int32_t fxb_segment_point(float x, float y) {
    return fxb_segment_pack(x, y, 0) | FXB_SEGMENT_PRESENT;
}

/* From the pixel's centre to the crossing, rightwards or downwards; -1..1. */
FXB_INLINE float fxb_segment_offset(int32_t segment) {
    return (float)((segment >> FXB_SEGMENT_OFFSET_SHIFT) - FXB_SEGMENT_OFFSET_ONE) *
           (1.0f / FXB_SEGMENT_OFFSET_ONE);
}

/* How the offset grows for each pixel along the other axis; -1..1. */
FXB_INLINE float fxb_segment_slope(int32_t segment) {
    const int32_t bits = segment >> FXB_SEGMENT_SLOPE_SHIFT & (4 * FXB_SEGMENT_SLOPE_ONE - 1);
    return (float)(bits - FXB_SEGMENT_SLOPE_ONE) * (1.0f / FXB_SEGMENT_SLOPE_ONE);
}

/* Its extent along the other axis; 0..1. */
FXB_INLINE float fxb_segment_span(int32_t segment) {
    return (float)(segment >> FXB_SEGMENT_SPAN_SHIFT & FXB_SEGMENT_SPAN_ONE) * (1.0f / FXB_SEGMENT_SPAN_ONE);
}

typedef struct {
    _Alignas(64) int32_t segments[FXB_TILE_AREA];
    /* Set by transposing, which comes first. For each row, bit n says that group n holds a segment. */
    uint8_t groups[FXB_TILE];
    /* Indices of pixels on the edge, before any transposing: at most one in each square of a group's width.
     */
    uint16_t landmarks[FXB_ROW_GROUPS * FXB_ROW_GROUPS];
    int landmark_count;
} fxb_edge_tile;

typedef enum { FXB_SQUARES_UNSET, FXB_SQUARES_TRANSPOSED, FXB_SQUARES_UPRIGHT } fxb_square_layout;

typedef struct {
    _Alignas(64) float squares[FXB_TILE_AREA];
    float stagger[FXB_TILE]; /* keeps one row of many tiles out of the same cache sets */
} fxb_square_tile;

#endif
