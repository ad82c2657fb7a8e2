/* Writes and checks the checksum in a text. It covers every line but for its own digits. */
#include "export/checksum.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define PREFIX "fxbake-"

/* A checksum stands near the start of its file, so a hostile file cannot cause many sums. */
enum { DIGITS = 16, REACH = 4096 };

typedef struct {
    char text[DIGITS + 1];
} checksum;

static uint64_t hash_lines(uint64_t hash, const char *at, const char *end) {
    while (at < end) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        const char *stop = newline ? newline : end;
        hash = fxb_hash_bytes(hash, at, (size_t)(stop - at - (stop > at && stop[-1] == '\r')));
        at = stop + (stop < end);
    }
    return hash;
}

static checksum sum_around(const char *text, const char *digits) {
    checksum sum;
    const uint64_t hash = hash_lines(hash_lines(0, text, digits), digits + DIGITS, strchr(digits, '\0'));
    snprintf(sum.text, sizeof sum.text, "%016" PRIx64, hash);
    return sum;
}

void fxb_checksum_close(char *text) {
    char *blank = strstr(text, FXB_BLANK_CHECKSUM);
    if (blank) {
        char *digits = blank + strlen(PREFIX);
        memcpy(digits, sum_around(text, digits).text, DIGITS);
    }
}

bool fxb_checksum_is_whole(const char *text) {
    for (const char *at = strstr(text, PREFIX); at && at - text < REACH; at = strstr(at + 1, PREFIX)) {
        const char *digits = at + strlen(PREFIX);
        if (strspn(digits, "0123456789abcdef") == DIGITS &&
            memcmp(digits, sum_around(text, digits).text, DIGITS) == 0) {
            return true;
        }
    }
    return false;
}
