/* Writing an effect's frames to PNG files. One frame is in memory at a time, beside any sheet or atlas. */
#ifndef FXBAKE_BATCH_FRAME_WRITER_H
#define FXBAKE_BATCH_FRAME_WRITER_H

#include "batch/claim.h"
#include "render/render.h"

typedef enum {
    FXB_LAYOUT_FRAME,
    FXB_LAYOUT_SEQUENCE,
    FXB_LAYOUT_ANIMATION,
    FXB_LAYOUT_SHEET,
    FXB_LAYOUT_ATLAS
} fxb_frame_layout;

#define FXB_LAYOUT_WORDS "frame|sequence|animation|sheet|atlas"

enum { FXB_FRAME_COLOR, FXB_FRAME_STRENGTH, FXB_FRAME_PICTURES };

typedef struct {
    fxb_frame_layout layout;
    int frames;
    float progress; /* of a single frame; negative to follow the effect's curve */
    int columns;    /* of a sheet or atlas; 0 to choose */
    bool full_size; /* a sheet does not shrink large frames */
    const char *effect;
    fxb_maker maker;
    const char *paths[FXB_FRAME_PICTURES]; /* NULL for a picture that is not wanted */

    void (*report)(int done, int total, const void *user); /* optional */
    const void *user;
} fxb_frame_writer;

typedef struct {
    double draw, encode; /* seconds */
} fxb_frame_times;

/* Whether a file's name has a place for a frame's number: %d, or with a width, %03d. Any other % is text. */
bool fxb_frames_is_pattern(const char *path);

/* The file that holds a frame of the picture at `path`. NULL if memory runs out. */
FXB_MUST_USE const char *fxb_frames_path(const fxb_frame_writer *writer, const char *path, int frame,
                                         fxb_arena *arena);

/* Every file (fxb_claim) that would be written, the first picture's first. */
FXB_MUST_USE fxb_status fxb_frames_list(const fxb_frame_writer *writer, fxb_arena *arena, fxb_list *claims,
                                        fxb_error *error);
/* Removes the frames that an earlier, longer sequence of the same job left. */
FXB_MUST_USE fxb_status fxb_frames_trim(const fxb_frame_writer *writer, const fxb_plan *plan,
                                        fxb_arena *arena, fxb_error *error);

FXB_MUST_USE fxb_status fxb_frames_write(const fxb_frame_writer *writer, const fxb_renderer *renderer,
                                         fxb_frame_times *times, fxb_error *error);

#endif
