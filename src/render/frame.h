/* A frame, and what draws one. Colours are 8-bit sRGB with straight alpha. */
#ifndef FXBAKE_RENDER_FRAME_H
#define FXBAKE_RENDER_FRAME_H

#include "image/image.h"
#include "render/effect.h"

typedef struct {
    fxb_image color;    /* RGBA */
    fxb_image strength; /* grey, linear: of the edge or the distortion */
} fxb_frame;

FXB_INLINE uint8_t *fxb_strength_row(const fxb_frame *frame, int y) {
    return (uint8_t *)frame->strength.pixels + fxb_area(frame->strength.width, y);
}

/* Sets every pixel of both pictures. A frame depends only on its moment, never on the one before. */
typedef struct {
    void (*draw)(void *state, fxb_moment moment, const fxb_frame *frame);
    void *state;
} fxb_frame_source;

#endif
