/* Writing an effect's frames to PNG files. One frame is in memory at a time, beside any sheet or atlas. */
#ifndef FXBAKE_REEL_H
#define FXBAKE_REEL_H

#include "fxbake/list.h"
#include "fxbake/render.h"

typedef enum {
    FXB_LAYOUT_FRAME,
    FXB_LAYOUT_SEQUENCE,
    FXB_LAYOUT_ANIMATION,
    FXB_LAYOUT_SHEET,
    FXB_LAYOUT_ATLAS
} fxb_layout;

#define FXB_LAYOUT_WORDS "frame|sequence|animation|sheet|atlas"

enum { FXB_REEL_COLOR, FXB_REEL_STRENGTH, FXB_REEL_PICTURES };

typedef struct {
    fxb_layout layout;
    int frames;
    float progress; /* of a single frame; negative to follow the effect's curve */
    int columns;    /* of a sheet or atlas; 0 to choose */
    bool full_size; /* a sheet does not shrink large frames */
    const char *effect;
    const char *paths[FXB_REEL_PICTURES]; /* NULL for a picture that is not wanted */

    void (*report)(int done, int total, const void *user); /* optional */
    const void *user;
} fxb_reel;

typedef struct {
    double draw, encode; /* seconds */
} fxb_reel_times;

/* Whether a file's name has a place for a frame's number: %d, or with a width, %03d. Any other % is text. */
bool fxb_reel_is_pattern(const char *path);

/* Every file (const char *) that the reel would write, the first picture's first. */
FXB_MUST_USE fxb_status fxb_reel_list(const fxb_reel *reel, fxb_arena *arena, fxb_list *paths,
                                      fxb_error *error);

FXB_MUST_USE fxb_status fxb_reel_write(const fxb_reel *reel, const fxb_renderer *renderer,
                                       fxb_reel_times *times, fxb_error *error);

#endif
