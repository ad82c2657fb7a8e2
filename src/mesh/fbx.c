/* Counting an FBX file's triangles before assimp reads it. */
#include "base/limits.h"
#include "mesh/read.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

#define INDICES "PolygonVertexIndex"

/* A binary file has a signature, a version, and then a tree of records. Its offsets grew in version 7.5. */
enum { VERSION_AT = 23, FIRST_RECORD_AT = 27, WIDE_VERSION = 7500 };

/* An array is the letter of its type, three 32-bit numbers and its data. */
enum { ENCODING_AT = 5, BYTES_AT = 9, DATA_AT = 13 };

typedef struct {
    uint64_t triangles, corners, bytes;
} polygon_counter;

/* The last index of each polygon is negative. */
static void count_index(polygon_counter *counter, bool negative) {
    counter->triangles += counter->corners >= 2;
    counter->corners = negative ? 0 : counter->corners + 1;
}

/* Every fourth byte has an index's sign. */
static void count_bytes(polygon_counter *counter, const uint8_t *bytes, size_t length) {
    for (size_t i = 3 - counter->bytes % 4; i < length; i += 4) {
        count_index(counter, bytes[i] >> 7);
    }
    counter->bytes += length;
}

static bool count_deflated(polygon_counter *counter, z_stream *inflater, const uint8_t *bytes,
                           size_t length) {
    uint8_t plain[1 << 14];
    int status = Z_OK;
    inflater->next_in = bytes;
    inflater->avail_in = (uInt)length;
    do {
        inflater->next_out = plain;
        inflater->avail_out = sizeof plain;
        status = inflate(inflater, Z_NO_FLUSH);
        count_bytes(counter, plain, sizeof plain - inflater->avail_out);
    } while (status == Z_OK && inflater->avail_out == 0);
    return status == Z_OK || status == Z_BUF_ERROR;
}

static uint64_t count_array(fxb_stream *stream, uint64_t array, uint64_t record_end) {
    const bool deflated = fxb_stream_number(stream, array + ENCODING_AT, 4) == 1;
    const uint64_t data_end = array + DATA_AT + fxb_stream_number(stream, array + BYTES_AT, 4);
    z_stream inflater = {0};
    if (fxb_stream_byte(stream, array) != 'i' || data_end > record_end || inflateInit(&inflater) != Z_OK) {
        return 0;
    }
    polygon_counter counter = {0};
    bool more = true;
    for (uint64_t at = array + DATA_AT; more && at < data_end && counter.triangles <= FXB_MAX_TRIANGLES;) {
        const uint8_t *bytes = NULL;
        size_t length = fxb_stream_at(stream, at, &bytes);
        length = length < data_end - at ? length : (size_t)(data_end - at);
        if (deflated) {
            more = count_deflated(&counter, &inflater, bytes, length);
        } else {
            count_bytes(&counter, bytes, length);
        }
        more &= length > 0;
        at += length;
    }
    inflateEnd(&inflater);
    return counter.triangles;
}

/* A record is its end, the count and length of its properties, its name, those properties and its children.
 */
static uint64_t count_records(fxb_stream *stream, unsigned width, uint64_t at, uint64_t end,
                              const char *const *names) {
    uint64_t triangles = 0;
    for (uint64_t next;
         triangles <= FXB_MAX_TRIANGLES && (next = fxb_stream_number(stream, at, width)) > at && next <= end;
         at = next) {
        const uint64_t name = at + 3 * (uint64_t)width + 1;
        const uint64_t properties = name + strlen(*names);
        const uint64_t length = fxb_stream_number(stream, at + 2 * (uint64_t)width, width);
        if (length < next - at && fxb_stream_number(stream, name - 1, 1) == strlen(*names) &&
            fxb_stream_has(stream, name, *names)) {
            triangles += names[1] ? count_records(stream, width, properties + length, next, names + 1)
                                  : count_array(stream, properties, next);
        }
    }
    return triangles;
}

/* As text, the array is `PolygonVertexIndex: *6 { a: 0,1,-3,2,3,-1 }`. */
static uint64_t count_text(fxb_stream *stream) {
    polygon_counter counter = {0};
    bool inside = false;
    bool negative = false;
    int byte = 0;
    for (uint64_t at = 0; counter.triangles <= FXB_MAX_TRIANGLES && (byte = fxb_stream_byte(stream, at)) >= 0;
         at++) {
        if (!inside) {
            inside = byte == INDICES[0] && fxb_stream_has(stream, at, INDICES ": *");
        } else if (byte == ',' || byte == '}') {
            count_index(&counter, negative || byte == '}');
            inside = byte == ',';
            negative = false;
        } else {
            negative |= byte == '-';
        }
    }
    return counter.triangles;
}

uint64_t fxb_fbx_count(fxb_stream *stream) {
    static const char *const names[] = {"Objects", "Geometry", INDICES, NULL};
    if (!fxb_stream_has(stream, 0, "Kaydara FBX Binary")) {
        return count_text(stream);
    }
    const unsigned width = fxb_stream_number(stream, VERSION_AT, 4) >= WIDE_VERSION ? 8 : 4;
    return count_records(stream, width, FIRST_RECORD_AT, stream->size, names);
}
