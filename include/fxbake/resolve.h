/* Where a path really leads. */
#ifndef FXBAKE_RESOLVE_H
#define FXBAKE_RESOLVE_H

#include "fxbake/arena.h"

/* The absolute path with no links or dots among its folders, which need not exist yet. "" is "./". */
FXB_MUST_USE fxb_status fxb_resolve_path(const char *path, fxb_arena *arena, const char **whole,
                                         fxb_error *error);

#endif
