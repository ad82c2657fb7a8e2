/* What the parts of preset loading share. */
#ifndef FXBAKE_PRESET_LOADER_H
#define FXBAKE_PRESET_LOADER_H

#include "preset/preset.h"

/* A preset as its files give it, before any rule or flag. */
typedef struct fxb_preset_origin {
    fxb_preset_request request;
    cJSON *tree;
    const char
        *folders[FXB_MAX_EXTENDS]; /* of each file; a text in the tree has its place here as `valueint` */
} fxb_preset_origin;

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

/* Reads the request's preset and those that it extends, and merges them. Sets the preset's name and files. */
FXB_MUST_USE fxb_status fxb_loader_read_files(fxb_loader *loader, fxb_preset_origin *origin);

/* Fills the preset from a tree, which it changes, and the request's overrides. Set `own_textures` first. */
FXB_MUST_USE fxb_status fxb_loader_read_tree(fxb_loader *loader, cJSON *tree);

/* Refuses a rule that is wrong whatever it matches. */
FXB_MUST_USE fxb_status fxb_loader_check_rules(fxb_loader *loader);

/*
 * Puts a copy of `change` over `node`. Objects merge, unless they differ in their type; a null in one removes
 * that key; lists and values replace.
 */
FXB_MUST_USE fxb_status fxb_override_merge(cJSON *node, const cJSON *change, fxb_error *error);

/* Finds a dotted path below `object`, making a null there and any missing objects on the way. */
FXB_MUST_USE fxb_status fxb_override_find(cJSON *object, const char *key, fxb_arena *arena, cJSON **node,
                                          fxb_error *error);

/* Whether textures of a type have a key, which may be dotted. */
bool fxb_texture_has_key(const fxb_texture_type *type, const char *key);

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

/* Moves the keys that find regions from the textures to the top level. */
FXB_MUST_USE fxb_status fxb_loader_lift_regions(fxb_loader *loader, cJSON *tree);

FXB_MUST_USE fxb_status fxb_loader_read_textures(fxb_loader *loader, cJSON *textures);

/* Adds a texture with the given keys, or with none if `object` is NULL: it is then never written. */
FXB_MUST_USE fxb_status fxb_loader_add_texture(fxb_loader *loader, const char *name, cJSON *object);

/* Fills in what a texture's `storage` leaves to `output`, and refuses what its format cannot hold. */
FXB_MUST_USE fxb_status fxb_loader_settle_storage(fxb_loader *loader, const cJSON *object,
                                                  fxb_preset_texture *texture);

/* The texture so far, or type of one, whose name is most like `name`. */
const char *fxb_loader_nearest_texture(const fxb_loader *loader, const char *name);

/* Fills a texture's `mask` from the preset's and its own keys. */
FXB_MUST_USE fxb_status fxb_loader_read_mask(fxb_loader *loader, cJSON *object, const char *where,
                                             fxb_preset_texture *texture);
/* Has each implied source read the input as its readers do. The textures must be in order. */
FXB_MUST_USE fxb_status fxb_loader_pass_on_masks(fxb_loader *loader);

/*
 * Makes the `cells` that all dissolve maps give the input's grid, if it has no other, so that it is drawn and
 * exported by them. The other textures keep the grids that they had.
 */
void fxb_loader_adopt_cells(fxb_preset *preset);

/* Reads the `cells` that fxb_loader_lift_regions has left in a texture. */
FXB_MUST_USE fxb_status fxb_loader_read_cells(fxb_loader *loader, const cJSON *object, const char *where,
                                              fxb_preset_texture *texture);

/* Finds what every source names, and orders the textures by them. */
FXB_MUST_USE fxb_status fxb_loader_resolve(fxb_loader *loader);

/* Appends output.name with its placeholders filled in, and the format's ending. False for an unknown one. */
bool fxb_preset_file_name(const fxb_preset *preset, const fxb_preset_texture *texture, const char *input,
                          fxb_text *name);

#endif
