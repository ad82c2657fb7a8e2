/* Reading files, and writing them so that each is always either old and whole or new and whole. */
#ifndef FXBAKE_FILE_H
#define FXBAKE_FILE_H

#include "fxbake/arena.h"

#include <stdint.h>

/* A path with this prefix names a file compiled into the program: "builtin:presets/cloud.json". */
#define FXB_BUILTIN "builtin:"

typedef struct {
    const uint8_t *data; /* followed by a NUL that `size` does not count */
    size_t size;
} fxb_bytes;

typedef struct {
    const char *path; /* within the source tree */
    fxb_bytes bytes;
} fxb_embedded;

/* Sorted by path, and ended by a NULL path. The build generates it. */
extern const fxb_embedded fxb_embedded_files[];

/* Reads the first `most` bytes of a file, or all of a shorter one. Errors name the path. */
FXB_MUST_USE fxb_status fxb_file_read(const char *path, size_t most, fxb_arena *arena, fxb_bytes *bytes,
                                      fxb_error *error);

/* A file being written. It takes its name on commit; freeing the arena before that discards it. */
typedef struct fxb_output fxb_output;

/* Makes any missing folders. Errors name the path. */
FXB_MUST_USE fxb_status fxb_output_open(const char *path, fxb_arena *arena, fxb_output **output,
                                        fxb_error *error);

/* Appends. A failure is remembered, and reported by the commit. One thread at a time. */
void fxb_output_write(fxb_output *output, const void *bytes, size_t size);

FXB_MUST_USE fxb_status fxb_output_commit(fxb_output *output, fxb_error *error);

/* Writes a small file whole, or leaves it untouched if it already holds these bytes. */
FXB_MUST_USE fxb_status fxb_file_write(const char *path, const void *bytes, size_t size, fxb_error *error);

#endif
