/* Presets: read, changed by the command line, validated, and with every source found. */
#ifndef FXBAKE_PRESET_PRESET_H
#define FXBAKE_PRESET_PRESET_H

#include "atlas/atlas.h"
#include "bake/texture.h"
#include "effects/effects.h"
#include "import/import.h"
#include "mesh/params.h"
#include "preset/verify_params.h"

#define FXB_PRESET_VERSION 1
/* The keys that any object of a preset may have, and that mean nothing. */
#define FXB_COMMENT_KEYS "^([$_]?comment$|//)"
#define FXB_BUILTIN_PRESETS FXB_BUILTIN "presets"

/* In a texture's own keys: whatever `output` says. */
enum { FXB_AS_OUTPUT = -1 };

enum { FXB_BUDGET_EXACT, FXB_BUDGET_SMALL };
enum { FXB_COMPRESS_NONE, FXB_COMPRESS_BC4 };

#define FXB_BUDGET_WORDS "exact|small"
#define FXB_COMPRESS_WORDS "none|bc4"

#define FXB_OUTPUT_PARAMS(X, S) \
    X(S, PATH, dir, NULL, .help = "Folder for the textures; by default \"baked\", beside the preset.") \
    X(S, TEXT, name, "{input}_{texture}", \
      .help = "Name of each file, made from {input}, {texture}, {type} and {preset}.") \
    X(S, CHOICE, format, "auto", .words = FXB_FORMAT_WORDS "|auto=-1", \
      .help = "File format; auto is png, or dds for a compressed texture.") \
    X(S, CHOICE, engine, "auto", .words = FXB_ENGINE_WORDS, \
      .help = "Engine to write import files for; auto looks for a project around the output.") \
    X(S, BOOL, gamma_chunk, "false", \
      .help = \
          "Mark a PNG with gAMA 1.0 for colour-managed tools; Godot and browsers then alter its values.") \
    X(S, BOOL, mipmaps, "false", .help = "Store mipmaps, in a format that has them.") \
    X(S, INT, max_size, "none", .min = 1, .max = FXB_MAX_SIDE, .words = "none=0", \
      .help = "Most texels along a texture's longer side; it keeps proportions, and never enlarges.") \
    X(S, BOOL, power_of_two, "false", \
      .help = "Round each side to the nearest power of two within max_size.") \
    X(S, CHOICE, budget, "exact", .words = FXB_BUDGET_WORDS, \
      .help = "With small, each texture gets the least size and depth at which verify still passes.") \
    X(S, CHOICE, compress, "none", .words = FXB_COMPRESS_WORDS, \
      .help = "With bc4, a one-channel texture takes 4 bits a texel, in DDS or KTX2.")
FXB_DECLARE_PARAMS(fxb_output_params, FXB_OUTPUT_PARAMS);

/* The keys that every texture has, beside `type` and its type's own. */
#define FXB_STORAGE_PARAMS(X, S) \
    X(S, CHOICE, bits, "16", .words = FXB_DEPTH_WORDS, .idle = "compress=bc4", \
      .help = "Depth of each sample; half and float need EXR, KTX2 or DDS.") \
    X(S, CHOICE, format, "auto", .words = FXB_FORMAT_WORDS "|auto=-1", \
      .help = "File format; auto follows the name's ending, else output.format.") \
    X(S, CHOICE, gamma_chunk, "auto", .words = "false|true|auto=-1", \
      .idle = "format=exr format=ktx2 format=dds", \
      .help = "Whether a PNG is marked with gAMA 1.0; auto follows output.gamma_chunk.") \
    X(S, CHOICE, mipmaps, "auto", .words = "false|true|auto=-1", \
      .help = "Whether the file holds mipmaps; auto follows output.mipmaps.") \
    X(S, INT, max_size, "auto", .min = 1, .max = FXB_MAX_SIDE, .words = "none=0|auto=-1", \
      .help = "Most texels along the longer side, keeping proportions; auto follows output.max_size.") \
    X(S, CHOICE, power_of_two, "auto", .words = "false|true|auto=-1", \
      .help = "Whether each side is rounded to a power of two; auto follows output.power_of_two.") \
    X(S, CHOICE, budget, "auto", .words = FXB_BUDGET_WORDS "|auto=-1", \
      .help = \
          "With small, the least size and depth at which verify still passes; auto follows output.budget.") \
    X(S, CHOICE, compress, "auto", .words = FXB_COMPRESS_WORDS "|auto=-1", \
      .help = "With bc4, one channel takes 4 bits a texel, in DDS or KTX2; auto follows output.compress.") \
    X(S, BOOL, write, "true", .flags = FXB_PARAM_NOT_IN_OUTPUT, \
      .help = "Whether the texture gets a file, or only serves as a source for others.")
