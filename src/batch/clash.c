/* The checks that come before any write: no output replaces an input, or another output. */
#include "base/unicode.h"
#include "batch/steps.h"
#include "mesh/mesh.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    const char *key;     /* the same for two paths that some file system takes for one */
    const char *texture; /* NULL for the other files, which come last */
    const char *owner;   /* what a texture is made from */
    int place;
} output_name;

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

static fxb_status guard_all(const fxb_plan *plan, fxb_list names, fxb_arena *arena, fxb_error *error) {
    const size_t count = (size_t)plan->dependencies.count;
    fxb_dependency *read = FXB_NEW(arena, fxb_dependency, count);
    if (!read || count == 0) {
        return read ? FXB_OK : FXB_NO_MEMORY(error);
    }
    qsort(memcpy(read, plan->dependencies.items, count * sizeof *read), count, sizeof *read,
          compare_identities);
    for (int i = 0; i < names.count; i++) {
        const char *path = ((const output_name *)names.items)[i].path;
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
    const fxb_status status = guard_all(plan, (fxb_list){&(output_name){.path = path}, 1}, &scratch, error);
    fxb_arena_free(&scratch);
    return status;
}

static fxb_status add_mesh_file(struct fxb_files_of_meshes *known, const char *path, fxb_error *error) {
    const fxb_dependency file = {fxb_arena_printf(known->arena, "%s", path), fxb_entry_at(path)};
    return file.path ? fxb_list_add(&known->files, &file, sizeof file, known->arena, error)
                     : FXB_NO_MEMORY(error);
}

/* A mesh that is refused is reported in its own turn, and still keeps the files that it was found to name. */
static fxb_status add_mesh_files(const fxb_plan *plan, const char *path, fxb_arena *scratch,
                                 fxb_error *error) {
    fxb_mesh mesh = {0};
    const fxb_status status = fxb_mesh_load(path, &plan->preset->keys.mesh, scratch, &mesh, error);
    FXB_TRY(status == FXB_SYSTEM ? status : FXB_OK);
    for (int i = 1; i < mesh.file_count; i++) {
        FXB_TRY(add_mesh_file(plan->mesh_files, mesh.files[i], error));
    }
    return FXB_OK;
}

static fxb_status list_mesh_files(const fxb_plan *plan, fxb_error *error) {
    fxb_status status = FXB_OK;
    for (int i = 0; !plan->mesh_files->listed && status == FXB_OK && i < plan->input_count; i++) {
        fxb_arena scratch = {0};
        status =
            plan->inputs[i].is_mesh ? add_mesh_files(plan, plan->inputs[i].path, &scratch, error) : FXB_OK;
        fxb_arena_free(&scratch);
    }
    plan->mesh_files->listed = status == FXB_OK;
    return status;
}

fxb_status fxb_plan_guard_meshes(const fxb_plan *plan, const char *path, fxb_error *error) {
    if (plan->mesh_count == 0) {
        return FXB_OK;
    }
    fxb_status status = FXB_OK;
#pragma omp critical(fxb_mesh_files)
    status = list_mesh_files(plan, error);
    FXB_TRY(status);
    return fxb_plan_guard(&(fxb_plan){.dependencies = plan->mesh_files->files}, path, error);
}

static int compare_names(const void *a, const void *b) {
    const output_name *first = a;
    const output_name *second = b;
    const int order = strcmp(first->key, second->key);
    return order ? order : first->place - second->place;
}

static fxb_status refuse_clash(const output_name *first, const output_name *second, fxb_error *error) {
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

static fxb_status add_name(fxb_list *names, output_name next, bool resolved, fxb_arena *arena,
                           fxb_error *error) {
    const char *whole = next.path;
    if (next.path && resolved) {
        FXB_TRY(fxb_resolve_path(next.path, arena, &whole, error));
    }
    next.key = whole ? fxb_unicode_fold(whole, arena) : NULL;
    next.place = names->count;
    return next.key ? fxb_list_add(names, &next, sizeof next, arena, error) : FXB_NO_MEMORY(error);
}

static fxb_status add_textures(const fxb_plan *plan, const fxb_input *input, bool resolved, fxb_arena *arena,
                               fxb_list *names, fxb_error *error) {
    for (int texture = 0; texture < plan->preset->texture_count; texture++) {
        if (fxb_plan_writes(plan, texture, input)) {
            const output_name next = {.path = fxb_plan_path(plan, texture, input, arena),
                                      .texture = plan->preset->textures[texture].name,
                                      .owner = input ? input->path : plan->preset->name};
            FXB_TRY(add_name(names, next, resolved, arena, error));
        }
    }
    return FXB_OK;
}

static fxb_status check(const fxb_plan *plan, fxb_list others, fxb_arena *arena, fxb_error *error) {
    /* Textures share one spelling of their folder, so their paths compare as text unless a name climbs. */
    const bool resolved = others.count > 0 || plan->preset->keys.rules.count > 0 ||
                          strstr(plan->preset->keys.output.name, "./");
    fxb_list names = {0};
    for (int i = -1; i < plan->input_count; i++) {
        const fxb_input *input = i < 0 ? NULL : &plan->inputs[i];
        const fxb_plan own = fxb_plan_for(plan, input);
        FXB_TRY(add_textures(&own, input, resolved, arena, &names, error));
    }
    for (int i = 0; i < others.count; i++) {
        const char *path = ((const char **)others.items)[i];
        FXB_TRY(add_name(&names, (output_name){.path = path}, resolved, arena, error));
    }
    FXB_TRY(guard_all(plan, names, arena, error));
    output_name *sorted = names.items;
    if (names.count > 1) {
        qsort(sorted, (size_t)names.count, sizeof *sorted, compare_names);
    }
    for (int i = 1; i < names.count; i++) {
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
