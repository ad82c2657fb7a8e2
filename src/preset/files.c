/* Finding and reading a preset's file, and those that it extends. */
#include "base/path.h"
#include "base/spelling.h"
#include "params/value.h"
#include "preset/loader.h"
#include "preset/search.h"

#include <string.h>

fxb_status fxb_preset_list_builtin(fxb_arena *arena, fxb_list *names, fxb_error *error) {
    *names = (fxb_list){0};
    for (const fxb_embedded *file = fxb_embedded_files; file->path; file++) {
        const char *folder = &(FXB_BUILTIN_PRESETS "/")[strlen(FXB_BUILTIN)];
        if (fxb_path_name(file->path) == file->path + strlen(folder) && fxb_begins_with(file->path, folder)) {
            const char *name = fxb_path_stem(file->path, arena);
            FXB_TRY(name ? fxb_list_add(names, &name, sizeof name, arena, error) : FXB_NO_MEMORY(error));
        }
    }
    fxb_list_sort_texts(names);
    return FXB_OK;
}

fxb_status fxb_preset_builtin_path(const char *name, fxb_arena *arena, const char **path, fxb_error *error) {
    *path = fxb_arena_printf(arena, FXB_BUILTIN_PRESETS "/%s.json", name);
    if (!*path) {
        return FXB_NO_MEMORY(error);
    }
    if (fxb_entry_at(*path).kind == FXB_ENTRY_FILE) {
        return FXB_OK;
    }
    fxb_list names;
    fxb_nearest nearest = {.word = name};
    FXB_TRY(fxb_preset_list_builtin(arena, &names, error));
    for (int i = 0; i < names.count; i++) {
        fxb_nearest_offer(&nearest, ((const char **)names.items)[i]);
    }
    return FXB_REFUSE(error, "no built-in preset is called \"%s\"; the nearest is \"%s\"", name,
                      nearest.best);
}

/* `name` is as it was written, and `*path` is where a file of that name would be. */
static fxb_status find_file(const char *name, fxb_arena *arena, const char **path, fxb_error *error) {
    const fxb_entry_kind kind = fxb_entry_at(*path).kind;
    if (fxb_picture_has_ending(name)) {
        return FXB_REFUSE(error, "%s: this is a picture, but a preset must come first", name);
    }
    if (kind == FXB_ENTRY_MISSING ? !strpbrk(name, "./") : kind == FXB_ENTRY_FOLDER) {
        FXB_TRY_IN(fxb_preset_builtin_path(name, arena, path, error), error, "%s: not a preset file", name);
    }
    return FXB_OK;
}

static fxb_status read_file(fxb_loader *loader, const char *path, const char **folder, fxb_bytes *text) {
    fxb_list *files = &loader->preset->files;
    const fxb_dependency file = {path, fxb_entry_at(path)};
    for (int i = 0; i < files->count && file.entry.inode; i++) {
        if (fxb_entry_same(((const fxb_dependency *)files->items)[i].entry, file.entry)) {
            return FXB_REFUSE(loader->error, "%s: this preset extends itself", path);
        }
    }
    FXB_TRY(fxb_list_add(files, &file, sizeof file, loader->arena, loader->error));
    /* A preset that came through a pipe has no folder of its own. */
    *folder = file.entry.kind == FXB_ENTRY_FILE ? fxb_path_folder(path, loader->arena) : "";
    return *folder ? fxb_file_read(path, FXB_MAX_PRESET_BYTES + 1, loader->arena, text, loader->error)
                   : FXB_NO_MEMORY(loader->error);
}

static bool is_comment(const cJSON *item) {
    const char *key = item->string + (item->string[0] == '$' || item->string[0] == '_');
    /* An object is a texture of that name. */
    return !cJSON_IsObject(item) && (strcmp(key, "comment") == 0 || strncmp(item->string, "//", 2) == 0);
}

