/* Godot 4. Resources name each other by relative paths, so the folder can lie anywhere in a project. */
#include "export/engines.h"

static void bind(const fxb_composer *composer, const char *name, const char *path, fxb_text *resources,
                 fxb_text *values) {
    fxb_text_printf(resources, "[ext_resource type=\"Texture2D\" path=");
    fxb_bundle_quote_path(composer, path, resources);
    fxb_text_printf(resources, " id=\"%s\"]\n", name);
    fxb_text_printf(values, "shader_parameter/%s = ExtResource(\"%s\")\n", name, name);
}

static fxb_status add_material(fxb_composer *composer, const fxb_look *look) {
    fxb_template *template = &composer->template;
    fxb_text *resources = fxb_template_reset(template, "textures");
    fxb_text *values = fxb_template_reset(template, "values");
    fxb_bundle_choose_look(composer, look);
    for (int i = 0; i < composer->property_count; i++) {
        const fxb_property *property = &composer->properties[i];
        fxb_text_printf(values, "shader_parameter/%s = ", property->name);
        fxb_bundle_write_value(property, property->kind == FXB_PROPERTY_COLOR ? "Color(" : "Vector4(", ")",
                               values);
        fxb_text_printf(values, "\n");
    }
    for (int i = 0; i < composer->map_count; i++) {
        bind(composer, composer->maps[i].name, composer->maps[i].path, resources, values);
    }
    if (composer->bundle->mesh && look->picture) {
        bind(composer, "fx_picture", look->picture, resources, values);
    }
    const char *path = fxb_bundle_path(composer, look->name, ".tres");
    fxb_bundle_quote_path(composer, path, fxb_template_reset(template, "material"));
    return fxb_bundle_add(composer, path, "godot_material.tres");
}

fxb_status fxb_bundle_for_godot(fxb_composer *composer) {
    const fxb_bundle *bundle = composer->bundle;
    fxb_template *template = &composer->template;
    const char *shader = fxb_bundle_path(composer, bundle->name, ".gdshader");
    const char *player = fxb_bundle_path(composer, bundle->name, ".gd");
    fxb_bundle_declare(composer);
    fxb_bundle_write_tracks(composer, (fxb_track_style){"\"", "\": [", "", "]"});
    fxb_bundle_quote_path(composer, shader, fxb_template_reset(template, "shader"));
    fxb_bundle_quote_path(composer, player, fxb_template_reset(template, "player"));
    FXB_TRY(
        fxb_bundle_add(composer, shader, bundle->mesh ? "godot_model.gdshader" : "godot_picture.gdshader"));
    for (int i = 0; i < bundle->look_count; i++) {
        FXB_TRY(add_material(composer, &bundle->looks[i]));
    }
    FXB_TRY(fxb_bundle_add(composer, player, "godot_player.gd"));
    if (bundle->mesh) {
        return FXB_OK;
    }
    if (bundle->looks->picture) {
        fxb_bundle_quote_path(composer, bundle->looks->picture, fxb_template_reset(template, "picture"));
    }
    return fxb_bundle_add(composer, fxb_bundle_path(composer, bundle->name, ".tscn"), "godot_scene.tscn");
}
