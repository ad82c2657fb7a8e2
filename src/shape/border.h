/* Colours sampled from a picture's border and other lines, and the background that they suggest. */
#ifndef FXBAKE_SHAPE_BORDER_H
#define FXBAKE_SHAPE_BORDER_H

#include "shape/mask.h"

/* One 8-bit level, on the 16-bit scale of fxb_rgb. */
enum { FXB_LEVEL = 257 };

typedef enum { FXB_TOP, FXB_BOTTOM, FXB_LEFT, FXB_RIGHT, FXB_SIDES } fxb_side;

/* A flat colour, and how the border departs from it. */
typedef struct {
    fxb_rgb color;
    int noise;   /* a pixel no further than this from the colour is of that colour */
    int darkest; /* the luminance that the border seldom falls below */
    int lightest;
    bool grainy; /* the departures change from pixel to pixel: they are no gradient or glow */
    float share; /* of the border that is of this colour */
} fxb_backdrop;

fxb_rgb fxb_rgb_at(const fxb_image *image, int x, int y);

FXB_INLINE fxb_rgb fxb_rgb_grey(int value) {
    return (fxb_rgb){{value, value, value}};
}

/* The largest difference in any channel, so that ink of every pure hue is as far from black as white is. */
int fxb_rgb_distance(fxb_rgb a, fxb_rgb b);
int fxb_rgb_luma(fxb_rgb color);
int fxb_rgb_chroma(fxb_rgb color);

/* Reorders nothing. `share` is 0..1; `count` is at least 1. */
int fxb_quantile(const uint16_t *values, int count, float share);

/* The line of pixels that lies `depth` within one side of a rectangle. */
fxb_rect fxb_side_line(fxb_rect rect, fxb_side side, int depth);
/* A rectangle without `depth` lines on one side. */
fxb_rect fxb_side_trim(fxb_rect rect, fxb_side side, int depth);
/* Pixels from one side to the opposite one. */
int fxb_side_span(fxb_rect rect, fxb_side side);

/* The colour along most of a rectangle's outline, or the one that is named if that is not NULL. */
fxb_backdrop fxb_backdrop_of(const fxb_image *image, fxb_rect rect, const fxb_rgb *named);

bool fxb_backdrop_matches(const fxb_backdrop *backdrop, fxb_rgb color);
/* The share of a rectangle, which may be a line, that is of the backdrop's colour; from a sample. */
float fxb_backdrop_share(const fxb_backdrop *backdrop, const fxb_image *image, fxb_rect rect);

/* Whether the backdrop and nearly all that differs from it are without hue. */
bool fxb_is_grey(const fxb_image *image, const fxb_backdrop *backdrop);

#endif
