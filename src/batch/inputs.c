/* From files, folders, patterns and @lists to the list of inputs. */
#include "base/limits.h"
#include "base/path.h"
#include "batch/steps.h"
#include "mesh/mesh.h"
#include "os/process.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { FILES_WORTH_THREADS = 64 };

typedef struct {
    fxb_plan *plan;
    fxb_arena *arena;
    fxb_error *error;
    fxb_list found;    /* found_file */
    bool takes_meshes; /* from folders */
} finder;

typedef struct {
    fxb_input input;
    fxb_entry entry;
    bool dropped;
} found_file;

/* A place in a search. */
typedef struct place {
    const char *path;
    const char *branch; /* the folders since the search began to choose; NULL before that */
    fxb_entry entry;
    const struct place *parent;
} place;

static fxb_status add_file(finder *search, const char *path, const char *branch, fxb_entry entry) {
    const found_file file = {{path, fxb_path_stem(path, search->arena), branch ? branch : "", entry.kind,
                              fxb_mesh_has_ending(path), NULL},
                             entry,
                             false};
    return file.input.name ? fxb_list_add(&search->found, &file, sizeof file, search->arena, search->error)
                           : FXB_NO_MEMORY(search->error);
}

/* A search that is refused becomes an input that fails, so that it stops no other. */
static fxb_status keep_fault(finder *search, const char *path, fxb_status status) {
    if (status != FXB_BAD_INPUT) {
        return status;
    }
    const found_file file = {
        .input = {.path = path,
                  .name = "",
                  .branch = "",
                  .fault = fxb_arena_printf(search->arena, "%s", search->error->message)}};
    return file.input.fault ? fxb_list_add(&search->found, &file, sizeof file, search->arena, search->error)
                            : FXB_NO_MEMORY(search->error);
}

/* A link may lead back to a folder above. */
static bool is_loop(const place *here) {
    for (const place *above = here->parent; above; above = above->parent) {
        if (above->branch && fxb_entry_same(above->entry, here->entry)) {
            return true;
        }
    }
    return false;
}

