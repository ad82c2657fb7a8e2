/*
 * Finding the numbered series among a plan's inputs. Each is judged before anything is baked, from its ends,
 * so that a picture's reading does not depend on which of the others are stale.
 */
#include "base/path.h"
#include "batch/steps.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_SERIES = 3 };

/* An input, and where the last number in its name lies within its path. */
typedef struct {
    fxb_input *input;
    size_t start, end;
} numbered;

static bool find_number(fxb_input *input, numbered *found) {
    const char *name = fxb_path_name(input->path);
    const char *end = fxb_path_ending(input->path);
    while (end > name && !isdigit((unsigned char)end[-1])) {
        end--;
    }
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1])) {
        start--;
    }
    *found = (numbered){input, (size_t)(start - input->path), (size_t)(end - input->path)};
    return start < end;
}

/* 0 for paths that differ only in their numbers. */
static int compare_series(const numbered *a, const numbered *b) {
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    const int order = memcmp(a->input->path, b->input->path, a->start);
    return order ? order : strcmp(a->input->path + a->end, b->input->path + b->end);
}

static int compare(const void *first, const void *second) {
    const numbered *a = first;
    const numbered *b = second;
    const int order = compare_series(a, b);
    return order ? order : fxb_path_compare_natural(a->input->path, b->input->path);
}

/* Most series are settled by their first picture, and nearly all the rest by their last. */
static fxb_status judge(const numbered *series, int count, const fxb_mask_params *params, fxb_arena *scratch,
                        int *invert, fxb_error *error) {
    fxb_image pictures[3];
    FXB_TRY(fxb_picture_read(series[0].input->path, scratch, &pictures[0], error));
    if (!fxb_mask_is_reversible(&pictures[0], params)) {
        return FXB_OK;
    }
    FXB_TRY(fxb_picture_read(series[count - 1].input->path, scratch, &pictures[1], error));
    int by_ends = FXB_INVERT_AUTO;
    FXB_TRY(fxb_mask_series_invert(pictures, 2, params, scratch, &by_ends, error));
    if (by_ends == FXB_INVERT_AUTO) {
        return FXB_OK;
    }
    pictures[2] = pictures[1];
    FXB_TRY(fxb_picture_read(series[count / 2].input->path, scratch, &pictures[1], error));
    return fxb_mask_series_invert(pictures, 3, params, scratch, invert, error);
}

/* A picture that cannot be read is reported in its turn, and does not stop the others. */
static fxb_status settle(const numbered *series, int count, const fxb_mask_params *params, fxb_error *error) {
    fxb_arena scratch = {0};
    int invert = FXB_INVERT_AUTO;
    const fxb_status status = judge(series, count, params, &scratch, &invert, error);
    fxb_arena_free(&scratch);
    for (int i = 0; i < count; i++) {
        series[i].input->invert = invert;
    }
    return status == FXB_SYSTEM ? status : FXB_OK;
}

fxb_status fxb_plan_read_series(fxb_plan *plan, fxb_arena *arena, fxb_error *error) {
    const fxb_mask_params *params = &plan->preset->keys.mask;
    if (plan->input_count < SHORTEST_SERIES || params->invert != FXB_INVERT_AUTO) {
        return FXB_OK;
    }
    numbered *all = FXB_NEW(arena, numbered, plan->input_count);
    if (!all) {
        return FXB_NO_MEMORY(error);
    }
    int count = 0;
    for (fxb_input *input = plan->inputs; input < plan->inputs + plan->input_count; input++) {
        count += !input->fault && !input->is_mesh && input->kind == FXB_ENTRY_FILE &&
                 find_number(input, &all[count]);
    }
    qsort(all, (size_t)count, sizeof *all, compare);
    for (int first = 0, end = 1; end <= count; end++) {
        if (end == count || compare_series(&all[first], &all[end])) {
            FXB_TRY(end - first < SHORTEST_SERIES ? FXB_OK : settle(all + first, end - first, params, error));
            first = end;
        }
    }
    return FXB_OK;
}
