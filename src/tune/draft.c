/* Loading a draft, and finding its inputs. */
#include "tune/draft.h"

#include "base/hash.h"
#include "preset/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fxb_status fxb_home_load(const fxb_home *home, const char *text, fxb_arena *arena, fxb_preset *preset,
                         fxb_error *error) {
    fxb_preset_request *request = FXB_NEW(arena, fxb_preset_request, 1);
    if (!request || !text) {
        return FXB_NO_MEMORY(error);
    }
    *request = (fxb_preset_request){.name = home->path, .text = text, .folder = home->folder};
    return fxb_preset_load(request, arena, preset, error);
}

fxb_status fxb_home_spell(const fxb_home *home, const char *path, fxb_arena *arena, const char **spelt,
                          fxb_error *error) {
    const char *from = NULL;
    const char *to = NULL;
    FXB_TRY(fxb_resolve_path(home->folder, arena, &from, error));
    FXB_TRY(fxb_resolve_path(path, arena, &to, error));
    int shared = -1; /* it stays so between two drives */
    for (int i = 0; i == 0 || (from[i - 1] && from[i - 1] == to[i - 1]); i++) {
        shared = strchr("/", from[i]) && strchr("/", to[i]) ? i : shared;
    }
    fxb_text way = {.arena = arena};
    for (const char *at = from + fxb_maxi(shared, 0); shared >= 0 && *at; at++) {
        fxb_text_printf(&way, "%s", at[0] == '/' && at[1] ? "../" : "");
    }
    to += shared < 0 ? 0 : shared + (to[shared] == '/');
    fxb_text_printf(&way, "%s", *to ? to : ".");
    FXB_TRY(fxb_text_finish(&way, error));
    *spelt = way.data;
    return FXB_OK;
}

static uint64_t stamp_of(const fxb_plan *plan, bool afresh) {
    uint64_t stamp = 0;
    for (int i = 0; i < plan->dependencies.count; i++) {
        const fxb_dependency *file = (const fxb_dependency *)plan->dependencies.items + i;
        const fxb_entry entry = afresh ? fxb_entry_at(file->path) : file->entry;
        const uint64_t parts[] = {entry.inode, (uint64_t)entry.size, (uint64_t)entry.changed};
        stamp = fxb_hash_bytes(stamp, parts, sizeof parts);
    }
    return stamp;
}

uint64_t fxb_listing_look(const fxb_listing *listing) {
    return stamp_of(&listing->plan, true);
}

/* Both groups hold only numbers, and are zeroed before they are loaded, so they compare as bytes. */
uint64_t fxb_reading_hash(uint64_t hash, const fxb_preset *preset) {
    const fxb_atlas_params regions = fxb_preset_atlas_params(preset);
    hash = fxb_hash_bytes(hash, &preset->keys.mask, sizeof preset->keys.mask);
    hash = fxb_hash_bytes(hash, &preset->keys.mesh, sizeof preset->keys.mesh);
    hash = fxb_hash_text(hash, regions.regions.name);
    return fxb_atlas_hash(hash, &regions, (fxb_list){0});
}

static fxb_status list_inputs(fxb_draft *draft, const fxb_draft *like, fxb_error *error) {
    const uint64_t key = fxb_reading_hash((uint64_t)draft->generation, &draft->preset);
    if (like && like->listing->key == key) {
        draft->listing = like->listing;
        return fxb_hold(&draft->held.arena, draft->listing, error);
    }
    fxb_listing *listing = draft->listing = fxb_held_new(&draft->held.arena, sizeof *listing);
    if (!listing) {
        return FXB_NO_MEMORY(error);
    }
    fxb_arena *arena = &listing->held.arena;
    FXB_TRY(fxb_home_load(draft->home, fxb_arena_printf(arena, "%s", draft->text), arena, &listing->preset,
                          error));
    FXB_TRY(fxb_plan_make(&listing->preset, &(fxb_plan_request){.inputs = draft->home->inputs}, arena,
                          &listing->plan, error));
    listing->key = key;
    listing->stamp = stamp_of(&listing->plan, false);
    return FXB_OK;
}

fxb_status fxb_draft_load(const fxb_home *home, const char *text, int generation, const fxb_draft *like,
                          fxb_arena *holder, fxb_draft **draft, fxb_error *error) {
    fxb_draft *made = *draft = fxb_held_new(holder, sizeof *made);
    if (!made) {
        return FXB_NO_MEMORY(error);
    }
    made->home = home;
    made->text = fxb_arena_printf(&made->held.arena, "%s", text);
    made->generation = generation;
    made->hash = fxb_hash_text((uint64_t)generation, text);
    FXB_TRY(fxb_home_load(home, made->text, &made->held.arena, &made->preset, error));
    return list_inputs(made, like, error);
}

static uint64_t hash_of_input(const fxb_input *input) {
    return fxb_hash_text(fxb_hash_text(0, input->path), input->branch);
}

fxb_plan_hash fxb_input_id(const fxb_input *input) {
    fxb_plan_hash id;
    snprintf(id.text, sizeof id.text, "%016" PRIx64, hash_of_input(input));
    return id;
}

fxb_status fxb_draft_find_input(const fxb_draft *draft, const char *id, const fxb_input **input,
                                fxb_error *error) {
    const fxb_plan *plan = &draft->listing->plan;
    const uint64_t sought = id ? strtoull(id, NULL, 16) : 0;
    *input = NULL;
    for (int i = 0; id && !*input && i < plan->input_count; i++) {
        *input = hash_of_input(&plan->inputs[i]) == sought ? &plan->inputs[i] : NULL;
    }
    return id && !*input ? FXB_REFUSE(error, "this is no longer one of the inputs") : FXB_OK;
}

fxb_status fxb_preset_for(const fxb_preset *preset, const fxb_input *input, fxb_arena *arena,
                          const fxb_preset **own, fxb_error *error) {
    fxb_ruling ruling = {0};
    *own = preset;
    FXB_TRY(input ? fxb_rules_match(preset, input->path, arena, &ruling, error) : FXB_OK);
    if (!ruling.changes) {
        return FXB_OK;
    }
    fxb_preset *variant = FXB_NEW(arena, fxb_preset, 1);
    *own = variant;
    return variant ? fxb_preset_variant(preset, &ruling, input->path, arena, variant, error)
                   : FXB_NO_MEMORY(error);
}
