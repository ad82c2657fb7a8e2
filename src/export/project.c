/* Finding the project around an export, and naming files by their place in it. */
#include "export/project.h"

#include "base/path.h"
#include "base/text.h"
#include "base/unicode.h"

#include <string.h>

#define WITHIN "project:"

/* With a slash at its end. `folder` is NULL if memory ran out. */
static fxb_status resolve_folder(const char *folder, fxb_arena *arena, const char **whole, fxb_error *error) {
    const char *probe = fxb_path_join(folder, "_", arena);
    FXB_TRY(probe ? fxb_resolve_path(probe, arena, &probe, error) : FXB_NO_MEMORY(error));
    *whole = fxb_arena_printf(arena, "%.*s", (int)strlen(probe) - 1, probe);
    return *whole ? FXB_OK : FXB_NO_MEMORY(error);
}

fxb_status fxb_project_find(fxb_engine choice, const char *home, fxb_arena *arena, fxb_project *project,
                            fxb_error *error) {
    *project = (fxb_project){.engine = choice};
    FXB_TRY(resolve_folder(home, arena, &project->home, error));
    const char *probe = fxb_path_join(project->home, "_", arena);
    fxb_import import;
    FXB_TRY(probe ? fxb_import_locate(FXB_ENGINE_AUTO, probe, arena, &import, error) : FXB_NO_MEMORY(error));
    if (import.engine == FXB_ENGINE_NONE || (choice != FXB_ENGINE_AUTO && choice != import.engine)) {
        return FXB_OK;
    }
    project->engine = import.engine;
    project->root = fxb_arena_printf(arena, "%.*s", (int)(strlen(probe) - strlen(import.in_project)), probe);
    return project->root ? FXB_OK : FXB_NO_MEMORY(error);
}

size_t fxb_common_folders(const char *a, const char *b) {
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++) {
        length = a[i] == '/' ? i + 1 : length;
    }
    return length;
}

/* A linked folder is the project's too, so each folder on the way to the file is tried, the nearest first. */
static fxb_status find_within(const char *root, const char *path, fxb_arena *arena, fxb_text *source,
                              fxb_error *error) {
    for (size_t cut = strlen(path) + 1; cut-- > 0 && !fxb_begins_with(path + cut, "../");) {
        if (cut > 0 ? path[cut - 1] != '/' : path[0] == '/') {
            continue;
        }
        const char *folder = NULL;
        FXB_TRY(resolve_folder(fxb_arena_printf(arena, "%.*s", (int)cut, path), arena, &folder, error));
        if (fxb_begins_with(folder, root)) {
            fxb_text_printf(source, WITHIN "%s%s", folder + strlen(root), path + cut);
            break;
        }
    }
    return FXB_OK;
}

/* Unity imports only what lies in these two folders. */
static bool is_imported(const fxb_project *project, const char *source) {
    return project->engine != FXB_ENGINE_UNITY || fxb_begins_with(source, WITHIN "Assets/") ||
           fxb_begins_with(source, WITHIN "Packages/");
}

static fxb_status find_source(const fxb_project *project, const char *path, fxb_text *source,
                              fxb_error *error) {
    if (fxb_path_is_builtin(path)) {
        fxb_text_printf(source, "%s", path);
        return FXB_OK;
    }
    FXB_TRY(project->root ? find_within(project->root, path, source->arena, source, error) : FXB_OK);
    if (source->length == 0 || !is_imported(project, source->data)) {
        source->length = 0;
        FXB_TRY(fxb_resolve_path(path, source->arena, &path, error));
        const size_t common = fxb_common_folders(project->home, path);
        for (const char *at = strchr(project->home + common, '/'); at; at = strchr(at + 1, '/')) {
            fxb_text_printf(source, "../");
        }
        fxb_text_printf(source, "%s", path + common);
    }
    return FXB_OK;
}

fxb_status fxb_project_source(const fxb_project *project, const char *path, fxb_arena *arena,
                              const char **source, fxb_error *error) {
    fxb_text text = {.arena = arena};
    FXB_TRY(find_source(project, path, &text, error));
    FXB_TRY(fxb_text_finish(&text, error));
    *source = fxb_arena_printf(arena, "%s", text.data);
    if (!*source) {
        return FXB_NO_MEMORY(error);
    }
    fxb_unicode_mend(text.data);
    return strcmp(*source, text.data) == 0
               ? FXB_OK
               : FXB_REFUSE(error, "%s: engines need names in UTF-8; rename the file or its folder", path);
}

const char *fxb_project_within(const char *source) {
    return fxb_begins_with(source, WITHIN) ? source + strlen(WITHIN) : NULL;
}

const char *fxb_project_path(const fxb_project *project, const char *source, fxb_arena *arena) {
    const char *within = fxb_project_within(source);
    if (fxb_path_is_builtin(source)) {
        return source;
    }
    if (within) {
        return fxb_path_join(project->root ? project->root : project->home, within, arena);
    }
    size_t length = strlen(project->home);
    for (; fxb_begins_with(source, "../") && length > 1; source += 3) {
        do {
            length--;
        } while (project->home[length - 1] != '/');
    }
    return fxb_arena_printf(arena, "%.*s%s", (int)length, project->home, source);
}
