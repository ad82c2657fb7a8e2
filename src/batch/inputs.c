/* From files, folders, patterns and @lists to the list of inputs. */
#include "base/limits.h"
#include "base/path.h"
#include "base/unicode.h"
#include "batch/steps.h"
#include "mesh/mesh.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    fxb_plan *plan;
    fxb_arena *arena;
    fxb_error *error;
    fxb_search *files;
} finder;

/* A list may have been typed by hand or on Windows, but a name that exists is itself. */
static fxb_status add_line(finder *search, const char *folder, const char *line, size_t length) {
    char *name = fxb_path_join(fxb_path_root_length(line) ? "" : folder,
                               fxb_arena_printf(search->arena, "%.*s", (int)length, line), search->arena);
    if (!name) {
        return FXB_NO_MEMORY(search->error);
    }
    fxb_path_tidy_typed(name);
    char *end = strchr(name, '\0');
    if ((strchr(name, '\\') || isblank((unsigned char)end[-1])) &&
        fxb_entry_at(name).kind == FXB_ENTRY_MISSING) {
        while (isblank((unsigned char)end[-1])) {
            *--end = '\0';
        }
        for (char *at = strchr(name, '\\'); at; at = strchr(at, '\\')) {
            *at = '/';
        }
    }
    return fxb_search_keep_fault(search->files, name, fxb_search_add(search->files, name, search->error),
                                 search->error);
}

/* One name a line, relative to `folder`. Blank lines are skipped. */
static fxb_status add_listed(finder *search, const char *path, const char *folder) {
    fxb_bytes bytes;
    fxb_entry entry;
    FXB_TRY(fxb_plan_depend(search->plan, path, search->arena, &entry, search->error));
    FXB_TRY(fxb_file_read(path, FXB_MAX_LIST_FILE_BYTES + 1, search->arena, &bytes, search->error));
    const bool too_long = bytes.size > FXB_MAX_LIST_FILE_BYTES;
    FXB_TRY(fxb_unicode_to_utf8(&bytes, search->arena, search->error));
    if (too_long || strlen((const char *)bytes.data) != bytes.size) {
        return FXB_REFUSE(search->error, "%s: a list is text of up to %d bytes, with one name a line", path,
                          FXB_MAX_LIST_FILE_BYTES);
    }
    const char *text = fxb_unicode_skip_mark((const char *)bytes.data);
    const int first = search->files->found.count;
    for (text += strspn(text, "\r\n"); *text; text += strspn(text, "\r\n")) {
        const size_t length = strcspn(text, "\r\n");
        if (strspn(text, " \t") < length) {
            FXB_TRY(add_line(search, folder, text, length));
        }
        text += length;
    }
    return search->files->found.count > first ? FXB_OK
                                              : FXB_REFUSE(search->error, "%s: the list is empty", path);
}

/* "@list" is a list unless a file has that very name. In a preset, its folder has been put before the @. */
static fxb_status add_argument(finder *search, const char *name, const char *folder) {
    const size_t length = strlen(folder);
    const char *typed =
        length && strncmp(name, folder, length) == 0 && name[length] == '/' ? name + length + 1 : name;
    if (typed[0] != '@' || fxb_entry_at(name).kind != FXB_ENTRY_MISSING) {
        return fxb_search_add(search->files, name, search->error);
    }
    search->plan->searched = true;
    folder = typed == name ? "" : folder;
    const char *path = fxb_path_join(fxb_path_root_length(typed + 1) ? "" : folder, typed + 1, search->arena);
    return path ? add_listed(search, path, folder) : FXB_NO_MEMORY(search->error);
}

/* Equal for one file by any spelling of its folder, if it would give the same outputs. */
static int compare_files(const fxb_found *first, const fxb_found *second) {
    int order = fxb_entry_compare(first->entry, second->entry);
    order = order ? order : strcmp(fxb_path_name(first->path), fxb_path_name(second->path));
    order = order ? order : strcmp(first->branch, second->branch);
    return order || first->entry.inode ? order : strcmp(first->path, second->path);
}

static int compare_places(const void *a, const void *b) {
    const fxb_found *first = *(const fxb_found *const *)a;
    const fxb_found *second = *(const fxb_found *const *)b;
    const int order = compare_files(first, second);
    return order ? order : (first > second) - (first < second);
}

/* Overlapping patterns may find one file twice. Marks each repeat. */
static fxb_status find_repeats(fxb_list found, fxb_arena *arena, bool **repeated, fxb_error *error) {
    const int count = found.count;
    fxb_found *files = found.items;
    fxb_found **sorted = FXB_NEW(arena, fxb_found *, count);
    *repeated = FXB_NEW(arena, bool, count);
    if (!sorted || !*repeated) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        sorted[i] = &files[i];
    }
    qsort(sorted, (size_t)count, sizeof(const fxb_found *), compare_places);
    for (int i = 1, kept = 0; i < count; i++) {
        const char **description = &sorted[kept]->description;
        const bool same = compare_files(sorted[i], sorted[kept]) == 0;
        *description = same && !*description ? sorted[i]->description : *description;
        /* Two descriptions of one picture are two inputs, which clash. */
        const bool repeats =
            same && (!sorted[i]->description ||
                     fxb_entry_same(fxb_entry_at(*description), fxb_entry_at(sorted[i]->description)));
        (*repeated)[sorted[i] - files] = repeats;
        kept = repeats ? kept : i;
    }
    return FXB_OK;
}

