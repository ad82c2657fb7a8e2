/* libpng's classic API, with no gamma call: its simplified one changes the values. */
#include "codec/png/png.h"

#include "codec/png/chunk.h"
#include "codec/png/rows.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    fxb_bytes rest;
    fxb_error *error;
    bool ran_out;
} decoder;

bool fxb_png_matches(fxb_bytes bytes) {
    return bytes.size >= FXB_PNG_SIGNATURE && png_sig_cmp(bytes.data, 0, FXB_PNG_SIGNATURE) == 0;
}

fxb_status fxb_png_peek(fxb_bytes head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    if (head.size < FXB_PNG_SIGNATURE + FXB_CHUNK_DATA + 10) {
        return FXB_REFUSE(error, "the PNG is truncated");
    }
    const uint8_t *header = head.data + FXB_PNG_SIGNATURE + FXB_CHUNK_DATA;
    if (memcmp(header - 4, "IHDR", 4) != 0) {
        return FXB_REFUSE(error, memcmp(header - 4, "CgBI", 4) == 0
                                     ? "this PNG was recoded for iOS (CgBI); use the original"
                                     : "damaged PNG: it has no header");
    }
    FXB_TRY(fxb_image_check_size(png_get_uint_32(header), png_get_uint_32(header + 4), error));
    *image = (fxb_image){.width = (int)png_get_uint_32(header), .height = (int)png_get_uint_32(header + 4)};
    image->depth = header[8] == 16 ? FXB_U16 : FXB_U8;
    image->channels = (header[9] & PNG_COLOR_MASK_COLOR ? 3 : 1) + ((header[9] & PNG_COLOR_MASK_ALPHA) != 0);
    const fxb_bytes text = fxb_png_find_record(head);
    image->record =
        text.data ? fxb_arena_printf(arena, "%.*s", (int)text.size, (const char *)text.data) : NULL;
    return text.data && !image->record ? FXB_NO_MEMORY(error) : FXB_OK;
}

static void on_error(png_structp png, png_const_charp message) {
    fxb_error_set(((decoder *)png_get_error_ptr(png))->error, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

/* Warnings concern colour profiles and other chunks that play no part here. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp on_malloc(png_structp png, png_alloc_size_t size) {
    void *memory = malloc(size);
    ((decoder *)png_get_mem_ptr(png))->ran_out |= !memory;
    return memory;
}

static void on_read(png_structp png, png_bytep data, size_t size) {
    fxb_bytes *rest = &((decoder *)png_get_io_ptr(png))->rest;
    if (size > rest->size) {
        png_error(png, "the file is truncated");
    }
    memcpy(data, rest->data, size);
    *rest = (fxb_bytes){rest->data + size, rest->size - size};
}

static fxb_status read_pixels(png_structp png, png_infop info, fxb_arena *arena, fxb_image *image,
                              fxb_error *error) {
    if (setjmp(png_jmpbuf(png))) {
        return FXB_BAD_INPUT;
    }
    /* Skip every optional chunk but tRNS. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_QUIET_USE);
    png_read_info(png, info);
    const bool as_stored = png_get_bit_depth(png, info) >= 8 && !png_get_interlace_type(png, info) &&
                           png_get_color_type(png, info) != PNG_COLOR_TYPE_PALETTE &&
                           !png_get_valid(png, info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    FXB_TRY(fxb_image_new(image->width, image->height, png_get_channels(png, info),
                          png_get_bit_depth(png, info) == 16 ? FXB_U16 : FXB_U8, arena, image, error));
    /* libpng has just read the first IDAT's length and type. */
    const fxb_bytes rest = ((const decoder *)png_get_io_ptr(png))->rest;
    if (as_stored &&
        fxb_png_read_rows((fxb_bytes){rest.data - FXB_CHUNK_DATA, rest.size + FXB_CHUNK_DATA}, image)) {
        return FXB_OK;
    }
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, fxb_image_row(image, y), NULL);
        }
    }
    png_read_end(png, NULL);
    return FXB_OK;
}

fxb_status fxb_png_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    FXB_TRY(fxb_png_peek(bytes, arena, image, error));
    const char *record = image->record;
    decoder state = {bytes, error, false};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &state, on_error, on_warning, &state,
                                               on_malloc, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &state, on_read);
    const fxb_status status = info ? read_pixels(png, info, arena, image, error) : FXB_SYSTEM;
    png_destroy_read_struct(&png, &info, NULL);
    image->record = record;
    return state.ran_out || status == FXB_SYSTEM ? FXB_NO_MEMORY(error) : status;
}
