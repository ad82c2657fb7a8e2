/* What is common to reading and writing pictures of every format. */
#include "codec/picture.h"

#include "base/limits.h"
#include "codec/codec.h"
#include "os/module.h"

/* Enough of most files to hold the header and the record, and the most to search for a header. */
enum { HEAD_BYTES = 68 << 10, LONGEST_HEAD = 2 * FXB_MAX_RECORD_BYTES };

static fxb_status check_length(const fxb_codec *codec, fxb_bytes bytes, fxb_error *error) {
    return codec->vector ? fxb_drawing_check_length(bytes, error) : FXB_OK;
}

static fxb_status read_in_module(const char *name, fxb_reading *reading, fxb_image *image, fxb_error *error) {
    const void *module = NULL;
    FXB_TRY(fxb_module_load(name, &module, error));
    FXB_TRY(((const fxb_picture_reader *)module)->read(reading, image, error));
    return fxb_orient(image, reading->exif.data ? fxb_exif_orientation(reading->exif) : reading->orientation,
                      reading->arena, error);
}

static fxb_status read_as(const fxb_codec *codec, fxb_reading reading, fxb_image *image, fxb_error *error) {
    *image = (fxb_image){0};
    FXB_TRY(check_length(codec, reading.bytes, error));
    if (!codec->module) {
        FXB_TRY(
            (reading.header_only ? codec->peek : codec->decode)(reading.bytes, reading.arena, image, error));
        return codec->read_record ? codec->read_record(&reading, image, error) : FXB_OK;
    }
    fxb_arena scratch = {0};
    reading.scratch = &scratch;
    const fxb_status status = read_in_module(codec->module, &reading, image, error);
    fxb_arena_free(&scratch);
    return status;
}

/* The start of a file. */
typedef struct {
    const char *path;
    fxb_bytes bytes;
    bool whole;
    const fxb_codec *codec;
} file_head;

static fxb_status read_head(file_head *head, size_t size, fxb_arena *arena, fxb_error *error) {
    FXB_TRY(fxb_file_read(head->path, size, arena, &head->bytes, error));
    head->whole = head->bytes.size != size;
    FXB_TRY_IN(fxb_codec_find(head->bytes, &head->codec, error), error, "%s", head->path);
    return FXB_OK;
}

static fxb_status open_head(const char *path, fxb_arena *arena, file_head *head, fxb_error *error) {
    *head = (file_head){.path = path};
    FXB_TRY(read_head(head, HEAD_BYTES, arena, error));
    if (head->codec->vector && !head->whole) {
        FXB_TRY(read_head(head, FXB_LONGEST_DRAWING + 1, arena, error));
    }
    const uint64_t reach =
        head->codec->record_reach && !head->whole ? head->codec->record_reach(head->bytes) : 0;
    if (reach > head->bytes.size && reach <= LONGEST_HEAD) {
        FXB_TRY(read_head(head, reach, arena, error));
    }
    FXB_TRY_IN(check_length(head->codec, head->bytes, error), error, "%s", path);
    return FXB_OK;
}

static fxb_status peek(file_head *head, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    for (;;) {
        fxb_reading reading = {.bytes = head->bytes, .header_only = true, .arena = arena};
        if (!head->whole) {
            reading.rest =
                (fxb_file_rest){head->path, (uint64_t)fxb_entry_at(head->path).size, fxb_file_read_part};
        }
        const fxb_status status = read_as(head->codec, reading, image, error);
        if (status != FXB_BAD_INPUT || !head->codec->long_header || image->width || head->whole ||
            head->bytes.size > LONGEST_HEAD) {
            FXB_TRY_IN(status, error, "%s", head->path);
            return FXB_OK;
        }
        FXB_TRY(read_head(head, 8 * head->bytes.size, arena, error));
    }
}

fxb_status fxb_picture_peek(const char *path, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    file_head head;
    FXB_TRY(open_head(path, arena, &head, error));
    return peek(&head, arena, image, error);
}

