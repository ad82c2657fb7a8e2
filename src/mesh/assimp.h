/* The module that reads meshes through assimp. */
#ifndef FXBAKE_MESH_ASSIMP_H
#define FXBAKE_MESH_ASSIMP_H

#include "mesh/part.h"

/* Where assimp gets its files. Bad input means that there is none by that name. */
typedef struct {
    fxb_status (*read)(void *user, const char *path, fxb_bytes *bytes);
    void *user;
} fxb_assimp_source;

typedef struct {
    const struct aiScene *scene;
    uint64_t triangles;
    const fxb_material *materials; /* as fxb_mesh_take_materials takes them */
    int material_count;
    fxb_list pictures; /* const char *: the name of each external texture, of colour or not */
} fxb_assimp_model;

typedef fxb_status fxb_part_adder(fxb_mesh_builder *builder, const fxb_part *part, fxb_error *error);

typedef struct {
    /* The model belongs to `scratch`. */
    fxb_status (*import)(const char *path, fxb_assimp_source source, fxb_arena *scratch,
                         fxb_assimp_model *model, fxb_error *error);
    fxb_status (*add_parts)(const struct aiScene *scene, fxb_part_adder *add, fxb_mesh_builder *builder,
                            fxb_error *error);
} fxb_assimp_module;

/* The rest lies within the module. */
uint64_t fxb_assimp_triangles(const struct aiScene *scene);
FXB_MUST_USE fxb_status fxb_assimp_add_parts(const struct aiScene *scene, fxb_part_adder *add,
                                             fxb_mesh_builder *builder, fxb_error *error);
/* NULL for want of memory. */
FXB_MUST_USE const fxb_material *fxb_assimp_materials(const struct aiScene *scene, fxb_arena *scratch);
FXB_MUST_USE fxb_status fxb_assimp_pictures(const struct aiScene *scene, fxb_arena *scratch, fxb_list *names,
                                            fxb_error *error);

#endif
