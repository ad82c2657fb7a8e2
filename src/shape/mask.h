/* A picture reduced to the one channel that carries its shape. */
#ifndef FXBAKE_SHAPE_MASK_H
#define FXBAKE_SHAPE_MASK_H

#include "image/field.h"
#include "params/params.h"

typedef enum {
    FXB_CHANNEL_AUTO,
    FXB_CHANNEL_ALPHA,
    FXB_CHANNEL_LUMA,
    FXB_CHANNEL_R,
    FXB_CHANNEL_G,
    FXB_CHANNEL_B
} fxb_channel;

#define FXB_CHANNEL_WORDS "auto|alpha|luma|r|g|b"

typedef enum { FXB_EDGES_SMOOTH, FXB_EDGES_PIXELS } fxb_edges;

enum { FXB_INVERT_AUTO, FXB_INVERT_TRUE, FXB_INVERT_FALSE };

#define FXB_MASK_PARAMS(X, S) \
    X(S, CHOICE, channel, "auto", .words = FXB_CHANNEL_WORDS, \
      .help = "Channel that holds the shape; auto takes alpha if it varies, else luminance.") \
    X(S, CHOICE, invert, "auto", .words = "auto|true|false", \
      .help = "Whether dark is the shape; auto says so for luminance whose border averages above 0.9.") \
    X(S, FLOAT, threshold, "auto", .min = 0, .max = 1, .words = "auto=-1", \
      .help = "Coverage at which the shape begins; auto is half the mask's peak.") \
    X(S, CHOICE, edges, "smooth", .words = "smooth|pixels", \
      .help = "Whether a hard mask's edge is the curve that its stairs came from, or its pixels' squares.")
FXB_DECLARE_PARAMS(fxb_mask_params, FXB_MASK_PARAMS);

typedef struct {
    int width, height;
    const void *samples; /* coverage, after any inversion; may be the picture's own pixels */
    size_t stride;       /* samples from one row to the next */
    bool wide;           /* uint16_t samples, else uint8_t */
    int level;           /* the least sample that is inside the shape */
    int density;         /* see fxb_mask_density; 0 unless the picture is a drawing */

    /* What was chosen and found. */
    fxb_channel channel;
    bool inverted;
    fxb_edges edges;
    float threshold, peak; /* 0..1 */
    bool flat;             /* every sample is the same */
    bool empty;            /* no pixel is inside */
} fxb_mask;

/* The picture's pixels must outlive the mask. */
FXB_MUST_USE fxb_status fxb_mask_from_image(const fxb_image *image, const fxb_mask_params *params,
                                            fxb_arena *arena, fxb_mask *mask, fxb_error *error);

/* Coverage up to this is haze, or a background that is not a clean black, as in a JPEG. */
FXB_INLINE float fxb_mask_haze(const fxb_mask *mask) {
    return mask->peak / 32;
}

/* The mask's pixels along one of the input's. It is over 1 for a drawing that is drawn large. */
FXB_INLINE int fxb_mask_density(const fxb_mask *mask) {
    return fxb_maxi(mask->density, 1);
}

FXB_INLINE fxb_size fxb_mask_input_size(const fxb_mask *mask) {
    return (fxb_size){mask->width / fxb_mask_density(mask), mask->height / fxb_mask_density(mask)};
}

/* The sample that stands for full coverage. */
FXB_INLINE int fxb_mask_top(const fxb_mask *mask) {
    return mask->wide ? UINT16_MAX : UINT8_MAX;
}

FXB_INLINE const void *fxb_mask_row(const fxb_mask *mask, int y) {
    return (const char *)mask->samples + (mask->stride * (size_t)y << mask->wide);
}

FXB_INLINE int fxb_mask_sample(const fxb_mask *mask, int x, int y) {
    const void *row = fxb_mask_row(mask, y);
    return mask->wide ? ((const uint16_t *)row)[x] : ((const uint8_t *)row)[x];
}

/* Whether the outermost pixels' coverage averages above 0.9. */
bool fxb_mask_fills_border(const fxb_mask *mask);

/* Coverage, 0..1, of `count` pixels from (x, y). */
void fxb_mask_read(const fxb_mask *mask, int x, int y, int count, float *coverage);

/* A view of the coverage. The mask must outlive it. */
fxb_field fxb_mask_field(const fxb_mask *mask);

/* A view of part of a mask, which keeps the whole one's threshold. */
fxb_mask fxb_mask_crop(const fxb_mask *mask, fxb_rect rect);

/* Adds "mask" to an object: what was chosen, under the keys that would choose it. */
void fxb_mask_describe(const fxb_mask *mask, cJSON *object);
/* Appends the same in a few words, for a summary line. */
void fxb_mask_summarize(const fxb_mask *mask, fxb_text *text);
/* Appends what a user should know of a doubtful mask, or nothing. */
void fxb_mask_warn(const fxb_mask *mask, fxb_text *text);

#endif