FXB_DECLARE_PARAMS(fxb_storage_params, FXB_STORAGE_PARAMS);

#define FXB_RULE_PARAMS(X, S) \
    X(S, PATHS, match, NULL, .flags = FXB_PARAM_REQUIRED, \
      .help = "The inputs that the rule is for: files, folders and patterns.") \
    X(S, OBJECT, set, NULL, .help = "Values for those inputs, each under a dotted key as --set takes it.") \
    X(S, CHOICE, skip, NULL, .words = "false=1|true=2", .help = "Whether those inputs are left out.")
FXB_DECLARE_PARAMS(fxb_rule_params, FXB_RULE_PARAMS);

enum { FXB_SKIP_UNSAID, FXB_SKIP_FALSE, FXB_SKIP_TRUE };

#define FXB_OWN_MASK_PARAMS(X, S) \
    X(S, GROUP(fxb_mask_params), mask, NULL, \
      .help = \
          "Keys in place of the preset's mask, for an SDF, a height or a dissolve and its implied sources.")
FXB_DECLARE_PARAMS(fxb_own_mask_params, FXB_OWN_MASK_PARAMS);

/* The top level of a preset, but for `textures` and `effect`, whose keys depend on their types. */
#define FXB_PRESET_PARAMS(X, S) \
    X(S, INT, version, "1", .min = 1, .max = FXB_PRESET_VERSION, .help = "Version of the preset format.") \
    X(S, TEXT, description, NULL, .flags = FXB_PARAM_PROSE, .help = "What the preset is for.") \
    X(S, TEXT, extends, NULL, .help = "A preset's file or a built-in preset, which this one changes.") \
    X(S, PATHS, inputs, NULL, .help = "Masks and meshes to bake: files, folders, patterns and @lists.") \
    X(S, LIST(fxb_rule_params), rules, NULL, .max = FXB_MAX_RULES, \
      .help = "Changes for some of the inputs, made in order.") \
    FXB_ATLAS_PARAMS(X, S) \
    X(S, GROUP(fxb_mask_params), mask, NULL, .help = "How the shape is read from a picture.") \
    X(S, GROUP(fxb_mesh_file_params), mesh, NULL, .help = "How a mesh is read from its file.") \
    X(S, GROUP(fxb_output_params), output, NULL, .help = "Where and how the textures are written.") \
    X(S, GROUP(fxb_verify_params), verify, NULL, .help = "The limits that the verify command applies.")
FXB_DECLARE_PARAMS(fxb_preset_params, FXB_PRESET_PARAMS);

typedef struct {
    const char *name;
    const fxb_texture_type *type;
    void *params;
    fxb_storage_params storage; /* settled: nothing is FXB_AS_OUTPUT, and the bits fit the format */
    fxb_mask_params mask;       /* how it reads its input */
    bool own_mask;              /* else that is the preset's */
    fxb_size cells;             /* a grid that it alone is cut into; 0x0 if it has the input's regions */
    fxb_list sources;           /* fxb_source: the textures and pictures that it reads */
    bool implied;               /* the preset names it only as a source, by its type */
    bool unsized;               /* it is given neither scale nor size */
    bool left_uncompressed;     /* it has several channels, which BC4 cannot hold */
    /* Through its sources too: */
    bool needs_input;
    bool names_input;           /* a picture that it reads is named after the input */
    bool per_picture, per_mesh; /* an input of that kind gets a copy of its own */
} fxb_preset_texture;

