/* Rounding a texture's values to the samples that a file holds, low byte first. */
#ifndef FXBAKE_CODEC_QUANTIZE_H
#define FXBAKE_CODEC_QUANTIZE_H

#include "codec/picture.h"
#include "codec/sample_kernel.h"

/* Stores part of a row in every `step`th sample. A channel that the texture lacks is 0, or 1 for alpha. */
void fxb_texture_store(const fxb_texture_file *texture, int channel, int x, int y, int count, int step,
                       uint8_t *samples);

#endif
