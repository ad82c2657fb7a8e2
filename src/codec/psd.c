/*
 * The flattened picture in a Photoshop file. stb_image is no help here: it refuses greyscale files and
 * returns wrong values for compressed 16-bit ones.
 */
#include "codec/codec.h"

/* The header's fields, by offset. */
enum { VERSION = 4, CHANNELS = 12, HEIGHT = 14, WIDTH = 18, BITS = 22, MODE = 24, HEADER = 26 };
enum { GREY = 1, RGB = 3 };
enum { UNCODED, PACK_BITS };

/* The image resources that matter here. */
enum { ALPHA_IDENTIFIERS = 1053, VERSION_INFO = 1057 };

/* A resource is a signature, a number, a name and data. A tagged block is a signature, a key and data. */
enum { SIGNATURE = 4, RESOURCE_NAME = 6, BLOCK_KEY = 4, BLOCK_LENGTH = 8, LENGTH_BYTES = 4 };

/* What follows the header and the colour mode's data. */
typedef struct {
    fxb_bytes resources, layers, picture;
} sections;

/* Takes a length, and that many bytes or all that are left, from the front of `rest`. */
static fxb_bytes take_section(fxb_bytes *rest) {
    const uint64_t length = fxb_big(*rest, 0, LENGTH_BYTES);
    const fxb_bytes after = fxb_bytes_from(*rest, LENGTH_BYTES);
    *rest = fxb_bytes_from(after, length);
    return (fxb_bytes){after.data, after.size - rest->size};
}

static sections find_sections(fxb_bytes bytes) {
    sections found = {.picture = fxb_bytes_from(bytes, HEADER)};
    take_section(&found.picture);
    found.resources = take_section(&found.picture);
    found.layers = take_section(&found.picture);
    return found;
}

/* Its name and its data are each padded to an even length. */
static fxb_bytes find_resource(fxb_bytes rest, uint64_t wanted) {
    while (fxb_bytes_hold(rest, 0, RESOURCE_NAME)) {
        const uint64_t number = fxb_big(rest, SIGNATURE, 2);
        rest = fxb_bytes_from(rest, RESOURCE_NAME + (fxb_big(rest, RESOURCE_NAME, 1) + 2) / 2 * 2);
        const fxb_bytes data = take_section(&rest);
        if (number == wanted) {
            return data;
        }
        rest = fxb_bytes_from(rest, data.size % 2);
    }
    return (fxb_bytes){0};
}

static bool count_is_negative(fxb_bytes layer_info) {
    return (int16_t)fxb_big(layer_info, 0, 2) < 0;
}

/*
 * A negative count of layers marks the first extra channel as their transparency. A 16-bit file keeps its
 * layers in a tagged block after the global mask, and may have a block that says so outright.
 */
static bool layers_are_transparent(fxb_bytes rest) {
    bool marked = count_is_negative(take_section(&rest));
    take_section(&rest);
    while (!marked && fxb_bytes_are(rest, 0, "8B", 2)) {
        const bool holds_layers =
            fxb_bytes_are(rest, BLOCK_KEY, "Lr16", 4) || fxb_bytes_are(rest, BLOCK_KEY, "Layr", 4);
        marked = fxb_bytes_are(rest, BLOCK_KEY, "Mtrn", 4) || fxb_bytes_are(rest, BLOCK_KEY, "Mt16", 4);
        rest = fxb_bytes_from(rest, BLOCK_LENGTH);
        const fxb_bytes data = take_section(&rest);
        marked |= holds_layers && count_is_negative(data);
        rest = fxb_bytes_from(rest, -data.size % 4);
    }
    return marked;
}

