/* The dissolve's settings: which layers there are by default, and which settings go together. */
#include "bake/dissolve/dissolve.h"

#include <string.h>

FXB_DEFINE_PARAMS(fxb_dissolve_layer, FXB_DISSOLVE_LAYER_PARAMS, .finish = NULL);

/* Puts a layer with default settings before the others. */
static fxb_status prepend(fxb_list *layers, const char *source, float weight, fxb_arena *arena,
                          fxb_error *error) {
    fxb_dissolve_layer *all = FXB_NEW(arena, fxb_dissolve_layer, layers->count + 1);
    if (!all) {
        return FXB_NO_MEMORY(error);
    }
    cJSON name = {.type = cJSON_String, .string = (char *)"source", .valuestring = (char *)source};
    FXB_TRY(fxb_params_load(&fxb_dissolve_layer_group, &(cJSON){.type = cJSON_Object, .child = &name}, "",
                            &(fxb_param_context){.arena = arena}, all, error));
    all->weight = weight;
    if (layers->count) {
        memcpy(all + 1, layers->items, (size_t)layers->count * sizeof *all);
    }
    *layers = (fxb_list){all, layers->count + 1};
    return FXB_OK;
}

/* An origin or keys that no layer names become the first layer, so that they are never ignored. */
static fxb_status match_layer(fxb_list *layers, int word, const char *name, bool given, fxb_arena *arena,
                              fxb_error *error) {
    bool named = false;
    for (int i = 0; i < layers->count; i++) {
        const fxb_source *source = &((fxb_dissolve_layer *)layers->items)[i].source;
        named |= source->kind == FXB_SOURCE_WORD && source->index == word;
    }
    if (named && !given) {
        return FXB_REFUSE(error, "a layer's source is %s, but the key \"%s\" is not set", name, name);
    }
    return given && !named ? prepend(layers, name, 1, arena, error) : FXB_OK;
}

static fxb_status check_times(const fxb_dissolve_params *params, fxb_error *error) {
    const float *times = params->times.items;
    if (params->times.count && params->times.count != params->keys.count) {
        return FXB_REFUSE(error, "there are %d times for %d keys", params->times.count, params->keys.count);
    }
    for (int i = 1; i < params->times.count; i++) {
        if (times[i] <= times[i - 1]) {
            return FXB_REFUSE(error, "times must rise, but %g follows %g", (double)times[i],
                              (double)times[i - 1]);
        }
    }
    return FXB_OK;
}

static fxb_status finish(void *values, fxb_arena *arena, fxb_error *error) {
    fxb_dissolve_params *params = values;
    const bool has_origin = params->origin.count || params->origin_mask.kind != FXB_SOURCE_NONE;
    FXB_TRY(check_times(params, error));
    FXB_TRY(match_layer(&params->layers, FXB_LAYER_ORIGIN, "origin", has_origin, arena, error));
    FXB_TRY(match_layer(&params->layers, FXB_LAYER_KEYS, "keys", params->keys.count > 0, arena, error));
    if (params->layers.count == 0) {
        FXB_TRY(prepend(&params->layers, "noise", 0.4f, arena, error));
        FXB_TRY(prepend(&params->layers, "sdf", 1, arena, error));
    }
    if (params->pace == FXB_PACE_AUTO) {
        params->pace = params->keys.count ? FXB_PACE_RAW : FXB_PACE_EVEN;
    }
    return FXB_OK;
}

FXB_DEFINE_PARAMS(fxb_dissolve_params, FXB_DISSOLVE_PARAMS, .finish = finish);
