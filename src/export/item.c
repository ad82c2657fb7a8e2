/* One input's part of an export: its maps, its art and its entry in the tree. One that is unchanged is kept.
 */
#include "base/hash.h"
#include "base/path.h"
#include "config.h"
#include "export/exporter.h"
#include "job/shrinking.h"
#include "mesh/mesh.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_NAME_BYTES = 40 };

/* The input's name in letters that suit every engine and file system, and a hash that tells it from any
 * other. */
static const char *stem_of(const fxb_export_item *item, fxb_arena *arena) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789-";
    char name[MOST_NAME_BYTES + 1];
    snprintf(name, sizeof name, "%s", item->input->name);
    for (char *at = name; *at; at++) {
        *at = (char)(strchr(plain, fxb_ascii_lower(*at)) ? *at : '_');
    }
    return fxb_arena_printf(arena, "%s_%010" PRIx64, name, fxb_hash_text(0, item->source) >> 24);
}

/* A model's pictures change no map, but they colour its points, and may have been copied. */
static fxb_status hash_item(const fxb_exporter *exporter, const fxb_export_item *item, const fxb_plan *plan,
                            const fxb_loaded_input *loaded, fxb_arena *scratch, const char **text,
                            fxb_error *error) {
    fxb_plan_hash scene;
    FXB_TRY(fxb_plan_hash_scene(plan, loaded, &scene, error));
    FXB_TRY(fxb_json_print(item->flags, false, scratch, text, error));
    uint64_t hash = fxb_hash_text(fxb_hash_text(exporter->project.engine, PACKAGE_VERSION), *text);
    hash = fxb_hash_number(fxb_hash_text(hash, scene.text), exporter->look_hash);
    hash = fxb_hash_text(hash, item->input->description ? fxb_path_name(item->input->description) : "");
    for (int i = 1; loaded->mesh && i < loaded->mesh->file_count; i++) {
        fxb_bytes bytes = {0};
        if (loaded->mesh->entries[i].kind == FXB_ENTRY_FILE) {
            FXB_TRY(fxb_file_read(loaded->mesh->files[i], SIZE_MAX, scratch, &bytes, error));
        }
        hash = fxb_hash_bytes(hash, bytes.data, bytes.size);
    }
    *text = fxb_arena_printf(scratch, "%016" PRIx64, hash);
    return *text ? FXB_OK : FXB_NO_MEMORY(error);
}

static fxb_status keep(fxb_exporter *exporter, fxb_export_item *item, const char *hash, bool *kept,
                       fxb_error *error) {
    const char *old_hash = cJSON_GetStringValue(fxb_json_member(item->old_memo, "hash"));
    *kept = item->old_entry && old_hash && strcmp(old_hash, hash) == 0;
    FXB_TRY(*kept ? fxb_manifest_keep(&exporter->files, fxb_json_member(item->old_memo, "files"), kept, error)
                  : FXB_OK);
    if (*kept) {
        item->entry = fxb_json_copy(item->old_entry, exporter->arena);
        item->memo = fxb_json_copy(item->old_memo, exporter->arena);
    }
    return FXB_OK;
}

static fxb_status pass_on(fxb_exporter *exporter, const fxb_job *job, fxb_text *warning, fxb_error *error) {
    FXB_TRY(fxb_text_finish(warning, error));
    return warning->length ? fxb_transaction_note(&exporter->transaction, error, "warning: %s: %s",
                                                  job->loaded->input->path, warning->data)
                           : FXB_OK;
}

/* Of all that a bake would warn of. */
static fxb_status warn(fxb_exporter *exporter, fxb_job *job, const fxb_binding *slots, const char *lost,
                       fxb_error *error) {
    fxb_text doubt = {.arena = job->arena};
    fxb_text shrinking = {.arena = job->arena};
    if (!job->loaded->mesh) {
        fxb_mask_warn(&job->loaded->mask, &doubt);
    } else if (lost) {
        fxb_text_printf(&doubt, "its picture %s is missing", lost);
    }
    for (const fxb_binding *map = slots; map < slots + FXB_SLOT_COUNT; map++) {
        FXB_TRY(map->image.pixels && map->texture >= 0
                    ? fxb_job_warn_of_shrinking(job, map->texture, &shrinking, error)
                    : FXB_OK);
    }
    FXB_TRY(pass_on(exporter, job, &doubt, error));
    return pass_on(exporter, job, &shrinking, error);
}

