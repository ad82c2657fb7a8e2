/* What the sources of the TIFF module share. */
#ifndef FXBAKE_CODEC_TIFF_TIFF_MODULE_H
#define FXBAKE_CODEC_TIFF_TIFF_MODULE_H

#include "codec/module.h"

#include <tiffio.h>

/* How a file's samples stand for colours. */
typedef struct {
    uint16_t photometric;  /* PHOTOMETRIC_RGB and its kin */
    uint16_t bits, format; /* of a sample; SAMPLEFORMAT_UINT or SAMPLEFORMAT_IEEEFP */
    uint16_t samples;      /* in a pixel */
    int colors;            /* how many of them, from the first, give the colour */
    int alpha;             /* which of them is alpha, or 0 */
    bool premultiplied;
    uint16_t *palette[3]; /* red, green and blue, each with an entry for every value */
} fxb_tiff_layout;

/* The depth that holds the file's samples. */
fxb_depth fxb_tiff_depth(const fxb_tiff_layout *layout);

/* Widens `count` samples of a stored row, every `step`th from the `first`, into one channel of `image`. */
void fxb_tiff_unpack(const fxb_tiff_layout *layout, const uint8_t *stored, size_t first, size_t step,
                     int count, const fxb_image *image, void *channel);

/* Turns unpacked colours and alpha into grey or RGB with straight alpha. The two may share their pixels. */
void fxb_tiff_convert(const fxb_tiff_layout *layout, const fxb_image *unpacked, const fxb_image *image);

#endif
