/* Lists that double as they grow. */
#include "base/list.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 8 };

fxb_status fxb_list_add(fxb_list *list, const void *item, size_t size, fxb_arena *arena, fxb_error *error) {
    /* The capacity doubles, so a list is full when its count is a power of two. */
    const size_t count = (size_t)list->count;
    if (count == 0 || (count >= FIRST_CAPACITY && (count & (count - 1)) == 0)) {
        void *items = fxb_arena_alloc(arena, count ? 2 * count : FIRST_CAPACITY, size, false);
        if (!items) {
            return FXB_NO_MEMORY(error);
        }
        list->items = count ? memcpy(items, list->items, count * size) : items;
    }
    memcpy((char *)list->items + count * size, item, size);
    list->count++;
    return FXB_OK;
}

fxb_status fxb_list_extend(fxb_list *list, fxb_list more, size_t size, fxb_arena *arena, fxb_error *error) {
    for (int i = 0; i < more.count; i++) {
        FXB_TRY(fxb_list_add(list, (const char *)more.items + (size_t)i * size, size, arena, error));
    }
    return FXB_OK;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void fxb_list_sort_texts(fxb_list *list) {
    if (list->count > 1) {
        qsort(list->items, (size_t)list->count, sizeof(const char *), compare_texts);
    }
}
