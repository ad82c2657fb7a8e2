/* A file seen through a small window, so that a huge one can be sized up without being held in memory. */
#ifndef FXBAKE_MESH_STREAM_H
#define FXBAKE_MESH_STREAM_H

#include "base/maths.h"
#include "os/file.h"

enum { FXB_STREAM_WINDOW = 1 << 16 };

/* Start one with the first two set, and the rest zero. */
typedef struct {
    const char *path;
    uint64_t size;
    uint64_t start; /* of the window */
    size_t length;
    uint8_t window[FXB_STREAM_WINDOW];
} fxb_stream;

/* Points at the bytes from `at` on, and says how many there are: 0 at the end, or if the file cannot be read.
 */
FXB_INLINE size_t fxb_stream_at(fxb_stream *stream, uint64_t at, const uint8_t **bytes) {
    if (at - stream->start >= stream->length) {
        const uint64_t left = at < stream->size ? stream->size - at : 0;
        const size_t wanted = left < FXB_STREAM_WINDOW ? (size_t)left : FXB_STREAM_WINDOW;
        stream->start = at;
        stream->length = fxb_file_read_part(stream->path, at, wanted, stream->window) ? wanted : 0;
    }
    *bytes = stream->window + (at - stream->start);
    return stream->length - (size_t)(at - stream->start);
}

/* -1 at the end. */
FXB_INLINE int fxb_stream_byte(fxb_stream *stream, uint64_t at) {
    const uint8_t *bytes = NULL;
    return fxb_stream_at(stream, at, &bytes) ? *bytes : -1;
}

/* A little-endian number of up to 8 bytes. Past the end they are 0. */
FXB_INLINE uint64_t fxb_stream_number(fxb_stream *stream, uint64_t at, unsigned size) {
    uint64_t number = 0;
    for (unsigned i = 0; i < size; i++) {
        number |= (uint64_t)fxb_maxi(fxb_stream_byte(stream, at + i), 0) << 8 * i;
    }
    return number;
}

FXB_INLINE bool fxb_stream_has(fxb_stream *stream, uint64_t at, const char *text) {
    while (*text && fxb_stream_byte(stream, at++) == *text) {
        text++;
    }
    return !*text;
}

#endif