/* Drops the comments, and marks each text with the file that it came from. */
static void tidy(cJSON *node, int file) {
    node->valueint = cJSON_IsString(node) ? file : node->valueint;
    for (cJSON *item = node->child, *next = NULL; item; item = next) {
        next = item->next;
        if (cJSON_IsObject(node) && is_comment(item)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(node, item));
        } else {
            tidy(item, file);
        }
    }
}

static fxb_status parse(fxb_loader *loader, fxb_bytes text, int file, cJSON **tree) {
    if (text.size > FXB_MAX_PRESET_BYTES) {
        return FXB_REFUSE(loader->error, "the preset is past the limit of %d bytes", FXB_MAX_PRESET_BYTES);
    }
    FXB_TRY(fxb_json_parse((const char *)text.data, text.size, loader->arena, tree, loader->error));
    if (!cJSON_IsObject(*tree)) {
        return FXB_REFUSE(loader->error, "a preset is a JSON object, in { }");
    }
    tidy(*tree, file);
    /* First, because a newer preset is likely to hold unknown keys too. */
    const cJSON *version = fxb_json_member(*tree, "version");
    if (cJSON_IsNumber(version) && isfinite(version->valuedouble) &&
        version->valuedouble >= FXB_PRESET_VERSION + 1) {
        return FXB_REFUSE(loader->error, "version: %g needs a newer fxbake; this one reads version %d",
                          version->valuedouble, FXB_PRESET_VERSION);
    }
    return FXB_OK;
}

static fxb_status read_chain(fxb_loader *loader, fxb_preset_origin *origin, fxb_bytes text, int file);

static fxb_status read_extended(fxb_loader *loader, fxb_preset_origin *origin, const cJSON *name, int file) {
    const fxb_param_context context = {.folders = origin->folders, .arena = loader->arena};
    if (file == FXB_MAX_EXTENDS) {
        return FXB_REFUSE(loader->error, "the chain is past the limit of %d presets", FXB_MAX_EXTENDS);
    }
    fxb_source source;
    fxb_bytes text;
    FXB_TRY(fxb_param_read_path(name, &context, &source, loader->error));
    FXB_TRY(find_file(source.name, loader->arena, &source.path, loader->error));
    FXB_TRY(read_file(loader, source.path, &origin->folders[file], &text));
    FXB_TRY_IN(read_chain(loader, origin, text, file), loader->error, "%s", source.path);
    return FXB_OK;
}

static fxb_status read_chain(fxb_loader *loader, fxb_preset_origin *origin, fxb_bytes text, int file) {
    cJSON *tree = NULL;
    FXB_TRY(parse(loader, text, file, &tree));
    const cJSON *extended = fxb_json_member(tree, "extends");
    if (!extended) {
        origin->tree = tree;
        return FXB_OK;
    }
    FXB_TRY_IN(read_extended(loader, origin, extended, file + 1), loader->error, "extends");
    FXB_TRY(fxb_override_merge(origin->tree, tree, loader->error));
    cJSON_DeleteItemFromObjectCaseSensitive(origin->tree, "extends");
    return FXB_OK;
}

fxb_status fxb_loader_read_files(fxb_loader *loader, fxb_preset_origin *origin) {
    const fxb_preset_request *request = loader->request;
    fxb_preset *preset = loader->preset;
    fxb_bytes text;
    if (request->text) {
        text = (fxb_bytes){(const uint8_t *)request->text, strlen(request->text)};
        origin->folders[0] = request->folder ? request->folder : "";
    } else {
        preset->path = request->name;
        FXB_TRY(find_file(request->name, loader->arena, &preset->path, loader->error));
        FXB_TRY(read_file(loader, preset->path, &origin->folders[0], &text));
    }
    preset->name = fxb_path_stem(request->name, loader->arena);
    FXB_TRY(preset->name ? FXB_OK : FXB_NO_MEMORY(loader->error));
    FXB_TRY_IN(read_chain(loader, origin, text, 0), loader->error, "%s", request->text ? "" : request->name);
    return FXB_OK;
}
