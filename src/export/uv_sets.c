/*
 * Which of a mesh's UVs its shader reads. An engine hands over every set as the file stores it. Baked
 * textures are read with the set that they were baked into, and each material's picture with its own.
 */
#include "export/engines.h"

/* A bit for each set that a picture is read with. */
static unsigned picture_sets(const fxb_bundle *bundle) {
    unsigned sets = 0;
    for (const fxb_look *look = bundle->looks; look < bundle->looks + bundle->look_count; look++) {
        sets |= look->picture ? 1U << look->material.uv_set : 0;
    }
    return sets && bundle->mesh->color_uvs ? sets : 1U << bundle->mesh->uv_set;
}

static bool any_rotated(const fxb_bundle *bundle) {
    bool rotated = false;
    for (const fxb_look *look = bundle->looks; look < bundle->looks + bundle->look_count; look++) {
        rotated |= look->material.uv_shear.x != 0 || look->material.uv_shear.y != 0;
    }
    return rotated;
}

/* Godot's importers put the third set and those after it into custom attributes, two in each. */
static void write_attribute(fxb_engine engine, int set, fxb_text *text) {
    if (engine != FXB_ENGINE_GODOT) {
        fxb_text_printf(text, "%s%.0d", engine == FXB_ENGINE_UNITY ? "v.uv" : "texcoord", set);
    } else if (set < 2) {
        fxb_text_printf(text, "upright(%s)", set ? "UV2" : "UV");
    } else {
        fxb_text_printf(text, "upright(CUSTOM%d.%s)", set / 2 - 1, set % 2 ? "zw" : "xy");
    }
}

/* The first set is always declared. */
static void declare_attributes(fxb_engine engine, unsigned sets, fxb_text *text) {
    enum { GLSL_COLOR_LOCATION = 3 };
    for (int set = 1; set < FXB_UV_SETS; set++) {
        if (sets >> set & 1 && engine == FXB_ENGINE_UNITY) {
            fxb_text_printf(text, "float2 uv%d : TEXCOORD%d;\n", set, set);
        } else if (sets >> set & 1) {
            fxb_text_printf(text, "layout(location = %d) in vec2 texcoord%d;\n", GLSL_COLOR_LOCATION + set,
                            set);
        }
    }
}

/* The materials share one shader, so where their sets differ a uniform chooses. */
static void write_choice(const fxb_bundle_builder *builder, unsigned sets, fxb_text *text) {
    const int first = __builtin_ctz(sets);
    for (int set = FXB_UV_SETS - 1; set > first; set--) {
        if (sets >> set & 1) {
            fxb_text_printf(text, "%spicture_set > %d.5 ? ", builder->prefix, set - 1);
            write_attribute(builder->bundle->engine, set, text);
            fxb_text_printf(text, " : ");
        }
    }
    write_attribute(builder->bundle->engine, first, text);
}

static float determinant(const fxb_material *material) {
    return material->uv_scale.x * material->uv_scale.y - material->uv_shear.x * material->uv_shear.y;
}

/* A quantiser folds its scale and offset into the picture's transform, so they are known for that set alone.
 */
static fxb_status check_quantized(const fxb_bundle_builder *builder) {
    const fxb_bundle *bundle = builder->bundle;
    const bool reads_uvs = fxb_mesh_reads_uvs(&bundle->setup.mesh, bundle->slots);
    for (const fxb_look *look = bundle->looks; look < bundle->looks + bundle->look_count; look++) {
        const fxb_material *own = &bundle->mesh->materials[look->index];
        if ((reads_uvs && own->uv_set != bundle->mesh->uv_set) || own->uv_scale.x * own->uv_scale.y == 0 ||
            determinant(own) == 0) {
            return FXB_REFUSE(builder->error,
                              "%s: its UVs are quantized in a way that a shader cannot undo; export for the "
                              "model with plain UVs, such as gltfpack -noq writes",
                              bundle->mesh->files[0]);
        }
    }
    return FXB_OK;
}

fxb_status fxb_bundle_write_uvs(fxb_bundle_builder *builder) {
    const fxb_bundle *bundle = builder->bundle;
    fxb_template *template = &builder->template;
    const unsigned sets = picture_sets(bundle);
    declare_attributes(bundle->engine, sets | 1U << bundle->mesh->uv_set,
                       fxb_template_reset(template, "more_uvs"));
    write_attribute(bundle->engine, bundle->mesh->uv_set, fxb_template_reset(template, "baked_uv"));
    write_choice(builder, sets, fxb_template_reset(template, "picture_uv"));
    fxb_template_flag(template, "quantized", bundle->mesh->quantized_uvs);
    builder->chooses_set = __builtin_popcount(sets) > 1;
    builder->rotates = any_rotated(bundle);
    fxb_template_flag(template, "rotates", builder->rotates);
    return bundle->mesh->quantized_uvs ? check_quantized(builder) : FXB_OK;
}

/* What the stored UVs' transform does before the mesh's UVs' own. */
static fxb_property dequantization(const fxb_material *own) {
    const fxb_vec2 shift = {own->stored_offset.x - own->uv_offset.x, own->stored_offset.y - own->uv_offset.y};
    return fxb_window_property(
        (fxb_vec2){own->stored_scale.x / own->uv_scale.x, own->stored_scale.y / own->uv_scale.y},
        (fxb_vec2){(own->uv_scale.y * shift.x - own->uv_shear.x * shift.y) / determinant(own),
                   (own->uv_scale.x * shift.y - own->uv_shear.y * shift.x) / determinant(own)});
}

void fxb_bundle_add_uv_properties(fxb_bundle_builder *builder, const fxb_look *look) {
    const fxb_mesh *mesh = builder->bundle->mesh;
    if (builder->chooses_set) {
        fxb_bundle_add_property(builder, "picture_set", "The set of UVs that reads the picture, from 0.",
                                (fxb_property){.values = {(float)look->material.uv_set}});
    }
    if (builder->rotates) {
        fxb_bundle_add_property(builder, "picture_shear", "What v adds to the picture's u, and u to its v.",
                                fxb_window_property(look->material.uv_shear, (fxb_vec2){0, 0}));
    }
    if (mesh->quantized_uvs) {
        fxb_bundle_add_property(builder, "uv_window",
                                "Scale and offset from the quantized UVs to the mesh's.",
                                dequantization(&mesh->materials[look->index]));
    }
}
