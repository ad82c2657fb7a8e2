/* Arenas: a list of blocks, each from the allocator or straight from the system. */
#include "base/arena.h"

#include "os/pages.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

/* From MAP_FROM bytes, one huge page is cheaper to touch than the small pages that it replaces. */
enum { LINE = 64, MAP_FROM = 768 << 10 };

/* Most texts are shorter, and are formatted only once. */
enum { SHORT_TEXT = 1024 };

struct fxb_block {
    struct fxb_block *older;
    size_t mapped; /* 0 for a block from malloc */
    void *object;
    void (*release)(void *);
};

static void push(fxb_arena *arena, struct fxb_block *block) {
    block->older = __atomic_exchange_n(&arena->newest, block, __ATOMIC_ACQ_REL);
}

void *fxb_arena_alloc(fxb_arena *arena, size_t count, size_t size, bool zeroed) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        return NULL;
    }
    /* The sanitizer guards only what comes from the allocator. */
    const bool map = bytes >= MAP_FROM && !SANITIZED;
    /* Aligning by hand is quicker than the allocator's own way. */
    const size_t whole = (map ? LINE : sizeof(struct fxb_block) + LINE - 1) + bytes;
    struct fxb_block *block = map ? fxb_os_map(whole, zeroed) : malloc(whole);
    if (!block) {
        return NULL;
    }
    *block = (struct fxb_block){.mapped = map ? whole : 0};
    push(arena, block);
    char *room = (char *)(block + 1) + -(uintptr_t)(block + 1) % LINE;
#if SANITIZED
    ASAN_POISON_MEMORY_REGION(room + bytes, (size_t)((char *)block + whole - (room + bytes)));
#endif
    return zeroed && !map ? memset(room, 0, bytes) : room;
}

char *fxb_arena_vprintf(fxb_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char first_try[SHORT_TEXT];
    const int length = vsnprintf(first_try, sizeof first_try, format, again);
    va_end(again);
    char *text = length < 0 ? NULL : FXB_NEW_UNSET(arena, char, (size_t)length + 1);
    if (text && length < SHORT_TEXT) {
        memcpy(text, first_try, (size_t)length + 1);
    } else if (text) {
        vsnprintf(text, (size_t)length + 1, format, arguments);
    }
    return text;
}

char *fxb_arena_printf(fxb_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = fxb_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *fxb_arena_adopt(fxb_arena *arena, void *object, void (*release)(void *)) {
    if (!object) {
        return NULL;
    }
    struct fxb_block *block = malloc(sizeof *block);
    if (!block) {
        release(object);
        return NULL;
    }
    *block = (struct fxb_block){.object = object, .release = release};
    push(arena, block);
    return object;
}

void fxb_arena_free(fxb_arena *arena) {
    struct fxb_block *block = arena->newest;
    arena->newest = NULL;
    while (block) {
        struct fxb_block *older = block->older;
        if (block->release) {
            block->release(block->object);
        }
        if (block->mapped) {
            fxb_os_unmap(block, block->mapped);
        } else {
            free(block);
        }
        block = older;
    }
}

static void free_child(void *child) {
    fxb_arena_free(child);
}

fxb_arena *fxb_arena_child(fxb_arena *parent) {
    return fxb_arena_adopt(parent, FXB_NEW(parent, fxb_arena, 1), free_child);
}