/* Any other extra channel is a saved selection or a spot colour. Photoshop numbers transparency 0. */
static bool has_transparency(sections file) {
    return layers_are_transparent(file.layers) ||
           fxb_bytes_are(find_resource(file.resources, ALPHA_IDENTIFIERS), 0, "\0\0\0", 4);
}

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
    const int channels =
        fxb_mini((int)fxb_big(head, CHANNELS, 2), colors + has_transparency(find_sections(head)));
    FXB_TRY(fxb_header_set(image, (int64_t)fxb_big(head, WIDTH, 4), (int64_t)fxb_big(head, HEIGHT, 4),
                           channels, bits == 8 ? FXB_U8 : FXB_U16, error));
    if (fxb_big(head, VERSION, 2) != 1 || (mode != GREY && mode != RGB) || (bits != 8 && bits != 16) ||
        channels < colors) {
        return FXB_REFUSE(error, "save this Photoshop file as a PSD in RGB or greyscale, with 8 or 16 bits");
    }
    return FXB_OK;
}

/* Saved without "maximize compatibility", a file holds a blank in place of the flattened picture. */
static bool is_flattened(sections file) {
    enum { HAS_MERGED_DATA = 4 };
    return !fxb_bytes_are(find_resource(file.resources, VERSION_INFO), HAS_MERGED_DATA, "", 1);
}

/* Apple's PackBits: a code under 128 leads bytes to be copied, and one over 128 a byte to be repeated. */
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

/* The picture is its coding, then each packed row's length, then the rows, one channel after another. */
enum { CODING_BYTES = 2, ROW_LENGTH_BYTES = 2 };

static uint64_t stored_length(fxb_bytes picture, uint64_t line, size_t unpacked) {
    return fxb_big(picture, 0, CODING_BYTES) == PACK_BITS
               ? fxb_big(picture, CODING_BYTES + ROW_LENGTH_BYTES * line, ROW_LENGTH_BYTES)
               : unpacked;
}

static fxb_status read_planes(fxb_bytes bytes, uint64_t stored_channels, fxb_arena *arena, fxb_image *image,
                              fxb_error *error) {
    const uint64_t coding = fxb_big(bytes, 0, CODING_BYTES);
    const bool packed = coding == PACK_BITS;
    const size_t size = (size_t)image->width << (image->depth == FXB_U16);
    const int lines = image->channels * image->height;
    uint64_t *starts = FXB_NEW(arena, uint64_t, lines + 1);
    uint8_t *row = FXB_NEW(arena, uint8_t, size);
    if (!starts || !row) {
        return FXB_NO_MEMORY(error);
    }
    if (!packed && coding != UNCODED) {
        return FXB_REFUSE(error, "damaged or unusual PSD: its picture is in coding %d", (int)coding);
    }
    const uint64_t stored_lines = stored_channels * (uint64_t)image->height;
    starts[0] = CODING_BYTES + (packed ? ROW_LENGTH_BYTES * stored_lines : 0);
    for (int i = 0; i < lines; i++) {
        starts[i + 1] = starts[i] + stored_length(bytes, (uint64_t)i, size);
    }
    /* The channels that are passed over must be there too. */
    uint64_t end = starts[lines];
    for (uint64_t i = (uint64_t)lines; i < stored_lines && end <= bytes.size; i++) {
        end += stored_length(bytes, i, size);
    }
    if (end > bytes.size) {
        return FXB_TRUNCATED(error, "PSD");
    }
    FXB_TRY(fxb_image_new(image->width, image->height, image->channels, image->depth, arena, image, error));
    for (int y = 0; y < image->height; y++) {
        for (int channel = 0, i = y; channel < image->channels; channel++, i += image->height) {
            const fxb_bytes stored = {bytes.data + starts[i], starts[i + 1] - starts[i]};
            if (packed && !unpack_row(stored, row, size)) {
                return FXB_REFUSE(error, "damaged PSD: row %d has the wrong length", y);
            }
            spread_row(packed ? row : stored.data, image, y, channel);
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
    const sections file = find_sections(bytes);
    if (!is_flattened(file)) {
        return FXB_REFUSE(error,
                          "this PSD holds only layers; flatten it, or save it with Maximize Compatibility");
    }
    FXB_TRY(read_planes(file.picture, fxb_big(bytes, CHANNELS, 2), arena, image, error));
    if (image->channels % 2 == 0) {
        remove_white(image);
    }
    return FXB_OK;
}
