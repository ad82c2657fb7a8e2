/* Arrays that know their length. */
#ifndef FXBAKE_BASE_LIST_H
#define FXBAKE_BASE_LIST_H

#include "base/arena.h"

typedef struct {
    void *items;
    int count;
} fxb_list;

/* Appends a copy of `item`. The list must have begun empty and grown only through this function. */
FXB_MUST_USE fxb_status fxb_list_add(fxb_list *list, const void *item, size_t size, fxb_arena *arena,
                                     fxb_error *error);

/* The same for each item of `more`. */
FXB_MUST_USE fxb_status fxb_list_extend(fxb_list *list, fxb_list more, size_t size, fxb_arena *arena,
                                        fxb_error *error);

/* Sorts a list of const char * by their bytes. */
void fxb_list_sort_texts(fxb_list *list);

#endif
