/* Deflate and its checksums, through ISA-L or else zlib. */
#include "codec/deflate.h"

#include "codec/adler_kernel.h"
#include "config.h"

#include <assert.h>

uint32_t fxb_adler32(uint32_t adler, const uint8_t *bytes, size_t size) {
    return FXB_KERNELS(fxb_adler_kernels)->add(adler, bytes, size);
}

size_t fxb_deflate_bound(size_t size) {
    return size + size / 8 + 1024;
}

#ifdef HAVE_ISAL

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <string.h>

struct fxb_deflater {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
};

fxb_deflater *fxb_deflater_new(fxb_arena *arena) {
    return FXB_NEW_UNSET(arena, fxb_deflater, 1);
}

/*
 * ISA-L 2.30 hashes its own address in place of data when a stream starts with no history, so the bytes would
 * change from run to run. Here the first byte goes out as a stored block, and is the history for the rest.
 */
size_t fxb_deflate_band(fxb_deflater *deflater, uint8_t *plain, size_t size, bool last, uint8_t *packed) {
    const uint8_t stored[] = {0, 1, 0, 0xfe, 0xff, plain[0]}; /* the kind, the length and its complement */
    memcpy(packed, stored, sizeof stored);

    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->flush = last ? NO_FLUSH : SYNC_FLUSH;
    stream->end_of_stream = last;
    stream->next_in = plain + 1;
    stream->avail_in = (uint32_t)size - 1;
    stream->next_out = packed + sizeof stored;
    stream->avail_out = (uint32_t)(fxb_deflate_bound(size) - sizeof stored);
    isal_deflate_set_dict(stream, plain, 1);
    isal_deflate(stream);
    assert(stream->avail_in == 0 && stream->avail_out > 0);
    return sizeof stored + stream->total_out;
}

uint32_t fxb_crc32(uint32_t crc, const uint8_t *bytes, size_t size) {
    return crc32_gzip_refl(crc, bytes, size);
}

#else

#include <zlib.h>

struct fxb_deflater {
    z_stream stream;
};

static void end_stream(void *stream) {
    deflateEnd(stream);
}

fxb_deflater *fxb_deflater_new(fxb_arena *arena) {
    fxb_deflater *deflater = FXB_NEW(arena, fxb_deflater, 1);
    if (!deflater ||
        deflateInit2(&deflater->stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        return NULL;
    }
    return fxb_arena_adopt(arena, deflater, end_stream);
}

size_t fxb_deflate_band(fxb_deflater *deflater, uint8_t *plain, size_t size, bool last, uint8_t *packed) {
    z_stream *stream = &deflater->stream;
    deflateReset(stream);
    stream->next_in = plain;
    stream->avail_in = (uInt)size;
    stream->next_out = packed;
    stream->avail_out = (uInt)fxb_deflate_bound(size);
    deflate(stream, last ? Z_FINISH : Z_SYNC_FLUSH);
    assert(stream->avail_in == 0 && stream->avail_out > 0);
    return stream->total_out;
}

uint32_t fxb_crc32(uint32_t crc, const uint8_t *bytes, size_t size) {
    return (uint32_t)crc32_z(crc, bytes, size);
}

#endif
