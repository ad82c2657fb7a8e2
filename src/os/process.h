/* The process: how it ends, its terminal and its clock. */
#ifndef FXBAKE_OS_PROCESS_H
#define FXBAKE_OS_PROCESS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* A function to look up in a shared library, and the function pointer that receives it. */
typedef struct {
    const char *name;
    void *pointer;
} fxb_symbol;

/* Loads a library on first need, so that jobs which do not use it do not pay for it at start-up. */
FXB_MUST_USE fxb_status fxb_os_load_library(const char *soname, const fxb_symbol *symbols, size_t count,
                                            fxb_error *error);

/*
 * From now on a signal that ends the program first removes its temporary files. So does a library that
 * calls exit, as libgomp does when it cannot get memory or threads; the status is then FXB_SYSTEM.
 */
void fxb_os_begin(void);

/* Says that the coming exit is the program's own. */
void fxb_os_end(void);

/* The width of the terminal that a stream goes to, or 0 if it goes elsewhere. */
int fxb_os_terminal_width(FILE *stream);

/* Seconds on a clock that never steps. */
double fxb_os_seconds(void);

void fxb_os_sleep(int milliseconds);

/* Whether a name matches a pattern with the shell's *, ? and [ ]. */
bool fxb_os_name_matches(const char *pattern, const char *name);

#endif
