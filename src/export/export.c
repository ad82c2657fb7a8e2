/* The order of an export: find the project, describe the looks and inputs, let the engine add its files,
 * commit. */
#include "base/cpu.h"
#include "base/hash.h"
#include "base/path.h"
#include "export/exporter.h"

/* Of look.json. Raise it when a runtime could not read what an earlier release wrote, such as for a new
 * float. */
enum { FORMAT = 1 };

fxb_status fxb_export_each_shader(fxb_exporter *exporter,
                                  fxb_status (*put)(fxb_exporter *, const fxb_effect_type *, fxb_subject,
                                                    fxb_error *),
                                  fxb_error *error) {
    for (const fxb_effect_type *const *type = fxb_effect_types; *type; type++) {
        for (fxb_subject subject = 0; subject < FXB_SUBJECT_COUNT; subject++) {
            FXB_TRY(fxb_subject_suits(subject, *type) ? put(exporter, *type, subject, error) : FXB_OK);
        }
    }
    return FXB_OK;
}

static fxb_status choose_engine(fxb_exporter *exporter, const char *home, fxb_error *error) {
    const fxb_plan *plan = exporter->plan;
    const fxb_engine choice = exporter->request->engine;
    const bool preferred = plan->engine == FXB_ENGINE_UNITY || plan->engine == FXB_ENGINE_GODOT;
    FXB_TRY(fxb_project_find(choice == FXB_ENGINE_AUTO && preferred ? plan->engine : choice, home,
                             exporter->arena, &exporter->project, error));
    const fxb_engine engine = exporter->project.engine;
    if (engine == FXB_ENGINE_AUTO) {
        return FXB_REFUSE(error, "%s is in no Unity or Godot project; choose --engine unity, godot or glsl",
                          plan->folder);
    }
    exporter->transaction.engine = engine;
    exporter->engine = engine == FXB_ENGINE_GODOT   ? &fxb_export_godot
                       : engine == FXB_ENGINE_UNITY ? &fxb_export_unity
                                                    : &fxb_export_glsl;
    return FXB_OK;
}

/* Notes in the manifest whose folder this is. Another preset's, or another engine's, is refused. */
static fxb_status claim_folder(fxb_exporter *exporter, fxb_error *error) {
    const fxb_manifest *files = &exporter->files;
    const fxb_word engine = fxb_word_of(FXB_EXPORT_WORDS, exporter->project.engine);
    const char *own = exporter->plan->preset->path;
    const char *source = NULL;
    FXB_TRY(fxb_project_source(&exporter->project, own, exporter->arena, &source, error));
    fxb_json_add_text(files->json, "engine", engine.text);
    fxb_json_add_text(files->json, "preset", source);
    const char *old_engine = cJSON_GetStringValue(fxb_json_member(files->old, "engine"));
    const char *old_source = cJSON_GetStringValue(fxb_json_member(files->old, "preset"));
    if (exporter->request->force || !old_engine || !old_source) {
        return FXB_OK;
    }
    const char *other = fxb_project_path(&exporter->project, old_source, exporter->arena);
    FXB_TRY(other ? FXB_OK : FXB_NO_MEMORY(error));
    const bool moved = strcmp(old_source, source) == 0 || fxb_entry_at(other).kind != FXB_ENTRY_FILE;
    if (!moved || strcmp(old_engine, engine.text) != 0) {
        return FXB_REFUSE(
            error,
            "%s: this is the export of %s for %.20s, so it stays; give -o another folder, give the "
            "preset another name, or replace it with --force",
            files->folder, other, old_engine);
    }
    return FXB_OK;
}

static fxb_status open_folders(fxb_exporter *exporter, fxb_error *error) {
    const fxb_plan *plan = exporter->plan;
    fxb_arena *arena = exporter->arena;
    const fxb_maker maker = {"export", plan->preset->name};
    exporter->name = fxb_arena_printf(arena, "%s_effect", plan->preset->name);
    const char *home = fxb_path_join(plan->folder, exporter->name, arena);
    FXB_TRY(home ? choose_engine(exporter, home, error) : FXB_NO_MEMORY(error));
    const fxb_export_engine *engine = exporter->engine;
    exporter->resource =
        fxb_arena_printf(arena, "%s%s", home, engine->ending ? engine->ending : "/" FXB_LOOK_FILE);
    FXB_TRY(exporter->resource
                ? fxb_manifest_open(&exporter->transaction, home, maker, &exporter->files, error)
                : FXB_NO_MEMORY(error));
    FXB_TRY(claim_folder(exporter, error));
    if (!engine->runtime) {
        return FXB_OK;
    }
    const char *runtime =
        fxb_path_join(exporter->project.root ? exporter->project.root : plan->folder, engine->runtime, arena);
    return runtime ? fxb_manifest_open(&exporter->transaction, runtime, maker, &exporter->runtime, error)
                   : FXB_NO_MEMORY(error);
}

