/*
 * A field is one channel of floats that is read a span at a time. Many are computed as they are read,
 * so a texture can flow into its encoder without ever standing whole in memory.
 */
#ifndef FXBAKE_IMAGE_FIELD_H
#define FXBAKE_IMAGE_FIELD_H

#include "image/image.h"

/* The most values that one read may ask for: small enough for buffers on the stack. */
#define FXB_SPAN 1024

typedef enum { FXB_CLAMP, FXB_REPEAT } fxb_wrap;

#define FXB_WRAP_WORDS "clamp|repeat"

/* The texel that a sampler reads at any place along an axis of `count`. */
FXB_INLINE int fxb_wrap_index(fxb_wrap wrap, int at, int count) {
    return at >= 0 && at < count ? at
           : wrap == FXB_REPEAT  ? fxb_modi(at, count)
                                 : fxb_clampi(at, 0, count - 1);
}

/* Fills `values` from (x, y) rightwards; y counts from the top. Any thread may call it. */
typedef void (*fxb_field_reader)(const void *state, int x, int y, int count, float *values);

typedef struct {
    int width, height;
    fxb_field_reader read;
    const void *state;
    const float *plane; /* all the values, row by row, if the field is stored; else NULL */
} fxb_field;

/* Reads any number of values within a row. */
void fxb_field_read(const fxb_field *field, int x, int y, int count, float *values);

/* A stored field, whose values the caller then sets through `plane`. */
FXB_MUST_USE fxb_status fxb_field_new(int width, int height, fxb_arena *arena, fxb_field *field,
                                      float **plane, fxb_error *error);

/* Makes `field`, at its present size, a view that `read` computes from the arena's copy of `state`. */
FXB_MUST_USE fxb_status fxb_field_view(fxb_field *field, fxb_field_reader read, const void *state,
                                       size_t size, fxb_arena *arena, fxb_error *error);

#define FXB_FIELD_VIEW(field, read, state, arena, error) \
    fxb_field_view(field, read, &(state), sizeof(state), arena, error)

/* Computes a field once and keeps its values. Does nothing to one that is stored already. */
FXB_MUST_USE fxb_status fxb_field_store(fxb_field *field, fxb_arena *arena, fxb_error *error);

/* The same even if it is stored already, so that the caller may change `plane`. */
FXB_MUST_USE fxb_status fxb_field_copy(fxb_field *field, fxb_arena *arena, float **plane, fxb_error *error);

/* One channel of a picture: `count` pixels from (x, y); whole-number samples are scaled to 0..1. */
void fxb_image_read(const fxb_image *image, int channel, int x, int y, int count, float *values);
/* A view of one channel. The image's pixels must outlive it. */
FXB_MUST_USE fxb_status fxb_field_of_image(const fxb_image *image, int channel, fxb_arena *arena,
                                           fxb_field *field, fxb_error *error);

/* The values of a field that is stored, as a picture. */
FXB_INLINE fxb_image fxb_field_image(const fxb_field *field) {
    return (fxb_image){field->width, field->height, 1, FXB_FLOAT, (void *)field->plane, NULL};
}

/* A view of a rectangle that lies within the source. `result` may be `source`. */
FXB_MUST_USE fxb_status fxb_field_crop(const fxb_field *source, fxb_rect rect, fxb_arena *arena,
                                       fxb_field *result, fxb_error *error);

/* Part of a field as fractions of its size, from the top left. It may reach past the field's sides. */
typedef struct {
    float x, y, width, height;
} fxb_window;

#define FXB_WHOLE ((fxb_window){0, 0, 1, 1})

/* A view of `window` at another size, sampled bilinearly at texel centres. `result` may be `source`. */
FXB_MUST_USE fxb_status fxb_field_resample(const fxb_field *source, fxb_window window, fxb_wrap wrap,
                                           fxb_size size, fxb_arena *arena, fxb_field *result,
                                           fxb_error *error);

/* Clamps to 0..1 and rounds to the nearest of 0..top, as files store whole-number samples. */
FXB_INLINE int fxb_quantize(float value, float top) {
    return (int)(fxb_saturate(value) * top + 0.5f);
}

#endif
