/* The texts that put an effect into an engine: a shader, materials and a player. Nothing here writes a file.
 */
#ifndef FXBAKE_EXPORT_BUNDLE_H
#define FXBAKE_EXPORT_BUNDLE_H

#include "import/import.h"
#include "render/mesh/mesh.h"
#include "render/render.h"

/* What one material shows. */
typedef struct {
    const char *name;    /* of its file, without the ending */
    const char *picture; /* or NULL */
    fxb_size size;       /* of the picture */
    int index;           /* among a mesh's materials */
    fxb_material material;
} fxb_look;

/* Paths begin with `folder`. */
typedef struct {
    fxb_engine engine;  /* FXB_ENGINE_NONE for plain GLSL */
    const char *folder; /* empty, or ending in a slash */
    const char *name;   /* of the files, without their endings */
    fxb_effect effect;
    fxb_effect_setup setup;
    fxb_measurements measured;
    const fxb_mesh *mesh; /* or NULL */
    fxb_binding slots[FXB_SLOT_COUNT];
    fxb_look *looks;
    int look_count;
} fxb_bundle;

typedef struct {
    const char *path;
    const char *text;
    bool if_absent; /* the start of an import file, which is written only where there is none */
} fxb_bundle_file;

/* Adds the files (fxb_bundle_file) to a list. All but the import files carry a checksum. */
FXB_MUST_USE fxb_status fxb_bundle_compose(const fxb_bundle *bundle, fxb_arena *arena, fxb_list *files,
                                           fxb_error *error);

#endif
