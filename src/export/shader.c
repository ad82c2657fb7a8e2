/* Gathers the text that the renderer compiles, for a shader. */
#include "export/shader.h"

#include "render/mesh/mesh.h"

#include <stdio.h>

const char *fxb_subject_name(fxb_subject subject) {
    static const char *const names[FXB_SUBJECT_COUNT] = {"sprite", "model", "screen"};
    return names[subject];
}

bool fxb_subject_suits(fxb_subject subject, const fxb_effect_type *type) {
    return type->screen == (subject == FXB_SUBJECT_SCREEN);
}

static void write_struct(const char *name, const fxb_uniform *uniforms, int count, fxb_text *text) {
    fxb_text_item(text, "\n", "struct %s {\n", name);
    for (int i = 0; i < count; i++) {
        fxb_text_printf(text, "    float %s; // %s\n", uniforms[i].name, uniforms[i].help);
    }
    fxb_text_printf(text, "};\n");
}

/* Less its macros, so that it needs no preprocessor. */
static void embed(const char *source, fxb_text *text) {
    fxb_text_printf(text, "%s", text->length ? "\n" : "");
    for (const char *macro = strstr(source, "FX_"); macro; macro = strstr(source, "FX_")) {
        fxb_text_append(text, source, (size_t)(macro - source));
        source = macro + strcspn(macro, " \n");
        source += *source != '\0';
    }
    fxb_text_printf(text, "%s", source);
}

/* The effect's own file with that ending. */
static const char *effect_source(const fxb_effect_type *type, const char *ending, fxb_text *text) {
    char file[96];
    snprintf(file, sizeof file, "%s/%s%s", type->name, type->name, ending);
    return fxb_template_source("effects", file, text);
}

static void write_maths(const fxb_effect_type *type, fxb_subject subject, fxb_text *text) {
    embed(fxb_template_source("render", "common.inc", text), text);
    embed(fxb_template_source("render", "post.inc", text), text);
    if (!type->screen) {
        embed(fxb_template_source("render/dissolve", "dissolve.inc", text), text);
        embed(fxb_template_source("render/dissolve", "wind.inc", text), text);
        embed(fxb_template_source("render/dissolve", "particles.inc", text), text);
    }
    embed(effect_source(type, ".inc", text), text);
    if (!type->screen) {
        embed(fxb_template_source("render/dissolve", "shade.inc", text), text);
    }
    if (subject == FXB_SUBJECT_MODEL) {
        embed(fxb_template_source("render/mesh", "mesh.inc", text), text);
    }
}

void fxb_shader_prepare(fxb_template *template, const fxb_effect_type *type, fxb_subject subject) {
    static const fxb_uniform mesh_uniforms[] = {FXB_MESH_UNIFORMS(FXB_UNIFORM_AS_ROW)};
    for (fxb_subject other = 0; other < FXB_SUBJECT_COUNT; other++) {
        fxb_template_flag(template, fxb_subject_name(other), other == subject);
    }
    fxb_text *structs = fxb_template_reset(template, "structs");
    write_struct("fx_effect", type->uniforms, type->uniform_count, structs);
    if (subject == FXB_SUBJECT_MODEL) {
        write_struct("fx_mesh", mesh_uniforms, FXB_COUNT(mesh_uniforms), structs);
    }
    write_maths(type, subject, fxb_template_reset(template, "maths"));
    fxb_text *wrapper = fxb_template_reset(template, "wrapper");
    fxb_template_expand(template, effect_source(type, ".glsl", wrapper), wrapper);
}
