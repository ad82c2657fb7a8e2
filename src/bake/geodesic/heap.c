/* The priority queue of fast marching: a binary heap that grows in an arena. */
#include "bake/geodesic/heap.h"

#include <string.h>

static bool grow(fxb_heap *heap) {
    const size_t capacity = heap->capacity ? 4 * heap->capacity : 1024;
    fxb_heap_entry *entries = heap->failed ? NULL : FXB_NEW_UNSET(heap->arena, fxb_heap_entry, capacity);
    if (!entries) {
        *heap = (fxb_heap){.failed = true};
        return false;
    }
    if (heap->count) {
        memcpy(entries, heap->entries, heap->count * sizeof *entries);
    }
    heap->entries = entries;
    heap->capacity = capacity;
    return true;
}

void fxb_heap_push(fxb_heap *heap, float key, int item) {
    if (heap->count == heap->capacity && !grow(heap)) {
        return;
    }
    size_t at = heap->count++;
    for (; at > 0 && heap->entries[(at - 1) / 2].key > key; at = (at - 1) / 2) {
        heap->entries[at] = heap->entries[(at - 1) / 2];
    }
    heap->entries[at] = (fxb_heap_entry){key, item};
}

bool fxb_heap_pop(fxb_heap *heap, fxb_heap_entry *least) {
    if (heap->count == 0) {
        return false;
    }
    fxb_heap_entry *entries = heap->entries;
    *least = entries[0];
    const fxb_heap_entry last = entries[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += entries[child + 1].key < entries[child].key; /* past the end it meets `last`: harmless */
        if (entries[child].key >= last.key) {
            break;
        }
        entries[at] = entries[child];
    }
    entries[at] = last;
    return true;
}
