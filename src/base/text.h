/* Growing text. A failed append is remembered, so a writer checks once, at the end. */
#ifndef FXBAKE_BASE_TEXT_H
#define FXBAKE_BASE_TEXT_H

#include "base/arena.h"

#include <string.h>

static inline bool fxb_begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Start one as {.arena = arena}. */
typedef struct {
    fxb_arena *arena;
    char *data; /* NUL-terminated; NULL until the first append */
    size_t length, capacity;
    bool failed;
} fxb_text;

void fxb_text_append(fxb_text *text, const char *bytes, size_t length);
void fxb_text_printf(fxb_text *text, const char *format, ...) FXB_PRINTF(2, 3);

/* Appends an item to a list: after `separator`, unless it is the first. */
void fxb_text_item(fxb_text *text, const char *separator, const char *format, ...) FXB_PRINTF(3, 4);

/* Reports a failed append. After success, `data` is never NULL. */
FXB_MUST_USE fxb_status fxb_text_finish(fxb_text *text, fxb_error *error);

/* Unlike tolower, the same in every locale. */
static inline char fxb_ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

#endif
