/* The TIFF module, through libtiff: a file's first picture, from its strips or tiles. */
#include "codec/tiff/tiff_module.h"

#include "os/module.h"

#include <errno.h>
#include <stdio.h>

/* Every sample of a pixel is decoded, used or not. */
enum { MOST_SAMPLES = 32 };

typedef struct {
    const fxb_reading *reading;
    uint64_t at, size;
    bool ran_out;
    char complaint[256]; /* the library's first */
    TIFF *tiff;
    fxb_tiff_layout layout;
    bool needs_library; /* its colour model is left to TIFFRGBAImage, which gives 8 bits */
} decoder;

static tmsize_t on_read(thandle_t handle, void *buffer, tmsize_t wanted) {
    decoder *state = handle;
    const fxb_file_rest *rest = &state->reading->rest;
    const size_t count = (size_t)wanted;
    if (fxb_bytes_hold(state->reading->bytes, state->at, count)) {
        memcpy(buffer, state->reading->bytes.data + state->at, count);
    } else if (!rest->path || !rest->read_part(rest->path, state->at, count, buffer)) {
        state->ran_out = true;
        return 0;
    }
    state->at += count;
    return wanted;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence) {
    decoder *state = handle;
    state->at = offset + (whence == SEEK_CUR ? state->at : whence == SEEK_END ? state->size : 0);
    return state->at;
}

static toff_t on_size(thandle_t handle) {
    return ((const decoder *)handle)->size;
}

static int on_close(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Keeps an error's text, drops a warning's, and stops the library from printing either. */
FXB_PRINTF(4, 0)
static int on_message(TIFF *tiff, void *text, const char *source, const char *format, va_list arguments) {
    (void)tiff;
    (void)source;
    decoder *state = text;
    if (state && !state->complaint[0]) {
        vsnprintf(state->complaint, sizeof state->complaint, format, arguments);
    }
    return 1;
}

static void close_tiff(void *tiff) {
    TIFFClose(tiff);
}

static fxb_status fail(const decoder *state, fxb_error *error) {
    if (state->ran_out) {
        return FXB_TRUNCATED(error, "TIFF");
    }
    return errno == ENOMEM
               ? FXB_NO_MEMORY(error)
               : FXB_REFUSE(error, "the TIFF is truncated, damaged or unusual: %s", state->complaint);
}

static fxb_status open_tiff(decoder *state, fxb_error *error) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return FXB_NO_MEMORY(error);
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, state);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    /* For reading, with no mapping; the table of strips is read only when they are. */
    TIFF *tiff = TIFFClientOpenExt("TIFF", "rmD", state, on_read, on_read, on_seek, on_close, on_size, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    state->tiff = fxb_arena_adopt(state->reading->scratch, tiff, close_tiff);
    return state->tiff ? FXB_OK : fail(state, error);
}

static uint16_t short_field(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

/*
 * An extra sample that is declared with no meaning is a saved selection or a spot colour. One that is not
 * declared at all, as OpenCV writes it, is alpha.
 */
static void find_alpha(TIFF *tiff, fxb_tiff_layout *layout) {
    uint16_t count = 0;
    uint16_t *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) && layout->samples == layout->colors + 1) {
        layout->alpha = layout->colors;
    }
    for (int i = 0; i < count && !layout->alpha; i++) {
        const int sample = layout->samples - count + i;
        if (sample >= layout->colors &&
            (kinds[i] == EXTRASAMPLE_ASSOCALPHA || kinds[i] == EXTRASAMPLE_UNASSALPHA)) {
            layout->alpha = sample;
            layout->premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        }
    }
}

/* Or 0 for a colour model that is left to the library. */
static int count_colors(TIFF *tiff, fxb_tiff_layout *layout) {
    switch (layout->photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
        return 1;
    case PHOTOMETRIC_PALETTE:
        return layout->bits <= 16 && layout->format != SAMPLEFORMAT_IEEEFP &&
               TIFFGetField(tiff, TIFFTAG_COLORMAP, &layout->palette[0], &layout->palette[1],
                            &layout->palette[2]);
    case PHOTOMETRIC_RGB:
        return 3;
    case PHOTOMETRIC_SEPARATED:
        return short_field(tiff, TIFFTAG_INKSET) == INKSET_CMYK ? 4 : 0;
    default:
        return 0;
    }
}

