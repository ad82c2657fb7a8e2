/* Unity. Assets name each other by GUID, so each one comes with a .meta that fixes its own. */
#include "base/path.h"
#include "export/engines.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static fxb_status locate(fxb_bundle_builder *builder, const char *path, fxb_import *import, fxb_guid *guid) {
    if (!path) {
        return FXB_NO_MEMORY(builder->error);
    }
    FXB_TRY(fxb_import_locate(FXB_ENGINE_UNITY, path, builder->template.arena, import, builder->error));
    return fxb_import_guid(import, guid, builder->error);
}

/* Also sets `variable` to the asset's GUID. */
static fxb_status add_asset(fxb_bundle_builder *builder, const char *path, const char *file,
                            const char *variable) {
    fxb_template *template = &builder->template;
    fxb_import import;
    fxb_guid guid;
    FXB_TRY(locate(builder, path, &import, &guid));
    FXB_TRY(fxb_bundle_add(builder, path, file));
    fxb_template_set(template, variable, guid.text);
    fxb_template_set(template, "guid", guid.text);
    static const char *const endings[] = {".shader", ".mat", ".cs"};
    for (int i = 0; i < FXB_COUNT(endings); i++) {
        fxb_template_flag(template, endings[i], strcmp(fxb_path_ending(path), endings[i]) == 0);
    }
    return fxb_bundle_add(builder, import.path, "unity_asset.meta");
}

static void write_label(const fxb_bundle_builder *builder, const char *name, fxb_text *text) {
    const char *words = name + strlen(builder->prefix);
    fxb_text_printf(text, "%s (\"%c", name, toupper(words[0]));
    for (const char *at = words + 1; *at; at++) {
        fxb_text_append(text, *at == '_' ? " " : at, 1);
    }
    fxb_text_printf(text, "\", ");
}

static void declare(fxb_bundle_builder *builder) {
    static const char *const types[] = {"Float", "Vector", "Color"};
    fxb_text *properties = fxb_template_reset(&builder->template, "properties");
    fxb_text *uniforms = fxb_template_reset(&builder->template, "uniforms");
    for (int i = 0; i < builder->property_count; i++) {
        const fxb_property *property = &builder->properties[i];
        write_label(builder, property->name, properties);
        fxb_text_printf(properties,
                        "%s) = ", i == FXB_UNIFORM_PROGRESS ? "Range(0, 1)" : types[property->kind]);
        fxb_bundle_write_value(property, "(", ")", properties);
        fxb_text_printf(properties, "\n");
        fxb_text_printf(uniforms, "%s %s; // %s\n",
                        property->kind == FXB_PROPERTY_NUMBER ? "float" : "float4", property->name,
                        property->help);
    }
    for (int i = 0; i < builder->map_count; i++) {
        const char *name = builder->maps[i].name;
        fxb_text_printf(properties, "[NoScaleOffset] ");
        write_label(builder, name, properties);
        fxb_text_printf(properties, "2D) = \"gray\" {}\n");
        fxb_text_printf(uniforms, "Texture2D %s;\nSamplerState sampler%s;\nfloat4 %s_TexelSize;\n", name,
                        name, name);
    }
}

static fxb_status bind(fxb_bundle_builder *builder, const char *name, const char *path, fxb_text *text) {
    fxb_import import;
    fxb_guid guid;
    FXB_TRY(locate(builder, path, &import, &guid));
    fxb_text_printf(text,
                    "- %s:\n"
                    "    m_Texture: {fileID: 2800000, guid: %s, type: 3}\n"
                    "    m_Scale: {x: 1, y: 1}\n"
                    "    m_Offset: {x: 0, y: 0}\n",
                    name, guid.text);
    return FXB_OK;
}

static void write_values(fxb_bundle_builder *builder) {
    fxb_text *values = fxb_template_reset(&builder->template, "values");
    fxb_text *vectors = fxb_template_reset(&builder->template, "vectors");
    for (int i = 0; i < builder->property_count; i++) {
        const fxb_property *property = &builder->properties[i];
        const bool single = property->kind == FXB_PROPERTY_NUMBER;
        fxb_text *text = single ? values : vectors;
        fxb_text_printf(text, "- %s: ", property->name);
        for (int c = 0; c < (single ? 1 : 4); c++) {
            fxb_text_printf(text, "%s", single ? "" : (const char *[]){"{r: ", ", g: ", ", b: ", ", a: "}[c]);
            fxb_template_numbers(text, &property->values[c], 1);
        }
        fxb_text_printf(text, "%s\n", single ? "" : "}");
    }
}

