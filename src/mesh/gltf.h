/* The parts of the glTF 2.0 reader. */
#ifndef FXBAKE_MESH_GLTF_H
#define FXBAKE_MESH_GLTF_H

#include "base/json.h"
#include "mesh/part.h"
#include "mesh/read.h"

/* The document's arrays. Everything in it refers to their items by number. */
typedef enum {
    FXB_GLTF_ACCESSORS,
    FXB_GLTF_BUFFERS,
    FXB_GLTF_VIEWS,
    FXB_GLTF_IMAGES,
    FXB_GLTF_MATERIALS,
    FXB_GLTF_MESHES,
    FXB_GLTF_NODES,
    FXB_GLTF_SCENES,
    FXB_GLTF_SKINS,
    FXB_GLTF_TEXTURES,
    FXB_GLTF_ARRAYS
} fxb_gltf_array;

/* An item, and what has been made of it, so that nothing is decoded twice. */
typedef struct {
    const cJSON *json;
    bool ready;
    union {
        fxb_bytes bytes;         /* of a buffer, a view or an embedded image */
        fxb_attribute attribute; /* of an accessor */
        uint64_t triangles;      /* of a mesh */
        fxb_affine map;          /* of a node: from its own space to the scene's */
        struct {
            const fxb_affine *maps; /* from the bind pose to the scene */
            uint32_t count;
        } joints; /* of a skin */
    };
} fxb_gltf_item;

typedef struct {
    const cJSON *root;
    struct {
        fxb_gltf_item *items;
        size_t count;
    } arrays[FXB_GLTF_ARRAYS];
    fxb_bytes binary; /* a GLB's own buffer */
    fxb_mesh_files *files;
    fxb_arena *scratch;
    fxb_error *error;
    fxb_list shown; /* fxb_gltf_item *: the scene's nodes that have a mesh, in order */
    float uv_reach; /* the largest of the stored UVs if they are quantised, else 0 */
} fxb_gltf;

/* The item that a number refers to. Anything else, or nothing, is refused. */
FXB_MUST_USE fxb_status fxb_gltf_find(const fxb_gltf *gltf, fxb_gltf_array array, const cJSON *number,
                                      fxb_gltf_item **item);

/* A member that is a count or an offset: 0 if it is absent, and too large for any buffer if it is not valid.
 */
size_t fxb_gltf_size(const cJSON *object, const char *key);

const char *fxb_gltf_text(const cJSON *object, const char *key, const char *otherwise);

/* Leaves `values` alone unless the member is an array of at least `count` numbers. Says whether it was. */
bool fxb_gltf_floats(const cJSON *object, const char *key, float *values, int count);

const cJSON *fxb_gltf_extension(const cJSON *object, const char *name);

/* Lists the files of all buffers and images, so that a failure in one does not hide the others. */
FXB_MUST_USE fxb_status fxb_gltf_list_files(fxb_gltf *gltf);

/* The contents of a data URI; NULL data for any other. */
FXB_MUST_USE fxb_status fxb_gltf_data_uri(const fxb_gltf *gltf, const char *uri, fxb_bytes *bytes);

FXB_MUST_USE fxb_status fxb_gltf_view(fxb_gltf *gltf, const cJSON *number, fxb_bytes *bytes);

/* An accessor of at least `count` elements with at least `width` components. Without `number`, it is empty.
 */
FXB_MUST_USE fxb_status fxb_gltf_accessor(fxb_gltf *gltf, const cJSON *number, size_t count, int width,
                                          fxb_attribute *attribute);

/* Places every node, lists those that are shown, and counts their triangles. It needs no buffers. */
FXB_MUST_USE fxb_status fxb_gltf_walk(fxb_gltf *gltf, uint64_t *triangles);

/* How often a node's mesh is drawn, and the attributes of EXT_mesh_gpu_instancing, or NULL. */
FXB_MUST_USE fxb_status fxb_gltf_instances(const fxb_gltf *gltf, const cJSON *node, const cJSON **attributes,
                                           size_t *count);

/* The map that scales, rotates by a quaternion and then translates. */
fxb_affine fxb_gltf_compose(const float translation[3], const float rotation[4], const float scale[3]);

/* The map of a matrix whose columns follow one another. */
fxb_affine fxb_gltf_matrix(const float matrix[16]);

/* Whether a primitive is made of triangles and has positions. */
bool fxb_gltf_is_surface(const cJSON *primitive, fxb_primitive_mode *topology);

/* Also reads those of `materials` that the parts use. */
FXB_MUST_USE fxb_status fxb_gltf_add_parts(fxb_gltf *gltf, fxb_material *materials,
                                           fxb_mesh_builder *builder);

/* `json` is NULL for the default material. */
FXB_MUST_USE fxb_status fxb_gltf_material(fxb_gltf *gltf, const cJSON *json, fxb_material *material);

/* Sets the way from one stored set of a material's UVs to the mesh's. Says whether they are quantised. */
bool fxb_gltf_map_uvs(const fxb_gltf *gltf, const cJSON *material, int set, fxb_uv_attribute *uvs);

#endif
