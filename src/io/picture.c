/* The table of picture formats, and what is common to reading them all. */
#include "fxbake/picture.h"

#include "fxbake/limits.h"
#include "fxbake/png.h"

#include <string.h>
#include <strings.h>

/* Enough of a file to hold its header and its record. */
enum { HEAD_BYTES = FXB_MAX_RECORD_BYTES + 4096 };

typedef fxb_status (*reader)(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error);

typedef struct {
    const char *name;
    const char *endings[4];
    bool (*matches)(fxb_bytes bytes);
    reader peek, decode;
    fxb_status (*write)(fxb_output *output, const fxb_texture_file *texture, fxb_error *error);
} codec;

/* Those that can be written come first, in the order of fxb_format. */
static const codec codecs[] = {
    {"PNG", {".png"}, fxb_png_matches, fxb_png_peek, fxb_png_decode, fxb_png_write_texture},
};

static const codec *codec_of_path(const char *path) {
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && i < FXB_COUNT(codecs); i++) {
        for (const char *const *known = codecs[i].endings; *known; known++) {
            if (strcasecmp(ending, *known) == 0) {
                return &codecs[i];
            }
        }
    }
    return NULL;
}

static fxb_status codec_of_bytes(fxb_bytes bytes, const codec **found, fxb_error *error) {
    for (*found = codecs; *found < codecs + FXB_COUNT(codecs); ++*found) {
        if ((*found)->matches(bytes)) {
            return FXB_OK;
        }
    }
    return FXB_REFUSE(error, "unknown picture format; this build reads PNG");
}

bool fxb_picture_has_ending(const char *path) {
    return codec_of_path(path) != NULL;
}

bool fxb_format_of_path(const char *path, fxb_format *format) {
    const codec *found = codec_of_path(path);
    if (found && found->write) {
        *format = (fxb_format)(found - codecs);
    }
    return found && found->write;
}

fxb_status fxb_format_fit(fxb_format format, bool mipmaps, fxb_depth *depth, fxb_error *error) {
    if (format != FXB_FORMAT_PNG || mipmaps || *depth > FXB_U16) {
        return FXB_REFUSE(error, "this build writes PNG, which holds 8 or 16 bits and no mipmaps");
    }
    return FXB_OK;
}

static fxb_status peek(const char *path, fxb_arena *arena, fxb_bytes *head, fxb_image *image,
                       fxb_error *error) {
    const codec *found = NULL;
    FXB_TRY(fxb_file_read(path, HEAD_BYTES, arena, head, error));
    FXB_TRY_IN(codec_of_bytes(*head, &found, error), error, "%s", path);
    FXB_TRY_IN(found->peek(*head, arena, image, error), error, "%s", path);
    FXB_TRY_IN(fxb_image_check_size(image->width, image->height, error), error, "%s", path);
    return FXB_OK;
}

fxb_status fxb_picture_peek(const char *path, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    fxb_bytes head;
    return peek(path, arena, &head, image, error);
}

fxb_status fxb_picture_load(const char *path, fxb_arena *arena, fxb_bytes *bytes, fxb_error *error) {
    fxb_image header;
    FXB_TRY(peek(path, arena, bytes, &header, error));
    return bytes->size < HEAD_BYTES ? FXB_OK : fxb_file_read(path, SIZE_MAX / 2, arena, bytes, error);
}

fxb_status fxb_picture_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    const codec *found = NULL;
    FXB_TRY(codec_of_bytes(bytes, &found, error));
    return found->decode(bytes, arena, image, error);
}

fxb_status fxb_picture_read(const char *path, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_bytes bytes;
    fxb_status status = fxb_picture_load(path, &scratch, &bytes, error);
    if (status == FXB_OK) {
        status = fxb_picture_decode(bytes, arena, image, error);
        if (status != FXB_OK) {
            fxb_error_prefix(error, "%s", path);
        }
    }
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_picture_read_record(const char *path, fxb_arena *arena, const char **record,
                                   fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_bytes head = {0};
    fxb_image header = {0};
    fxb_status status = peek(path, &scratch, &head, &header, error);
    *record = NULL;
    if (status == FXB_OK && header.record) {
        *record = fxb_arena_printf(arena, "%s", header.record);
        status = *record ? FXB_OK : FXB_NO_MEMORY(error);
    }
    fxb_arena_free(&scratch);
    /* A file that could be opened, but is no picture, simply has no record. */
    return status == FXB_BAD_INPUT && head.data ? FXB_OK : status;
}

fxb_status fxb_picture_write(fxb_output *output, fxb_format format, const fxb_texture_file *texture,
                             fxb_error *error) {
    return codecs[format].write(output, texture, error);
}
