/* Which textures a bake needs, and where they go. */
#include "base/hash.h"
#include "base/path.h"
#include "batch/steps.h"
#include "preset/loader.h"

#include <string.h>

fxb_status fxb_plan_depend(fxb_plan *plan, const char *path, fxb_arena *arena, fxb_entry *entry,
                           fxb_error *error) {
    *entry = fxb_entry_at(path);
    return fxb_list_add(&plan->dependencies, &(fxb_dependency){path, *entry}, sizeof(fxb_dependency), arena,
                        error);
}

static void mark_needed(fxb_plan *plan) {
    const fxb_preset *preset = plan->preset;
    for (int step = preset->texture_count - 1; step >= 0; step--) {
        const int index = preset->order[step];
        const fxb_list sources = preset->textures[index].sources;
        fxb_planned_texture *texture = &plan->textures[index];
        texture->written = preset->textures[index].storage.write;
        texture->needed = texture->needed || texture->written;
        for (int i = 0; texture->needed && i < sources.count; i++) {
            const fxb_source *source = (const fxb_source *)sources.items + i;
            if (source->kind == FXB_SOURCE_TEXTURE) {
                plan->textures[source->index].needed = true;
            }
        }
    }
}

/* A picture that is named after the input is read only in a variant. Others are shared with the whole plan.
 */
static fxb_status read_picture(fxb_plan *plan, const fxb_source *source, fxb_arena *arena, fxb_error *error) {
    fxb_bytes *bytes = &plan->pictures[source->index];
    uint64_t *hash = &plan->picture_hashes[source->index];
    const int known = plan->whole ? fxb_preset_find_picture(plan->whole->preset, source->path) : -1;
    if (known >= 0 && plan->whole->pictures[known].data) {
        *bytes = plan->whole->pictures[known];
        *hash = plan->whole->picture_hashes[known];
    } else if (!bytes->data && (plan->whole || !source->per_input)) {
        FXB_TRY(fxb_picture_load(source->path, arena, bytes, error));
        *hash = fxb_hash_bytes(0, bytes->data, bytes->size);
    }
    return FXB_OK;
}

fxb_status fxb_plan_textures(fxb_plan *plan, fxb_arena *arena, fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    plan->textures = FXB_NEW(arena, fxb_planned_texture, preset->texture_count);
    plan->pictures = FXB_NEW(arena, fxb_bytes, preset->pictures.count);
    plan->picture_hashes = FXB_NEW(arena, uint64_t, preset->pictures.count);
    if (!plan->textures || !plan->pictures || !plan->picture_hashes) {
        return FXB_NO_MEMORY(error);
    }
    for (int i = 0; i < preset->pictures.count; i++) {
        fxb_entry entry;
        FXB_TRY(fxb_plan_depend(plan, ((const char **)preset->pictures.items)[i], arena, &entry, error));
    }
    FXB_TRY(fxb_list_extend(&plan->dependencies, preset->searched, sizeof(fxb_dependency), arena, error));
    mark_needed(plan);
    for (int index = 0; index < preset->texture_count; index++) {
        const fxb_list sources = preset->textures[index].sources;
        for (int i = 0; plan->textures[index].needed && i < sources.count; i++) {
            const fxb_source *source = (const fxb_source *)sources.items + i;
            FXB_TRY_IN(source->kind == FXB_SOURCE_PICTURE ? read_picture(plan, source, arena, error) : FXB_OK,
                       error, "textures.%s", preset->textures[index].name);
        }
    }
    fxb_plan_hash_textures(plan);
    return FXB_OK;
}

static fxb_status check_work(const fxb_plan *plan, bool may_lack_inputs, fxb_error *error) {
    bool writes = false;
    for (int step = 0; step < plan->preset->texture_count; step++) {
        const fxb_preset_texture *texture = &plan->preset->textures[plan->preset->order[step]];
        if (texture->storage.write && (texture->needs_input || texture->names_input) &&
            plan->found.count == 0 && !may_lack_inputs) {
            return FXB_REFUSE(error, FXB_NEEDS_INPUT, texture->name);
        }
        writes = writes || texture->storage.write;
    }
    return writes ? FXB_OK : FXB_REFUSE(error, "every texture has write: false, so there is nothing to bake");
}

