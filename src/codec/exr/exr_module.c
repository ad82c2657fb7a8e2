/* The OpenEXR module: OpenEXRCore's contexts, on files in memory, and its errors. */
#include "codec/exr/exr_module.h"

#include "os/module.h"

#include <stdatomic.h>
#include <stdlib.h>

/* The library takes some failed allocations for damage, and after others goes on with made-up attributes. */
static atomic_uint failed_allocations;

static void *on_allocate(size_t size) {
    void *memory = malloc(size);
    failed_allocations += !memory && size > 0;
    return memory;
}

static int64_t on_read(exr_const_context_t context, void *user, void *buffer, uint64_t size, uint64_t at,
                       exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    fxb_exr *file = user;
    const uint64_t left = at < file->bytes.size ? file->bytes.size - at : 0;
    if (size > left) {
        size = left;
    }
    if (size > 0) {
        memcpy(buffer, file->bytes.data + at, size);
    }
    return (int64_t)size;
}

static int64_t on_size(exr_const_context_t context, void *user) {
    (void)context;
    return (int64_t)((const fxb_exr *)user)->bytes.size;
}

static int64_t on_write(exr_const_context_t context, void *user, const void *buffer, uint64_t size,
                        uint64_t at, exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    fxb_exr *file = user;
    if (at > file->room_size || size > file->room_size - at) {
        return -1;
    }
    memcpy(file->room + at, buffer, size);
    file->bytes = (fxb_bytes){file->room, at + size > file->bytes.size ? at + size : file->bytes.size};
    return (int64_t)size;
}

/* Left to itself, the library prints. */
static void on_error(exr_const_context_t context, exr_result_t result, const char *message) {
    (void)context;
    (void)result;
    (void)message;
}

static void close_file(void *object) {
    fxb_exr *file = object;
    if (file->context) {
        exr_finish(&file->context);
    }
}

fxb_status fxb_exr_status(const fxb_exr *file, exr_result_t result, fxb_error *error) {
    /* OpenEXR 3.4 also reports a lack of memory for a damaged chunk that inflates to more than its size. */
    if ((result == EXR_ERR_OUT_OF_MEMORY && file->room) || failed_allocations != file->failed_before) {
        return FXB_NO_MEMORY(error);
    }
    if (result == EXR_ERR_SUCCESS) {
        return FXB_OK;
    }
    const char *message =
        exr_get_default_error_message(result == EXR_ERR_OUT_OF_MEMORY ? EXR_ERR_CORRUPT_CHUNK : result);
    if (file->room) {
        return FXB_FAIL(error, FXB_SYSTEM, "OpenEXR could not write the file: %s", message);
    }
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED) {
        return FXB_REFUSE(error,
                          "this version of OpenEXR cannot read the file's compression; save it with ZIP");
    }
    return FXB_REFUSE(error, "the EXR file is truncated or damaged: %s", message);
}

fxb_status fxb_exr_start(fxb_bytes bytes, size_t room_size, fxb_arena *arena, fxb_exr **file,
                         fxb_error *error) {
    uint8_t *room = room_size ? FXB_NEW_UNSET(arena, uint8_t, room_size) : NULL;
    fxb_exr *exr = fxb_arena_adopt(arena, FXB_NEW(arena, fxb_exr, 1), close_file);
    if (!exr || (room_size && !room)) {
        return FXB_NO_MEMORY(error);
    }
    exr->bytes = bytes;
    exr->room = room;
    exr->room_size = room_size;
    exr->failed_before = failed_allocations;
    *file = exr;
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = on_error;
    setup.alloc_fn = on_allocate;
    setup.free_fn = free;
    setup.user_data = exr;
    if (room) {
        setup.write_fn = on_write;
        return fxb_exr_status(exr, exr_start_write(&exr->context, "memory", EXR_WRITE_FILE_DIRECTLY, &setup),
                              error);
    }
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    return fxb_exr_status(exr, exr_start_read(&exr->context, "memory", &setup), error);
}

FXB_MODULE const fxb_exr_module fxb_module = {.open = fxb_exr_open,
                                              .choose_level = fxb_exr_choose_level,
                                              .read_chunks = fxb_exr_read_chunks,
                                              .create = fxb_exr_create,
                                              .write_chunk = fxb_exr_write_chunk,
                                              .finish = fxb_exr_finish,
                                              .status = fxb_exr_status};
