/* The table of picture formats, and what is common to reading them all. */
#include "codec/picture.h"

#include "base/limits.h"
#include "codec/codec.h"
#include "codec/png/png.h"
#include "config.h"

#include <stdio.h>
#include <strings.h>

/* Enough of most files to hold the header and the record, and the most to search for a header. */
enum { HEAD_BYTES = FXB_MAX_RECORD_BYTES + 4096, LONGEST_HEAD = 32 << 20 };

#ifndef HAVE_OPENEXR
#define HAVE_OPENEXR 0
#endif
#ifndef HAVE_STB
#define HAVE_STB 0
#endif

typedef fxb_status (*reader)(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error);

typedef struct {
    const char *name;
    bool built;
    bool long_header; /* profiles and previews can come before its size */
    const char *endings[5];
    bool (*matches)(fxb_bytes bytes);
    reader peek, decode;
    fxb_status (*write)(fxb_output *output, const fxb_texture_file *texture, fxb_arena *scratch,
                        fxb_error *error);
    bool (*is_whole)(const char *path, fxb_bytes head); /* for those that can be written */
} codec;

static fxb_status write_png(fxb_output *output, const fxb_texture_file *texture, fxb_arena *scratch,
                            fxb_error *error) {
    (void)scratch;
    return fxb_png_write_texture(output, texture, error);
}

static bool png_is_whole(const char *path, fxb_bytes head) {
    (void)head;
    uint8_t last[12];
    return fxb_file_read_part(path, (uint64_t)fxb_entry_at(path).size - sizeof last, sizeof last, last) &&
           memcmp(last + 4, "IEND", 4) == 0;
}

#define READERS(name) fxb_##name##_matches, fxb_##name##_peek, fxb_##name##_decode

/* Those that can be written come first, in the order of fxb_format. TGA, which has no signature, is last. */
static const codec codecs[] = {
    {"PNG", true, false, {".png"}, READERS(png), write_png, png_is_whole},
    {"EXR", HAVE_OPENEXR, true, {".exr"}, READERS(exr), fxb_exr_write, fxb_exr_is_whole},
    {"KTX2", true, false, {".ktx2"}, READERS(ktx2), fxb_ktx2_write, fxb_ktx2_is_whole},
    {"PSD", true, false, {".psd"}, READERS(psd), NULL, NULL},
    {"JPEG", HAVE_STB, true, {".jpg", ".jpeg", ".jpe", ".jfif"}, READERS(jpeg), NULL, NULL},
    {"BMP", HAVE_STB, false, {".bmp"}, READERS(bmp), NULL, NULL},
    {"TGA", HAVE_STB, false, {".tga"}, READERS(tga), NULL, NULL},
};

