/* Finding the project that a texture lies in, and so its engine and its import file. */
#include "base/path.h"
#include "import/sidecar.h"

#include <string.h>

/* Climbs from an absolute path to the nearest project. `root` is the length of that project's path. */
static fxb_status find_project(const char *path, fxb_arena *arena, fxb_engine *engine, size_t *root,
                               fxb_error *error) {
    char *probe = FXB_NEW(arena, char, strlen(path) + sizeof "ProjectSettings/");
    if (!probe) {
        return FXB_NO_MEMORY(error);
    }
    static const char *const marks[] = {"project.godot", "ProjectSettings/", "Assets/"};
    memcpy(probe, path, strlen(path) + 1);
    for (*root = strlen(path); *root > 0; --*root) {
        bool found[3] = {false};
        for (int i = 0; i < 3 && path[*root - 1] == '/' && (i < 2 || found[1]); i++) {
            memcpy(probe + *root, marks[i], strlen(marks[i]) + 1);
            found[i] = fxb_entry_at(probe).kind != FXB_ENTRY_MISSING;
        }
        if (found[0] || found[2]) {
            *engine = found[0] ? FXB_ENGINE_GODOT : FXB_ENGINE_UNITY;
            return FXB_OK;
        }
    }
    *engine = FXB_ENGINE_NONE;
    return FXB_OK;
}

static fxb_status find_place(fxb_import *import, fxb_arena *arena, fxb_error *error) {
    const char *whole = NULL;
    fxb_engine found = FXB_ENGINE_NONE;
    size_t root = 0;
    FXB_TRY(fxb_resolve_path(import->asset, arena, &whole, error));
    FXB_TRY(find_project(whole, arena, &found, &root, error));
    import->engine = import->engine == FXB_ENGINE_AUTO ? found : import->engine;
    if (found == FXB_ENGINE_NONE && import->engine != FXB_ENGINE_NONE) {
        const char *here = NULL;
        FXB_TRY(fxb_resolve_path("", arena, &here, error));
        root = fxb_begins_with(whole, here) ? strlen(here) : 0;
    }
    import->in_project = whole + root;
    return FXB_OK;
}

fxb_status fxb_import_locate(fxb_engine choice, const char *asset, fxb_arena *arena, fxb_import *import,
                             fxb_error *error) {
    *import = (fxb_import){.engine = choice, .asset = asset};
    if (choice != FXB_ENGINE_NONE) {
        FXB_TRY(find_place(import, arena, error));
    }
    /* Godot loads KTX2 and DDS as they are, and Unity has no importer of its own for KTX2. */
    fxb_format format = FXB_FORMAT_PNG;
    fxb_format_of_path(asset, &format);
    if (import->engine == FXB_ENGINE_NONE || format == FXB_FORMAT_KTX2 ||
        (format == FXB_FORMAT_DDS && import->engine == FXB_ENGINE_GODOT)) {
        return FXB_OK;
    }
    if (import->engine == FXB_ENGINE_UNREAL) {
        import->path = fxb_path_join(fxb_path_folder(asset, arena), FXB_UNREAL_SCRIPT, arena);
    } else {
        import->path =
            fxb_arena_printf(arena, "%s.%s", asset, import->engine == FXB_ENGINE_UNITY ? "meta" : "import");
    }
    return import->path ? FXB_OK : FXB_NO_MEMORY(error);
}