bool fxb_plan_takes_meshes(const fxb_plan *plan) {
    if (plan->for_effect) {
        return true;
    }
    bool needs_pictures = false;
    for (int i = 0; i < plan->preset->texture_count; i++) {
        const fxb_preset_texture *texture = &plan->preset->textures[i];
        if (texture->storage.write && texture->type->input != FXB_INPUT_UNUSED &&
            !texture->type->pictures_only) {
            return true;
        }
        needs_pictures = needs_pictures || (texture->storage.write && texture->type->pictures_only);
    }
    return !needs_pictures;
}

static fxb_status find_picture(const finder *search, fxb_found *file) {
    fxb_input input = {.path = file->path};
    const fxb_status status = fxb_input_find_picture(&input, search->arena, search->error);
    if (status == FXB_OK && !input.description) {
        return FXB_OK;
    }
    FXB_TRY(fxb_plan_depend(search->plan, file->path, search->arena, &(fxb_entry){0}, search->error));
    if (status == FXB_BAD_INPUT) {
        file->fault = fxb_arena_printf(search->arena, "%s", search->error->message);
        return file->fault ? FXB_OK : FXB_NO_MEMORY(search->error);
    }
    *file = (fxb_found){input.path, file->branch, fxb_entry_at(input.path), NULL, input.description};
    return status;
}

fxb_status fxb_plan_search(fxb_plan *plan, fxb_list names, fxb_search *search, fxb_error *error) {
    finder state = {plan, search->arena, error, search};
    const char *folder = names.count ? "" : plan->preset->inputs_folder;
    names = names.count ? names : plan->preset->keys.inputs;
    search->takes_meshes = fxb_plan_takes_meshes(plan);
    for (int i = 0; i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        FXB_TRY(fxb_search_keep_fault(search, name, add_argument(&state, name, folder), error));
    }
    for (int i = 0; i < search->found.count; i++) {
        fxb_found *file = (fxb_found *)search->found.items + i;
        FXB_TRY(file->fault ? FXB_OK : find_picture(&state, file));
    }
    return FXB_OK;
}

fxb_status fxb_candidate_add(const fxb_found *file, bool wanted, fxb_arena *arena, fxb_list *candidates,
                             fxb_error *error) {
    const fxb_candidate next = {{.path = file->path,
                                 .description = file->description,
                                 .name = fxb_path_stem(file->path, arena),
                                 .branch = file->branch,
                                 .kind = file->entry.kind,
                                 .is_mesh = !file->fault && fxb_mesh_has_ending(file->path),
                                 .fault = file->fault},
                                file->path,
                                file->entry,
                                wanted};
    return next.input.name ? fxb_list_add(candidates, &next, sizeof next, arena, error)
                           : FXB_NO_MEMORY(error);
}

fxb_status fxb_plan_find_candidates(fxb_plan *plan, fxb_arena *arena, fxb_list *candidates,
                                    fxb_error *error) {
    fxb_search search = {.arena = arena};
    FXB_TRY(fxb_plan_search(plan, plan->names, &search, error));
    plan->found = search.found;
    plan->unreadable = search.unreadable;
    plan->twins = search.twins;
    plan->unreachable = search.unreachable;
    plan->searched = plan->searched || search.folders.count > 0;
    FXB_TRY(fxb_list_extend(&plan->dependencies, search.folders, sizeof(fxb_dependency), arena, error));
    bool *repeated = NULL;
    FXB_TRY(find_repeats(search.found, arena, &repeated, error));
    const fxb_found *files = search.found.items;
    int faults = 0;
    for (int i = 0; i < search.found.count; i++) {
        const fxb_dependency dependency = {files[i].path, files[i].entry};
        FXB_TRY(repeated[i] ? FXB_OK : fxb_candidate_add(&files[i], true, arena, candidates, error));
        FXB_TRY(repeated[i] || files[i].fault
                    ? FXB_OK
                    : fxb_list_add(&plan->dependencies, &dependency, sizeof dependency, arena, error));
        faults += files[i].fault != NULL;
    }
    if (faults && faults == search.found.count) {
        return FXB_REFUSE(error, "%s", files[0].fault);
    }
    return plan->names.count && fxb_plan_has_project(plan) ? fxb_plan_locate(plan, arena, candidates, error)
                                                           : FXB_OK;
}
