/* A faster way through the rows of a plain PNG. Decoding is the one stage that threads cannot share. */
#ifndef FXBAKE_CODEC_PNG_ROWS_H
#define FXBAKE_CODEC_PNG_ROWS_H

#include "codec/picture.h"

/*
 * Fills an image of the file's own layout from the chunks that start at its first IDAT. Returns false
 * without ISA-L, or at anything amiss: libpng then reads the rows, and names any fault.
 */
bool fxb_png_read_rows(fxb_bytes chunks, const fxb_image *image);

#endif
