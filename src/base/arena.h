/*
 * Ownership. A function that returns memory takes the arena that will own it, so objects need no
 * destructors and a failure needs no unwinding. A zeroed arena is empty. Threads may share one.
 */
#ifndef FXBAKE_BASE_ARENA_H
#define FXBAKE_BASE_ARENA_H

#include "base/error.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct fxb_block *newest;
} fxb_arena;

/* Room for `count` items, aligned to a cache line. NULL when memory runs out or the size overflows. */
FXB_MUST_USE void *fxb_arena_alloc(fxb_arena *arena, size_t count, size_t size, bool zeroed);

#define FXB_NEW(arena, type, count) ((type *)fxb_arena_alloc(arena, (size_t)(count), sizeof(type), true))
#define FXB_NEW_UNSET(arena, type, count) \
    ((type *)fxb_arena_alloc(arena, (size_t)(count), sizeof(type), false))

/* A formatted string, or NULL. */
FXB_MUST_USE char *fxb_arena_printf(fxb_arena *arena, const char *format, ...) FXB_PRINTF(2, 3);
FXB_MUST_USE char *fxb_arena_vprintf(fxb_arena *arena, const char *format, va_list arguments)
    FXB_PRINTF(2, 0);

/* Hands a library's object to the arena and returns it. On failure it is released, and NULL returned. */
FXB_MUST_USE void *fxb_arena_adopt(fxb_arena *arena, void *object, void (*release)(void *));

/* An empty arena that is freed with `parent`, and may be freed sooner. NULL if memory runs out. */
FXB_MUST_USE fxb_arena *fxb_arena_child(fxb_arena *parent);

/* Releases everything, newest first, and leaves the arena empty. */
void fxb_arena_free(fxb_arena *arena);

#endif
