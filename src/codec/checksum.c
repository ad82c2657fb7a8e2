/* Filling in a picture's checksum as it is written, and checking it. */
#include "codec/checksum.h"

#include "base/limits.h"
#include "codec/codec.h"
#include "codec/deflate.h"
#include "codec/png/chunk.h"
#include "codec/png/png.h"

#include <inttypes.h>
#include <stdio.h>

#define MARK FXB_CHECKSUM_MARK

enum { DIGITS = sizeof FXB_RECORD_BLANK_CHECKSUM - 1, ADLER_START = 1 };
/* More than any format puts before its record and the end of the record's chunk. */
enum { HEADER_BYTES = 2048 };
/* The first piece of a scan must hold the record. Only an atlas's needs the longer one. */
enum { SCAN_BYTES = 66 << 10, LONG_SCAN_BYTES = FXB_MAX_RECORD_BYTES + HEADER_BYTES };

char *fxb_checksum_entry(const char *record) {
    char *entry = strstr(record, MARK);
    return entry && strlen(entry) >= FXB_CHECKSUM_ENTRY_BYTES ? entry : NULL;
}

/* Their place, or 0. */
static size_t find_digits(const uint8_t *head, size_t size) {
    for (size_t at = 0; at + strlen(MARK) + DIGITS <= size; at++) {
        if (memcmp(head + at, MARK, strlen(MARK)) == 0) {
            return at + strlen(MARK);
        }
    }
    return 0;
}

static void set_digits(uint8_t *head, size_t size, const char *digits) {
    const size_t at = find_digits(head, size);
    if (at) {
        memcpy(head + at, digits, DIGITS);
    }
    if (fxb_png_matches((fxb_bytes){head, size})) {
        fxb_png_mend_crc(head, size, at);
    }
}

typedef struct {
    char text[DIGITS + 1];
} digits;

typedef struct {
    uint32_t sum, length;
} running_sum;

static void add_bytes(running_sum *sum, const uint8_t *bytes, size_t size) {
    *sum = (running_sum){fxb_adler32(sum->sum, bytes, size), sum->length + (uint32_t)size};
}

static digits digits_of(running_sum sum) {
    digits hex;
    snprintf(hex.text, sizeof hex.text, "%08" PRIx32 "%08" PRIx32, sum.sum, sum.length);
    return hex;
}

typedef struct {
    running_sum sum;
    char *record;
} writing;

static void add_written(void *state, const uint8_t *bytes, size_t size) {
    add_bytes(&((writing *)state)->sum, bytes, size);
}

static void fill_in(void *state, uint8_t *head, size_t size) {
    const writing *file = state;
    set_digits(head, size, digits_of(file->sum).text);
    set_digits((uint8_t *)file->record, strlen(file->record), digits_of(file->sum).text);
}

fxb_status fxb_checksum_open(const char *path, const char **record, fxb_arena *arena, fxb_output **output,
                             fxb_error *error) {
    const size_t head_size = strlen(*record) + HEADER_BYTES;
    writing *file = FXB_NEW(arena, writing, 1);
    uint8_t *head = FXB_NEW_UNSET(arena, uint8_t, head_size);
    char *copy = fxb_arena_printf(arena, "%s", *record);
    if (!file || !head || !copy) {
        return FXB_NO_MEMORY(error);
    }
    *file = (writing){{ADLER_START, 0}, copy};
    *record = copy;
    FXB_TRY(fxb_output_open(path, arena, output, error));
    fxb_output_attach(*output, (fxb_output_tap){add_written, fill_in, head, head_size, file});
    return FXB_OK;
}

typedef struct {
    running_sum sum;
    bool begun, is_png;
    digits stated;
} reading;

static void add_read(void *state, uint8_t *bytes, size_t size) {
    reading *file = state;
    const size_t at = file->begun ? 0 : find_digits(bytes, size);
    if (at) {
        memcpy(file->stated.text, bytes + at, DIGITS);
        file->is_png = fxb_png_matches((fxb_bytes){bytes, size});
        set_digits(bytes, size, FXB_RECORD_BLANK_CHECKSUM);
    }
    file->begun = true;
    add_bytes(&file->sum, bytes, size);
}

static fxb_status scan(const char *path, size_t piece, fxb_arena *scratch, reading *file, fxb_error *error) {
    uint8_t *buffer = FXB_NEW_UNSET(scratch, uint8_t, piece);
    *file = (reading){.sum = {ADLER_START, 0}};
    return buffer ? fxb_file_scan(path, buffer, piece, add_read, file, error) : FXB_NO_MEMORY(error);
}

static fxb_status check(const char *path, fxb_arena *scratch, fxb_integrity *integrity, fxb_error *error) {
    reading file;
    FXB_TRY(scan(path, SCAN_BYTES, scratch, &file, error));
    if (strcmp(file.stated.text, digits_of(file.sum).text) != 0 && file.sum.length > SCAN_BYTES) {
        FXB_TRY(scan(path, LONG_SCAN_BYTES, scratch, &file, error));
    }
    const digits found = digits_of(file.sum);
    *integrity = FXB_FILE_INTACT;
    if (strcmp(file.stated.text, found.text) == 0) {
        return FXB_OK;
    }
    bool whole = false;
    FXB_TRY(fxb_picture_read_baked(path, scratch, &(const char *){NULL}, &whole, error));
    const fxb_status status = whole ? fxb_picture_read(path, scratch, &(fxb_image){0}, error) : FXB_BAD_INPUT;
    /* No fault leaves a PNG's own checksums right. */
    const bool in_place = !file.is_png && strcmp(file.stated.text + DIGITS / 2, found.text + DIGITS / 2) == 0;
    *integrity = status != FXB_OK ? FXB_FILE_DAMAGED : in_place ? FXB_FILE_PATCHED : FXB_FILE_EDITED;
    return status == FXB_SYSTEM ? status : FXB_OK;
}

fxb_status fxb_checksum_check(const char *path, fxb_integrity *integrity, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = check(path, &scratch, integrity, error);
    fxb_arena_free(&scratch);
    return status;
}
