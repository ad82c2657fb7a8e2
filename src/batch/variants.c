/* Giving each input the preset that rules and placeholders make for it, or leaving it out. */
#include "base/cpu.h"
#include "batch/steps.h"
#include "preset/rules.h"

#include <stdlib.h>
#include <string.h>

/* A picture that is named after an input, and so is no input itself. */
typedef struct {
    fxb_entry entry;
    const fxb_candidate *reader;
} companion;

typedef struct {
    fxb_plan *plan;
    fxb_arena *arena;
    fxb_error *error;
    fxb_list companions; /* companion */
    bool *matched;       /* for each rule */
    fxb_ruling last;     /* inputs come folder by folder, so most have the ruling of the one before */
    const fxb_variant *last_variant;
} chooser;

static int find_counterpart(const fxb_plan *own, int texture) {
    const fxb_preset_texture *settings = &own->preset->textures[texture];
    const int other = fxb_preset_find(own->whole->preset, settings->name);
    const bool differs = other < 0 || settings->names_input ||
                         own->textures[texture].written > own->whole->textures[other].written ||
                         strcmp(fxb_plan_hash_of(own, texture, NULL).text,
                                fxb_plan_hash_of(own->whole, other, NULL).text) != 0;
    return differs ? -1 : other;
}

static fxb_status plan_variant(fxb_plan *plan, fxb_variant *variant, fxb_arena *arena, fxb_error *error) {
    fxb_plan own = fxb_plan_for(plan, &(fxb_input){.variant = variant});
    const fxb_status status = fxb_plan_textures(&own, arena, error);
    plan->dependencies = own.dependencies;
    FXB_TRY(status);
    variant->counterparts = FXB_NEW(arena, int, own.preset->texture_count);
    FXB_TRY(variant->counterparts ? FXB_OK : FXB_NO_MEMORY(error));
    for (int i = 0; i < own.preset->texture_count; i++) {
        variant->counterparts[i] = find_counterpart(&own, i);
    }
    variant->textures = own.textures;
    variant->pictures = own.pictures;
    variant->picture_hashes = own.picture_hashes;
    return FXB_OK;
}

static fxb_status note_companions(chooser *state, const fxb_candidate *reader, fxb_list sources) {
    for (int i = 0; i < sources.count; i++) {
        const fxb_source *source = (const fxb_source *)sources.items + i;
        const companion next = {source->per_input ? fxb_entry_at(source->path) : (fxb_entry){0}, reader};
        if (next.entry.inode && !fxb_entry_same(next.entry, reader->entry)) {
            FXB_TRY(fxb_list_add(&state->companions, &next, sizeof next, state->arena, state->error));
        }
    }
    return FXB_OK;
}

static bool is_last_ruling(const chooser *state, const fxb_ruling *ruling) {
    return state->last_variant && !state->last_variant->preset.placeholders.used &&
           state->last.rules.count == ruling->rules.count &&
           memcmp(state->last.rules.items, ruling->rules.items, (size_t)ruling->rules.count * sizeof(int)) ==
               0;
}

static fxb_status give_variant(chooser *state, fxb_candidate *candidate, const fxb_ruling *ruling) {
    if (ruling->rules.count && is_last_ruling(state, ruling)) {
        candidate->input.variant = state->last_variant;
        return FXB_OK;
    }
    fxb_variant *variant = FXB_NEW(state->arena, fxb_variant, 1);
    FXB_TRY(variant ? fxb_preset_variant(state->plan->preset, ruling, candidate->listed, state->arena,
                                         &variant->preset, state->error)
                    : FXB_NO_MEMORY(state->error));
    FXB_TRY(note_companions(state, candidate, variant->preset.effect_sources));
    for (int i = 0; i < variant->preset.texture_count; i++) {
        FXB_TRY(note_companions(state, candidate, variant->preset.textures[i].sources));
    }
    FXB_TRY_IN(candidate->wanted ? plan_variant(state->plan, variant, state->arena, state->error) : FXB_OK,
               state->error, "%s", candidate->input.path);
    /* The wanted candidates come first, so one of them never meets a variant that was not planned. */
    candidate->input.variant = state->last_variant = variant;
    state->last = *ruling;
    return FXB_OK;
}

static fxb_status skip(chooser *state, fxb_candidate *candidate, const char *companion_of) {
    const fxb_skipped skipped = {candidate->input.path, companion_of};
    const bool wanted = candidate->wanted;
    candidate->wanted = false;
    return wanted ? fxb_list_add(&state->plan->skipped, &skipped, sizeof skipped, state->arena, state->error)
                  : FXB_OK;
}