static fxb_status start_tree(fxb_exporter *exporter, fxb_error *error) {
    const char *text = NULL;
    FXB_TRY(fxb_look_open(exporter, exporter->plan, NULL, exporter->arena, &exporter->look, error));
    FXB_TRY(fxb_json_print(exporter->look.json, false, exporter->arena, &text, error));
    exporter->look_hash = fxb_hash_text(0, text);
    for (int i = 0; i < exporter->files.files.count; i++) {
        const fxb_listed_file *map = (const fxb_listed_file *)exporter->files.files.items + i;
        exporter->look_hash = fxb_hash_text(exporter->look_hash, map->hash.text);
    }
    exporter->tree = fxb_json_object(exporter->arena);
    fxb_json_add_number(exporter->tree, "format", FORMAT);
    fxb_json_add_text(exporter->tree, "name", exporter->plan->preset->name);
    fxb_json_add(fxb_json_add_array(exporter->tree, "looks"), NULL,
                 cJSON_Duplicate(exporter->look.json, true));
    return fxb_json_check(exporter->tree, error);
}

static void run_item(fxb_exporter *exporter, fxb_export_item *item, int *done, int total) {
    fxb_arena scratch = {0};
    fxb_error error;
    item->status = fxb_export_item_run(exporter, item, &scratch, &error);
    fxb_arena_free(&scratch);
    if (item->status != FXB_OK) {
        item->message = fxb_arena_printf(
            exporter->arena, "%s%s", error.message,
            item->plan == exporter->plan ? "" : " (an earlier export named it; --prune leaves it out)");
    }
    if (exporter->request->progress) {
#pragma omp critical(fxb_export_progress)
        exporter->request->progress(++*done, total, exporter->request->user);
    }
}

/* A large input has work for every thread, and several at once would take too much memory. */
static bool is_small(const fxb_input *input) {
    fxb_arena scratch = {0};
    fxb_image header;
    const bool small = !input->is_mesh &&
                       fxb_picture_peek(input->path, &scratch, &header, &(fxb_error){""}) == FXB_OK &&
                       fxb_area(header.width, header.height) <= fxb_area(1024, 1024);
    fxb_arena_free(&scratch);
    return small;
}

static fxb_status run_items(fxb_exporter *exporter, fxb_list list, fxb_list *faults, fxb_error *error) {
    fxb_export_item *items = list.items;
    fxb_status status = FXB_OK;
    int done = 0;
    if (list.count > 1 && fxb_threads() > 1) {
#pragma omp parallel for schedule(dynamic) num_threads(fxb_mini(fxb_threads(), list.count))
        for (int i = 0; i < list.count; i++) {
            if (is_small(items[i].input)) {
                run_item(exporter, &items[i], &done, list.count);
            }
        }
    }
    for (int i = 0; i < list.count; i++) {
        if (!items[i].entry && items[i].status == FXB_OK) {
            run_item(exporter, &items[i], &done, list.count);
        }
        if (items[i].status != FXB_OK) {
            FXB_TRY(items[i].message
                        ? fxb_list_add(faults, &items[i].message, sizeof(char *), exporter->arena, error)
                        : FXB_NO_MEMORY(error));
        }
        if (items[i].status > status) {
            status = FXB_FAIL(error, items[i].status, "%s", items[i].message);
        }
    }
    return status;
}

/* The place in the tree of an item's look, which is added unless an equal one is there. */
static int place_look(cJSON *looks, const fxb_export_item *item) {
    const cJSON *own = fxb_json_member(item->memo, "look");
    const cJSON *other = looks->child;
    int place = 0;
    for (; own && other && !cJSON_Compare(other, own, true); other = other->next) {
        place++;
    }
    if (!other) {
        fxb_json_add(looks, NULL, cJSON_Duplicate(own, true));
    }
    return place;
}

