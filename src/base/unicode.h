/* UTF-8 text, through utf8proc. A file's name may hold bytes that are not UTF-8. */
#ifndef FXBAKE_BASE_UNICODE_H
#define FXBAKE_BASE_UNICODE_H

#include "base/arena.h"
#include "os/file.h"

/* In lower case, as file systems that ignore case compare it. NULL if memory runs out. */
FXB_MUST_USE char *fxb_unicode_fold(const char *text, fxb_arena *arena);
/* Puts ? for each byte that is not UTF-8, which JSON and YAML may not hold. */
void fxb_unicode_mend(char *text);

/*
 * Puts a copy in UTF-8, ended by a NUL, in the place of text that is UTF-16. That is known by its byte order
 * mark, which is kept, or by a first letter that is ASCII.
 */
FXB_MUST_USE fxb_status fxb_unicode_to_utf8(fxb_bytes *text, fxb_arena *arena, fxb_error *error);

/* What follows the text's byte order mark, if it has one. */
const char *fxb_unicode_skip_mark(const char *text);

#endif