/* Files that turn up where a picture should be. */
static const struct {
    size_t at;
    const char *signature, *name;
} unsupported[] = {
    {0, "GIF8", "GIF"},
    {0, "II*", "TIFF"},
    {0, "MM", "TIFF"},
    {8, "WEBP", "WebP"},
    {4, "ftyp", "AVIF, HEIC or video"},
    {0, "DDS ", "DDS"},
    {1, "KTX 11", "KTX 1"},
    {0, "<", "SVG or other markup"},
    {0, "gimp xcf", "GIMP's XCF"},
    {0, "version https://git-lfs", "a Git LFS pointer: run git lfs pull"},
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

static fxb_status refuse_unknown(fxb_bytes bytes, fxb_error *error) {
    char guess[64] = "";
    char known[64] = "";
    for (int i = 0; i < FXB_COUNT(unsupported); i++) {
        if (fxb_bytes_are(bytes, unsupported[i].at, unsupported[i].signature,
                          strlen(unsupported[i].signature))) {
            snprintf(guess, sizeof guess, " (%s)", unsupported[i].name);
        }
    }
    for (int i = 0; i < FXB_COUNT(codecs); i++) {
        if (codecs[i].built) {
            snprintf(strchr(known, '\0'), sizeof known - strlen(known), "%s%s", i ? ", " : "",
                     codecs[i].name);
        }
    }
    return FXB_REFUSE(error, "unknown picture format%s; this build reads %s",
                      bytes.size ? guess : " (the file is empty)", known);
}

static fxb_status codec_of_bytes(fxb_bytes bytes, const codec **found, fxb_error *error) {
    for (*found = codecs; *found < codecs + FXB_COUNT(codecs); ++*found) {
        if ((*found)->matches(bytes)) {
            return FXB_OK;
        }
    }
    return refuse_unknown(bytes, error);
}

bool fxb_picture_has_ending(const char *path) {
    const codec *found = codec_of_path(path);
    return found && found->built;
}

bool fxb_format_of_path(const char *path, fxb_format *format) {
    const codec *found = codec_of_path(path);
    if (found && found->write) {
        *format = (fxb_format)(found - codecs);
    }
    return found && found->write;
}

fxb_status fxb_format_fit(fxb_format format, bool mipmaps, fxb_depth *depth, fxb_error *error) {
    if (!codecs[format].built) {
        return FXB_REFUSE(error, FXB_NO_EXR);
    }
    if (format == FXB_FORMAT_PNG && *depth > FXB_U16) {
        return FXB_REFUSE(error, "a PNG holds 8 or 16 bits; half and float need the format exr or ktx2");
    }
    if (format == FXB_FORMAT_PNG && mipmaps) {
        return FXB_REFUSE(error, "a PNG holds no mipmaps; they need the format exr or ktx2");
    }
    *depth = format == FXB_FORMAT_EXR && *depth < FXB_HALF ? FXB_HALF : *depth;
    return FXB_OK;
}

typedef struct {
    fxb_bytes bytes;
    bool whole;
    const codec *format;
} file_head;

static fxb_status peek(const char *path, fxb_arena *arena, file_head *head, fxb_image *image,
                       fxb_error *error) {
    for (size_t size = HEAD_BYTES;; size *= 8) {
        const codec *found = NULL;
        FXB_TRY(fxb_file_read(path, size, arena, &head->bytes, error));
        FXB_TRY_IN(codec_of_bytes(head->bytes, &found, error), error, "%s", path);
        head->format = found;
        head->whole = head->bytes.size != size;
        *image = (fxb_image){0};
        const fxb_status status = found->peek(head->bytes, arena, image, error);
        if (status != FXB_BAD_INPUT || !found->long_header || image->width || head->whole ||
            size > LONGEST_HEAD) {
            FXB_TRY_IN(status, error, "%s", path);
            return FXB_OK;
        }
    }
}

fxb_status fxb_picture_peek(const char *path, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    file_head head;
    return peek(path, arena, &head, image, error);
}

fxb_status fxb_picture_load(const char *path, fxb_arena *arena, fxb_bytes *bytes, fxb_error *error) {
    file_head head;
    fxb_image header;
    FXB_TRY(peek(path, arena, &head, &header, error));
    *bytes = head.bytes;
    return head.whole ? FXB_OK : fxb_file_read(path, SIZE_MAX / 2, arena, bytes, error);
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

fxb_status fxb_picture_read_baked(const char *path, fxb_arena *arena, const char **record, bool *whole,
                                  fxb_error *error) {
    fxb_arena scratch = {0};
    file_head head = {0};
    fxb_image header = {0};
    fxb_status status = peek(path, &scratch, &head, &header, error);
    *record = NULL;
    if (status == FXB_OK && header.record) {
        *record = fxb_arena_printf(arena, "%s", header.record);
        status = *record ? FXB_OK : FXB_NO_MEMORY(error);
    }
    if (whole) {
        *whole = *record && head.format->is_whole(path, head.bytes);
    }
    fxb_arena_free(&scratch);
    /* A file that could be opened, but is no picture, simply has no record. */
    return status == FXB_BAD_INPUT && head.bytes.data ? FXB_OK : status;
}

fxb_status fxb_picture_read_record(const char *path, fxb_arena *arena, const char **record,
                                   fxb_error *error) {
    return fxb_picture_read_baked(path, arena, record, NULL, error);
}

const char *fxb_picture_color_tag(fxb_bytes bytes, bool allow_linear_gamma) {
    static const char *const tags[] = {"gAMA", "sRGB", "iCCP", "cICP"};
    for (uint64_t at = 8; fxb_png_matches(bytes) && at < bytes.size; at += 12 + fxb_big(bytes, at, 4)) {
        const bool allowed = allow_linear_gamma && fxb_big(bytes, at + 8, 4) == 100000;
        for (int i = allowed; i < FXB_COUNT(tags); i++) {
            if (fxb_bytes_are(bytes, at + 4, tags[i], 4)) {
                return tags[i];
            }
        }
    }
    return NULL;
}

fxb_status fxb_picture_write(fxb_output *output, fxb_format format, const fxb_texture_file *texture,
                             fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = codecs[format].write(output, texture, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}
