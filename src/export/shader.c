/* The part of a shader that every engine shares: its uniforms, the effect's maths and the wrapper. */
#include "export/engines.h"
#include "image/srgb.h"

#include <stdio.h>
#include <string.h>

static const fxb_uniform mesh_uniforms[] = {FXB_MESH_UNIFORMS(FXB_UNIFORM_AS_ROW)};

/* A struct of the shared maths, and the function that fills it from the material. */
typedef struct {
    const char *type, *function, *prefix;
    const fxb_uniform *uniforms;
    int count;
    const float *values;
} block;

static fxb_property *add_property(fxb_composer *composer, const char *name, const char *help,
                                  fxb_property value) {
    fxb_property *property = &composer->properties[composer->property_count++];
    *property = value;
    property->help = help;
    snprintf(property->name, sizeof property->name, "%s%s", composer->prefix, name);
    return property;
}

static fxb_property color_of(const fxb_composer *composer, float r, float g, float b) {
    fxb_property color = {.kind = FXB_PROPERTY_COLOR, .values = {r, g, b, 1}};
    for (int c = 0; composer->bundle->engine != FXB_ENGINE_NONE && c < 3; c++) {
        color.values[c] = (float)fxb_quantize(fxb_linear_to_srgb(color.values[c]), 1000) / 1000;
    }
    return color;
}

static fxb_property window_of(fxb_vec2 scale, fxb_vec2 offset) {
    return (fxb_property){.kind = FXB_PROPERTY_VECTOR, .values = {scale.x, scale.y, offset.x, offset.y}};
}

/* NAME_r, NAME_g and NAME_b become one property, so that editors show a colour picker. */
static void write_block(fxb_composer *composer, block b, fxb_text *text) {
    fxb_text_printf(text, "struct fx_%s {\n", b.type);
    for (int i = 0; i < b.count; i++) {
        fxb_text_printf(text, "    float %s;\n", b.uniforms[i].name);
    }
    fxb_text_printf(text, "};\n\nfx_%s %s() {\n    fx_%s u;\n", b.type, b.function, b.type);
    for (int i = 0; i < b.count; i++) {
        const char *field = b.uniforms[i].name;
        const int stem = (int)strlen(field) - 2;
        char name[32];
        if (strcmp(field + stem, "_r") != 0) {
            snprintf(name, sizeof name, "%s%s", b.prefix, field);
            fxb_text_printf(
                text, "    u.%s = %s;\n", field,
                add_property(composer, name, b.uniforms[i].help, (fxb_property){.values = {b.values[i]}})
                    ->name);
            continue;
        }
        snprintf(name, sizeof name, "%.*s_color", stem, field);
        const fxb_property *color =
            add_property(composer, name, "Colour of that part of the front.",
                         color_of(composer, b.values[i], b.values[i + 1], b.values[i + 2]));
        fxb_text_printf(text, "    vec3 %s = color_of(%s.rgb);\n", name, color->name);
        for (int c = 0; c < 3; c++) {
            fxb_text_printf(text, "    u.%s = %s.%c;\n", b.uniforms[i + c].name, name, "rgb"[c]);
        }
        i += 2;
    }
    fxb_text_printf(text, "    return u;\n}\n");
}

static bool is_clamped(const fxb_binding *slot, int axis) {
    return slot->path && slot->wrap[axis] == FXB_CLAMP;
}

static bool is_laid_out(const fxb_binding *slot) {
    return is_clamped(slot, 0) && is_clamped(slot, 1);
}

static void write_structs(fxb_composer *composer) {
    const fxb_bundle *bundle = composer->bundle;
    const fxb_effect_type *type = bundle->effect.type;
    fxb_text *text = fxb_template_reset(&composer->template, "structs");
    float values[FXB_MAX_UNIFORMS];
    type->fill(bundle->effect.params, &bundle->facts, (fxb_moment){0, 0}, values);
    write_block(composer,
                (block){type->name, "effect_values", "", type->uniforms, type->uniform_count, values}, text);
    if (bundle->mesh) {
        const fx_mesh m =
            fxb_mesh_uniforms(bundle->mesh, &bundle->setup.mesh, is_laid_out(&bundle->slots[FXB_SLOT_NOISE]),
                              is_laid_out(&bundle->slots[FXB_SLOT_DETAIL]));
        memcpy(values, &m, sizeof m);
        fxb_text_printf(text, "\n");
        write_block(composer,
                    (block){"mesh", "mesh_values", "mesh_", mesh_uniforms, FXB_COUNT(mesh_uniforms), values},
                    text);
    }
}

/* The text that the renderer compiles, less the one macro, so that it needs no preprocessor. */
static void embed(const char *folder, const char *name, fxb_text *text) {
    static const char macro[] = "FX_FUNCTION ";
    char file[32];
    snprintf(file, sizeof file, "%s.inc", name);
    const char *at = fxb_template_source(folder, file, text);
    fxb_text_printf(text, "%s", text->length ? "\n" : "");
    for (const char *found = strstr(at, macro); found; found = strstr(at, macro)) {
        fxb_text_append(text, at, (size_t)(found - at));
        at = found + strlen(macro);
    }
    fxb_text_printf(text, "%s", at);
}

