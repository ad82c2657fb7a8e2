/* A look: all that a runtime needs of the effect before it knows what to play it on. */
#include "bake/pack/pack.h"
#include "export/exporter.h"
#include "job/slots.h"
#include "mesh/mesh.h"
#include "render/measure.h"

enum { TIME_STEPS = 256 };

const fxb_effect_type *fxb_export_type_of(const cJSON *look) {
    const fxb_effect_type *const *type = fxb_effect_types;
    while (type[1] && strcmp((*type)->name, fxb_json_member(look, "effect")->valuestring) != 0) {
        type++;
    }
    return *type;
}

static void follow(fxb_effect effect, const fxb_measurements *measured, int uniform, float *track) {
    const fxb_effect_setup setup = fxb_effect_setup_of(effect);
    for (int i = 0; i <= TIME_STEPS; i++) {
        float values[FXB_MAX_UNIFORMS];
        fxb_effect_fill(effect, measured, fxb_effect_frame(&setup, i, TIME_STEPS + 1), values);
        track[i] = values[uniform];
    }
}

/* Tracks are those of a square screen. One that a camera projects comes nearer to the middle of a wider one.
 */
static void add_timing(cJSON *json, fxb_effect effect, const fxb_measurements *square) {
    fxb_measurements wide = *square;
    float track[TIME_STEPS + 1];
    float wide_track[TIME_STEPS + 1];
    wide.aspect = 2;
    fxb_json_add_float(json, "duration", fxb_effect_setup_of(effect).duration);
    follow(effect, square, FXB_UNIFORM_PROGRESS, track);
    fxb_export_add_track(json, "curve", track, TIME_STEPS);
    cJSON *tracks = fxb_json_add_object(json, "tracks");
    cJSON *projected = fxb_json_add_array(json, "projected");
    for (int i = FXB_UNIFORM_ASPECT; i < effect.type->uniform_count; i++) {
        if (effect.type->uniforms[i].kind != FXB_UNIFORM_MOMENT) {
            continue;
        }
        follow(effect, square, i, track);
        follow(effect, &wide, i, wide_track);
        fxb_export_add_track(tracks, effect.type->uniforms[i].name, track, TIME_STEPS);
        bool differs = false;
        for (int step = 0; step <= TIME_STEPS; step++) {
            differs = differs || track[step] != wide_track[step];
        }
        if (differs) {
            fxb_json_add_text(projected, NULL, effect.type->uniforms[i].name);
        }
    }
}

static void add_settings(cJSON *settings, const fxb_effect_type *type) {
    for (const fxb_setting *setting = type->settings; setting < type->settings + type->setting_count;
         setting++) {
        cJSON *item = fxb_json_add_object(settings, NULL);
        fxb_json_add_text(item, "name", setting->uniform);
        fxb_json_add_text(item, "group", setting->group);
        fxb_json_add_text(item, "label", setting->label);
        if (setting->is_color) {
            fxb_json_add_bool(item, "color", true);
        } else {
            fxb_json_add_float(item, "min", setting->min);
            fxb_json_add_float(item, "max", setting->max);
        }
    }
}

static void describe(const fxb_scene *scene, cJSON *json) {
    const fxb_effect_type *type = scene->effect.type;
    const fxb_effect_setup setup = fxb_effect_setup_of(scene->effect);
    fxb_measurements measured;
    fxb_measure_nothing(scene, &measured);
    /* As most inputs will have it, so that they need no look of their own. */
    measured.filled[FXB_SLOT_HEIGHT] = setup.slots[FXB_SLOT_HEIGHT].need != FXB_SLOT_UNUSED;
    float values[FXB_MAX_UNIFORMS];
    fxb_effect_fill(scene->effect, &measured, (fxb_moment){0, 0}, values);
    fxb_json_add_text(json, "effect", type->name);
    fxb_json_add_bool(json, "screen", type->screen);
    fxb_json_add_bool(json, "soft", type->soft);
    add_timing(json, scene->effect, &measured);
    fxb_export_add_values(fxb_json_add_object(json, "moment"), type, FXB_UNIFORM_MOMENT, values);
    fxb_export_add_values(fxb_json_add_object(json, "shape"), type, FXB_UNIFORM_SHAPE, values);
    fxb_export_add_values(fxb_json_add_object(json, "values"), type, FXB_UNIFORM_LOOK, values);
    add_settings(fxb_json_add_array(json, "settings"), type);
    if (!type->screen) {
        const fxb_mesh cube = {.low = {-0.5f, -0.5f, -0.5f}, .high = {0.5f, 0.5f, 0.5f}};
        fxb_export_add_mesh_values(fxb_json_add_object(json, "mesh"), &cube, scene);
        fxb_json_add_number(json, "height_channel", setup.mesh.vertex_height);
    }
}

