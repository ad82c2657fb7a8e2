/* The known word nearest to a misspelt one. */
#include "base/spelling.h"

#include "base/maths.h"
#include "base/text.h"

#include <string.h>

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
            const int swap = diagonal + (fxb_ascii_lower(a[i]) != fxb_ascii_lower(b[j - 1]));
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
