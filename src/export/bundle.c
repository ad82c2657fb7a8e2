#include "base/path.h"
#include "export/checksum.h"
#include "export/engines.h"

#include <string.h>
#include <strings.h>

/* A track has the fewest steps, a power of two, that follow this many to within the tolerance. */
enum { MOST_STEPS = 256 };
#define TRACK_TOLERANCE 5e-4f

static int steps_needed(const float *values) {
    for (int stride = MOST_STEPS; stride > 1; stride /= 2) {
        bool fits = true;
        for (int i = 0; fits && i < MOST_STEPS; i++) {
            const int key = i - i % stride;
            const float between =
                fxb_lerp(values[key], values[key + stride], (float)(i - key) / (float)stride);
            fits = fabsf(between - values[i]) <= TRACK_TOLERANCE;
        }
        if (fits) {
            return MOST_STEPS / stride;
        }
    }
    return MOST_STEPS;
}

/* Says whether the uniform changes. */
static bool follow(const fxb_bundle *bundle, int uniform, float *track) {
    bool changes = uniform == FXB_UNIFORM_PROGRESS;
    for (int i = 0; i <= MOST_STEPS; i++) {
        float values[FXB_MAX_UNIFORMS];
        bundle->effect.type->fill(bundle->effect.params, &bundle->facts,
                                  fxb_effect_frame(&bundle->setup, i, MOST_STEPS + 1), values);
        track[i] = values[uniform];
        changes = changes || track[i] != track[0];
    }
    return changes;
}

void fxb_bundle_write_tracks(fxb_composer *composer, fxb_track_style style) {
    const fxb_effect_type *type = composer->bundle->effect.type;
    fxb_text *text = fxb_template_reset(&composer->template, "tracks");
    for (int uniform = 0; uniform < type->uniform_count; uniform++) {
        float track[MOST_STEPS + 1];
        if (!follow(composer->bundle, uniform, track)) {
            continue;
        }
        fxb_text_printf(text, "%s%s%s%s%s", text->length ? ",\n" : "", style.before_name, composer->prefix,
                        type->uniforms[uniform].name, style.after_name);
        for (int i = 0, stride = MOST_STEPS / steps_needed(track); i <= MOST_STEPS; i += stride) {
            fxb_template_numbers(text, &track[i], 1);
            fxb_text_printf(text, "%s%s", style.after_number, i < MOST_STEPS ? ", " : style.after_values);
        }
    }
}

const char *fxb_bundle_path(const fxb_composer *composer, const char *name, const char *ending) {
    return fxb_arena_printf(composer->template.arena, "%s%s%s", composer->bundle->folder, name, ending);
}

void fxb_bundle_quote_path(const fxb_composer *composer, const char *path, fxb_text *text) {
    text->failed |= !path;
    fxb_template_quote(text, path ? path + strlen(composer->bundle->folder) : "");
}

fxb_status fxb_bundle_add(fxb_composer *composer, const char *path, const char *template) {
    fxb_arena *arena = composer->template.arena;
    fxb_text text = {.arena = arena};
    if (!path) {
        return FXB_NO_MEMORY(composer->error);
    }
    fxb_template_fill(&composer->template, template, &text);
    FXB_TRY(fxb_text_finish(&text, composer->error));
    fxb_checksum_close(text.data);
    const fxb_bundle_file file = {path, text.data, strcmp(fxb_path_ending(template), ".meta") == 0};
    return fxb_list_add(composer->files, &file, sizeof file, arena, composer->error);
}

static void describe(fxb_composer *composer) {
    const fxb_bundle *bundle = composer->bundle;
    fxb_template *template = &composer->template;
    fxb_template_flag(template, composer->kind, true);
    fxb_template_flag(template, "unity", bundle->engine == FXB_ENGINE_UNITY);
    fxb_template_flag(template, "godot", bundle->engine == FXB_ENGINE_GODOT);
    fxb_template_flag(template, "glsl", bundle->engine == FXB_ENGINE_NONE);
    fxb_template_flag(template, "soft", bundle->effect.type == &fxb_cloud_effect);
    fxb_template_set(template, "effect", bundle->effect.type->name);
    fxb_template_set(template, "seal", FXB_BLANK_SEAL);
    fxb_template_set(
        template, "notice",
        "Exported by fxbake. While this checksum holds, a new export replaces it: " FXB_BLANK_SEAL);
    fxb_template_identifier(fxb_template_reset(template, "identifier"), bundle->name);
    fxb_template_numbers(fxb_template_reset(template, "duration"), &bundle->setup.duration, 1);
    /* Importers do not agree on an FBX file's unit of length. */
    const bool fbx = bundle->mesh && strcasecmp(fxb_path_ending(bundle->mesh->files[0]), ".fbx") == 0;
    fxb_template_set(template, "measure", fbx ? "true" : "false");
}

fxb_status fxb_bundle_compose(const fxb_bundle *bundle, fxb_arena *arena, fxb_list *files, fxb_error *error) {
    fxb_composer *composer = FXB_NEW(arena, fxb_composer, 1);
    if (!composer) {
        return FXB_NO_MEMORY(error);
    }
    const char *flat = bundle->effect.type->screen ? "screen" : "sprite";
    *composer = (fxb_composer){.bundle = bundle,
                               .template.arena = arena,
                               .prefix = bundle->engine == FXB_ENGINE_UNITY ? "_fx_" : "fx_",
                               .kind = bundle->mesh ? "model" : flat,
                               .files = files,
                               .error = error};
    describe(composer);
    fxb_bundle_write_code(composer);
    fxb_bundle_choose_look(composer, bundle->looks);
    if (bundle->engine == FXB_ENGINE_UNITY) {
        return fxb_bundle_for_unity(composer);
    }
    return bundle->engine == FXB_ENGINE_GODOT ? fxb_bundle_for_godot(composer)
                                              : fxb_bundle_for_glsl(composer);
}
