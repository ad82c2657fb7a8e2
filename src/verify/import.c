/* What an engine will make of a texture, as its import file stands. */
#include "verify/import.h"

/* Outside any project, `auto` still checks an import file that a bake for some engine has left there. */
static fxb_status find_import(fxb_engine choice, const fxb_subject *subject, fxb_import *import) {
    static const fxb_engine others[] = {FXB_ENGINE_UNITY, FXB_ENGINE_GODOT};
    FXB_TRY(fxb_import_locate(choice, subject->about.path, subject->arena, import, subject->error));
    for (int i = 0; choice == FXB_ENGINE_AUTO && !import->path && i < FXB_COUNT(others); i++) {
        fxb_import other;
        FXB_TRY(fxb_import_locate(others[i], subject->about.path, subject->arena, &other, subject->error));
        if (other.path && fxb_entry_at(other.path).kind == FXB_ENTRY_FILE) {
            *import = other;
        }
    }
    return FXB_OK;
}

static fxb_status note_report(const fxb_subject *subject, const fxb_import_report *report) {
    const bool allowed = subject->limits->allow_overrides;
    const char *spoiling = allowed ? "" : report->overrides;
    const char *faults = fxb_arena_printf(subject->job->arena, "%s%s%s%s", report->faults,
                                          *report->faults && *spoiling ? "; " : "", spoiling,
                                          *spoiling ? " (verify.allow_overrides accepts overrides)" : "");
    if (!faults) {
        return FXB_NO_MEMORY(subject->error);
    }
    if (!*faults && report->other_importer) {
        return fxb_subject_note_unmeasured(subject, "import", "it names another importer than the texture's");
    }
    if (!*faults && *report->overrides) {
        return fxb_subject_note(subject, "import", 0, 0,
                                "it says linear and the right wrap, and the preset allows that %s",
                                report->overrides);
    }
    return fxb_subject_note_faults(subject, "import", faults,
                                   "it says linear, the right wrap and no compression");
}

fxb_status fxb_verify_import(fxb_engine choice, fxb_bytes bytes, fxb_subject *subject) {
    const fxb_storage_params *storage = &subject->job->preset->textures[subject->index].storage;
    const fxb_stored *stored = &subject->job->stored[subject->index];
    const fxb_texture *texture = &stored->texture;
    const fxb_import_settings settings = {.format = (fxb_format)storage->format,
                                          .size = {texture->planes[0].width, texture->planes[0].height},
                                          .channels = texture->channels,
                                          .depth = stored->depth,
                                          .wrap = {texture->wrap[0], texture->wrap[1]},
                                          .mipmaps = storage->mipmaps,
                                          .lone_red = fxb_picture_is_lone_red(bytes)};
    fxb_import import;
    fxb_import_report report;
    FXB_TRY(find_import(choice, subject, &import));
    FXB_TRY(fxb_import_check(&import, &settings, subject->job->arena, &report, subject->error));
    subject->eight_bits = report.eight_bits || subject->depth == FXB_U8;
    const char *obstacle = fxb_import_obstacle(import.engine, &settings);
    FXB_TRY(obstacle ? fxb_subject_note(subject, "import", 1, 0, "%s", obstacle) : FXB_OK);
    if (!import.path) {
        return FXB_OK;
    }
    fxb_subject sidecar = *subject;
    sidecar.about.path = import.path;
    FXB_TRY(note_report(&sidecar, &report));
    return storage->mipmaps && !fxb_format_is_for_gpu(settings.format)
               ? fxb_subject_note_unmeasured(&sidecar, "mipmaps",
                                             "the engine will make its own levels in place of the file's")
               : FXB_OK;
}