/* "*.png" also finds "CLOUD.PNG". */
static fxb_status match_name(finder *search, const char *pattern, const char *name, bool *matches) {
    *matches = fxb_os_name_matches(pattern, name);
    if (!*matches && strpbrk(fxb_path_ending(name), "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
        char *lower = fxb_arena_printf(search->arena, "%s", name);
        if (!lower) {
            return FXB_NO_MEMORY(search->error);
        }
        for (char *at = lower + (fxb_path_ending(name) - name); *at; at++) {
            *at = (char)tolower((unsigned char)*at);
        }
        *matches = fxb_os_name_matches(pattern, lower);
    }
    return FXB_OK;
}

static fxb_status walk(finder *search, const place *here, const char *rest);

static fxb_status step_into(finder *search, const place *folder, const char *name, const char *rest) {
    place next = {
        .path = fxb_path_join(folder->path, name, search->arena), .branch = folder->branch, .parent = folder};
    if (!next.path) {
        return FXB_NO_MEMORY(search->error);
    }
    next.entry = fxb_entry_at(next.path);
    if (next.entry.kind == FXB_ENTRY_FOLDER && next.branch) {
        if (is_loop(&next)) {
            return FXB_OK;
        }
        next.branch = fxb_path_join(folder->branch, name, search->arena);
        if (!next.branch) {
            return FXB_NO_MEMORY(search->error);
        }
    }
    return walk(search, &next, rest);
}

/* Follows `rest` from each entry of a folder that matches `part`. "**" matches any depth of folders. */
static fxb_status walk_entries(finder *search, const place *here, const char *part, const char *rest) {
    const place folder = {here->path, here->branch ? here->branch : "", here->entry, here->parent};
    fxb_entry entry;
    fxb_list names;
    FXB_TRY(fxb_plan_depend(search->plan, here->path[0] ? here->path : ".", search->arena, &entry,
                            search->error));
    FXB_TRY(
        keep_fault(search, here->path, fxb_folder_list(here->path, search->arena, &names, search->error)));
    for (int i = 0; i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        bool matches = false;
        FXB_TRY(match_name(search, part, name, &matches));
        if (matches) {
            FXB_TRY(step_into(search, &folder, name, rest));
        }
    }
    return FXB_OK;
}

/* Collects what the pattern `rest` finds from `here`. Where it ends at a folder, that is all below it. */
static fxb_status walk(finder *search, const place *here, const char *rest) {
    rest += strspn(rest, "/");
    if (here->entry.kind != FXB_ENTRY_FOLDER) {
        const bool readable =
            fxb_picture_has_ending(here->path) || (search->takes_meshes && fxb_mesh_has_ending(here->path));
        return here->entry.kind == FXB_ENTRY_FILE && !rest[0] && readable
                   ? add_file(search, here->path, here->branch, here->entry)
                   : FXB_OK;
    }
    if (!rest[0] || strcmp(rest, "**") == 0) {
        return walk_entries(search, here, "*", "");
    }
    const size_t length = strcspn(rest, "/");
    const char *part = fxb_arena_printf(search->arena, "%.*s", (int)length, rest);
    const char *literal = fxb_path_join(here->path, part, search->arena);
    if (!literal) {
        return FXB_NO_MEMORY(search->error);
    }
    if (strcmp(part, "**") == 0) {
        FXB_TRY(walk(search,
                     &(place){here->path, here->branch ? here->branch : "", here->entry, here->parent},
                     rest + length));
        return walk_entries(search, here, "*", rest);
    }
    /* A name that exists is itself, even if it looks like a pattern: "art [old]". */
    if (!here->branch && fxb_entry_at(literal).kind != FXB_ENTRY_MISSING) {
        return step_into(search, here, part, rest + length);
    }
    return walk_entries(search, here, part, rest + length);
}

static bool is_own_output(const fxb_input *input, bool *no_memory) {
    fxb_arena scratch = {0};
    fxb_error error;
    const char *record = NULL;
    /* A file that cannot be read stays in, and is reported in its turn. */
    *no_memory = !input->is_mesh && !input->fault &&
                 fxb_picture_read_record(input->path, &scratch, &record, &error) == FXB_SYSTEM;
    fxb_arena_free(&scratch);
    return record != NULL;
}

static fxb_status drop_own_outputs(finder *search, int first, const char *name) {
    found_file *files = search->found.items;
    const int count = search->found.count;
    int kept = 0;
    int failures = 0;
#pragma omp parallel for reduction(+ : kept, failures) if (count - first >= FILES_WORTH_THREADS)
    for (int i = first; i < count; i++) {
        bool failed = false;
        files[i].dropped = is_own_output(&files[i].input, &failed);
        kept += !files[i].dropped;
        failures += failed;
    }
    if (failures) {
        return FXB_FAIL(search->error, FXB_SYSTEM,
                        "%s: out of memory, or the disk failed, while reading this", name);
    }
    return kept ? FXB_OK
                : FXB_REFUSE(search->error, "%s: no input found here%s", name,
                             count > first ? ", only files that fxbake wrote" : "");
}

static fxb_status add_name(finder *search, const char *name) {
    const fxb_entry entry = fxb_entry_at(name);
    const int first = search->found.count;
    if (entry.kind == FXB_ENTRY_FOLDER && name[0]) {
        FXB_TRY(walk(search, &(place){.path = name, .entry = entry}, ""));
    } else if (entry.kind == FXB_ENTRY_MISSING && strpbrk(name, "*?[")) {
        const char *root = name[0] == '/' ? "/" : "";
        FXB_TRY(walk(search, &(place){.path = root, .entry = fxb_entry_at(root)}, name));
        /* Brackets alone are more often part of a missing file's name than a pattern. */
        if (search->found.count == first && !strpbrk(name, "*?")) {
            return add_file(search, name, "", entry);
        }
    } else {
        return name[0] ? add_file(search, name, "", entry)
                       : FXB_REFUSE(search->error, "an input's name is empty");
    }
    return drop_own_outputs(search, first, name);
}

/* A list may have been typed by hand or on Windows, but a name that exists is itself. */
static fxb_status add_line(finder *search, const char *folder, const char *line, size_t length) {
    char *name = fxb_path_join(line[0] == '/' ? "" : folder,
                               fxb_arena_printf(search->arena, "%.*s", (int)length, line), search->arena);
    if (!name) {
        return FXB_NO_MEMORY(search->error);
    }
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
    return keep_fault(search, name, add_name(search, name));
}

/* One name a line, relative to `folder`. Blank lines are skipped. */
static fxb_status add_listed(finder *search, const char *path, const char *folder) {
    fxb_bytes bytes;
    fxb_entry entry;
    FXB_TRY(fxb_plan_depend(search->plan, path, search->arena, &entry, search->error));
    FXB_TRY(fxb_file_read(path, FXB_MAX_LIST_FILE_BYTES + 1, search->arena, &bytes, search->error));
    const char *text = (const char *)bytes.data;
    if (bytes.size > FXB_MAX_LIST_FILE_BYTES || strlen(text) != bytes.size) {
        return FXB_REFUSE(search->error, "%s: a list is UTF-8 text of up to %d bytes, with one name a line",
                          path, FXB_MAX_LIST_FILE_BYTES);
    }
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const int first = search->found.count;
    for (text += strspn(text, "\r\n"); *text; text += strspn(text, "\r\n")) {
        const size_t length = strcspn(text, "\r\n");
        if (strspn(text, " \t") < length) {
            FXB_TRY(add_line(search, folder, text, length));
        }
        text += length;
    }
    return search->found.count > first ? FXB_OK : FXB_REFUSE(search->error, "%s: the list is empty", path);
}

/* "@list" is a list unless a file has that very name. In a preset, its folder has been put before the @. */
static fxb_status add_argument(finder *search, const char *name, const char *folder) {
    const size_t length = strlen(folder);
    const char *typed =
        length && strncmp(name, folder, length) == 0 && name[length] == '/' ? name + length + 1 : name;
    if (typed[0] != '@' || fxb_entry_at(name).kind != FXB_ENTRY_MISSING) {
        return add_name(search, name);
    }
    folder = typed == name ? "" : folder;
    const char *path = fxb_path_join(typed[1] == '/' ? "" : folder, typed + 1, search->arena);
    return path ? add_listed(search, path, folder) : FXB_NO_MEMORY(search->error);
}

/* Equal for one file by any spelling of its folder, if it would give the same outputs. */
static int compare_files(const found_file *first, const found_file *second) {
    int order = fxb_entry_compare(first->entry, second->entry);
    order = order ? order : strcmp(first->input.name, second->input.name);
    order = order ? order : strcmp(first->input.branch, second->input.branch);
    return order || first->entry.inode ? order : strcmp(first->input.path, second->input.path);
}

static int compare_places(const void *a, const void *b) {
    const found_file *first = *(const found_file *const *)a;
    const found_file *second = *(const found_file *const *)b;
    const int order = compare_files(first, second);
    return order ? order : (first > second) - (first < second);
}

/* Overlapping patterns may find one file twice. */
static fxb_status drop_repeats(finder *search) {
    const int count = search->found.count;
    found_file **sorted = FXB_NEW(search->arena, found_file *, count);
    if (!sorted) {
        return FXB_NO_MEMORY(search->error);
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
        sorted[kept] = (found_file *)search->found.items + i;
        kept += !sorted[kept]->dropped;
    }
    qsort(sorted, (size_t)kept, sizeof(found_file *), compare_places);
    for (int i = 1; i < kept; i++) {
        sorted[i]->dropped = compare_files(sorted[i], sorted[i - 1]) == 0;
    }
    return FXB_OK;
}

/* A folder gives its meshes too, unless the preset reads nothing but pictures. */
static bool takes_meshes(const fxb_plan *plan) {
    bool needs_pictures = false;
    for (int i = 0; i < plan->preset->texture_count; i++) {
        const fxb_texture_type *type = plan->preset->textures[i].type;
        if (plan->textures[i].written && type->input != FXB_INPUT_UNUSED && !type->pictures_only) {
            return true;
        }
        needs_pictures = needs_pictures || (plan->textures[i].written && type->pictures_only);
    }
    return !needs_pictures;
}

fxb_status fxb_plan_find_inputs(fxb_plan *plan, fxb_list names, fxb_arena *arena, fxb_error *error) {
    finder search = {.plan = plan, .arena = arena, .error = error, .takes_meshes = takes_meshes(plan)};
    const char *folder = names.count ? "" : plan->preset->folder;
    names = names.count ? names : plan->preset->keys.inputs;
    for (int i = 0; i < names.count; i++) {
        const char *name = ((const char **)names.items)[i];
        FXB_TRY(keep_fault(&search, name, add_argument(&search, name, folder)));
    }
    FXB_TRY(drop_repeats(&search));
    plan->inputs = FXB_NEW(arena, fxb_input, search.found.count);
    if (!plan->inputs) {
        return FXB_NO_MEMORY(error);
    }
    int faults = 0;
    for (int i = 0; i < search.found.count; i++) {
        const found_file *file = (const found_file *)search.found.items + i;
        if (file->dropped) {
            continue;
        }
        plan->inputs[plan->input_count++] = file->input;
        plan->mesh_count += file->input.is_mesh;
        faults += file->input.fault != NULL;
        if (!file->input.fault) {
            const fxb_dependency dependency = {file->input.path, file->entry};
            FXB_TRY(fxb_list_add(&plan->dependencies, &dependency, sizeof dependency, arena, error));
        }
    }
    return faults && faults == plan->input_count ? FXB_REFUSE(error, "%s", plan->inputs[0].fault) : FXB_OK;
}
