/* Reading and writing import files. What each one says is in its engine's own file. */
#include "base/json.h"
#include "base/unicode.h"
#include "image/record.h"
#include "import/sidecar.h"

#include <string.h>

#define UNREAL_MARK "# Written by fxbake"

enum { MOST_BYTES = 4 << 20 };

/* The script holds no names, so processes that share a folder all write the same bytes. */
static void merge_unreal(fxb_sidecar *file) {
    const char *old = file->text;
    if (!*old || fxb_begins_with(old, UNREAL_MARK)) {
        fxb_sidecar_start(file, FXB_BUILTIN "src/import/templates/" FXB_UNREAL_SCRIPT);
    }
    if (strcmp(old, file->text) != 0) {
        fxb_text_printf(&file->faults,
                        "the script is not the one that this version writes; bake --force renews it");
    }
}

const char *fxb_import_obstacle(fxb_engine engine, const fxb_import_settings *settings) {
    if (engine == FXB_ENGINE_UNITY && settings->lone_red) {
        return "Unity may read an EXR's lone R channel as black, so it must be baked for Unity";
    }
    const bool rgba8 = settings->channels > 1 && settings->depth == FXB_U8;
    return engine == FXB_ENGINE_GODOT && settings->format == FXB_FORMAT_KTX2 && rgba8
               ? "Godot cannot load a KTX2 of several 8-bit channels, as it can a PNG or a DDS"
               : NULL;
}

static fxb_status read_old(const fxb_import *import, fxb_arena *arena, fxb_bytes *old, fxb_error *error) {
    *old = (fxb_bytes){(const uint8_t *)"", 0};
    return fxb_entry_at(import->path).kind != FXB_ENTRY_MISSING
               ? fxb_file_read(import->path, MOST_BYTES + 1, arena, old, error)
               : FXB_OK;
}

static fxb_status open_sidecar(fxb_bytes old, fxb_arena *arena, fxb_sidecar *file, fxb_error *error) {
    const char *text = (const char *)old.data;
    if (old.size > MOST_BYTES) {
        return FXB_REFUSE(error, "it is over the limit of %d bytes", MOST_BYTES);
    }
    if (strlen(text) != old.size) {
        return FXB_REFUSE(error, "it is not UTF-8 text; mend or delete it");
    }
    text = fxb_unicode_skip_mark(text);
    if (strncmp(text, "<<<<<<<", 7) == 0 || strstr(text, "\n<<<<<<<")) {
        return FXB_REFUSE(error, "it holds an unresolved merge conflict");
    }
    *file = (fxb_sidecar){text, strstr(text, "\r\n") ? "\r\n" : "\n", .faults = {.arena = arena},
                          .overrides = {.arena = arena}};
    const char *end = strchr(text, '\0');
    if (*text && end[-1] != '\n') {
        fxb_sidecar_splice(file, (fxb_passage){end, end}, "\n");
    }
    return fxb_text_finish(&file->faults, error);
}

static void merge_into(fxb_sidecar *file, const fxb_import *import, const fxb_import_settings *settings) {
    if (import->engine == FXB_ENGINE_UNITY) {
        fxb_unity_merge(file, import, settings);
    } else if (import->engine == FXB_ENGINE_GODOT) {
        fxb_godot_merge(file, settings);
    } else {
        merge_unreal(file);
    }
}

