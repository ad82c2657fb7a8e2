/* A checksum within a text that fxbake wrote. It tells such a file from another's, and from an edited one. */
#ifndef FXBAKE_EXPORT_CHECKSUM_H
#define FXBAKE_EXPORT_CHECKSUM_H

#include <stdbool.h>

#define FXB_BLANK_CHECKSUM "fxbake-0000000000000000"

/* Fills in the first blank checksum of a text, if it has one. */
void fxb_checksum_close(char *text);

/* A change of line ends, as version control makes, breaks no checksum. */
bool fxb_checksum_is_whole(const char *text);

#endif