static fxb_status check_samples(const fxb_tiff_layout *layout, fxb_error *error) {
    const int bits = layout->bits;
    const bool whole = layout->format == SAMPLEFORMAT_UINT || layout->format == SAMPLEFORMAT_VOID;
    const bool known =
        whole ? (bits >= 1 && bits <= 16) || bits == 32
              : layout->format == SAMPLEFORMAT_IEEEFP && (bits == 16 || bits == 32 || bits == 64);
    if (!known) {
        return FXB_REFUSE(error, "this TIFF's samples are signed, complex or of an odd width; save it with 8 "
                                 "or 16 unsigned bits, or floats");
    }
    if (layout->samples < layout->colors || layout->samples > MOST_SAMPLES) {
        return FXB_REFUSE(error, "this TIFF has %d samples a pixel, not %d to %d", layout->samples,
                          layout->colors, MOST_SAMPLES);
    }
    return FXB_OK;
}

/* A tile is decoded whole, however little of it the picture covers. */
static fxb_status check_tiles(TIFF *tiff, const fxb_image *image, fxb_error *error) {
    enum { MOST_OVERHANG = 1024 };
    const uint32_t width = long_field(tiff, TIFFTAG_TILEWIDTH);
    const uint32_t height = long_field(tiff, TIFFTAG_TILELENGTH);
    if (width > (uint32_t)image->width + MOST_OVERHANG || height > (uint32_t)image->height + MOST_OVERHANG) {
        return FXB_REFUSE(error, "this TIFF's tiles, of %ux%u, are far larger than its picture", width,
                          height);
    }
    return FXB_OK;
}

static fxb_status read_header(decoder *state, fxb_image *image, fxb_error *error) {
    TIFF *tiff = state->tiff;
    fxb_tiff_layout *layout = &state->layout;
    *layout = (fxb_tiff_layout){.bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE),
                                .format = short_field(tiff, TIFFTAG_SAMPLEFORMAT),
                                .samples = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL)};
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout->photometric)) {
        layout->photometric = layout->samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;
    }
    layout->colors = count_colors(tiff, layout);
    state->needs_library = layout->colors == 0;
    if (!state->needs_library) {
        find_alpha(tiff, layout);
    }
    const bool grey = layout->colors == 1 && layout->photometric != PHOTOMETRIC_PALETTE;
    FXB_TRY(fxb_header_set(image, long_field(tiff, TIFFTAG_IMAGEWIDTH), long_field(tiff, TIFFTAG_IMAGELENGTH),
                           state->needs_library ? 4 : (grey ? 1 : 3) + (layout->alpha > 0),
                           state->needs_library ? FXB_U8 : fxb_tiff_depth(layout), error));
    FXB_TRY(TIFFIsTiled(tiff) ? check_tiles(tiff, image, error) : FXB_OK);
    return state->needs_library ? FXB_OK : check_samples(layout, error);
}

/* A strip or a tile, of all samples or of one plane. */
typedef struct {
    fxb_size size;
    size_t stride;
    uint8_t *stored;
    int x, y;
    int plane; /* or -1 */
} block;

static void unpack_block(const fxb_tiff_layout *layout, const block *from, const fxb_image *image) {
    const int count = fxb_mini(from->size.width, image->width - from->x);
    const size_t sample_bytes = fxb_depth_bytes(image->depth);
    const bool as_stored = layout->samples == image->channels && from->plane < 0 && image->depth <= FXB_U16 &&
                           layout->bits == 8 * sample_bytes;
    for (int y = 0; y < fxb_mini(from->size.height, image->height - from->y); y++) {
        const uint8_t *stored = from->stored + (size_t)y * from->stride;
        uint8_t *row =
            (uint8_t *)fxb_image_row(image, from->y + y) + fxb_area(from->x, image->channels) * sample_bytes;
        if (as_stored) {
            memcpy(row, stored, fxb_area(count, image->channels) * sample_bytes);
        }
        for (int c = 0; !as_stored && c < image->channels; c++) {
            const int sample = c < layout->colors ? c : layout->alpha;
            if (from->plane < 0) {
                fxb_tiff_unpack(layout, stored, (size_t)sample, layout->samples, count, image,
                                row + (size_t)c * sample_bytes);
            } else if (from->plane == sample) {
                fxb_tiff_unpack(layout, stored, 0, 1, count, image, row + (size_t)c * sample_bytes);
            }
        }
    }
}

