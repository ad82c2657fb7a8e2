#include "codec/exr/exr.h"

#include "os/process.h"

#include <stdatomic.h>
#include <stdlib.h>

bool fxb_exr_matches(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "\x76\x2f\x31\x01", 4);
}

/* Each attribute is a name, a type, a size and a value. An empty name ends them. */
static uint64_t end_of_header(fxb_bytes head) {
    uint64_t at = 8;
    while (fxb_little(head, at, 1) != 0) {
        for (int i = 0; i < 2 && at < head.size; i++) {
            at += strlen((const char *)head.data + at) + 1;
        }
        at += 4 + fxb_little(head, at, 4);
    }
    return at + 1;
}

/* A table of the chunks' places lies between the header and the first chunk. */
bool fxb_exr_is_whole(const char *path, fxb_bytes head) {
    const bool tiled = fxb_little(head, 5, 1) & 2;
    uint8_t room[20];
    const fxb_bytes frame = {room, tiled ? 20 : 8}; /* a chunk's position, then its size */
    if (!fxb_file_read_part(path, fxb_little(head, end_of_header(head), 8) - 8, 8, room)) {
        return false;
    }
    const uint64_t last = fxb_little(frame, 0, 8);
    return fxb_file_read_part(path, last, frame.size, room) &&
           last + frame.size + fxb_little(frame, frame.size - 4, 4) <= (uint64_t)fxb_entry_at(path).size;
}

#ifdef HAVE_OPENEXR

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
        file->finish(&file->context);
    }
}

fxb_status fxb_exr_status(const fxb_exr *file, exr_result_t result, fxb_error *error) {
    if (result == EXR_ERR_OUT_OF_MEMORY || failed_allocations != file->failed_before) {
        return FXB_NO_MEMORY(error);
    }
    if (result == EXR_ERR_SUCCESS) {
        return FXB_OK;
    }
    const char *message = file->get_default_error_message(result);
    if (file->room) {
        return FXB_FAIL(error, FXB_SYSTEM, "OpenEXR could not write the file: %s", message);
    }
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED) {
        return FXB_REFUSE(error,
                          "this version of OpenEXR cannot read the file's compression; save it with ZIP");
    }
    return FXB_REFUSE(error, "the EXR file is truncated or damaged: %s", message);
}

#define SYMBOL(name) {"exr_" #name, &exr->name},

fxb_status fxb_exr_open(fxb_bytes bytes, size_t room_size, fxb_arena *arena, fxb_exr **file,
                        fxb_error *error) {
    uint8_t *room = room_size ? FXB_NEW_UNSET(arena, uint8_t, room_size) : NULL;
    fxb_exr *exr = fxb_arena_adopt(arena, FXB_NEW(arena, fxb_exr, 1), close_file);
    if (!exr || (room_size && !room)) {
        return FXB_NO_MEMORY(error);
    }
    const fxb_symbol symbols[] = {FXB_EXR_FUNCTIONS(SYMBOL)};
    FXB_TRY(fxb_os_load_library(FXB_OPENEXR_SONAME, symbols, FXB_COUNT(symbols), error));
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
        return fxb_exr_status(exr, exr->start_write(&exr->context, "memory", EXR_WRITE_FILE_DIRECTLY, &setup),
                              error);
    }
    setup.read_fn = on_read;
    setup.size_fn = on_size;
    return fxb_exr_status(exr, exr->start_read(&exr->context, "memory", &setup), error);
}

#else

fxb_status fxb_exr_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    (void)head;
    (void)arena;
    image->width = -1;
    return FXB_REFUSE(error, FXB_NO_EXR);
}

fxb_status fxb_exr_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return fxb_exr_peek(bytes, arena, image, error);
}

fxb_status fxb_exr_write(fxb_output *output, const fxb_texture_file *texture, fxb_arena *arena,
                         fxb_error *error) {
    (void)arena;
    (void)output;
    (void)texture;
    return FXB_REFUSE(error, FXB_NO_EXR);
}

#endif
