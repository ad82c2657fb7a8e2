/* Godot 4. Resources name each other by relative paths, so the folder can lie anywhere in a project. */
#include "export/engines.h"

static void bind(const fxb_bundle_builder *builder, const char *name, const char *path, fxb_text *resources,
                 fxb_text *values) {
    fxb_text_printf(resources, "[ext_resource type=\"Texture2D\" path=");
    fxb_bundle_quote_path(builder, path, resources);
    fxb_text_printf(resources, " id=\"%s\"]\n", name);
    fxb_text_printf(values, "shader_parameter/%s = ExtResource(\"%s\")\n", name, name);
}

static fxb_status add_material(fxb_bundle_builder *builder, const fxb_look *look) {
    fxb_template *template = &builder->template;
    fxb_text *resources = fxb_template_reset(template, "textures");
    fxb_text *values = fxb_template_reset(template, "values");
    fxb_bundle_choose_material(builder, look);
    for (int i = 0; i < builder->property_count; i++) {
        const fxb_property *property = &builder->properties[i];
        fxb_text_printf(values, "shader_parameter/%s = ", property->name);
        fxb_bundle_write_value(property, property->kind == FXB_PROPERTY_COLOR ? "Color(" : "Vector4(", ")",
                               values);
        fxb_text_printf(values, "\n");
    }
    for (int i = 0; i < builder->map_count; i++) {
        bind(builder, builder->maps[i].name, builder->maps[i].path, resources, values);
    }
    if (builder->bundle->mesh && look->picture) {
        bind(builder, "fx_picture", look->picture, resources, values);
    }
    const char *path = fxb_bundle_path(builder, look->name, ".tres");
    fxb_bundle_quote_path(builder, path, fxb_template_reset(template, "material"));
    return fxb_bundle_add(builder, path, "godot_material.tres");
}

fxb_status fxb_bundle_for_godot(fxb_bundle_builder *builder) {
    const fxb_bundle *bundle = builder->bundle;
    fxb_template *template = &builder->template;
    const char *shader = fxb_bundle_path(builder, bundle->name, ".gdshader");
    const char *player = fxb_bundle_path(builder, bundle->name, ".gd");
    fxb_bundle_declare(builder);
    fxb_bundle_write_tracks(builder, (fxb_track_style){"\"", "\": [", "", "]"});
    fxb_bundle_quote_path(builder, shader, fxb_template_reset(template, "shader"));
    fxb_bundle_quote_path(builder, player, fxb_template_reset(template, "player"));
    FXB_TRY(
        fxb_bundle_add(builder, shader, bundle->mesh ? "godot_model.gdshader" : "godot_picture.gdshader"));
    for (int i = 0; i < bundle->look_count; i++) {
        FXB_TRY(add_material(builder, &bundle->looks[i]));
    }
    FXB_TRY(fxb_bundle_add(builder, player, "godot_player.gd"));
    if (bundle->mesh) {
        return FXB_OK;
    }
    if (bundle->looks->picture) {
        fxb_bundle_quote_path(builder, bundle->looks->picture, fxb_template_reset(template, "picture"));
    }
    return fxb_bundle_add(builder, fxb_bundle_path(builder, bundle->name, ".tscn"), "godot_scene.tscn");
}