/* Only noise can serve whatever the effect is played on. What an input would give is looked for by its type.
 */
static void use_without_input(const fxb_preset *preset, fxb_slot slot, fxb_slot_use *use) {
    const fxb_source *source = &use->source;
    if (source->per_input ||
        (source->kind == FXB_SOURCE_TEXTURE && preset->textures[source->index].needs_input)) {
        use->source = (fxb_source){0};
        use->channel = -1;
    }
    if (slot != FXB_SLOT_NOISE && slot != FXB_SLOT_DETAIL) {
        use->need = FXB_SLOT_UNUSED;
    } else if (use->need == FXB_SLOT_NEEDED && !preset->effect->screen) {
        use->need = FXB_SLOT_OPTIONAL;
    }
}

/* A pack that needs an input gives way to its sources, so that noise is found in a texture of its own. */
static fxb_status unpack(const fxb_preset *preset, fxb_arena *arena, fxb_preset *unpacked, fxb_error *error) {
    *unpacked = *preset;
    unpacked->textures = FXB_NEW(arena, fxb_preset_texture, preset->texture_count);
    FXB_TRY(unpacked->textures ? FXB_OK : FXB_NO_MEMORY(error));
    memcpy(unpacked->textures, preset->textures, (size_t)preset->texture_count * sizeof *preset->textures);
    for (fxb_preset_texture *pack = unpacked->textures; pack < unpacked->textures + preset->texture_count;
         pack++) {
        const fxb_source *sources = pack->sources.items;
        if (pack->type != &fxb_pack_type || !pack->needs_input || !pack->storage.write) {
            continue;
        }
        pack->storage.write = false;
        for (int i = 0; i < pack->sources.count; i++) {
            if (sources[i].kind == FXB_SOURCE_TEXTURE) {
                unpacked->textures[sources[i].index].storage.write = true;
            }
        }
    }
    return FXB_OK;
}

fxb_status fxb_look_open(fxb_exporter *exporter, const fxb_plan *plan, cJSON *files, fxb_arena *arena,
                         fxb_look *look, fxb_error *error) {
    const fxb_preset *preset = plan->preset;
    const fxb_loaded_input no_input = {0};
    fxb_scene scene = {.effect = {.type = preset->effect, .params = preset->effect_params}};
    fxb_effect_setup setup = fxb_effect_setup_of(scene.effect);
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        use_without_input(preset, slot, &setup.slots[slot]);
    }
    fxb_job job;
    fxb_preset unpacked;
    FXB_TRY(unpack(preset, arena, &unpacked, error));
    FXB_TRY(fxb_shared_open(preset, plan->pictures, arena, &look->shared, error));
    FXB_TRY(fxb_job_open(look->shared, &no_input, arena, &job, error));
    job.preset = &unpacked;
    FXB_TRY(fxb_slots_fill(&job, setup.slots, NULL, arena, scene.slots, error));
    memcpy(look->slots, scene.slots, sizeof look->slots);
    look->json = fxb_json_object(arena);
    describe(&scene, look->json);
    const fxb_map_order order = {&job, NULL, fxb_json_add_object(look->json, "maps"), files};
    FXB_TRY(fxb_export_maps(exporter, &order, scene.slots, error));
    if (exporter->engine->add_noise && !preset->effect->screen) {
        FXB_TRY(exporter->engine->add_noise(&scene.slots[FXB_SLOT_NOISE], arena, look->json, error));
    }
    return fxb_json_check(look->json, error);
}
