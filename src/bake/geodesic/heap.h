/* A binary heap that gives back its items least key first, for fronts that move on in order of distance. */
#ifndef FXBAKE_BAKE_GEODESIC_HEAP_H
#define FXBAKE_BAKE_GEODESIC_HEAP_H

#include "base/arena.h"

typedef struct {
    float key;
    int item;
} fxb_heap_entry;

/* Start one as {.arena = arena}. A push that finds no memory empties it and sets `failed`. */
typedef struct {
    fxb_arena *arena;
    fxb_heap_entry *entries;
    size_t count, capacity;
    bool failed;
} fxb_heap;

void fxb_heap_push(fxb_heap *heap, float key, int item);

/* False once it is empty. */
bool fxb_heap_pop(fxb_heap *heap, fxb_heap_entry *least);

#endif