static bool read_block(TIFF *tiff, const block *to, int image_height) {
    const uint16_t plane = (uint16_t)fxb_maxi(to->plane, 0);
    const uint32_t y = (uint32_t)to->y;
    const int rows = TIFFIsTiled(tiff) ? to->size.height : fxb_mini(to->size.height, image_height - to->y);
    const tmsize_t size = (tmsize_t)to->stride * rows;
    return size == (TIFFIsTiled(tiff)
                        ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, (uint32_t)to->x, y, 0, plane),
                                              to->stored, size)
                        : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), to->stored, size));
}

static fxb_status prepare_block(const decoder *state, const fxb_image *image, block *room, fxb_error *error) {
    TIFF *tiff = state->tiff;
    const uint32_t rows = long_field(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    *room = TIFFIsTiled(tiff)
                ? (block){.size = {(int)long_field(tiff, TIFFTAG_TILEWIDTH), (int)rows},
                          .stride = TIFFTileRowSize64(tiff)}
                : (block){.size = {image->width, rows < (uint32_t)image->height ? (int)rows : image->height},
                          .stride = TIFFScanlineSize64(tiff)};
    if (!room->stride || !rows) {
        return fail(state, error);
    }
    room->stored = fxb_arena_alloc(state->reading->scratch, (size_t)room->size.height, room->stride, true);
    return room->stored ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status read_blocks(const decoder *state, const fxb_image *image, fxb_error *error) {
    const fxb_tiff_layout *layout = &state->layout;
    const bool planar = short_field(state->tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    block next;
    FXB_TRY(prepare_block(state, image, &next, error));
    for (int c = 0; c < (planar ? image->channels : 1); c++) {
        next.plane = !planar ? -1 : c < layout->colors ? c : layout->alpha;
        for (next.y = 0; next.y < image->height; next.y += next.size.height) {
            for (next.x = 0; next.x < image->width; next.x += next.size.width) {
                if (!read_block(state->tiff, &next, image->height)) {
                    return fail(state, error);
                }
                unpack_block(layout, &next, image);
            }
        }
    }
    return FXB_OK;
}

static fxb_status read_samples(const decoder *state, const fxb_image *image, fxb_error *error) {
    const fxb_tiff_layout *layout = &state->layout;
    fxb_image unpacked = *image;
    unpacked.channels = layout->colors + (layout->alpha > 0);
    if (unpacked.channels != image->channels) {
        FXB_TRY(fxb_pixels_allocate(&unpacked, false, state->reading->scratch, error));
    }
    FXB_TRY(read_blocks(state, &unpacked, error));
    if (layout->premultiplied ||
        (layout->photometric != PHOTOMETRIC_MINISBLACK && layout->photometric != PHOTOMETRIC_RGB)) {
        fxb_tiff_convert(layout, &unpacked, image);
    }
    return FXB_OK;
}

/* YCbCr, Lab and LogLuv. The library's words, with red lowest, are RGBA on a little-endian machine. */
static fxb_status read_through_library(const decoder *state, const fxb_image *image, fxb_error *error) {
    const int as_stored = short_field(state->tiff, TIFFTAG_ORIENTATION);
    return TIFFReadRGBAImageOriented(state->tiff, (uint32_t)image->width, (uint32_t)image->height,
                                     image->pixels, as_stored, 1)
               ? FXB_OK
               : fail(state, error);
}

static fxb_status read_tiff(fxb_reading *reading, fxb_image *image, fxb_error *error) {
    decoder *state = FXB_NEW(reading->scratch, decoder, 1);
    if (!state) {
        return FXB_NO_MEMORY(error);
    }
    *state = (decoder){.reading = reading,
                       .size = reading->rest.path ? reading->rest.file_size : reading->bytes.size};
    errno = 0; /* a failed allocation can surface under another reason */
    FXB_TRY(open_tiff(state, error));
    FXB_TRY(read_header(state, image, error));
    reading->orientation = short_field(state->tiff, TIFFTAG_ORIENTATION);
    if (!reading->header_only) {
        FXB_TRY(fxb_pixels_allocate(image, state->needs_library, reading->arena, error));
        FXB_TRY((state->needs_library ? read_through_library : read_samples)(state, image, error));
    }
    /* The library passes over a tag that it could not read. */
    return state->ran_out || errno == ENOMEM ? fail(state, error) : FXB_OK;
}

FXB_MODULE const fxb_picture_reader fxb_module = {read_tiff};
