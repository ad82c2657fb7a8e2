/* Godot 4. Resources name each other by relative paths, so the folder can lie anywhere in a project. */
#include "engine/kit_steps.h"

static void bind(const fxb_composer *composer, const char *name, const char *path, fxb_text *resources,
                 fxb_text *values) {
    fxb_text_printf(resources, "[ext_resource type=\"Texture2D\" path=");
    fxb_kit_quote_path(composer, path, resources);
    fxb_text_printf(resources, " id=\"%s\"]\n", name);
    fxb_text_printf(values, "shader_parameter/%s = ExtResource(\"%s\")\n", name, name);
}

static fxb_status add_material(fxb_composer *composer, const fxb_look *look) {
    fxb_template *template = &composer->template;
    fxb_text *resources = fxb_template_reset(template, "textures");
    fxb_text *values = fxb_template_reset(template, "values");
    fxb_kit_choose_look(composer, look);
    for (int i = 0; i < composer->property_count; i++) {
        const fxb_property *property = &composer->properties[i];
        fxb_text_printf(values, "shader_parameter/%s = ", property->name);
        fxb_kit_write_value(property, property->kind == FXB_PROPERTY_COLOR ? "Color(" : "Vector4(", ")",
                            values);
        fxb_text_printf(values, "\n");
    }
    for (int i = 0; i < composer->map_count; i++) {
        bind(composer, composer->maps[i].name, composer->maps[i].path, resources, values);
    }
    if (composer->kit->mesh && look->picture) {
        bind(composer, "fx_picture", look->picture, resources, values);
    }
    const char *path = fxb_kit_path(composer, look->name, ".tres");
    fxb_kit_quote_path(composer, path, fxb_template_reset(template, "material"));
    return fxb_kit_add(composer, path, "godot_material.tres");
}

fxb_status fxb_kit_for_godot(fxb_composer *composer) {
    const fxb_kit *kit = composer->kit;
    fxb_template *template = &composer->template;
    const char *shader = fxb_kit_path(composer, kit->name, ".gdshader");
    const char *player = fxb_kit_path(composer, kit->name, ".gd");
    fxb_kit_declare(composer);
    fxb_kit_write_tracks(composer, (fxb_track_style){"\"", "\": [", "", "]"});
    fxb_kit_quote_path(composer, shader, fxb_template_reset(template, "shader"));
    fxb_kit_quote_path(composer, player, fxb_template_reset(template, "player"));
    FXB_TRY(fxb_kit_add(composer, shader, kit->mesh ? "godot_model.gdshader" : "godot_picture.gdshader"));
    for (int i = 0; i < kit->look_count; i++) {
        FXB_TRY(add_material(composer, &kit->looks[i]));
    }
    FXB_TRY(fxb_kit_add(composer, player, "godot_player.gd"));
    if (kit->mesh) {
        return FXB_OK;
    }
    if (kit->looks->picture) {
        fxb_kit_quote_path(composer, kit->looks->picture, fxb_template_reset(template, "picture"));
    }
    return fxb_kit_add(composer, fxb_kit_path(composer, kit->name, ".tscn"), "godot_scene.tscn");
}