/* The items' arena still owns their trees, so the export's refer to them. */
static void gather(fxb_exporter *exporter, fxb_list list) {
    cJSON *looks = fxb_json_member(exporter->tree, "looks");
    cJSON *entries = fxb_json_add_array(exporter->tree, "inputs");
    cJSON *memos = fxb_json_add_array(exporter->files.json, "inputs");
    for (int i = 0; i < list.count; i++) {
        const fxb_export_item *item = (const fxb_export_item *)list.items + i;
        cJSON_DeleteItemFromObjectCaseSensitive(item->entry, "look");
        fxb_json_add_number(item->entry, "look", place_look(looks, item));
        const bool whole = fxb_json_member(item->entry, "look");
        fxb_json_add(entries, NULL, whole ? cJSON_CreateObjectReference(item->entry->child) : NULL);
        fxb_json_add(memos, NULL, cJSON_CreateObjectReference(item->memo->child));
    }
}

static fxb_status list_files(const fxb_manifest *manifest, fxb_arena *arena, fxb_list *paths,
                             fxb_error *error) {
    for (int i = 0; i < manifest->files.count; i++) {
        const char *path =
            fxb_path_join(manifest->folder, ((const fxb_listed_file *)manifest->files.items)[i].name, arena);
        FXB_TRY(path ? fxb_list_add(paths, &path, sizeof path, arena, error) : FXB_NO_MEMORY(error));
    }
    return FXB_OK;
}

static fxb_status fill_report(const fxb_exporter *exporter, fxb_list items, fxb_export_report *report,
                              fxb_error *error) {
    fxb_arena *arena = exporter->arena;
    report->engine = exporter->project.engine;
    report->resource = exporter->resource;
    for (int i = 0; i < items.count; i++) {
        const fxb_input *input = ((const fxb_export_item *)items.items)[i].input;
        FXB_TRY(fxb_list_add(&report->inputs, &input->path, sizeof input->path, arena, error));
    }
    if (exporter->engine->ending) {
        FXB_TRY(fxb_list_add(&report->files, &report->resource, sizeof report->resource, arena, error));
    }
    FXB_TRY(list_files(&exporter->files, arena, &report->files, error));
    return list_files(&exporter->runtime, arena, &report->files, error);
}

static fxb_status stage(fxb_exporter *exporter, fxb_export_report *report, fxb_error *error) {
    fxb_list items;
    const char *text = NULL;
    FXB_TRY(open_folders(exporter, error));
    FXB_TRY(fxb_export_list_items(exporter, &items, error));
    FXB_TRY(start_tree(exporter, error));
    FXB_TRY(run_items(exporter, items, &report->faults, error));
    gather(exporter, items);
    FXB_TRY(fxb_json_check(exporter->tree, error));
    fxb_manifest_sort(&exporter->files);
    FXB_TRY(exporter->engine->write(exporter, error));
    FXB_TRY(fxb_json_print(exporter->tree, true, exporter->arena, &text, error));
    FXB_TRY(fxb_manifest_put(&exporter->files, FXB_LOOK_FILE, FXB_FILE_TEXT, fxb_bytes_of(text), error));
    FXB_TRY(exporter->engine->runtime ? fxb_manifest_close(&exporter->runtime, error) : FXB_OK);
    FXB_TRY(fxb_manifest_close(&exporter->files, error));
    return fill_report(exporter, items, report, error);
}

fxb_status fxb_export(const fxb_plan *plan, const fxb_export_request *request, fxb_arena *arena,
                      fxb_export_report *report, fxb_error *error) {
    *report = (fxb_export_report){0};
    if (!plan->preset->effect) {
        return FXB_REFUSE(error, "%s has no effect to export; bake writes its textures", plan->preset->name);
    }
    fxb_exporter exporter = {plan, request, .arena = arena,
                             .transaction = {.plan = plan, .force = request->force, .arena = arena}};
    FXB_TRY(fxb_transaction_end(&exporter.transaction, stage(&exporter, report, error), error));
    report->written = exporter.transaction.written;
    report->notes = exporter.transaction.notes;
    fxb_list_sort_texts(&report->notes);
    return FXB_OK;
}
