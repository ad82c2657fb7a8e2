/* Plain GLSL: two shaders, and for each material a JSON file that says what to bind. */
#include "export/engines.h"

static void bind(const fxb_composer *composer, const fxb_map *map, const char *space, fxb_text *text) {
    fxb_text_printf(text, "%s\"%s\": {\"file\": ", text->length ? ",\n" : "", map->name);
    fxb_bundle_quote_path(composer, map->path, text);
    fxb_text_printf(text, ", \"wrap\": \"%s\", \"color_space\": \"%s\"}", map->repeats ? "repeat" : "clamp",
                    space);
}

static fxb_status add_material(fxb_composer *composer, const fxb_look *look) {
    fxb_template *template = &composer->template;
    fxb_bundle_choose_look(composer, look);
    fxb_text_printf(fxb_template_reset(template, "mesh_material"), "%d", look->index);
    fxb_text *textures = fxb_template_reset(template, "textures");
    if (look->picture) {
        bind(composer, &(fxb_map){"fx_picture", look->picture, composer->bundle->mesh != NULL}, "srgb",
             textures);
    }
    for (int i = 0; i < composer->map_count; i++) {
        bind(composer, &composer->maps[i], "linear", textures);
    }
    fxb_text *values = fxb_template_reset(template, "values");
    for (int i = 0; i < composer->property_count; i++) {
        fxb_text_printf(values, "%s\"%s\": ", i ? ",\n" : "", composer->properties[i].name);
        fxb_bundle_write_value(&composer->properties[i], "[", "]", values);
    }
    return fxb_bundle_add(composer, fxb_bundle_path(composer, look->name, ".material.json"),
                          "glsl_material.json");
}

fxb_status fxb_bundle_for_glsl(fxb_composer *composer) {
    const fxb_bundle *bundle = composer->bundle;
    const char *vertex = fxb_bundle_path(composer, bundle->name, ".vert");
    const char *fragment = fxb_bundle_path(composer, bundle->name, ".frag");
    fxb_bundle_declare(composer);
    fxb_bundle_write_tracks(composer, (fxb_track_style){"\"", "\": [", "", "]"});
    fxb_bundle_quote_path(composer, vertex, fxb_template_reset(&composer->template, "vertex_shader"));
    fxb_bundle_quote_path(composer, fragment, fxb_template_reset(&composer->template, "shader"));
    FXB_TRY(fxb_bundle_add(composer, fragment, bundle->mesh ? "glsl_model.frag" : "glsl_picture.frag"));
    FXB_TRY(fxb_bundle_add(composer, vertex, bundle->mesh ? "glsl_model.vert" : "glsl_picture.vert"));
    for (int i = 0; i < bundle->look_count; i++) {
        FXB_TRY(add_material(composer, &bundle->looks[i]));
    }
    return FXB_OK;
}
