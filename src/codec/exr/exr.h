/*
 * What the OpenEXR module offers. It parses and lays out files, chunk by chunk; its callers own the threads,
 * the kernels and the compression of what is written.
 */
#ifndef FXBAKE_CODEC_EXR_EXR_H
#define FXBAKE_CODEC_EXR_EXR_H

#include "codec/picture.h"
#include "codec/sample_kernel.h"

/* An open file, which its arena closes. */
typedef struct fxb_exr fxb_exr;

/* The library's own code for how a call went: 0, or a larger number for a failure. */
typedef int32_t fxb_exr_result;

/* The samples that a file stores: its data window. */
typedef struct {
    fxb_size size;
    int64_t left, top; /* within the picture, which is the display window */
    int chunks;
} fxb_exr_data;

/* A file to be written, with ZIP compression: in scanlines, or in tiles when it has mipmaps. */
typedef struct {
    const fxb_texture_file *texture;
    int channels;
    fxb_size chunk;
    size_t room; /* the most bytes that it can take */
} fxb_exr_plan;

typedef struct {
    /* Fills all of `image` but its pixels. Its record lies in `arena`, and the file in `scratch`. */
    fxb_status (*open)(fxb_bytes bytes, fxb_arena *scratch, fxb_arena *arena, fxb_exr **file,
                       fxb_image *image, fxb_exr_data *data, fxb_error *error);
    /* Turns to a smaller mip level, whose size `image` and `data` then have. */
    fxb_status (*choose_level)(fxb_exr *file, int level, fxb_image *image, fxb_exr_data *data,
                               fxb_error *error);
    /* Decodes the chunks from `first` to before `end` into a picture of the data's size. Threads may share a
     * file. */
    fxb_exr_result (*read_chunks)(const fxb_exr *file, int first, int end, const fxb_sample_kernels *kernels,
                                  const fxb_image *image);

    /* Begins a file in memory, since the library goes back to fill in the table of chunks. */
    fxb_status (*create)(const fxb_exr_plan *plan, fxb_arena *arena, fxb_exr **file, fxb_error *error);
    /* Chunks come in order, already compressed. */
    fxb_exr_result (*write_chunk)(const fxb_exr *file, int level, int column, int row, fxb_bytes chunk);
    fxb_status (*finish)(fxb_exr *file, fxb_bytes *bytes, fxb_error *error);

    fxb_status (*status)(const fxb_exr *file, fxb_exr_result result, fxb_error *error);
} fxb_exr_module;

FXB_MUST_USE fxb_status fxb_exr_load(const fxb_exr_module **module, fxb_error *error);

#endif
