/*
 * Import files: how a game engine learns that a texture is linear data with a given wrap. Unity reads
 * NAME.meta and Godot NAME.import; Unreal has no such file, and gets one editor script for each folder.
 */
#ifndef FXBAKE_IMPORT_IMPORT_H
#define FXBAKE_IMPORT_IMPORT_H

#include "codec/picture.h"

typedef enum {
    FXB_ENGINE_AUTO,
    FXB_ENGINE_UNITY,
    FXB_ENGINE_GODOT,
    FXB_ENGINE_UNREAL,
    FXB_ENGINE_NONE
} fxb_engine;

#define FXB_ENGINE_WORDS "auto|unity|godot|unreal|none"

/* A file's place in an engine's project. */
typedef struct {
    fxb_engine engine;      /* never FXB_ENGINE_AUTO */
    const char *asset;      /* its path, as given */
    const char *in_project; /* from the project's root; outside one, from the working folder; or NULL */
    const char *path;       /* of its import file, or NULL if it gets none; Unreal's is shared by a folder */
} fxb_import;

/* Settles `auto` by the project that `asset` lies in. Neither the file nor its folder need exist yet. */
FXB_MUST_USE fxb_status fxb_import_locate(fxb_engine choice, const char *asset, fxb_arena *arena,
                                          fxb_import *import, fxb_error *error);

/*
 * Writes the import file of a texture that is on disk, whether just baked or up to date. An existing one
 * keeps its identity and its user's settings, and is left untouched if it is right. The settings follow
 * from the texture's header and from "wrap", "color_space" and "mipmaps" (true, or absent) in its record;
 * a picture without a record is imported as clamped sRGB colour. Unreal's script is replaced whole, so that
 * needs `force`.
 */
FXB_MUST_USE fxb_status fxb_import_update(const fxb_import *import, bool force, fxb_error *error);

/*
 * Gives the text that fxb_import_update would write, or NULL if the file is right. The texture is read from
 * `picture`, where it may be waiting for its name.
 */
FXB_MUST_USE fxb_status fxb_import_renew(const fxb_import *import, const char *picture, fxb_arena *arena,
                                         const char **text, fxb_error *error);

/* What an import file must say. */
typedef struct {
    fxb_format format;
    fxb_size size;
    int channels;
    fxb_depth depth;
    fxb_wrap wrap[2]; /* u, v */
    bool mipmaps;
    bool color;    /* sRGB with transparency, not data */
    bool lone_red; /* an EXR whose one channel is named R */
} fxb_import_settings;

/* Why an engine will not load a texture rightly, whatever an import file says; or NULL. */
const char *fxb_import_obstacle(fxb_engine engine, const fxb_import_settings *settings);

typedef struct {
    const char *faults; /* each setting that is wrong, in one line; "" if none is */
    const char
        *overrides;      /* the same for the user's own settings that spoil the texture; a bake keeps those */
    bool eight_bits;     /* on some platform, the engine will keep no more than 8 bits of each sample */
    bool other_importer; /* the file is for one whose settings are unknown */
} fxb_import_report;

/* Reads an import file back and compares it with `settings`. A missing or broken file is a fault. */
FXB_MUST_USE fxb_status fxb_import_check(const fxb_import *import, const fxb_import_settings *settings,
                                         fxb_arena *arena, fxb_import_report *report, fxb_error *error);

/* Merges `settings` into the text of an import file, which is empty for a new one. Opens no file. */
FXB_MUST_USE fxb_status fxb_import_merge(const fxb_import *import, const fxb_import_settings *settings,
                                         fxb_bytes old, fxb_arena *arena, const char **merged,
                                         fxb_import_report *report, fxb_error *error);

typedef struct {
    char text[33];
} fxb_guid;

/* The GUID of any asset located for Unity: the one in its .meta, else the one that its place gives it. */
FXB_MUST_USE fxb_status fxb_import_guid(const fxb_import *import, fxb_guid *guid, fxb_error *error);

#endif
