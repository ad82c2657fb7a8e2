/* A file open in OpenEXRCore. The library is loaded on first need, so that other jobs do not pay for it. */
#ifndef FXBAKE_CODEC_EXR_EXR_H
#define FXBAKE_CODEC_EXR_EXR_H

#include "codec/codec.h"
#include "config.h"

#ifdef HAVE_OPENEXR
#include <openexr.h>

/* OpenEXR 3.4's own initializers leave their last fields to be zeroed. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* clang-format off */
#define FXB_EXR_FUNCTIONS(X) \
    X(start_read) X(start_write) X(finish) X(get_default_error_message) \
    X(get_storage) X(get_channels) X(get_data_window) X(get_display_window) X(get_scanlines_per_chunk) \
    X(get_tile_sizes) X(get_attribute_by_name) X(read_scanline_chunk_info) X(read_tile_chunk_info) \
    X(decoding_initialize) X(decoding_update) X(decoding_choose_default_routines) X(decoding_run) \
    X(decoding_destroy) X(add_part) X(initialize_required_attr_simple) X(set_tile_descriptor) \
    X(add_channel) X(attr_set_string) X(write_header) X(write_scanline_chunk) X(write_tile_chunk)
/* clang-format on */

#define FXB_EXR_POINTER(name) __typeof__(exr_##name) *(name);

typedef struct {
    FXB_EXR_FUNCTIONS(FXB_EXR_POINTER)
    exr_context_t context;
    fxb_bytes bytes; /* the file: all that there is to read, or what has been written so far */
    uint8_t *room;   /* for writing */
    size_t room_size;
    unsigned failed_before; /* the library's allocations that had failed when this file was opened */
} fxb_exr;

/* Opens `bytes` for reading or, if `room_size` is not 0, a new file in memory. The arena closes it. */
FXB_MUST_USE fxb_status fxb_exr_open(fxb_bytes bytes, size_t room_size, fxb_arena *arena, fxb_exr **file,
                                     fxb_error *error);

FXB_MUST_USE fxb_status fxb_exr_status(const fxb_exr *file, exr_result_t result, fxb_error *error);

/* Calls one of the library's functions on a file, and returns from the caller if it fails. */
#define FXB_EXR_TRY(file, error, name, ...) \
    FXB_TRY(fxb_exr_status(file, (file)->name((file)->context, __VA_ARGS__), error))

#endif
#endif