static bool is_the_looks(const fxb_job *job, const fxb_binding *own, const fxb_binding *shared) {
    if (!own->image.pixels || !shared->image.pixels || own->texture != shared->texture ||
        own->channel != shared->channel) {
        return false;
    }
    if (own->image.pixels == shared->image.pixels) {
        return true;
    }
    return own->texture < 0 ? strcmp(own->path, shared->path) == 0
                            : !fxb_input_owns(job->loaded->input, &job->preset->textures[own->texture]);
}

static fxb_status add_maps(fxb_exporter *exporter, const fxb_look *look, const fxb_map_order *order,
                           const fxb_scene *scene, const char *lost, fxb_error *error) {
    fxb_binding slots[FXB_SLOT_COUNT];
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        slots[slot] = is_the_looks(order->job, &scene->slots[slot], &look->slots[slot]) ? (fxb_binding){0}
                                                                                        : scene->slots[slot];
    }
    FXB_TRY(warn(exporter, order->job, slots, lost, error));
    return fxb_export_maps(exporter, order, slots, error);
}

static fxb_status describe(fxb_exporter *exporter, const fxb_export_item *item, const fxb_plan *plan,
                           fxb_loaded_input *loaded, fxb_arena *scratch, fxb_error *error) {
    fxb_look look = exporter->look;
    fxb_job job;
    fxb_scene scene;
    const char *lost = NULL;
    fxb_map_order order = {&job, stem_of(item, scratch), .files = fxb_json_add_array(item->memo, "files")};
    FXB_TRY(order.stem ? FXB_OK : FXB_NO_MEMORY(error));
    if (plan->preset != exporter->plan->preset) {
        FXB_TRY_IN(fxb_look_open(exporter, plan, order.files, scratch, &look, error), error, "%s",
                   item->input->path);
    }
    FXB_TRY(fxb_input_decode(plan->preset, loaded, scratch, error));
    FXB_TRY(fxb_job_open(look.shared, loaded, scratch, &job, error));
    FXB_TRY(fxb_export_scene(exporter, &look, &job, &scene, &lost, error));

    FXB_TRY(fxb_export_art(exporter, item, &order, &scene, error));
    order.maps = fxb_json_add_object(item->entry, "maps");
    FXB_TRY(add_maps(exporter, &look, &order, &scene, lost, error));
    cJSON *own = fxb_json_add(item->memo, "look", cJSON_Duplicate(look.json, true));
    FXB_TRY_IN(own ? fxb_export_shapes(exporter, &scene, item->entry, own, scratch, error)
                   : FXB_NO_MEMORY(error),
               error, "%s", item->input->path);
    if (cJSON_Compare(own, exporter->look.json, true)) {
        cJSON_DeleteItemFromObjectCaseSensitive(item->memo, "look");
    }
    return FXB_OK;
}

static fxb_status start_memo(const fxb_exporter *exporter, fxb_export_item *item, const char *hash,
                             fxb_error *error) {
    const char *description = item->input->description;
    item->memo = fxb_json_object(exporter->arena);
    fxb_json_add_text(item->memo, "source", item->source);
    if (description) {
        FXB_TRY(fxb_project_source(&exporter->project, description, exporter->arena, &description, error));
        fxb_json_add_text(item->memo, "description", description);
    }
    fxb_json_add(item->memo, "flags", cJSON_Duplicate(item->flags, true));
    fxb_json_add_text(item->memo, "hash", hash);
    return FXB_OK;
}

fxb_status fxb_export_item_run(fxb_exporter *exporter, fxb_export_item *item, fxb_arena *scratch,
                               fxb_error *error) {
    const fxb_plan plan = fxb_plan_for(item->plan, item->input);
    fxb_loaded_input loaded;
    const char *hash = NULL;
    bool kept = false;
    FXB_TRY(fxb_input_load(plan.preset, item->input, scratch, &loaded, error));
    FXB_TRY(hash_item(exporter, item, &plan, &loaded, scratch, &hash, error));
    FXB_TRY(keep(exporter, item, hash, &kept, error));
    if (!kept) {
        item->entry = fxb_json_object(exporter->arena);
        FXB_TRY(start_memo(exporter, item, hash, error));
        FXB_TRY(describe(exporter, item, &plan, &loaded, scratch, error));
    }
    FXB_TRY(fxb_json_check(item->entry, error));
    return fxb_json_check(item->memo, error);
}
