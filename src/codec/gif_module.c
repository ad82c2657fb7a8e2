/* The GIF module, through giflib: the first frame on its logical screen, which is clear around it. */
#include "codec/module.h"
#include "os/module.h"

#include <errno.h>
#include <gif_lib.h>

enum { MOST_COLORS = 256 };

typedef struct {
    GifFileType *gif;
    fxb_bytes rest;
    bool ran_out;
    int clear_index; /* or NO_TRANSPARENT_COLOR */
} decoder;

static int on_read(GifFileType *gif, GifByteType *buffer, int count) {
    decoder *state = gif->UserData;
    if ((size_t)count > state->rest.size) {
        state->ran_out = true;
        return 0;
    }
    memcpy(buffer, state->rest.data, (size_t)count);
    state->rest = fxb_bytes_from(state->rest, (size_t)count);
    return count;
}

static void close_gif(void *gif) {
    int ignored = 0;
    DGifCloseFile(gif, &ignored);
}

static fxb_status fail(const decoder *state, int code, fxb_error *error) {
    if (errno == ENOMEM) {
        return FXB_NO_MEMORY(error);
    }
    if (state->ran_out) {
        return FXB_TRUNCATED(error, "GIF");
    }
    const char *reason = GifErrorString(code);
    return FXB_REFUSE(error, "damaged GIF: %s", reason ? reason : "it holds no picture");
}

static bool read_extension(decoder *state) {
    int code = 0;
    GifByteType *block = NULL; /* its length, then its bytes */
    GraphicsControlBlock control;
    bool good = DGifGetExtension(state->gif, &code, &block);
    if (good && block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &control)) {
        state->clear_index = control.TransparentColor;
    }
    while (good && block) {
        good = DGifGetExtensionNext(state->gif, &block);
    }
    return good;
}

/* Reads through the next frame's header, or the file's trailer. */
static bool find_frame(decoder *state, bool *found) {
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(state->gif, &type)) {
        *found = type == IMAGE_DESC_RECORD_TYPE;
        if (type != EXTENSION_RECORD_TYPE) {
            return !*found || DGifGetImageHeader(state->gif);
        }
        if (!read_extension(state)) {
            break;
        }
    }
    return false;
}

/* The later frames are not decoded, but must be whole. Stray bytes or no trailer after one do no harm. */
static bool reaches_end(decoder *state) {
    bool found = false;
    while (state->rest.size > 0 && find_frame(state, &found) && found) {
        int code_size = 0;
        GifByteType *block = NULL;
        bool good = DGifGetCode(state->gif, &code_size, &block);
        while (good && block) {
            good = DGifGetCodeNext(state->gif, &block);
        }
    }
    return !state->ran_out;
}

static void fill_palette(const decoder *state, uint8_t palette[MOST_COLORS][4]) {
    const ColorMapObject *map =
        state->gif->Image.ColorMap ? state->gif->Image.ColorMap : state->gif->SColorMap;
    for (int i = 0; i < MOST_COLORS; i++) {
        /* With no table at all, an index is a grey. */
        const GifColorType color = !map                  ? (GifColorType){(uint8_t)i, (uint8_t)i, (uint8_t)i}
                                   : i < map->ColorCount ? map->Colors[i]
                                                         : (GifColorType){0, 0, 0};
        const uint8_t entry[4] = {color.Red, color.Green, color.Blue,
                                  i == state->clear_index ? 0 : UINT8_MAX};
        memcpy(palette[i], entry, sizeof entry);
    }
}

static bool read_rows(const decoder *state, GifPixelType *indices, const fxb_image *image) {
    /* A plain frame is stored in one pass, and an interlaced one in the other four. */
    static const struct { int first, step; } passes[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const GifImageDesc *frame = &state->gif->Image;
    uint8_t palette[MOST_COLORS][4];
    fill_palette(state, palette);
    for (int pass = frame->Interlace; pass < (frame->Interlace ? FXB_COUNT(passes) : 1); pass++) {
        for (int y = passes[pass].first; y < frame->Height; y += passes[pass].step) {
            if (!DGifGetLine(state->gif, indices, frame->Width)) {
                return false;
            }
            uint8_t *row = (uint8_t *)fxb_image_row(image, frame->Top + y) + 4 * frame->Left;
            for (int x = 0; x < frame->Width; x++) {
                memcpy(row + 4 * x, palette[indices[x]], 4);
            }
        }
    }
    return true;
}

static fxb_status read_gif(fxb_reading *reading, fxb_image *image, fxb_error *error) {
    decoder state = {.rest = reading->bytes, .clear_index = NO_TRANSPARENT_COLOR};
    int code = 0;
    errno = 0; /* a failed allocation can surface under another reason */
    state.gif = fxb_arena_adopt(reading->scratch, DGifOpen(&state, on_read, &code), close_gif);
    if (!state.gif) {
        return fail(&state, code, error);
    }
    const fxb_size screen = {fxb_maxi(state.gif->SWidth, 1), fxb_maxi(state.gif->SHeight, 1)};
    const GifImageDesc *frame = &state.gif->Image;
    bool found = false;
    FXB_TRY(fxb_header_check(image, screen.width, screen.height, error));
    if (!find_frame(&state, &found) || !found || frame->Width < 1 || frame->Height < 1) {
        return fail(&state, state.gif->Error, error);
    }
    /* Some writers state too small a screen, and browsers then enlarge it. */
    FXB_TRY(fxb_header_set(image, fxb_maxi(screen.width, frame->Left + frame->Width),
                           fxb_maxi(screen.height, frame->Top + frame->Height), 4, FXB_U8, error));
    if (reading->header_only) {
        return FXB_OK;
    }
    FXB_TRY(fxb_pixels_allocate(image, true, reading->arena, error));
    GifPixelType *indices = FXB_NEW(reading->scratch, GifPixelType, frame->Width);
    if (!indices) {
        return FXB_NO_MEMORY(error);
    }
    return read_rows(&state, indices, image) && reaches_end(&state) ? FXB_OK
                                                                    : fail(&state, state.gif->Error, error);
}

FXB_MODULE const fxb_picture_reader fxb_module = {read_gif};
