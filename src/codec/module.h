/* What the module of a format that is only read exports, and what it is asked. */
#ifndef FXBAKE_CODEC_MODULE_H
#define FXBAKE_CODEC_MODULE_H

#include "codec/reader.h"

/* A way to the part of a file that has not been read, for a header that may lie anywhere in it. */
typedef struct {
    const char *path; /* NULL if there is no such part */
    uint64_t file_size;
    bool (*read_part)(const char *path, uint64_t at, size_t count, uint8_t *part);
} fxb_file_rest;

typedef struct {
    fxb_bytes bytes;
    bool header_only; /* `bytes` may then be just the start of the file, and no pixels are made */
    fxb_file_rest rest;
    fxb_size wanted;    /* for a vector picture; 0x0 asks for its own size */
    fxb_arena *arena;   /* for the pixels */
    fxb_arena *scratch; /* for all else */

    /* A module gives the picture as stored. If that is not upright, it sets one of these. */
    int orientation;
    fxb_bytes exif;
} fxb_reading;

typedef struct {
    /* `image` comes zeroed. Its `width` stays 0 if the header is cut short. */
    fxb_status (*read)(fxb_reading *reading, fxb_image *image, fxb_error *error);
} fxb_picture_reader;

#endif
