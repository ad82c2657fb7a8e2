/* What the engines' parts of a bundle share. */
#ifndef FXBAKE_EXPORT_ENGINES_H
#define FXBAKE_EXPORT_ENGINES_H

#include "export/bundle.h"
#include "export/template.h"

typedef enum { FXB_PROPERTY_NUMBER, FXB_PROPERTY_VECTOR, FXB_PROPERTY_COLOR } fxb_property_kind;

/* One uniform of the shader. A colour is linear for plain GLSL, and sRGB for the engines. */
typedef struct {
    char name[48];
    const char *help;
    fxb_property_kind kind;
    float values[4];
} fxb_property;

/* One sampler of the shader, but for the picture's. */
typedef struct {
    char name[48];
    const char *path;
    bool repeats; /* along either axis; the shader clamps the other */
} fxb_map;

enum { FXB_MAX_PROPERTIES = 2 * FXB_MAX_UNIFORMS };

typedef struct {
    const fxb_bundle *bundle;
    fxb_template template;
    const char *prefix; /* of every uniform's name */
    const char *kind;   /* "sprite", "screen" or "model" */
    fxb_property properties[FXB_MAX_PROPERTIES];
    int property_count, shared_count; /* those past the shared ones belong to a look */
    fxb_map maps[FXB_SLOT_COUNT];
    int map_count;
    bool chooses_set, rotates; /* a mesh's pictures differ in their set of UVs; one of them is rotated */
    fxb_list *files;
    fxb_error *error;
} fxb_bundle_builder;

FXB_INLINE fxb_property fxb_window_property(fxb_vec2 scale, fxb_vec2 offset) {
    return (fxb_property){.kind = FXB_PROPERTY_VECTOR, .values = {scale.x, scale.y, offset.x, offset.y}};
}

/* Adds `value` under a name, and returns that name with its prefix. */
const char *fxb_bundle_add_property(fxb_bundle_builder *builder, const char *name, const char *help,
                                    fxb_property value);

/* For a mesh: sets the variables that name its UVs in the vertex stage. */
FXB_MUST_USE fxb_status fxb_bundle_write_uvs(fxb_bundle_builder *builder);

/* Adds the properties that only a mesh with several sets, or with rotated or quantized UVs, has. */
void fxb_bundle_add_uv_properties(fxb_bundle_builder *builder, const fxb_look *look);

/* Lists the properties and maps, and sets the variables of code.glsl. */
void fxb_bundle_write_code(fxb_bundle_builder *builder);

/* Makes the properties those of one look. */
void fxb_bundle_choose_material(fxb_bundle_builder *builder, const fxb_look *look);

/* Appends a property's value: one number, or four between `open` and `close`. */
void fxb_bundle_write_value(const fxb_property *property, const char *open, const char *close,
                            fxb_text *text);

/* Sets "uniforms", for GLSL or for Godot. */
void fxb_bundle_declare(fxb_bundle_builder *builder);

/* How a language writes a table of tracks. */
typedef struct {
    const char *before_name, *after_name, *after_number, *after_values;
} fxb_track_style;

/* Sets "tracks": the values over time of each uniform that changes. */
void fxb_bundle_write_tracks(fxb_bundle_builder *builder, fxb_track_style style);

/* The path of a file of the bundle, or NULL. */
const char *fxb_bundle_path(const fxb_bundle_builder *builder, const char *name, const char *ending);

/* Appends a path from the bundle's folder, in quotes. */
void fxb_bundle_quote_path(const fxb_bundle_builder *builder, const char *path, fxb_text *text);

/* Adds a file made from a template. A NULL path means that memory ran out. */
FXB_MUST_USE fxb_status fxb_bundle_add(fxb_bundle_builder *builder, const char *path, const char *template);

FXB_MUST_USE fxb_status fxb_bundle_for_unity(fxb_bundle_builder *builder);
FXB_MUST_USE fxb_status fxb_bundle_for_godot(fxb_bundle_builder *builder);
FXB_MUST_USE fxb_status fxb_bundle_for_glsl(fxb_bundle_builder *builder);

#endif
