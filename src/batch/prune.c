/* Removing the textures that a job wrote for inputs which it no longer has. */
#include "base/path.h"
#include "batch/claim.h"
#include "batch/steps.h"

#include <stdlib.h>
#include <string.h>

#define UNSURE "--prune removes nothing while an input cannot be searched"

typedef struct {
    const fxb_plan *plan;
    const fxb_run_options *options;
    fxb_arena *arena;
    fxb_error *error;
    fxb_list kept;    /* fxb_entry: by identity, since a file system may ignore letter case */
    fxb_list folders; /* const char *: that the job writes into */
} pruner;

static fxb_status keep(pruner *state, fxb_entry entry) {
    return fxb_list_add(&state->kept, &entry, sizeof entry, state->arena, state->error);
}

static fxb_status keep_outputs(pruner *state, const fxb_plan *whole, const fxb_input *input) {
    if (input && input->fault) {
        return FXB_REFUSE(state->error, UNSURE "; %s", input->fault);
    }
    if (input && input->kind == FXB_ENTRY_MISSING) {
        return FXB_REFUSE(state->error, UNSURE "; %s is missing", input->path);
    }
    const fxb_plan plan = fxb_plan_for(whole, input);
    for (int texture = 0; texture < plan.preset->texture_count; texture++) {
        if (fxb_plan_writes(&plan, texture, input)) {
            const char *path = fxb_plan_path(&plan, texture, input, state->arena);
            FXB_TRY(path ? keep(state, fxb_entry_at(path)) : FXB_NO_MEMORY(state->error));
        }
    }
    return fxb_list_add(&state->folders, &plan.folder, sizeof plan.folder, state->arena, state->error);
}

static fxb_status keep_plan(pruner *state, const fxb_plan *plan) {
    if (plan->unreachable) {
        return FXB_REFUSE(state->error, UNSURE "; %s leads nowhere", plan->unreachable);
    }
    for (int i = -1; i < plan->input_count; i++) {
        FXB_TRY(keep_outputs(state, plan, i < 0 ? NULL : &plan->inputs[i]));
    }
    /* Another build of fxbake may have baked these. */
    for (int i = 0; i < plan->unreadable.count; i++) {
        const fxb_unreadable *picture = (const fxb_unreadable *)plan->unreadable.items + i;
        const fxb_input input = {.path = picture->path,
                                 .name = fxb_path_stem(picture->path, state->arena),
                                 .branch = picture->branch,
                                 .kind = FXB_ENTRY_FILE};
        FXB_TRY(input.name ? keep_outputs(state, plan, &input) : FXB_NO_MEMORY(state->error));
    }
    for (int i = 0; i < plan->dependencies.count; i++) {
        FXB_TRY(keep(state, ((const fxb_dependency *)plan->dependencies.items)[i].entry));
    }
    return FXB_OK;
}

/* Naming some of a project's inputs does not make the others' textures strays. */
static fxb_status keep_project(pruner *state) {
    const fxb_plan *plan = state->plan;
    fxb_plan project;
    FXB_TRY_IN(fxb_plan_make(plan->preset, &(fxb_plan_request){.folder = plan->folder}, state->arena,
                             &project, state->error),
               state->error, UNSURE);
    return keep_plan(state, &project);
}

static fxb_status remove_file(const pruner *state, const char *path) {
    FXB_TRY(state->options->dry_run ? FXB_OK : fxb_file_remove(path, state->error));
    if (state->options->removed) {
        state->options->removed(path, state->options->user);
    }
    return FXB_OK;
}

/* The import files go first: should the run stop between, the texture is still there to be found. */
static fxb_status remove_texture(const pruner *state, const char *path) {
    static const fxb_engine engines[] = {FXB_ENGINE_UNITY, FXB_ENGINE_GODOT};
    for (int i = 0; i < FXB_COUNT(engines); i++) {
        fxb_import import;
        FXB_TRY(fxb_import_locate(engines[i], path, state->arena, &import, state->error));
        const bool exists = import.path && fxb_entry_at(import.path).kind == FXB_ENTRY_FILE;
        FXB_TRY(exists ? remove_file(state, import.path) : FXB_OK);
    }
    return remove_file(state, path);
}