static fxb_status add_material(fxb_bundle_builder *builder, const fxb_look *look) {
    fxb_text *textures = fxb_template_reset(&builder->template, "textures");
    fxb_template_quote(fxb_template_reset(&builder->template, "material_name"), look->name);
    fxb_bundle_choose_material(builder, look);
    write_values(builder);
    FXB_TRY(look->picture ? bind(builder, "_MainTex", look->picture, textures) : FXB_OK);
    for (int i = 0; i < builder->map_count; i++) {
        FXB_TRY(bind(builder, builder->maps[i].name, builder->maps[i].path, textures));
    }
    return add_asset(builder, fxb_bundle_path(builder, look->name, ".mat"), "unity_material.mat", "material");
}

/* Two classes of one name would stop the whole project from compiling, so the folder names a namespace. */
static fxb_status add_player(fxb_bundle_builder *builder) {
    fxb_arena *arena = builder->template.arena;
    fxb_text name = {.arena = arena};
    fxb_import import;
    fxb_guid guid;
    fxb_template_identifier(&name, builder->bundle->name);
    FXB_TRY(fxb_text_finish(&name, builder->error));
    const char *path = fxb_bundle_path(builder, name.data, "Player.cs");
    FXB_TRY(locate(builder, path, &import, &guid));
    const char *folder = fxb_path_folder(import.in_project, arena);
    if (!folder) {
        return FXB_NO_MEMORY(builder->error);
    }
    fxb_text *space = fxb_template_reset(&builder->template, "space");
    fxb_text_printf(space, "In"); /* or a folder called Graphics would hide Unity's class */
    fxb_template_identifier(space, folder[0] == '/' ? fxb_path_name(folder) : folder);
    fxb_bundle_write_tracks(builder, (fxb_track_style){"{ \"", "\", new[] { ", "f", " } }"});
    return add_asset(builder, path, "unity_player.cs", "player");
}

/* A new picture is one sprite on a whole rectangle, which leaves the wind room to carry it. */
static fxb_status add_sprite_import(fxb_bundle_builder *builder, const fxb_look *look) {
    static const char *const changes[][2] = {{"textureType: 0", "textureType: 8"},
                                             {"spriteMode: 0", "spriteMode: 1"},
                                             {"spriteMeshType: 1", "spriteMeshType: 0"}};
    const fxb_import_settings settings = {.size = look->size, .channels = 4, .color = true};
    fxb_arena *arena = builder->template.arena;
    fxb_import import;
    fxb_import_report report;
    const char *merged = NULL;
    FXB_TRY(fxb_import_locate(FXB_ENGINE_UNITY, look->picture, arena, &import, builder->error));
    FXB_TRY(fxb_import_merge(&import, &settings, (fxb_bytes){(const uint8_t *)"", 0}, arena, &merged, &report,
                             builder->error));
    char *text = fxb_arena_printf(arena, "%s", merged);
    if (!text) {
        return FXB_NO_MEMORY(builder->error);
    }
    for (int i = 0; i < FXB_COUNT(changes); i++) {
        memcpy(strstr(text, changes[i][0]), changes[i][1], strlen(changes[i][0]));
    }
    const fxb_bundle_file file = {import.path, text, true};
    return fxb_list_add(builder->files, &file, sizeof file, arena, builder->error);
}

fxb_status fxb_bundle_for_unity(fxb_bundle_builder *builder) {
    const fxb_bundle *bundle = builder->bundle;
    char shader[32];
    snprintf(shader, sizeof shader, "unity_%s.shader", builder->kind);
    declare(builder);
    FXB_TRY(add_asset(builder, fxb_bundle_path(builder, bundle->name, ".shader"), shader, "shader"));
    for (int i = 0; i < bundle->look_count; i++) {
        FXB_TRY(add_material(builder, &bundle->looks[i]));
    }
    FXB_TRY(add_player(builder));
    return bundle->looks->picture && !bundle->mesh ? add_sprite_import(builder, bundle->looks) : FXB_OK;
}
