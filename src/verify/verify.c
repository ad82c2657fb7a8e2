/* The checks of a whole file: its layout, record and import file, and then each of its levels. */
#include "base/text.h"
#include "batch/steps.h"
#include "codec/mipmaps.h"
#include "verify/import.h"
#include <string.h>

typedef struct {
    fxb_status status;
    fxb_error error;
    fxb_bytes bytes;
    fxb_image image;
    fxb_record record; /* zeroed if it has none, or a broken one */
} baked_file;

static fxb_status read_file(const char *path, fxb_arena *arena, baked_file *file) {
    const fxb_entry_kind kind = fxb_entry_at(path).kind;
    if (kind != FXB_ENTRY_FILE) {
        return FXB_REFUSE(&file->error,
                          kind == FXB_ENTRY_MISSING ? "it is missing" : "it is not an ordinary file");
    }
    FXB_TRY(fxb_picture_load(path, arena, &file->bytes, &file->error));
    FXB_TRY(fxb_picture_decode(file->bytes, arena, &file->image, &file->error));
    return fxb_record_salvage(file->image.record, arena, &file->record, &file->error);
}

static fxb_status check_layout(const fxb_subject *subject, const fxb_storage_params *storage,
                               const baked_file *file) {
    const fxb_image *image = &file->image;
    const fxb_stored *stored = &subject->job->stored[subject->index];
    const fxb_field *wanted = stored->texture.planes;
    fxb_text faults = {.arena = subject->job->arena};
    if (image->width != wanted->width || image->height != wanted->height) {
        fxb_text_printf(&faults, "it is %dx%d, not %dx%d", image->width, image->height, wanted->width,
                        wanted->height);
    }
    if (image->depth != stored->depth) {
        fxb_text_item(&faults, "; ", "its bits are %s, not %s",
                      fxb_word_of(FXB_DEPTH_WORDS, image->depth).text,
                      fxb_word_of(FXB_DEPTH_WORDS, stored->depth).text);
    }
    if (image->channels < subject->texture->channels) {
        fxb_text_item(&faults, "; ", "it has only %d of %d channels", image->channels,
                      subject->texture->channels);
    }
    const char *chunk = fxb_picture_color_tag(file->bytes, storage->gamma_chunk);
    if (chunk) {
        fxb_text_item(&faults, "; ", "its %s chunk makes some engines alter the values", chunk);
    }
    FXB_TRY(fxb_text_finish(&faults, subject->error));
    return fxb_subject_note_faults(subject, "file", faults.data, "its size, depth and colour tags are right");
}

static fxb_status list_differences(const cJSON *found, const cJSON *wanted, fxb_text *faults,
                                   fxb_error *error) {
    for (const cJSON *item = wanted->child; item; item = item->next) {
        const cJSON *other = fxb_json_member(found, item->string);
        const char *texts[2] = {"missing", NULL};
        if (cJSON_Compare(item, other, true)) {
            continue;
        }
        if (other) {
            FXB_TRY(fxb_json_print(other, false, faults->arena, &texts[0], error));
        }
        FXB_TRY(fxb_json_print(item, false, faults->arena, &texts[1], error));
        fxb_text_item(faults, "; ", "%s is %.100s, not %.100s", item->string, texts[0], texts[1]);
    }
    return fxb_text_finish(faults, error);
}

static fxb_status check_record(const fxb_plan *plan, const fxb_subject *subject, int texture,
                               const baked_file *file) {
    const fxb_plan_hash hash = fxb_plan_hash_of(plan, texture, subject->job->loaded);
    fxb_arena *scratch = subject->job->arena;
    fxb_text faults = {.arena = scratch};
    fxb_record wanted;
    const char *text = NULL;
    FXB_TRY(fxb_job_record(subject->job, texture, scratch, &wanted, subject->error));
    FXB_TRY(fxb_record_print(&wanted, scratch, &text, subject->error));
    FXB_TRY(fxb_record_parse(text, scratch, &wanted, subject->error));
    FXB_TRY(list_differences(file->record.details, wanted.details, &faults, subject->error));
    FXB_TRY(fxb_subject_note_faults(subject, "record",
                                    file->record.type ? faults.data : "it has no record that can be read",
                                    "it says linear, the right wrap and how to decode"));
    return fxb_subject_note_faults(subject, "stale",
                                   fxb_plan_hash_matches(hash, &file->record)
                                       ? ""
                                       : "it was not baked from this preset and these inputs",
                                   "it is up to date");
}

