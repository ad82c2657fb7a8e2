/*
 * libfxbake: bakes the textures of game effects, and draws their frames, in memory. libfxbake(3) is the
 * manual.
 *
 * Each call that can fail takes a context, returns a status, and on failure sets its result to NULL. A handle
 * keeps alive the handles that it was made from, so they may be freed in any order. Freeing NULL does
 * nothing. One thread at a time may use a context, a job or a renderer; any number may use a preset, an input
 * or an image.
 */
#ifndef FXBAKE_H
#define FXBAKE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct fxbake_context fxbake_context;   /* the number of threads, and the last call's message */
typedef struct fxbake_preset fxbake_preset;     /* which textures to bake, and the effect that uses them */
typedef struct fxbake_input fxbake_input;       /* a picture or a mesh */
typedef struct fxbake_job fxbake_job;           /* a preset applied to one input */
typedef struct fxbake_renderer fxbake_renderer; /* a job's effect, ready to be drawn */
typedef struct fxbake_image fxbake_image;       /* a texture or a frame */

/* The same numbers as the program's exit statuses. */
typedef enum { FXBAKE_OK = 0, FXBAKE_BAD_INPUT = 2, FXBAKE_SYSTEM = 3 } fxbake_status;

/* The type of a sample. The values are its size in bytes. */
typedef enum { FXBAKE_UINT8 = 1, FXBAKE_UINT16 = 2, FXBAKE_FLOAT = 4 } fxbake_sample;

const char *fxbake_version(void);

/* NULL if memory runs out. */
fxbake_context *fxbake_context_new(void);
/* 0, the default, takes as many as OpenMP would. */
void fxbake_context_set_threads(fxbake_context *context, int threads);
/* Why the last call on this context failed; "" if it succeeded. */
const char *fxbake_context_error(const fxbake_context *context);
void fxbake_context_free(fxbake_context *context);

/* `overrides` is NULL, or a NULL-ended list of "KEY=VALUE" as for --set. `name` is a file or a built-in
 * preset. */
fxbake_status fxbake_preset_load(fxbake_context *context, const char *name, const char *const *overrides,
                                 fxbake_preset **preset);
/* Paths in the text are relative to `folder`, or if that is NULL to the working folder. */
fxbake_status fxbake_preset_parse(fxbake_context *context, const char *json, const char *folder,
                                  const char *const *overrides, fxbake_preset **preset);
/* The names of the textures that `fxbake bake` would write, in turn from 0; then NULL. */
const char *fxbake_preset_texture(const fxbake_preset *preset, int index);
void fxbake_preset_free(fxbake_preset *preset);

fxbake_status fxbake_input_load(fxbake_context *context, const char *path, fxbake_input **input);
/* Copies the bytes of a picture file. */
fxbake_status fxbake_input_from_bytes(fxbake_context *context, const void *bytes, size_t size,
                                      fxbake_input **input);
/*
 * Copies pixels, top row first: grey; grey and alpha; RGB; or RGBA, with straight alpha. `stride` is the
 * bytes from one row to the next, negative for rows that run upward in memory, or 0 if there are no gaps.
 */
fxbake_status fxbake_input_from_pixels(fxbake_context *context, const void *pixels, int width, int height,
                                       int channels, fxbake_sample sample, ptrdiff_t stride,
                                       fxbake_input **input);
void fxbake_input_free(fxbake_input *input);

/* Finds the input's shape, and bakes nothing yet. `input` may be NULL for textures that need none. */
fxbake_status fxbake_job_new(fxbake_context *context, fxbake_preset *preset, fxbake_input *input,
                             fxbake_job **job);
/* What is doubtful about the shape that was found, and the textures baked so far; "" if nothing is. */
const char *fxbake_job_warning(const fxbake_job *job);
/* Bakes a texture, with the samples that its file would hold. Sources are baked once for each job. */
fxbake_status fxbake_job_bake(fxbake_context *context, fxbake_job *job, const char *texture,
                              fxbake_image **image);
void fxbake_job_free(fxbake_job *job);

/* The one flag of a renderer: draw only what an exported shader does, as --bare. */
enum { FXBAKE_BARE = 1 };

/* Bakes what the effect reads. A size of 0 by 0 is the input's; `margin` is as --margin. */
fxbake_status fxbake_renderer_new(fxbake_context *context, fxbake_job *job, int width, int height,
                                  float margin, unsigned flags, fxbake_renderer **renderer);
/* The effect's length in seconds. */
float fxbake_renderer_duration(const fxbake_renderer *renderer);
/* Draws 8-bit sRGB with straight alpha, at a progress in 0..1. */
fxbake_status fxbake_renderer_draw(fxbake_context *context, fxbake_renderer *renderer, float progress,
                                   fxbake_image **frame);
/* Draws frame `index` of `count` from start to end, following the effect's curve. */
fxbake_status fxbake_renderer_draw_frame(fxbake_context *context, fxbake_renderer *renderer, int index,
                                         int count, fxbake_image **frame);
void fxbake_renderer_free(fxbake_renderer *renderer);

int fxbake_image_width(const fxbake_image *image);
int fxbake_image_height(const fxbake_image *image);
int fxbake_image_channels(const fxbake_image *image);
fxbake_sample fxbake_image_sample(const fxbake_image *image);
/* Interleaved, top row first, with no gaps. */
const void *fxbake_image_pixels(const fxbake_image *image);
/* JSON that gives the wrap and colour space, and how to decode a value. */
const char *fxbake_image_record(const fxbake_image *image);
void fxbake_image_free(fxbake_image *image);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
