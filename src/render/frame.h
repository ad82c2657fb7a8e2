/* A frame, and what draws one. Colours are 8-bit sRGB with straight alpha. */
#ifndef FXBAKE_RENDER_FRAME_H
#define FXBAKE_RENDER_FRAME_H

#include "image/pixel.h"
#include "render/effect.h"

typedef struct {
    fxb_image color;    /* RGBA */
    fxb_image strength; /* grey, linear: of the edge or the distortion */
} fxb_frame;

FXB_MUST_USE fxb_status fxb_frame_new(fxb_size size, fxb_arena *arena, fxb_frame *frame, fxb_error *error);

FXB_INLINE uint8_t *fxb_strength_row(const fxb_frame *frame, int y) {
    return (uint8_t *)frame->strength.pixels + fxb_area(frame->strength.width, y);
}

FXB_INLINE void fxb_frame_clear(const fxb_frame *frame, int x, int y, int count) {
    memset(fxb_pixel_row(&frame->color, y) + x, 0, (size_t)count * sizeof(uint32_t));
    memset(fxb_strength_row(frame, y) + x, 0, (size_t)count);
}

/* Sets every pixel of both pictures. A frame depends only on its moment, never on the one before. */
typedef struct {
    void (*draw)(void *state, fxb_moment moment, const fxb_frame *frame);
    void *state;
} fxb_frame_source;

#endif
