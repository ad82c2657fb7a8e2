/* Every system call. A port to another system replaces src/core/os*.c and nothing else. */
#ifndef FXBAKE_OS_H
#define FXBAKE_OS_H

#include "fxbake/error.h"

#include <stdbool.h>
#include <stddef.h>

/* Zeroed memory straight from the system, on huge pages where it has them. NULL on failure. */
void *fxb_os_map(size_t size);
void fxb_os_unmap(void *memory, size_t size);

/* A function to look up in a shared library, and the function pointer that receives it. */
typedef struct {
    const char *name;
    void *pointer;
} fxb_symbol;

/* Loads a library on first need, so that jobs which do not use it do not pay for it at start-up. */
FXB_MUST_USE fxb_status fxb_os_load_library(const char *soname, const fxb_symbol *symbols, size_t count,
                                            fxb_error *error);

#endif