fxb_status fxb_plan_make(const fxb_preset *preset, const fxb_plan_request *request, fxb_arena *arena,
                         fxb_plan *plan, fxb_error *error) {
    *plan = (fxb_plan){.preset = preset,
                       .folder = request->folder ? request->folder : preset->keys.output.dir,
                       .engine = (fxb_engine)preset->keys.output.engine,
                       .maker =
                           preset->path ? (fxb_maker){"bake", preset->name} : (fxb_maker){preset->name, NULL},
                       .names = request->inputs,
                       .for_effect = request->may_lack_inputs,
                       .mesh_files = FXB_NEW(arena, struct fxb_files_of_meshes, 1)};
    if (!plan->mesh_files) {
        return FXB_NO_MEMORY(error);
    }
    plan->mesh_files->arena = arena;
    FXB_TRY(fxb_list_extend(&plan->dependencies, preset->files, sizeof(fxb_dependency), arena, error));
    fxb_list candidates = {0};
    FXB_TRY(fxb_plan_find_candidates(plan, arena, &candidates, error));
    FXB_TRY(check_work(plan, request->may_lack_inputs, error));
    FXB_TRY(fxb_plan_textures(plan, arena, error));
    FXB_TRY(fxb_plan_read_series(plan, candidates, arena, error));
    return fxb_plan_choose_inputs(plan, candidates, arena, error);
}

fxb_plan fxb_plan_for(const fxb_plan *plan, const fxb_input *input) {
    fxb_plan own = *plan;
    if (input && input->variant && !plan->whole) {
        const fxb_output_params *before = &plan->preset->keys.output;
        const fxb_output_params *after = &input->variant->preset.keys.output;
        own.whole = plan;
        own.preset = &input->variant->preset;
        own.textures = input->variant->textures;
        own.pictures = input->variant->pictures;
        own.picture_hashes = input->variant->picture_hashes;
        own.counterparts = input->variant->counterparts;
        /* A folder or an engine that the command chose wins. */
        own.folder = plan->folder == before->dir ? after->dir : plan->folder;
        own.engine = (int)plan->engine == before->engine ? (fxb_engine)after->engine : plan->engine;
    }
    return own;
}

/* Whether `input`, which may be NULL, gets its own file of a texture, as it does of any that its variant
 * changes. */
static bool is_own(const fxb_plan *plan, int texture, const fxb_input *input) {
    return fxb_input_owns(input, &plan->preset->textures[texture]) ||
           (input && plan->whole && plan->counterparts[texture] < 0);
}

bool fxb_plan_writes(const fxb_plan *plan, int texture, const fxb_input *input) {
    const fxb_preset_texture *settings = &plan->preset->textures[texture];
    const bool only_meshes = plan->input_count > 0 && plan->mesh_count == plan->input_count;
    const bool shared =
        !settings->names_input &&
        (plan->found.count == 0 || !(only_meshes ? settings->per_mesh : settings->per_picture));
    return plan->textures[texture].written && !(input && input->fault) &&
           !fxb_input_leaves_out(input, settings) && (input ? is_own(plan, texture, input) : shared);
}

const char *fxb_plan_path(const fxb_plan *plan, int texture, const fxb_input *input, fxb_arena *arena) {
    const fxb_preset *preset = plan->preset;
    if (preset->file) {
        return preset->file;
    }
    input = is_own(plan, texture, input) ? input : NULL;
    if (!input && plan->whole) {
        return fxb_plan_path(
            plan->whole, fxb_preset_find(plan->whole->preset, preset->textures[texture].name), NULL, arena);
    }
    fxb_arena scratch = {0};
    fxb_text name = {.arena = &scratch};
    if (input && input->branch[0]) {
        fxb_text_printf(&name, "%s/", input->branch);
    }
    fxb_preset_file_name(preset, &preset->textures[texture], input ? input->name : preset->name, &name);
    const char *path = name.failed ? NULL : fxb_path_join(plan->folder, name.data, arena);
    fxb_arena_free(&scratch);
    return path;
}
