/* Puts a bundle together: what every engine's templates are told, and the tracks that players follow. */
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
        fxb_effect_fill(bundle->effect, &bundle->measured,
                        fxb_effect_frame(&bundle->setup, i, MOST_STEPS + 1), values);
        track[i] = values[uniform];
        changes = changes || track[i] != track[0];
    }
    return changes;
}

void fxb_bundle_write_tracks(fxb_bundle_builder *builder, fxb_track_style style) {
    const fxb_effect_type *type = builder->bundle->effect.type;
    fxb_text *text = fxb_template_reset(&builder->template, "tracks");
    for (int uniform = 0; uniform < type->uniform_count; uniform++) {
        float track[MOST_STEPS + 1];
        if (!follow(builder->bundle, uniform, track)) {
            continue;
        }
        fxb_text_printf(text, "%s%s%s%s%s", text->length ? ",\n" : "", style.before_name, builder->prefix,
                        type->uniforms[uniform].name, style.after_name);
        for (int i = 0, stride = MOST_STEPS / steps_needed(track); i <= MOST_STEPS; i += stride) {
            fxb_template_numbers(text, &track[i], 1);
            fxb_text_printf(text, "%s%s", style.after_number, i < MOST_STEPS ? ", " : style.after_values);
        }
    }
}

const char *fxb_bundle_path(const fxb_bundle_builder *builder, const char *name, const char *ending) {
    return fxb_arena_printf(builder->template.arena, "%s%s%s", builder->bundle->folder, name, ending);
}

void fxb_bundle_quote_path(const fxb_bundle_builder *builder, const char *path, fxb_text *text) {
    text->failed |= !path;
    fxb_template_quote(text, path ? path + strlen(builder->bundle->folder) : "");
}

fxb_status fxb_bundle_add(fxb_bundle_builder *builder, const char *path, const char *template) {
    fxb_arena *arena = builder->template.arena;
    fxb_text text = {.arena = arena};
    if (!path) {
        return FXB_NO_MEMORY(builder->error);
    }
    fxb_template_fill(&builder->template, template, &text);
    FXB_TRY(fxb_text_finish(&text, builder->error));
    fxb_checksum_close(text.data);
    const fxb_bundle_file file = {path, text.data, strcmp(fxb_path_ending(template), ".meta") == 0};
    return fxb_list_add(builder->files, &file, sizeof file, arena, builder->error);
}

/* A player can make the centre of such a screen effect follow a target. */
static bool has_center(const fxb_effect_type *type) {
    bool found = false;
    for (int i = 0; i < type->uniform_count; i++) {
        found |= strcmp(type->uniforms[i].name, "center_x") == 0;
    }
    return type->screen && found;
}

static void describe(fxb_bundle_builder *builder) {
    const fxb_bundle *bundle = builder->bundle;
    fxb_template *template = &builder->template;
    fxb_template_flag(template, builder->kind, true);
    fxb_template_flag(template, "unity", bundle->engine == FXB_ENGINE_UNITY);
    fxb_template_flag(template, "godot", bundle->engine == FXB_ENGINE_GODOT);
    fxb_template_flag(template, "glsl", bundle->engine == FXB_ENGINE_NONE);
    fxb_template_flag(template, "soft", bundle->effect.type->soft);
    fxb_template_flag(template, "has_center", has_center(bundle->effect.type));
    fxb_template_set(template, "effect", bundle->effect.type->name);
    fxb_template_set(template, "checksum", FXB_BLANK_CHECKSUM);
    fxb_template_set(
        template, "notice",
        "Exported by fxbake. While this checksum holds, a new export replaces it: " FXB_BLANK_CHECKSUM);
    fxb_template_identifier(fxb_template_reset(template, "identifier"), bundle->name);
    fxb_template_numbers(fxb_template_reset(template, "duration"), &bundle->setup.duration, 1);
    /* Importers do not agree on an FBX file's unit of length. */
    const bool fbx = bundle->mesh && strcasecmp(fxb_path_ending(bundle->mesh->files[0]), ".fbx") == 0;
    fxb_template_set(template, "measure", fbx ? "true" : "false");
}

fxb_status fxb_bundle_compose(const fxb_bundle *bundle, fxb_arena *arena, fxb_list *files, fxb_error *error) {
    fxb_bundle_builder *builder = FXB_NEW(arena, fxb_bundle_builder, 1);
    if (!builder) {
        return FXB_NO_MEMORY(error);
    }
    const char *flat = bundle->effect.type->screen ? "screen" : "sprite";
    *builder = (fxb_bundle_builder){.bundle = bundle,
                                    .template.arena = arena,
                                    .prefix = bundle->engine == FXB_ENGINE_UNITY ? "_fx_" : "fx_",
                                    .kind = bundle->mesh ? "model" : flat,
                                    .files = files,
                                    .error = error};
    describe(builder);
    FXB_TRY(bundle->mesh ? fxb_bundle_write_uvs(builder) : FXB_OK);
    fxb_bundle_write_code(builder);
    fxb_bundle_choose_material(builder, bundle->looks);
    if (bundle->engine == FXB_ENGINE_UNITY) {
        return fxb_bundle_for_unity(builder);
    }
    return bundle->engine == FXB_ENGINE_GODOT ? fxb_bundle_for_godot(builder) : fxb_bundle_for_glsl(builder);
}
