/* Adler-32 (RFC 1950), the checksum of zlib streams and of the record. */
#ifndef FXBAKE_CODEC_ADLER_KERNEL_H
#define FXBAKE_CODEC_ADLER_KERNEL_H

#include "base/maths.h"

typedef struct {
    uint32_t (*add)(uint32_t adler, const uint8_t *bytes, size_t size);
} fxb_adler_kernels;

FXB_DECLARE_KERNELS(fxb_adler_kernels);

#endif
