/* The checks that come before any write: no output replaces an input, or another output. */
#include "base/unicode.h"
#include "batch/steps.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    const char *key;     /* the same for two paths that some file system takes for one */
    const char *texture; /* NULL for the other files, which come last */
    const char *owner;   /* what a texture is made from */
    int place;
} claim;

static fxb_status refuse_overwrite(const char *path, const char *input, fxb_arena *arena, fxb_error *error) {
    if (strcmp(path, input) != 0) {
        return FXB_REFUSE(error, "%s: this is the input %s, which would be overwritten", path, input);
    }
    /* Most often the shell has expanded a pattern over the outputs of an earlier run. */
    const char *record = NULL;
    const bool is_own = fxb_picture_read_record(path, arena, &record, error) == FXB_OK && record;
    return FXB_REFUSE(error, "%s: this is an input, and would be overwritten%s", path,
                      is_own ? "; a folder or a pattern in quotes leaves out what fxbake wrote" : "");
}

/* What writing to a path would replace: "new/../a.png" leads nowhere only until its folder is made. */
static fxb_status find_replaced(const char *path, fxb_entry *entry, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = strstr(path, "/../") ? fxb_resolve_path(path, &scratch, &path, error) : FXB_OK;
    *entry = fxb_entry_at(path);
    fxb_arena_free(&scratch);
    return status;
}

static int compare_identities(const void *a, const void *b) {
    return fxb_entry_compare(((const fxb_dependency *)a)->entry, ((const fxb_dependency *)b)->entry);
}

static fxb_status guard_all(const fxb_plan *plan, fxb_list claims, fxb_arena *arena, fxb_error *error) {
    const size_t count = (size_t)plan->dependencies.count;
    fxb_dependency *read = FXB_NEW(arena, fxb_dependency, count);
    if (!read || count == 0) {
        return read ? FXB_OK : FXB_NO_MEMORY(error);
    }
    qsort(memcpy(read, plan->dependencies.items, count * sizeof *read), count, sizeof *read,
          compare_identities);
    for (int i = 0; i < claims.count; i++) {
        const char *path = ((const claim *)claims.items)[i].path;
        fxb_dependency output = {.path = path};
        FXB_TRY(find_replaced(path, &output.entry, error));
        const fxb_dependency *same = output.entry.kind == FXB_ENTRY_FILE
                                         ? bsearch(&output, read, count, sizeof *read, compare_identities)
                                         : NULL;
        if (same) {
            return refuse_overwrite(path, same->path, arena, error);
        }
    }
    return FXB_OK;
}

fxb_status fxb_plan_guard(const fxb_plan *plan, const char *path, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = guard_all(plan, (fxb_list){&(claim){.path = path}, 1}, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}

static int compare_claims(const void *a, const void *b) {
    const claim *first = a;
    const claim *second = b;
    const int order = strcmp(first->key, second->key);
    return order ? order : first->place - second->place;
}

static fxb_status refuse_clash(const claim *first, const claim *second, fxb_error *error) {
    const char *owners[2] = {first->owner, second->owner};
    if (!second->texture) {
        return FXB_REFUSE(error, "%s: this would clash with another output, %s", second->path, first->path);
    }
    if (first->owner == second->owner) {
        owners[0] = first->texture;
        owners[1] = second->texture;
    }
    if (strcmp(first->path, second->path) == 0) {
        return FXB_REFUSE(error, "%s and %s clash: both would be written to %s", owners[0], owners[1],
                          first->path);
    }
    return FXB_REFUSE(error, "%s and %s clash: %s and %s are one file, at least where letter case is ignored",
                      owners[0], owners[1], first->path, second->path);
}

static fxb_status add_claim(fxb_list *claims, claim next, bool resolved, fxb_arena *arena, fxb_error *error) {
    const char *whole = next.path;
    if (next.path && resolved) {
        FXB_TRY(fxb_resolve_path(next.path, arena, &whole, error));
    }
    next.key = whole ? fxb_unicode_fold(whole, arena) : NULL;
    next.place = claims->count;
    return next.key ? fxb_list_add(claims, &next, sizeof next, arena, error) : FXB_NO_MEMORY(error);
}

static fxb_status check(const fxb_plan *plan, fxb_list others, fxb_arena *arena, fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    /* Textures share one spelling of their folder, so their paths compare as text unless a name climbs. */
    const bool resolved = others.count > 0 || strstr(preset->keys.output.name, "./");
    fxb_list claims = {0};
    for (int i = -1; i < plan->input_count; i++) {
        const fxb_input *input = i < 0 ? NULL : &plan->inputs[i];
        for (int texture = 0; texture < preset->texture_count; texture++) {
            if (fxb_plan_writes(plan, texture, input)) {
                const claim next = {.path = fxb_plan_path(plan, texture, input, arena),
                                    .texture = preset->textures[texture].name,
                                    .owner = input ? input->path : preset->name};
                FXB_TRY(add_claim(&claims, next, resolved, arena, error));
            }
        }
    }
    for (int i = 0; i < others.count; i++) {
        const char *path = ((const char **)others.items)[i];
        FXB_TRY(add_claim(&claims, (claim){.path = path}, resolved, arena, error));
    }
    FXB_TRY(guard_all(plan, claims, arena, error));
    claim *sorted = claims.items;
    if (claims.count > 1) {
        qsort(sorted, (size_t)claims.count, sizeof *sorted, compare_claims);
    }
    for (int i = 1; i < claims.count; i++) {
        if (strcmp(sorted[i - 1].key, sorted[i].key) == 0) {
            return refuse_clash(&sorted[i - 1], &sorted[i], error);
        }
    }
    return FXB_OK;
}

fxb_status fxb_plan_check(const fxb_plan *plan, fxb_list others, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = check(plan, others, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}