static fxb_status check_level(fxb_subject subject, const baked_file *file, const fxb_texture_file *fresh) {
    fxb_image image = file->image;
    if (subject.about.level > 0) {
        const fxb_status status =
            fxb_level_decode(file->bytes, subject.about.level, subject.job->arena, &image, subject.error);
        if (status != FXB_OK) {
            return status == FXB_BAD_INPUT
                       ? fxb_subject_note(&subject, "file", 1, 0, "%s", subject.error->message)
                       : status;
        }
    }
    return fxb_verify_level(subject, fresh, &image);
}

static fxb_engine engine_in(const fxb_record *record) {
    const char *name = cJSON_GetStringValue(fxb_json_member(record->details, "engine"));
    fxb_word word = {.rest = FXB_ENGINE_WORDS};
    while (name && fxb_word_next(&word)) {
        if (strcmp(word.text, name) == 0) {
            return (fxb_engine)word.value;
        }
    }
    return FXB_ENGINE_NONE;
}

/* The fresh values are those that a file of this one's depth and engine should hold. */
static fxb_status check_levels(fxb_subject subject, const baked_file *file) {
    fxb_arena *scratch = subject.job->arena;
    fxb_record record;
    fxb_texture_file contents;
    fxb_levels fresh;
    FXB_TRY(fxb_job_record(subject.job, subject.index, scratch, &record, subject.error));
    record.bits = subject.depth;
    FXB_TRY(fxb_job_contents(subject.job, subject.index, &record, scratch, &contents, subject.error));
    FXB_TRY(fxb_job_suit_engine(subject.job, subject.index, engine_in(&file->record), scratch, &contents,
                                subject.error));
    FXB_TRY(fxb_levels_build(&contents, scratch, &fresh, subject.error));
    for (; subject.about.level < fresh.count; subject.about.level++) {
        FXB_TRY(check_level(subject, file, &fresh.levels[subject.about.level]));
    }
    return FXB_OK;
}

static fxb_status check_file(const fxb_plan *plan, fxb_subject subject, const fxb_result_file *listed,
                             const baked_file *file) {
    const fxb_preset_texture *settings = &subject.job->preset->textures[listed->texture];
    subject.about = (fxb_check){.path = listed->path, .texture = settings->name};
    if (file->status == FXB_SYSTEM) {
        return FXB_FAIL(subject.error, FXB_SYSTEM, "%s", file->error.message);
    }
    if (file->status != FXB_OK) {
        return fxb_subject_note(&subject, "file", 1, 0, "%s", file->error.message);
    }
    const fxb_form found = {{file->image.width, file->image.height}, file->image.depth, file->record.bc4};
    fxb_budget budget;
    FXB_TRY(fxb_budget_open(subject.job, listed->texture, &budget, subject.error));
    FXB_TRY(fxb_budget_find_exact(&budget, subject.error));
    FXB_TRY(fxb_budget_store_as(&budget, found, subject.error));
    subject = fxb_subject_of(&budget, subject.limits, subject.report, subject.arena, subject.error);
    subject.about.path = listed->path;
    subject.depth = found.depth;
    subject.bc4 = found.bc4 && budget.blocks.width;
    subject.record = &file->record;
    FXB_TRY(check_layout(&subject, &settings->storage, file));
    FXB_TRY(check_record(plan, &subject, listed->texture, file));
    FXB_TRY(fxb_verify_import(plan->engine, file->bytes, &subject));
    return check_levels(subject, file);
}

static fxb_status warn_of_shape(const fxb_loaded_input *loaded, fxb_report *report, fxb_arena *arena,
                                fxb_error *error) {
    fxb_text warning = {.arena = arena};
    /* No shape is sought in an input that no texture reads. */
    if (loaded->mask.samples) {
        fxb_mask_warn(&loaded->mask, &warning);
    }
    report->warning = warning.length ? warning.data : NULL;
    return warning.failed ? FXB_NO_MEMORY(error) : FXB_OK;
}

fxb_status fxb_verify(const fxb_plan *plan, fxb_job *job, fxb_result *result, fxb_arena *arena,
                      fxb_error *error) {
    fxb_report *report = FXB_NEW(arena, fxb_report, 1);
    baked_file *files = FXB_NEW(job->arena, baked_file, result->file_count);
    if (!report || !files) {
        return FXB_NO_MEMORY(error);
    }
    /* A PNG decodes on one thread, and that is most of the work. */
#pragma omp parallel for schedule(dynamic) num_threads(fxb_clampi(result->file_count, 1, fxb_threads()))
    for (int i = 0; i < result->file_count; i++) {
        files[i].status = read_file(result->files[i].path, job->arena, &files[i]);
    }
    const fxb_subject subject = {job, &plan->preset->keys.verify, report, arena, .error = error};
    for (int i = 0; i < result->file_count; i++) {
        FXB_TRY(check_file(plan, subject, &result->files[i], &files[i]));
    }
    result->report = report;
    return warn_of_shape(job->loaded, report, arena, error);
}
