/* A PNG's chunks: each is its length, its type, its data and a CRC of those two. */
#ifndef FXBAKE_CODEC_PNG_CHUNK_H
#define FXBAKE_CODEC_PNG_CHUNK_H

#include "codec/reader.h"

enum { FXB_PNG_SIGNATURE = 8, FXB_CHUNK_TYPE = 4, FXB_CHUNK_DATA = 8, FXB_CHUNK_FRAME = 12 };
enum { FXB_PNG_LINEAR_GAMMA = 100000 };

/* Places in a file. They may lie past the bytes at hand. */
typedef struct {
    uint64_t start, end;
    uint64_t size; /* of the data */
} fxb_chunk;

FXB_INLINE fxb_chunk fxb_chunk_at(fxb_bytes file, uint64_t start) {
    const uint64_t size = fxb_big(file, start, 4);
    return (fxb_chunk){start, start + FXB_CHUNK_FRAME + size, size};
}

FXB_INLINE bool fxb_chunk_is(fxb_bytes file, fxb_chunk chunk, const char *type) {
    return fxb_bytes_are(file, chunk.start + FXB_CHUNK_TYPE, type, 4);
}

/* Visits each chunk that begins within the bytes. */
#define FXB_EACH_CHUNK(name, file) \
    for (fxb_chunk name = fxb_chunk_at(file, FXB_PNG_SIGNATURE); (name).start < (file).size; \
         (name) = fxb_chunk_at(file, (name).end))

/* What the CRC of a whole chunk should be. */
uint32_t fxb_chunk_crc(fxb_bytes file, fxb_chunk chunk);

/* The text of fxbake's record, or no bytes. */
fxb_bytes fxb_png_find_record(fxb_bytes head);

/* Puts right the CRC of the chunk that holds a changed byte, if the chunk ends within `size`. */
void fxb_png_mend_crc(uint8_t *head, size_t size, size_t changed);

#endif