typedef struct {
    const char *name; /* of the file, without its ending */
    const char *path; /* NULL for one built in memory */
    fxb_list files;   /* fxb_dependency: that file and those that it extends; set after a failure too */
    const char *inputs_folder; /* of the file that lists the inputs */
    const char *file;          /* the one output file, if the request named it */
    fxb_preset_params keys;

    /* By fxb_source.index. Those that the preset only names by their type come last, and are not written. */
    fxb_preset_texture *textures;
    int texture_count;
    int *order; /* of the textures: each comes after its sources */
    fxb_list
        pictures; /* const char *, by fxb_source.index: paths of the pictures named, also by the effect */

    fxb_list searched; /* fxb_dependency: the folders in which lists of pictures were found */

    const fxb_effect_type *effect; /* or NULL */
    void *effect_params;
    fxb_list effect_sources; /* fxb_source: the textures and pictures that the effect names */

    fxb_placeholders placeholders;
    bool may_name_inputs;                   /* it, or one of its rules, has a placeholder */
    const struct fxb_preset_origin *origin; /* what variants are made from: see preset/rules.h */
} fxb_preset;

/* The start of a key that stands for each texture that has the rest: FXB_EACH_TEXTURE "spread". */
#define FXB_EACH_TEXTURE "textures.*."

/* A value from the command line. */
typedef struct {
    const char *key; /* "textures.dissolve.layers.0.weight" */
    const char *text;
} fxb_override;

/* Splits "KEY=VALUE". */
FXB_MUST_USE fxb_status fxb_override_split(const char *setting, fxb_arena *arena, fxb_override *override,
                                           fxb_error *error);

typedef struct {
    const char *name;   /* a file or a built-in preset; with `text`, only what the preset is called */
    const char *text;   /* the JSON itself, or NULL */
    const char *folder; /* with `text`: that its paths are relative to, or NULL */
    fxb_list overrides; /* fxb_override; later ones win */
    const char *file;   /* NULL, or the one file to write, in place of output.dir and output.name */
} fxb_preset_request;

/* Errors name the file and the key's path. The request's texts must outlive the preset. */
FXB_MUST_USE fxb_status fxb_preset_load(const fxb_preset_request *request, fxb_arena *arena,
                                        fxb_preset *preset, fxb_error *error);

/* Those of the top level's keys that find an input's regions. */
fxb_atlas_params fxb_preset_atlas_params(const fxb_preset *preset);

/* Whether every texture has its own mask, so that nothing is made from the preset's. */
bool fxb_preset_mask_is_idle(const fxb_preset *preset);

/* Whether one texture names another as a source. */
bool fxb_preset_reads(const fxb_preset *preset, int reader, int texture);

/* The same for one texture, which may have a grid of its own. */
fxb_atlas_params fxb_texture_atlas_params(const fxb_preset *preset, const fxb_preset_texture *texture);

/* A texture's index, or -1. */
int fxb_preset_find(const fxb_preset *preset, const char *name);

/* A picture's index, or -1. */
int fxb_preset_find_picture(const fxb_preset *preset, const char *path);

/* The texture that fills a channel: a pack's source, or else the texture itself. -1 for any other source. */
int fxb_preset_filler(const fxb_preset *preset, int texture, int channel);

/* The names (const char *) of the built-in presets, sorted. */
FXB_MUST_USE fxb_status fxb_preset_list_builtin(fxb_arena *arena, fxb_list *names, fxb_error *error);

/* The path of a built-in preset. Errors give the nearest name. */
FXB_MUST_USE fxb_status fxb_preset_builtin_path(const char *name, fxb_arena *arena, const char **path,
                                                fxb_error *error);

/* Whether its effect reads a texel of each map for each pixel of the art. */
FXB_INLINE bool fxb_preset_snaps(const fxb_preset *preset) {
    return preset->effect && preset->effect->setup(preset->effect_params).snap;
}

#endif
