/* What the parts of preset loading share. */
#ifndef FXBAKE_PRESET_LOADER_H
#define FXBAKE_PRESET_LOADER_H

#include "preset/preset.h"

typedef struct {
    const fxb_preset_request *request;
    fxb_preset *preset;
    fxb_arena *arena;
    fxb_error *error;
    bool *override_used; /* for each of the request's */
    int own_textures;    /* how many the preset had before the command line added any */
} fxb_loader;

/* For loading the keys of one of the preset's objects. */
fxb_param_context fxb_loader_context(fxb_loader *loader, const char *const *other_keys);

/* Puts command-line text at a dotted path below `object`, making any missing objects on the way. */
FXB_MUST_USE fxb_status fxb_override_apply(cJSON *object, const char *key, const char *text, fxb_arena *arena,
                                           fxb_error *error);

/* Turns a node of command-line text that holds JSON into the object or list that it spells. */
FXB_MUST_USE fxb_status fxb_override_expand(cJSON *node, fxb_arena *arena, fxb_error *error);

/*
 * Lets "layers.1.weight" change one entry of a list that only the defaults give, by completing the list in
 * `object`. `values` is room for the group's struct.
 */
FXB_MUST_USE fxb_status fxb_override_amend_lists(const fxb_param_group *group, cJSON *object,
                                                 const char *where, const fxb_param_context *context,
                                                 void *values, fxb_error *error);

/* The `type` of the object at `where`, or NULL if it has none. */
FXB_MUST_USE fxb_status fxb_loader_read_type(fxb_loader *loader, cJSON *object, const char *where,
                                             const char **type);

/* Refuses a type that is missing or unknown. `known` lists the others. */
FXB_MUST_USE fxb_status fxb_loader_refuse_type(fxb_loader *loader, const char *where, const char *type,
                                               fxb_text *known);

FXB_MUST_USE fxb_status fxb_loader_read_textures(fxb_loader *loader, cJSON *textures);

/* Adds a texture with the given keys, or with none if `object` is NULL: it is then never written. */
FXB_MUST_USE fxb_status fxb_loader_add_texture(fxb_loader *loader, const char *name, cJSON *object);

/* The texture so far, or type of one, whose name is most like `name`. */
const char *fxb_loader_nearest_texture(const fxb_loader *loader, const char *name);

/* Finds what every source names, and orders the textures by them. */
FXB_MUST_USE fxb_status fxb_loader_resolve(fxb_loader *loader);

/* Appends output.name with its placeholders filled in, and the format's ending. False for an unknown one. */
bool fxb_preset_file_name(const fxb_preset *preset, const fxb_preset_texture *texture, const char *input,
                          fxb_text *name);

#endif
