/* Case folding, repair and conversion of text, a letter at a time. */
#include "base/unicode.h"

#include <string.h>
#include <utf8proc.h>

/* The length of the letter that `text` begins with, or a negative number if it begins with none. */
static utf8proc_ssize_t read_letter(const char *text, utf8proc_int32_t *letter) {
    return utf8proc_iterate((const utf8proc_uint8_t *)text, -1, letter);
}

char *fxb_unicode_fold(const char *text, fxb_arena *arena) {
    /* No letter's lower case is twice as long. */
    utf8proc_uint8_t *folded = FXB_NEW(arena, utf8proc_uint8_t, 2 * strlen(text) + 1);
    for (utf8proc_uint8_t *end = folded; folded && *text;) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t length = read_letter(text, &letter);
        if (length > 0) {
            end += utf8proc_encode_char(utf8proc_tolower(letter), end);
            text += length;
        } else {
            *end++ = (utf8proc_uint8_t)*text++;
        }
    }
    return (char *)folded;
}

void fxb_unicode_mend(char *text) {
    while (*text) {
        const utf8proc_ssize_t length = read_letter(text, &(utf8proc_int32_t){0});
        if (length > 0) {
            text += length;
        } else {
            *text++ = '?';
        }
    }
}

fxb_status fxb_unicode_to_utf8(fxb_bytes *text, fxb_arena *arena, fxb_error *error) {
    const uint8_t *from = text->data;
    const int first = text->size < 2 ? 0 : from[0] << 8 | from[1];
    const bool big_endian = first == 0xfeff || (first > 0 && first <= 0xff);
    if (!big_endian && first != 0xfffe && (first == 0 || from[1])) {
        return FXB_OK;
    }
    uint8_t *to = FXB_NEW_UNSET(arena, uint8_t, text->size / 2 * 3 + 1);
    if (!to) {
        return FXB_NO_MEMORY(error);
    }
    size_t length = 0;
    int32_t before = 0;
    for (size_t at = 0; at + 1 < text->size; at += 2) {
        const int32_t unit = from[at + !big_endian] << 8 | from[at + big_endian];
        const bool ends_pair = (unit & 0xfc00) == 0xdc00 && (before & 0xfc00) == 0xd800;
        if ((unit & 0xfc00) != 0xd800) {
            const int32_t code = ends_pair ? 0x10000 + ((before & 0x3ff) << 10 | (unit & 0x3ff)) : unit;
            length += (size_t)utf8proc_encode_char(code, to + length);
        }
        before = unit;
    }
    to[length] = '\0';
    *text = (fxb_bytes){to, length};
    return FXB_OK;
}

const char *fxb_unicode_skip_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}