/* A variant that is refused fails its own input, and no other. */
static fxb_status apply_rules(chooser *state, fxb_candidate *candidate) {
    fxb_ruling ruling;
    FXB_TRY(fxb_rules_match(state->plan->preset, candidate->listed, state->arena, &ruling, state->error));
    for (int i = 0; i < ruling.rules.count; i++) {
        state->matched[((const int *)ruling.rules.items)[i]] = true;
    }
    if (ruling.skip) {
        return skip(state, candidate, NULL);
    }
    const fxb_status status = ruling.changes ? give_variant(state, candidate, &ruling) : FXB_OK;
    if (status != FXB_BAD_INPUT) {
        return status;
    }
    candidate->input.is_mesh = false;
    candidate->input.fault = fxb_arena_printf(state->arena, "%s", state->error->message);
    return candidate->input.fault ? FXB_OK : FXB_NO_MEMORY(state->error);
}

static fxb_status skip_companions(chooser *state, fxb_list candidates) {
    const size_t count = (size_t)state->companions.count;
    if (count == 0) {
        return FXB_OK;
    }
    qsort(state->companions.items, count, sizeof(companion), fxb_entry_order);
    for (int i = 0; i < candidates.count; i++) {
        fxb_candidate *candidate = (fxb_candidate *)candidates.items + i;
        const companion *found =
            bsearch(&candidate->entry, state->companions.items, count, sizeof *found, fxb_entry_order);
        FXB_TRY(found ? skip(state, candidate, found->reader->input.path) : FXB_OK);
    }
    return FXB_OK;
}

/* Most descriptions are missing, and asking for them is the longest part of a plan, so threads share it. */
static fxb_status find_descriptions(fxb_plan *plan, fxb_arena *arena, fxb_error *error) {
    enum { INPUTS_WORTH_THREADS = 64 };
    fxb_list paths = {0};
    int *starts = FXB_NEW(arena, int, plan->input_count + 1);
    FXB_TRY(starts ? FXB_OK : FXB_NO_MEMORY(error));
    for (int i = 0; i < plan->input_count; i++) {
        const fxb_input *input = &plan->inputs[i];
        FXB_TRY(fxb_input_list_descriptions(fxb_plan_for(plan, input).preset, input, arena, &paths, error));
        starts[i + 1] = paths.count;
    }
    fxb_dependency *files = FXB_NEW_UNSET(arena, fxb_dependency, paths.count);
    FXB_TRY(files ? FXB_OK : FXB_NO_MEMORY(error));
#pragma omp parallel for num_threads(plan->input_count >= INPUTS_WORTH_THREADS ? fxb_threads() : 1)
    for (int i = 0; i < plan->input_count; i++) {
        bool found = false;
        for (int k = starts[i]; k < starts[i + 1]; k++) {
            const char *path = ((const char **)paths.items)[k];
            files[k] = (fxb_dependency){path, fxb_entry_at(path)};
            found = found || files[k].entry.kind != FXB_ENTRY_MISSING;
        }
        plan->inputs[i].undescribed = !found;
    }
    return fxb_list_extend(&plan->dependencies, (fxb_list){files, paths.count}, sizeof *files, arena, error);
}

fxb_status fxb_plan_choose_inputs(fxb_plan *plan, fxb_list candidates, fxb_arena *arena, fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    fxb_candidate *each = candidates.items;
    chooser state = {plan, arena, error, .matched = FXB_NEW(arena, bool, preset->keys.rules.count)};
    plan->inputs = FXB_NEW(arena, fxb_input, candidates.count);
    if (!state.matched || !plan->inputs) {
        return FXB_NO_MEMORY(error);
    }
    /* A neighbour matters only for the companions that it may have. */
    for (int i = 0; i < candidates.count; i++) {
        const bool matters = !each[i].input.fault && (each[i].wanted || preset->may_name_inputs);
        FXB_TRY(matters ? apply_rules(&state, &each[i]) : FXB_OK);
    }
    FXB_TRY(skip_companions(&state, candidates));
    for (int i = 0; i < candidates.count; i++) {
        if (each[i].wanted) {
            plan->inputs[plan->input_count++] = each[i].input;
            plan->mesh_count += each[i].input.is_mesh;
        }
    }
    FXB_TRY(find_descriptions(plan, arena, error));
    for (int i = 0; plan->names.count == 0 && i < preset->keys.rules.count; i++) {
        FXB_TRY(state.matched[i] ? FXB_OK : fxb_list_add(&plan->idle_rules, &i, sizeof i, arena, error));
    }
    return FXB_OK;
}
