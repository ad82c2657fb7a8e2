/* Between fxbake's paths and failures and those of Windows. */
#ifndef FXBAKE_OS_WINDOWS_NAMES_H
#define FXBAKE_OS_WINDOWS_NAMES_H

#include "os/system.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    wchar_t text[FXB_PATH_BYTES];
} fxb_wide_path;

/*
 * The absolute path in the form that begins with \\?\, in which Windows sets no limit of 260 characters and
 * takes no name for a device. Gives errno.
 */
int fxb_windows_path(const char *path, fxb_wide_path *wide);

/* False if the text does not fit in `size` bytes. */
bool fxb_windows_narrow(const wchar_t *wide, char *text, int size);

typedef void (*fxb_function)(void);

/* From one of the system's libraries that the program does not link to. NULL if there is none. */
fxb_function fxb_windows_function(const wchar_t *library, const char *name);

/* 0 after a call that succeeded; else the errno that is nearest to its failure. */
int fxb_windows_failure(bool succeeded);

#endif
