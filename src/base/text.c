/* Growing text, the nearest word to a misspelt one, and shortest decimals. */
#include "base/text.h"

#include "base/maths.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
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

/* Levenshtein's distance between the first 63 letters of each, ignoring case. */
static int edit_distance(const char *a, const char *b) {
    enum { MOST = 63 };
    const int columns = (int)strnlen(b, MOST);
    int row[MOST + 1];
    for (int j = 0; j <= MOST; j++) {
        row[j] = j;
    }
    for (int i = 0; i < MOST && a[i]; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= columns; j++) {
            const int swap = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = fxb_mini(swap, fxb_mini(row[j], row[j - 1]) + 1);
        }
    }
    return row[columns];
}

void fxb_nearest_offer(fxb_nearest *nearest, const char *candidate) {
    const int distance = edit_distance(nearest->word, candidate);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

fxb_decimal fxb_decimal_of(float value) {
    fxb_decimal decimal = {{0}};
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, (double)value);
        if (strtof(decimal.text, NULL) == value) {
            break;
        }
    }
    return decimal;
}