static void write_reader(fxb_composer *composer, fxb_slot slot, fxb_text *text) {
    const fxb_binding *binding = &composer->bundle->slots[slot];
    fxb_template *template = &composer->template;
    fxb_template_set(template, "slot", fxb_slot_name(slot));
    fxb_template_flag(template, "map", false);
    fxb_template_flag(template, "clamps_u", is_clamped(binding, 0));
    fxb_template_flag(template, "clamps_v", is_clamped(binding, 1));
    fxb_template_flag(template, "clamps", is_clamped(binding, 0) || is_clamped(binding, 1));
    if (binding->path) {
        char name[32];
        fxb_map *map = &composer->maps[composer->map_count++];
        *map = (fxb_map){.path = binding->path, .repeats = !is_laid_out(binding)};
        snprintf(map->name, sizeof map->name, "%s%s_map", composer->prefix, fxb_slot_name(slot));
        snprintf(name, sizeof name, "%s_window", fxb_slot_name(slot));
        fxb_template_set(template, "map", map->name);
        fxb_template_set(template, "window",
                         add_property(composer, name,
                                      "Scale and offset from the picture's UV to the texture's.",
                                      window_of(binding->uv_scale, binding->uv_offset))
                             ->name);
        fxb_text_append(fxb_template_reset(template, "channel"), &"rgba"[binding->channel], 1);
    }
    fxb_text_printf(text, "%s", text->length ? "\n" : "");
    fxb_template_fill(template, "read.glsl", text);
}

void fxb_bundle_write_code(fxb_composer *composer) {
    const fxb_bundle *bundle = composer->bundle;
    fxb_template *template = &composer->template;
    write_structs(composer);

    fxb_text *maths = fxb_template_reset(template, "maths");
    embed("render", "common", maths);
    char folder[64];
    snprintf(folder, sizeof folder, "effects/%s", bundle->effect.type->name);
    embed(folder, bundle->effect.type->name, maths);
    if (bundle->mesh) {
        const int channel = bundle->setup.mesh.vertex_height;
        embed("render/mesh", "mesh", maths);
        fxb_template_set(template, "u", composer->prefix);
        fxb_template_flag(template, "painted", bundle->mesh->has_colors && channel < 0);
        fxb_text_append(fxb_template_reset(template, "height_channel"), &"rgba"[fxb_maxi(channel, 0)], 1);
    }

    fxb_text *readers = fxb_template_reset(template, "readers");
    for (fxb_slot slot = 0; slot < FXB_SLOT_COUNT; slot++) {
        write_reader(composer, slot, readers);
    }
    composer->shared_count = composer->property_count;

    char wrapper[32];
    snprintf(wrapper, sizeof wrapper, "%s_%s.glsl", bundle->effect.type->name,
             bundle->mesh ? "model" : "picture");
    fxb_template_fill(template, wrapper, fxb_template_reset(template, "wrapper"));
}

void fxb_bundle_choose_look(fxb_composer *composer, const fxb_look *look) {
    const fxb_material *material = &look->material;
    composer->property_count = composer->shared_count;
    if (composer->bundle->mesh) {
        add_property(composer, "tint", "Multiplies the picture.",
                     color_of(composer, material->color.r, material->color.g, material->color.b));
        add_property(composer, "picture_window", "Scale and offset from the mesh's UV to the picture's.",
                     window_of(material->uv_scale, material->uv_offset));
        add_property(composer, "cutout", "1 lets the picture's alpha cut holes.",
                     (fxb_property){.values = {material->cutout}});
    }
}

void fxb_bundle_write_value(const fxb_property *property, const char *open, const char *close,
                            fxb_text *text) {
    const bool single = property->kind == FXB_PROPERTY_NUMBER;
    fxb_text_printf(text, "%s", single ? "" : open);
    fxb_template_numbers(text, property->values, single ? 1 : 4);
    fxb_text_printf(text, "%s", single ? "" : close);
}

void fxb_bundle_declare(fxb_composer *composer) {
    const bool hints = composer->bundle->engine == FXB_ENGINE_GODOT;
    fxb_text *text = fxb_template_reset(&composer->template, "uniforms");
    for (int i = 0; i < composer->property_count; i++) {
        const fxb_property *property = &composer->properties[i];
        const char *hint = property->kind == FXB_PROPERTY_COLOR ? " : source_color" : "";
        hint = i == FXB_UNIFORM_PROGRESS ? " : hint_range(0.0, 1.0)" : hint;
        fxb_text_printf(text, "uniform %s %s%s = ", property->kind == FXB_PROPERTY_NUMBER ? "float" : "vec4",
                        property->name, hints ? hint : "");
        fxb_bundle_write_value(property, "vec4(", ")", text);
        fxb_text_printf(text, "; // %s\n", property->help);
    }
    for (const fxb_map *map = composer->maps; map < composer->maps + composer->map_count; map++) {
        const char *hint =
            map->repeats ? " : repeat_enable, filter_linear" : " : repeat_disable, filter_linear";
        fxb_text_printf(text, "uniform sampler2D %s%s;\n", map->name, hints ? hint : "");
    }
}
