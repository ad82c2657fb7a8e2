/*
 * The inputs of an export. A look keeps those that an earlier export named, and exports them again with its
 * new settings. Only the flags that say how to read an input, such as --cells, stay with that input.
 */
#include "base/path.h"
#include "export/exporter.h"

#include <stdlib.h>

typedef struct {
    fxb_exporter *exporter;
    fxb_list items; /* fxb_export_item */
    fxb_error *error;
} lister;

static bool reads_input(const char *key) {
    return fxb_begins_with(key, "mask.") || fxb_begins_with(key, "mesh.") ||
           fxb_begins_with(key, "regions") || fxb_begins_with(key, "cell") || strstr(key, ".cell_") ||
           strstr(key, ".cells");
}

static int compare_sources(const void *a, const void *b) {
    return strcmp(((const fxb_export_item *)a)->source, ((const fxb_export_item *)b)->source);
}

static fxb_export_item *find(fxb_list items, const char *source) {
    const fxb_export_item wanted = {.source = source};
    return items.count && source
               ? bsearch(&wanted, items.items, (size_t)items.count, sizeof wanted, compare_sources)
               : NULL;
}

/* A file that two arguments give is listed once. */
static void sort(fxb_list *list) {
    fxb_export_item *items = list->items;
    int count = 0;
    if (list->count) {
        qsort(items, (size_t)list->count, sizeof *items, compare_sources);
    }
    for (int i = 0; i < list->count; i++) {
        if (count == 0 || compare_sources(&items[count - 1], &items[i]) != 0) {
            items[count++] = items[i];
        }
    }
    list->count = count;
}

/* A project has no use for a built-in preset's sample, nor a look for the art that it copied itself. */
static bool is_wanted(const fxb_exporter *exporter, const fxb_export_item *item) {
    const fxb_project *project = &exporter->project;
    const char *within = fxb_project_within(item->source);
    if (fxb_path_is_builtin(item->source)) {
        return !project->root || item->plan->names.count > 0;
    }
    return within ? !fxb_begins_with(within, project->home + strlen(project->root))
                  : fxb_begins_with(item->source, "../");
}

static fxb_status add_inputs(lister *list, const fxb_plan *plan, const cJSON *flags) {
    fxb_exporter *exporter = list->exporter;
    for (const fxb_input *input = plan->inputs; input < plan->inputs + plan->input_count; input++) {
        fxb_export_item item = {input, plan, .flags = flags};
        FXB_TRY(input->fault ? FXB_REFUSE(list->error, "%s", input->fault) : FXB_OK);
        FXB_TRY(
            fxb_project_source(&exporter->project, input->path, exporter->arena, &item.source, list->error));
        if (!plan->preset->effect->screen && is_wanted(exporter, &item)) {
            FXB_TRY(fxb_list_add(&list->items, &item, sizeof item, exporter->arena, list->error));
        }
    }
    return FXB_OK;
}

static fxb_status add_named(lister *list) {
    const fxb_list given = list->exporter->request->preset.overrides;
    cJSON *flags = fxb_json_object(list->exporter->arena);
    for (int i = 0; i < given.count; i++) {
        const fxb_override *override = (const fxb_override *)given.items + i;
        if (flags && reads_input(override->key)) {
            cJSON_DeleteItemFromObjectCaseSensitive(flags, override->key);
            fxb_json_add_text(flags, override->key, override->text);
        }
    }
    FXB_TRY(fxb_json_check(flags, list->error));
    return add_inputs(list, list->exporter->plan, flags);
}

/* Earlier inputs that were read with the same flags. */
typedef struct {
    const cJSON *flags;
    fxb_list paths;
} group;