static fxb_status prune_file(const pruner *state, const char *path, fxb_entry entry, bool *removed) {
    fxb_format format = FXB_FORMAT_PNG;
    if (!fxb_format_of_path(path, &format) ||
        bsearch(&entry, state->kept.items, (size_t)state->kept.count, sizeof entry, fxb_entry_order)) {
        return FXB_OK;
    }
    bool own = false;
    FXB_TRY(fxb_claim_is_own(&(fxb_claim){path, .maker = state->plan->maker}, &own, state->error));
    const fxb_status unread = own ? fxb_plan_guard_meshes(state->plan, path, state->error) : FXB_BAD_INPUT;
    *removed = *removed || unread == FXB_OK;
    return unread == FXB_OK ? remove_texture(state, path) : unread == FXB_SYSTEM ? unread : FXB_OK;
}

static fxb_status prune_folder(const pruner *state, const char *folder, bool *removed);

/* An emptied folder goes too, unless Unity has given it a .meta. */
static fxb_status prune_subfolder(const pruner *state, const char *folder, bool *removed) {
    bool emptier = false;
    FXB_TRY(prune_folder(state, folder, &emptier));
    const char *meta = fxb_arena_printf(state->arena, "%s.meta", folder);
    FXB_TRY(meta ? FXB_OK : FXB_NO_MEMORY(state->error));
    if (emptier && !state->options->dry_run && fxb_entry_at(meta).kind == FXB_ENTRY_MISSING) {
        fxb_folder_remove(folder);
    }
    *removed = *removed || emptier;
    return FXB_OK;
}

/* Links are left alone: what they lead to is not this folder's. */
static fxb_status prune_folder(const pruner *state, const char *folder, bool *removed) {
    fxb_list names;
    const fxb_status listed = fxb_folder_list(folder, state->arena, &names, state->error);
    FXB_TRY(listed == FXB_SYSTEM ? listed : FXB_OK);
    for (int i = 0; i < names.count; i++) {
        const char *path = fxb_path_join(folder, ((const char **)names.items)[i], state->arena);
        FXB_TRY(path ? FXB_OK : FXB_NO_MEMORY(state->error));
        const fxb_entry entry = fxb_path_is_link(path) ? (fxb_entry){0} : fxb_entry_at(path);
        FXB_TRY(entry.kind == FXB_ENTRY_FOLDER ? prune_subfolder(state, path, removed)
                : entry.kind == FXB_ENTRY_FILE ? prune_file(state, path, entry, removed)
                                               : FXB_OK);
    }
    return FXB_OK;
}

static bool lies_within(const char *folder, const char *other) {
    const size_t length = strlen(other);
    return strncmp(folder, other, length) == 0 && (!folder[length] || folder[length] == '/');
}

fxb_status fxb_prune(const fxb_plan *plan, const fxb_run_options *options, fxb_arena *arena,
                     fxb_error *error) {
    pruner state = {plan, options, arena, error, {0}, {0}};
    FXB_TRY(keep_plan(&state, plan));
    FXB_TRY(plan->names.count && fxb_plan_has_project(plan) ? keep_project(&state) : FXB_OK);
    FXB_TRY(keep(&state, (fxb_entry){0}));
    qsort(state.kept.items, (size_t)state.kept.count, sizeof(fxb_entry), fxb_entry_order);
    fxb_list_sort_texts(&state.folders);
    const char *const *folders = state.folders.items;
    for (int i = 0, done = -1; i < state.folders.count; i++) {
        if (done < 0 || !lies_within(folders[i], folders[done])) {
            FXB_TRY(prune_folder(&state, folders[done = i], &(bool){false}));
        }
    }
    return FXB_OK;
}
