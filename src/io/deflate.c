#include "io/deflate.h"

#include "config.h"

#include <assert.h>

size_t fxb_deflate_bound(size_t size) {
    return size + size / 8 + 1024;
}

#ifdef HAVE_ISAL

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

struct fxb_deflater {
    struct isal_zstream stream;
    uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
};

fxb_deflater *fxb_deflater_new(fxb_arena *arena) {
    return FXB_NEW_UNSET(arena, fxb_deflater, 1);
}

size_t fxb_deflate_band(fxb_deflater *deflater, uint8_t *plain, size_t size, bool last, uint8_t *packed) {
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_stateless_init(stream);
    stream->hist_bits =
        ISAL_DEF_MAX_HIST_BITS; /* 2.30 leaves it unset, and the bytes would follow the heap */
    stream->level = 1;
    stream->level_buf = deflater->tables;
    stream->level_buf_size = sizeof deflater->tables;
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last;
    stream->next_in = plain;
    stream->avail_in = (uint32_t)size;
    stream->next_out = packed;
    stream->avail_out = (uint32_t)fxb_deflate_bound(size);
    const int result = isal_deflate_stateless(stream);
    assert(result == COMP_OK);
    (void)result;
    return stream->total_out;
}

uint32_t fxb_crc32(uint32_t crc, const uint8_t *bytes, size_t size) {
    return crc32_gzip_refl(crc, bytes, size);
}

uint32_t fxb_adler32(uint32_t adler, const uint8_t *bytes, size_t size) {
    return isal_adler32(adler, bytes, size);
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

uint32_t fxb_adler32(uint32_t adler, const uint8_t *bytes, size_t size) {
    return (uint32_t)adler32_z(adler, bytes, size);
}

#endif
