/*
 * The flattened picture in a Photoshop file. stb_image is no help here: it refuses greyscale files and
 * returns wrong values for compressed 16-bit ones.
 */
#include "codec/codec.h"

/* The header's fields, by offset. */
enum { VERSION = 4, CHANNELS = 12, HEIGHT = 14, WIDTH = 18, BITS = 22, MODE = 24, HEADER = 26 };
enum { GREY = 1, RGB = 3, VERSION_INFO = 1057 };

bool fxb_psd_matches(fxb_bytes bytes) {
    return fxb_bytes_are(bytes, 0, "8BPS", 4);
}

fxb_status fxb_psd_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    (void)arena;
    if (head.size < HEADER) {
        return FXB_TRUNCATED(error, "PSD");
    }
    const uint64_t mode = fxb_big(head, MODE, 2);
    const uint64_t bits = fxb_big(head, BITS, 2);
    const int colors = mode == RGB ? 3 : 1;
    const int channels = fxb_mini((int)fxb_big(head, CHANNELS, 2), colors + 1);
    FXB_TRY(fxb_header_set(image, (int64_t)fxb_big(head, WIDTH, 4), (int64_t)fxb_big(head, HEIGHT, 4),
                           channels, bits == 8 ? FXB_U8 : FXB_U16, error));
    if (fxb_big(head, VERSION, 2) != 1 || (mode != GREY && mode != RGB) || (bits != 8 && bits != 16) ||
        channels < colors) {
        return FXB_REFUSE(error, "save this Photoshop file as a PSD in RGB or greyscale, with 8 or 16 bits");
    }
    return FXB_OK;
}

/* Saved without "maximize compatibility", a file holds a blank in place of the flattened picture. */
static bool is_flattened(fxb_bytes bytes, uint64_t at, uint64_t end) {
    while (at < end && fxb_bytes_are(bytes, at, "8BIM", 4)) {
        const uint64_t data = at + 6 + (fxb_big(bytes, at + 6, 1) + 2) / 2 * 2 + 4;
        if (fxb_big(bytes, at + 4, 2) == VERSION_INFO) {
            return !fxb_bytes_are(bytes, data + 4, "", 1);
        }
        at = data + (fxb_big(bytes, data - 4, 4) + 1) / 2 * 2;
    }
    return true;
}

/* Apple's PackBits. */
static bool unpack_row(fxb_bytes packed, uint8_t *row, size_t size) {
    size_t done = 0;
    for (size_t at = 0; at < packed.size && done < size;) {
        const size_t code = packed.data[at++];
        const size_t count = code < 128 ? code + 1 : code > 128 ? 257 - code : 0;
        const size_t taken = code < 128 ? count : code > 128;
        if (count > size - done || !fxb_bytes_hold(packed, at, taken)) {
            return false;
        }
        if (code < 128) {
            memcpy(row + done, packed.data + at, count);
        } else if (code > 128) {
            memset(row + done, packed.data[at], count);
        }
        at += taken;
        done += count;
    }
    return done == size;
}

static void spread_row(const uint8_t *row, const fxb_image *image, int y, int channel) {
    void *samples = fxb_image_row(image, y);
    const int step = image->channels;
    for (int x = 0, width = image->width; image->depth == FXB_U8 && x < width; x++) {
        ((uint8_t *)samples)[x * step + channel] = row[x];
    }
    for (int x = 0, width = image->width; image->depth == FXB_U16 && x < width; x++) {
        ((uint16_t *)samples)[x * step + channel] = (uint16_t)(row[2 * x] << 8 | row[2 * x + 1]);
    }
}

static fxb_status read_planes(fxb_bytes bytes, uint64_t at, fxb_arena *arena, fxb_image *image,
                              fxb_error *error) {
    const uint64_t coding = fxb_big(bytes, at, 2);
    const size_t size = (size_t)image->width << (image->depth == FXB_U16);
    const int lines = image->channels * image->height;
    uint64_t *starts = FXB_NEW(arena, uint64_t, lines + 1);
    uint8_t *row = FXB_NEW(arena, uint8_t, size);
    if (!starts || !row) {
        return FXB_NO_MEMORY(error);
    }
    if (coding > 1) {
        return FXB_REFUSE(error, "damaged or unusual PSD: its picture is in coding %d", (int)coding);
    }
    starts[0] = at + 2 + coding * 2 * fxb_big(bytes, CHANNELS, 2) * (uint64_t)image->height;
    for (int i = 0; i < lines; i++) {
        starts[i + 1] = starts[i] + (coding ? fxb_big(bytes, at + 2 + 2 * (uint64_t)i, 2) : size);
    }
    if (starts[lines] > bytes.size) {
        return FXB_TRUNCATED(error, "PSD");
    }
    FXB_TRY(fxb_image_new(image->width, image->height, image->channels, image->depth, arena, image, error));
    for (int y = 0; y < image->height; y++) {
        for (int channel = 0, i = y; channel < image->channels; channel++, i += image->height) {
            const fxb_bytes stored = {bytes.data + starts[i], starts[i + 1] - starts[i]};
            if (coding && !unpack_row(stored, row, size)) {
                return FXB_REFUSE(error, "damaged PSD: row %d has the wrong length", y);
            }
            spread_row(coding ? row : stored.data, image, y, channel);
        }
    }
    return FXB_OK;
}

/* Photoshop flattens transparent layers over white, which would leave a pale fringe. */
static void remove_white(const fxb_image *image) {
    const bool wide = image->depth == FXB_U16;
    const uint32_t top = wide ? UINT16_MAX : UINT8_MAX;
    const size_t step = (size_t)image->channels;
    uint8_t *narrow_samples = image->pixels;
    uint16_t *wide_samples = image->pixels;
    for (size_t at = 0; at < step * fxb_area(image->width, image->height); at += step) {
        const uint32_t alpha = wide ? wide_samples[at + step - 1] : narrow_samples[at + step - 1];
        for (size_t i = at; alpha > 0 && alpha < top && i < at + step - 1; i++) {
            const uint32_t lifted = (wide ? wide_samples[i] : narrow_samples[i]) + alpha;
            const uint32_t value = lifted > top ? ((lifted - top) * top + alpha / 2) / alpha : 0;
            if (wide) {
                wide_samples[i] = (uint16_t)value;
            } else {
                narrow_samples[i] = (uint8_t)value;
            }
        }
    }
}

fxb_status fxb_psd_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    FXB_TRY(fxb_psd_peek(bytes, arena, image, error));
    const uint64_t resources = HEADER + 4 + fxb_big(bytes, HEADER, 4);
    const uint64_t layers = resources + 4 + fxb_big(bytes, resources, 4);
    const uint64_t layer_bytes = fxb_big(bytes, layers, 4);
    if (!is_flattened(bytes, resources + 4, layers)) {
        return FXB_REFUSE(error,
                          "this PSD holds only layers; flatten it, or save it with Maximize Compatibility");
    }
    FXB_TRY(read_planes(bytes, layers + 4 + layer_bytes, arena, image, error));
    /* A negative count of layers marks the extra channel as their transparency, not a saved selection. */
    if (image->channels % 2 == 0 && layer_bytes >= 6 && fxb_big(bytes, layers + 4, 4) >= 2 &&
        fxb_big(bytes, layers + 8, 2) >= 0x8000) {
        remove_white(image);
    }
    return FXB_OK;
}
