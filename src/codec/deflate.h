/* Deflate in independent bands that join into one stream, through ISA-L where the build has it. */
#ifndef FXBAKE_CODEC_DEFLATE_H
#define FXBAKE_CODEC_DEFLATE_H

#include "base/arena.h"

#include <stdint.h>

/* One thread's working memory. NULL when memory runs out. */
typedef struct fxb_deflater fxb_deflater;
FXB_MUST_USE fxb_deflater *fxb_deflater_new(fxb_arena *arena);

/* The most that `size` bytes can grow to. */
size_t fxb_deflate_bound(size_t size);

/* Packs one byte or more, and returns the bytes written. A band but the last ends on a byte, left open. */
size_t fxb_deflate_band(fxb_deflater *deflater, uint8_t *plain, size_t size, bool last, uint8_t *packed);

/* The checksums of PNG chunks and of zlib streams. */
uint32_t fxb_crc32(uint32_t crc, const uint8_t *bytes, size_t size);
uint32_t fxb_adler32(uint32_t adler, const uint8_t *bytes, size_t size);

#endif