static fxb_status add_group(lister *list, const group *earlier) {
    fxb_arena *arena = list->exporter->arena;
    fxb_preset_request request = list->exporter->request->preset;
    const fxb_list given = request.overrides;
    request.overrides = (fxb_list){0};
    for (int i = 0; i < given.count; i++) {
        const fxb_override *override = (const fxb_override *)given.items + i;
        FXB_TRY(reads_input(override->key)
                    ? FXB_OK
                    : fxb_list_add(&request.overrides, override, sizeof *override, arena, list->error));
    }
    const cJSON *flag = NULL;
    cJSON_ArrayForEach(flag, earlier->flags) {
        const fxb_override override = {flag->string, cJSON_GetStringValue(flag)};
        FXB_TRY(override.key && override.text
                    ? fxb_list_add(&request.overrides, &override, sizeof override, arena, list->error)
                    : FXB_OK);
    }
    fxb_preset *preset = FXB_NEW(arena, fxb_preset, 1);
    fxb_plan *plan = FXB_NEW(arena, fxb_plan, 1);
    FXB_TRY(preset && plan ? fxb_preset_load(&request, arena, preset, list->error)
                           : FXB_NO_MEMORY(list->error));
    const fxb_plan_request inputs = {earlier->paths, list->exporter->plan->folder, .may_lack_inputs = true};
    FXB_TRY(fxb_plan_make(preset, &inputs, arena, plan, list->error));
    return add_inputs(list, plan, earlier->flags);
}

static fxb_status join_group(lister *list, fxb_list *groups, const cJSON *flags, const char *path) {
    fxb_arena *arena = list->exporter->arena;
    int place = 0;
    while (place < groups->count && !cJSON_Compare(((group *)groups->items)[place].flags, flags, true)) {
        place++;
    }
    if (place == groups->count) {
        FXB_TRY(fxb_list_add(groups, &(group){.flags = flags}, sizeof(group), arena, list->error));
    }
    return fxb_list_add(&((group *)groups->items)[place].paths, &path, sizeof path, arena, list->error);
}

static fxb_status add_earlier(lister *list, const cJSON *memos) {
    fxb_exporter *exporter = list->exporter;
    fxb_list groups = {0};
    const cJSON *memo = NULL;
    cJSON_ArrayForEach(memo, memos) {
        const char *source = cJSON_GetStringValue(fxb_json_member(memo, "source"));
        if (!source || find(list->items, source)) {
            continue;
        }
        const char *path = fxb_project_path(&exporter->project, source, exporter->arena);
        const char *description = cJSON_GetStringValue(fxb_json_member(memo, "description"));
        const char *named =
            description ? fxb_project_path(&exporter->project, description, exporter->arena) : path;
        FXB_TRY(path && named ? FXB_OK : FXB_NO_MEMORY(list->error));
        named = fxb_entry_at(named).kind == FXB_ENTRY_FILE ? named : path;
        FXB_TRY(fxb_entry_at(path).kind == FXB_ENTRY_FILE
                    ? join_group(list, &groups, fxb_json_member(memo, "flags"), named)
                    : fxb_transaction_note(&exporter->transaction, list->error,
                                           "%s is gone, so %s forgets it", path, exporter->name));
    }
    for (int i = 0; i < groups.count; i++) {
        FXB_TRY_IN(add_group(list, (const group *)groups.items + i), list->error,
                   "an earlier export's inputs, which --prune leaves out");
    }
    return FXB_OK;
}

/* The earlier tree has an entry for each memo. */
static fxb_status recall(const lister *list, const cJSON *memos) {
    fxb_exporter *exporter = list->exporter;
    fxb_bytes text;
    cJSON *tree = NULL;
    FXB_TRY(fxb_manifest_read(&exporter->files, FXB_LOOK_FILE, exporter->arena, &text, list->error));
    FXB_TRY(text.data
                ? fxb_json_parse((const char *)text.data, text.size, exporter->arena, &tree, list->error)
                : FXB_OK);
    const cJSON *entry = cJSON_GetArrayItem(fxb_json_member(tree, "inputs"), 0);
    const cJSON *memo = NULL;
    cJSON_ArrayForEach(memo, memos) {
        fxb_export_item *item = find(list->items, cJSON_GetStringValue(fxb_json_member(memo, "source")));
        if (item) {
            item->old_entry = entry;
            item->old_memo = memo;
        }
        entry = entry ? entry->next : NULL;
    }
    return FXB_OK;
}

fxb_status fxb_export_list_items(fxb_exporter *exporter, fxb_list *items, fxb_error *error) {
    const cJSON *memos = fxb_json_member(exporter->files.old, "inputs");
    lister list = {exporter, .error = error};
    FXB_TRY(add_named(&list));
    sort(&list.items);
    FXB_TRY(exporter->request->prune ? FXB_OK : add_earlier(&list, memos));
    sort(&list.items);
    *items = list.items;
    return recall(&list, memos);
}
