/* The module that decodes glTF's EXT_meshopt_compression, through meshoptimizer. */
#ifndef FXBAKE_MESH_MESHOPT_H
#define FXBAKE_MESH_MESHOPT_H

#include "os/file.h"

/* A compressed buffer view, with the names that the extension gives. */
typedef struct {
    fxb_bytes packed;
    size_t count, stride;
    const char *mode, *filter;
} fxb_meshopt_view;

typedef struct {
    /* Fills `plain`, which has room for count times stride bytes. */
    fxb_status (*decode)(const fxb_meshopt_view *view, uint8_t *plain, fxb_error *error);
} fxb_meshopt_module;

#endif
