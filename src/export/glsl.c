/* Plain GLSL: two shaders, and for each material a JSON file that says what to bind. */
#include "export/engines.h"

static void bind(const fxb_bundle_builder *builder, const fxb_map *map, const char *space, fxb_text *text) {
    fxb_text_printf(text, "%s\"%s\": {\"file\": ", text->length ? ",\n" : "", map->name);
    fxb_bundle_quote_path(builder, map->path, text);
    fxb_text_printf(text, ", \"wrap\": \"%s\", \"color_space\": \"%s\"}", map->repeats ? "repeat" : "clamp",
                    space);
}

static fxb_status add_material(fxb_bundle_builder *builder, const fxb_look *look) {
    fxb_template *template = &builder->template;
    fxb_bundle_choose_material(builder, look);
    fxb_text_printf(fxb_template_reset(template, "mesh_material"), "%d", look->index);
    fxb_text *textures = fxb_template_reset(template, "textures");
    if (look->picture) {
        bind(builder, &(fxb_map){"fx_picture", look->picture, builder->bundle->mesh != NULL}, "srgb",
             textures);
    }
    for (int i = 0; i < builder->map_count; i++) {
        bind(builder, &builder->maps[i], "linear", textures);
    }
    fxb_text *values = fxb_template_reset(template, "values");
    for (int i = 0; i < builder->property_count; i++) {
        fxb_text_printf(values, "%s\"%s\": ", i ? ",\n" : "", builder->properties[i].name);
        fxb_bundle_write_value(&builder->properties[i], "[", "]", values);
    }
    return fxb_bundle_add(builder, fxb_bundle_path(builder, look->name, ".material.json"),
                          "glsl_material.json");
}

fxb_status fxb_bundle_for_glsl(fxb_bundle_builder *builder) {
    const fxb_bundle *bundle = builder->bundle;
    const char *vertex = fxb_bundle_path(builder, bundle->name, ".vert");
    const char *fragment = fxb_bundle_path(builder, bundle->name, ".frag");
    fxb_bundle_declare(builder);
    fxb_bundle_write_tracks(builder, (fxb_track_style){"\"", "\": [", "", "]"});
    fxb_bundle_quote_path(builder, vertex, fxb_template_reset(&builder->template, "vertex_shader"));
    fxb_bundle_quote_path(builder, fragment, fxb_template_reset(&builder->template, "shader"));
    FXB_TRY(fxb_bundle_add(builder, fragment, bundle->mesh ? "glsl_model.frag" : "glsl_picture.frag"));
    FXB_TRY(fxb_bundle_add(builder, vertex, bundle->mesh ? "glsl_model.vert" : "glsl_picture.vert"));
    for (int i = 0; i < bundle->look_count; i++) {
        FXB_TRY(add_material(builder, &bundle->looks[i]));
    }
    return FXB_OK;
}
