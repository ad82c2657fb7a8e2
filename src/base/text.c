/* Growing text. */
#include "base/text.h"

#include <string.h>

void fxb_text_append(fxb_text *text, const char *bytes, size_t length) {
    if (text->failed) {
        return;
    }
    if (text->length + length >= text->capacity) {
        const size_t capacity = 2 * (text->length + length) + 256;
        char *data = FXB_NEW_UNSET(text->arena, char, capacity);
        if (!data) {
            text->failed = true;
            return;
        }
        text->data = text->data ? memcpy(data, text->data, text->length) : data;
        text->capacity = capacity;
    }
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

static void append_formatted(fxb_text *text, const char *format, va_list arguments) FXB_PRINTF(2, 0);

static void append_formatted(fxb_text *text, const char *format, va_list arguments) {
    fxb_arena scratch = {0};
    const char *piece = fxb_arena_vprintf(&scratch, format, arguments);
    if (piece) {
        fxb_text_append(text, piece, strlen(piece));
    } else {
        text->failed = true;
    }
    fxb_arena_free(&scratch);
}

void fxb_text_printf(fxb_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

void fxb_text_item(fxb_text *text, const char *separator, const char *format, ...) {
    fxb_text_append(text, separator, text->length ? strlen(separator) : 0);
    va_list arguments;
    va_start(arguments, format);
    append_formatted(text, format, arguments);
    va_end(arguments);
}

fxb_status fxb_text_finish(fxb_text *text, fxb_error *error) {
    fxb_text_append(text, "", 0);
    return text->failed ? FXB_NO_MEMORY(error) : FXB_OK;
}
