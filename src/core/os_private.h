/* What the system modules share. */
#ifndef FXBAKE_CORE_OS_PRIVATE_H
#define FXBAKE_CORE_OS_PRIVATE_H

#include "fxbake/file.h"
#include "fxbake/os.h"

/* Describes an errno. The machine's failures are FXB_SYSTEM; the rest get the status `otherwise`. */
FXB_MUST_USE fxb_status fxb_os_failure(int failure, const char *path, fxb_status otherwise, fxb_error *error);

/* A file or folder that must not outlive the program. */
typedef struct fxb_temporary {
    struct fxb_temporary *older;
    char *path; /* a folder's ends in XXXXXX until it is made */
    bool is_folder;
    int descriptor; /* of a file */
} fxb_temporary;

/* Creates and lists it in one step, as far as a signal can tell. Gives errno. */
int fxb_temporary_create(fxb_temporary *temporary);

/* Takes it off the list, and off the disk if `remove` is set. */
void fxb_temporary_end(fxb_temporary *temporary, bool remove);

/* Call before making a file or folder: one inside a temporary folder must go with it. Gives errno. */
int fxb_temporary_expect(const char *path);

#endif