fxb_status fxb_import_merge(const fxb_import *import, const fxb_import_settings *settings, fxb_bytes old,
                            fxb_arena *arena, const char **merged, fxb_import_report *report,
                            fxb_error *error) {
    fxb_sidecar file;
    FXB_TRY(open_sidecar(old, arena, &file, error));
    merge_into(&file, import, settings);
    FXB_TRY(fxb_text_finish(&file.faults, error));
    if (file.faults.length) {
        /* An edit that does not read back shows a layout that this editor has misunderstood. */
        fxb_sidecar again = {file.text, file.newline, .faults = {.arena = arena},
                             .overrides = {.arena = arena}};
        merge_into(&again, import, settings);
        FXB_TRY(fxb_text_finish(&again.faults, error));
        file.refusal = again.faults.length ? "it is not laid out as the engine writes it" : file.refusal;
    }
    if (file.refusal) {
        return FXB_REFUSE(error, "%s; mend or delete it", file.refusal);
    }
    FXB_TRY(fxb_text_finish(&file.overrides, error));
    *report =
        (fxb_import_report){file.faults.data, file.overrides.data, file.eight_bits, file.other_importer};
    const char *before = (const char *)old.data;
    const int mark = (int)(fxb_unicode_skip_mark(before) - before);
    *merged = file.faults.length ? fxb_arena_printf(arena, "%.*s%s", mark, before, file.text) : before;
    return *merged ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status read_settings(const char *path, fxb_arena *arena, fxb_import_settings *settings,
                                fxb_error *error) {
    fxb_image header;
    fxb_record record;
    FXB_TRY(fxb_picture_peek(path, arena, &header, error));
    FXB_TRY_IN(fxb_record_parse(header.record, arena, &record, error), error, "%s: its record", path);
    *settings = (fxb_import_settings){.size = {header.width, header.height},
                                      .channels = header.channels,
                                      .depth = header.depth,
                                      .wrap = {record.wrap[0], record.wrap[1]},
                                      .mipmaps = record.mipmaps,
                                      .color = !record.linear};
    return FXB_OK;
}

fxb_status fxb_import_renew(const fxb_import *import, const char *picture, fxb_arena *arena,
                            const char **text, fxb_error *error) {
    fxb_import_settings settings;
    fxb_import_report report;
    fxb_bytes old;
    FXB_TRY(read_settings(picture, arena, &settings, error));
    fxb_format_of_path(import->asset, &settings.format);
    FXB_TRY(read_old(import, arena, &old, error));
    FXB_TRY_IN(fxb_import_merge(import, &settings, old, arena, text, &report, error), error, "%s",
               import->path);
    *text = *report.faults ? *text : NULL;
    return FXB_OK;
}

static fxb_status update(const fxb_import *import, fxb_arena *arena, fxb_error *error) {
    const char *text = NULL;
    FXB_TRY(fxb_import_renew(import, import->asset, arena, &text, error));
    return text ? fxb_file_write(import->path, text, strlen(text), error) : FXB_OK;
}

fxb_status fxb_import_update(const fxb_import *import, bool force, fxb_error *error) {
    if (import->path && import->engine == FXB_ENGINE_UNREAL && !force &&
        fxb_entry_at(import->path).size > 0) {
        return FXB_OK;
    }
    fxb_arena scratch = {0};
    const fxb_status status = import->path ? update(import, &scratch, error) : FXB_OK;
    fxb_arena_free(&scratch);
    return status;
}

fxb_status fxb_import_check(const fxb_import *import, const fxb_import_settings *settings, fxb_arena *arena,
                            fxb_import_report *report, fxb_error *error) {
    *report = (fxb_import_report){.faults = "", .overrides = ""};
    if (!import->path) {
        return FXB_OK;
    }
    fxb_bytes old;
    const char *merged = NULL;
    fxb_status status = read_old(import, arena, &old, error);
    if (status == FXB_OK) {
        status = fxb_import_merge(import, settings, old, arena, &merged, report, error);
    }
    if (status == FXB_BAD_INPUT) {
        report->faults = fxb_arena_printf(arena, "%s", error->message);
        return report->faults ? FXB_OK : FXB_NO_MEMORY(error);
    }
    report->faults = old.size ? report->faults : "the file is missing";
    return status;
}

static fxb_status find_guid(const fxb_import *import, fxb_arena *arena, fxb_guid *guid, fxb_error *error) {
    fxb_bytes old = {(const uint8_t *)"", 0};
    fxb_sidecar file;
    if (import->path) {
        FXB_TRY(read_old(import, arena, &old, error));
    }
    FXB_TRY_IN(open_sidecar(old, arena, &file, error), error, "%s.meta", import->asset);
    *guid = fxb_unity_guid(&file, import);
    return FXB_OK;
}

fxb_status fxb_import_guid(const fxb_import *import, fxb_guid *guid, fxb_error *error) {
    fxb_arena scratch = {0};
    const fxb_status status = find_guid(import, &scratch, guid, error);
    fxb_arena_free(&scratch);
    return status;
}
