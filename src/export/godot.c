/* Godot 4: the addon, which is the same for every look, and the look's resource. */
#include "base/path.h"
#include "export/exporter.h"
#include "export/godot_resource.h"
#include "export/shader.h"

#define TEMPLATES "src/export/templates/godot/"
#define RUNTIME "addons/fxbake"

/* Godot keeps 8 bits of a PNG, and many phones have no texture of 16-bit whole numbers. */
static void fit(fxb_staged_picture *map) {
    if (map->data.depth != FXB_U16) {
        return;
    }
    map->data.depth = FXB_HALF;
    if (map->format == FXB_FORMAT_PNG) {
        const bool has_exr =
            fxb_format_fit(FXB_FORMAT_EXR, false, &map->data.depth, &(fxb_error){""}) == FXB_OK;
        map->format = has_exr ? FXB_FORMAT_EXR : FXB_FORMAT_DDS;
    }
}

/* A project may be given several folders that were exported outside it, and can have a class's name only
 * once. */
static void copy_without_class_name(const char *script, fxb_text *text) {
    const char *line = strstr(script, "\nclass_name ");
    const char *rest = line ? line + 1 + strcspn(line + 1, "\n") : script;
    fxb_text_printf(text, "%.*s%s", line ? (int)(line - script) : 0, script, rest);
}

static fxb_status put_templates(fxb_exporter *exporter, fxb_error *error) {
    for (const fxb_embedded *file = fxb_embedded_files; file->path; file++) {
        if (!fxb_begins_with(file->path, TEMPLATES)) {
            continue;
        }
        fxb_text text = {.arena = exporter->arena};
        if (exporter->project.root) {
            fxb_text_append(&text, (const char *)file->bytes.data, file->bytes.size);
        } else {
            copy_without_class_name((const char *)file->bytes.data, &text);
        }
        FXB_TRY(fxb_manifest_put_text(&exporter->runtime, file->path + strlen(TEMPLATES), &text, error));
    }
    return FXB_OK;
}

static fxb_status put_maths(fxb_exporter *exporter, const fxb_effect_type *type, fxb_subject subject,
                            fxb_error *error) {
    const char *kind = fxb_subject_name(subject);
    fxb_template template = {.arena = exporter->arena};
    fxb_text text = {.arena = exporter->arena};
    fxb_shader_prepare(&template, type, subject);
    fxb_text_printf(fxb_template_reset(&template, "readers"), "#include \"../%s_readers.gdshaderinc\"", kind);
    fxb_template_fill(&template, "code.glsl", &text);
    const char *name = fxb_arena_printf(exporter->arena, "maths/%s_%s.gdshaderinc", type->name, kind);
    return fxb_manifest_put_text(&exporter->runtime, name, &text, error);
}

static fxb_status write_files(fxb_exporter *exporter, fxb_error *error) {
    FXB_TRY(put_templates(exporter, error));
    FXB_TRY(fxb_export_each_shader(exporter, put_maths, error));
    return fxb_godot_put_resource(exporter, exporter->project.root ? "res://" RUNTIME : RUNTIME, error);
}

const fxb_export_engine fxb_export_godot = {
    .runtime = RUNTIME, .scheme = "res://", .ending = ".tres", .fit = fit, .write = write_files};
