/* What the sources of the OpenEXR module share. exr.h describes the functions that it exports. */
#ifndef FXBAKE_CODEC_EXR_EXR_MODULE_H
#define FXBAKE_CODEC_EXR_EXR_MODULE_H

#include "codec/exr/exr.h"
#include "codec/reader.h"

#include <openexr.h>

/* OpenEXR 3.4's own initializers leave their last fields to be zeroed. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

struct fxb_exr {
    exr_context_t context;
    fxb_bytes bytes; /* the file: all that there is to read, or what has been written so far */
    uint8_t *room;   /* for writing */
    size_t room_size;
    unsigned failed_before; /* the library's allocations that had failed when this file was opened */
    bool tiled;
    fxb_size chunk;
    int level;      /* the mip level to read */
    int first_line; /* the data window's */
    int stored[4];  /* each of the picture's channels among the file's, or -1 */
};

/* Starts on `bytes` for reading or, if `room_size` is not 0, on a new file in memory. */
FXB_MUST_USE fxb_status fxb_exr_start(fxb_bytes bytes, size_t room_size, fxb_arena *arena, fxb_exr **file,
                                      fxb_error *error);

FXB_MUST_USE fxb_status fxb_exr_status(const fxb_exr *file, exr_result_t result, fxb_error *error);

/* Returns from the caller if a call to the library fails. */
#define FXB_EXR_TRY(file, error, call) FXB_TRY(fxb_exr_status(file, call, error))

FXB_MUST_USE fxb_status fxb_exr_open(fxb_bytes bytes, fxb_arena *scratch, fxb_arena *arena, fxb_exr **file,
                                     fxb_image *image, fxb_exr_data *data, fxb_error *error);
FXB_MUST_USE fxb_status fxb_exr_choose_level(fxb_exr *file, int level, fxb_image *image, fxb_exr_data *data,
                                             fxb_error *error);
fxb_exr_result fxb_exr_read_chunks(const fxb_exr *file, int first, int end, const fxb_sample_kernels *kernels,
                                   const fxb_image *image);

FXB_MUST_USE fxb_status fxb_exr_create(const fxb_exr_plan *plan, fxb_arena *arena, fxb_exr **file,
                                       fxb_error *error);
fxb_exr_result fxb_exr_write_chunk(const fxb_exr *file, int level, int column, int row, fxb_bytes chunk);
FXB_MUST_USE fxb_status fxb_exr_finish(fxb_exr *file, fxb_bytes *bytes, fxb_error *error);

#endif
