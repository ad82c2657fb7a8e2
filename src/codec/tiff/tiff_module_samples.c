/* The TIFF module's samples: of any width, and in any of TIFF 6.0's simple colour models. */
#include "codec/sample_kernel.h"
#include "codec/tiff/tiff_module.h"

enum { MOST_CHANNELS = 5 }; /* CMYK and alpha */

fxb_depth fxb_tiff_depth(const fxb_tiff_layout *layout) {
    if (layout->format == SAMPLEFORMAT_IEEEFP && layout->bits == 16) {
        return FXB_HALF;
    }
    return layout->bits <= 8 ? FXB_U8 : layout->bits <= 16 ? FXB_U16 : FXB_FLOAT;
}

/* libtiff has put whole words into this machine's order. Other widths run from each byte's highest bit. */
static uint32_t whole_sample(const uint8_t *stored, size_t index, unsigned bits) {
    if (bits == 8) {
        return stored[index];
    }
    if (bits == 16) {
        return ((const uint16_t *)stored)[index];
    }
    if (bits == 32) {
        return ((const uint32_t *)stored)[index];
    }
    const size_t end = (index + 1) * bits;
    uint32_t window = 0;
    for (size_t at = index * bits / 8; at < (end + 7) / 8; at++) {
        window = window << 8 | stored[at];
    }
    return window >> (7 - (end + 7) % 8) & ((1U << bits) - 1);
}

static float real_sample(const fxb_tiff_layout *layout, const uint8_t *stored, size_t index) {
    if (layout->format != SAMPLEFORMAT_IEEEFP) {
        return (float)((double)whole_sample(stored, index, layout->bits) / UINT32_MAX);
    }
    if (layout->bits == 16) {
        return fxb_half_to_float((int32_t)whole_sample(stored, index, layout->bits));
    }
    const double value =
        layout->bits == 32 ? ((const float *)stored)[index] : ((const double *)stored)[index];
    /* Height maps mark their gaps with NaN. */
    return isnan(value) ? 0 : (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

void fxb_tiff_unpack(const fxb_tiff_layout *layout, const uint8_t *stored, size_t first, size_t step,
                     int count, const fxb_image *image, void *channel) {
    const unsigned bits = layout->bits;
    const uint32_t top = (uint32_t)((UINT64_C(1) << fxb_mini(layout->bits, 32)) - 1);
    const size_t stride = (size_t)image->channels;
    for (size_t x = 0; x < (size_t)count; x++) {
        const size_t index = first + x * step;
        if (image->depth == FXB_U8) {
            const uint32_t value = whole_sample(stored, index, bits);
            ((uint8_t *)channel)[x * stride] =
                (uint8_t)(bits == 8 ? value : (value * UINT8_MAX + top / 2) / top);
        } else if (image->depth == FXB_U16) {
            const uint32_t value = whole_sample(stored, index, bits);
            ((uint16_t *)channel)[x * stride] =
                (uint16_t)(bits == 16 ? value : (value * UINT16_MAX + top / 2) / top);
        } else {
            ((float *)channel)[x * stride] = real_sample(layout, stored, index);
        }
    }
}

static void load_pixel(const fxb_image *image, size_t pixel, float *values) {
    for (size_t c = 0, at = pixel * (size_t)image->channels; c < (size_t)image->channels; c++, at++) {
        values[c] = image->depth == FXB_U8    ? (float)((const uint8_t *)image->pixels)[at] / UINT8_MAX
                    : image->depth == FXB_U16 ? (float)((const uint16_t *)image->pixels)[at] / UINT16_MAX
                                              : ((const float *)image->pixels)[at];
    }
}

static void store_pixel(const float *values, const fxb_image *image, size_t pixel) {
    for (size_t c = 0, at = pixel * (size_t)image->channels; c < (size_t)image->channels; c++, at++) {
        if (image->depth == FXB_U8) {
            ((uint8_t *)image->pixels)[at] = (uint8_t)fxb_quantize(values[c], UINT8_MAX);
        } else if (image->depth == FXB_U16) {
            ((uint16_t *)image->pixels)[at] = (uint16_t)fxb_quantize(values[c], UINT16_MAX);
        } else {
            ((float *)image->pixels)[at] = values[c];
        }
    }
}

/* Writers make a palette's 16-bit entries of 8-bit colours by a factor of 256, 257 or, wrongly, 1. */
static int palette_shift(const fxb_tiff_layout *layout) {
    int any = 0;
    for (int i = 0; layout->photometric == PHOTOMETRIC_PALETTE && i < 1 << layout->bits; i++) {
        any |= layout->palette[0][i] | layout->palette[1][i] | layout->palette[2][i];
    }
    return any > UINT8_MAX ? 8 : 0;
}

/* One of red, green and blue, or the grey. */
static float color_of(const fxb_tiff_layout *layout, int shift, const float *values, int channel) {
    switch (layout->photometric) {
    case PHOTOMETRIC_MINISWHITE:
        return 1 - values[0];
    case PHOTOMETRIC_SEPARATED:
        return (1 - values[channel]) * (1 - values[3]);
    case PHOTOMETRIC_PALETTE:
        return (float)(layout->palette[channel][fxb_roundi(fxb_saturate(values[0]) *
                                                           (float)((1 << layout->bits) - 1))] >>
                       shift) /
               UINT8_MAX;
    default:
        return values[channel];
    }
}

void fxb_tiff_convert(const fxb_tiff_layout *layout, const fxb_image *unpacked, const fxb_image *image) {
    const int shift = palette_shift(layout);
    const int colors = image->channels < 3 ? 1 : 3;
    for (size_t pixel = 0; pixel < fxb_area(image->width, image->height); pixel++) {
        float values[MOST_CHANNELS] = {0};
        float result[MOST_CHANNELS] = {0};
        load_pixel(unpacked, pixel, values);
        const float alpha = values[layout->colors];
        for (int c = 0; layout->premultiplied && alpha > FLT_EPSILON && c < layout->colors; c++) {
            values[c] /= alpha;
        }
        for (int c = 0; c < colors; c++) {
            result[c] = color_of(layout, shift, values, c);
        }
        result[colors] = alpha;
        store_pixel(result, image, pixel);
    }
}
