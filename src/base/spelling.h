/* The search for the known word nearest to a misspelt one. */
#ifndef FXBAKE_BASE_SPELLING_H
#define FXBAKE_BASE_SPELLING_H

/* Start one as {.word = word}. */
typedef struct {
    const char *word;
    const char *best; /* NULL until a candidate has been offered */
    int distance;
} fxb_nearest;

void fxb_nearest_offer(fxb_nearest *nearest, const char *candidate);

#endif