fxb_status fxb_picture_load(const char *path, fxb_arena *arena, fxb_bytes *bytes, fxb_error *error) {
    file_head head;
    fxb_image header;
    FXB_TRY(open_head(path, arena, &head, error));
    /* A drawing has been read whole already, and a run with nothing to do need not parse it. */
    if (!head.codec->vector) {
        FXB_TRY(peek(&head, arena, &header, error));
    }
    *bytes = head.bytes;
    return head.whole ? FXB_OK : fxb_file_read(path, SIZE_MAX / 2, arena, bytes, error);
}

bool fxb_picture_is_vector(fxb_bytes bytes) {
    const fxb_codec *codec = fxb_codec_of_bytes(bytes);
    return codec && codec->vector;
}

fxb_status fxb_picture_natural_size(fxb_bytes bytes, fxb_size *size, fxb_error *error) {
    const fxb_codec *codec = NULL;
    FXB_TRY(fxb_codec_find(bytes, &codec, error));
    fxb_arena scratch = {0};
    fxb_image header;
    const fxb_status status =
        read_as(codec, (fxb_reading){.bytes = bytes, .header_only = true, .arena = &scratch}, &header, error);
    fxb_arena_free(&scratch);
    *size = (fxb_size){header.width, header.height};
    return status;
}

fxb_status fxb_picture_decode_at(fxb_bytes bytes, fxb_size wanted, fxb_arena *arena, fxb_image *image,
                                 fxb_error *error) {
    const fxb_codec *codec = NULL;
    FXB_TRY(fxb_codec_find(bytes, &codec, error));
    return read_as(codec, (fxb_reading){.bytes = bytes, .wanted = wanted, .arena = arena}, image, error);
}

fxb_status fxb_picture_decode(fxb_bytes bytes, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return fxb_picture_decode_at(bytes, (fxb_size){0, 0}, arena, image, error);
}

fxb_status fxb_picture_read_at(const char *path, fxb_size wanted, fxb_arena *arena, fxb_image *image,
                               fxb_error *error) {
    fxb_arena scratch = {0};
    fxb_bytes bytes;
    fxb_status status = fxb_picture_load(path, &scratch, &bytes, error);
    if (status == FXB_OK) {
        status = fxb_picture_decode_at(bytes, wanted, arena, image, error);
        if (status != FXB_OK) {
            fxb_error_prefix(error, "%s", path);
        }
    }
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_picture_read(const char *path, fxb_arena *arena, fxb_image *image, fxb_error *error) {
    return fxb_picture_read_at(path, (fxb_size){0, 0}, arena, image, error);
}

fxb_status fxb_picture_read_baked(const char *path, fxb_arena *arena, const char **record, bool *whole,
                                  fxb_error *error) {
    fxb_arena scratch = {0};
    file_head head = {0};
    fxb_image header = {0};
    fxb_status status = open_head(path, &scratch, &head, error);
    /* Only the formats that are written can hold a record. */
    if (status == FXB_OK && head.codec->write) {
        status = peek(&head, &scratch, &header, error);
    }
    *record = NULL;
    if (status == FXB_OK && header.record) {
        *record = fxb_arena_printf(arena, "%s", header.record);
        status = *record ? FXB_OK : FXB_NO_MEMORY(error);
    }
    if (whole) {
        *whole = *record && head.codec->is_whole(path, head.bytes);
    }
    fxb_arena_free(&scratch);
    /* A file that could be opened, but is no picture, simply has no record. */
    return status == FXB_BAD_INPUT && head.bytes.data ? FXB_OK : status;
}

fxb_status fxb_picture_read_record(const char *path, fxb_arena *arena, const char **record,
                                   fxb_error *error) {
    return fxb_picture_read_baked(path, arena, record, NULL, error);
}

fxb_status fxb_picture_write(fxb_output *output, fxb_format format, const fxb_texture_file *texture,
                             fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = fxb_codec_of_format(format)->write(output, texture, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}
