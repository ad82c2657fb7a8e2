/* What every reader hands over: a run of triangles with one material, at one place in a scene. */
#ifndef FXBAKE_MESH_PART_H
#define FXBAKE_MESH_PART_H

#include "mesh/affine.h"
#include "mesh/attribute.h"
#include "mesh/build.h"

/* The values are OpenGL's, which glTF uses. */
typedef enum { FXB_TRIANGLES = 4, FXB_TRIANGLE_STRIP, FXB_TRIANGLE_FAN } fxb_primitive_mode;

typedef struct {
    fxb_attribute stored;
    fxb_vec2 scale, offset; /* from those to the mesh's */
} fxb_uv_attribute;

/* Every attribute that is there has at least as many elements as `position`. */
typedef struct {
    fxb_attribute position, normal, color;
    fxb_uv_attribute uvs[FXB_UV_SETS];
    fxb_attribute indices; /* if there are none, the vertices are taken in order */
    fxb_primitive_mode topology;
    int material;
    fxb_affine map;                                               /* of a vertex that no joint holds */
    fxb_skinning (*blend)(const void *skeleton, uint32_t vertex); /* or NULL */
    const void *skeleton;
} fxb_part;

FXB_INLINE size_t fxb_primitive_mode_triangles(fxb_primitive_mode topology, size_t indices) {
    return topology == FXB_TRIANGLES ? indices / 3 : indices > 2 ? indices - 2 : 0;
}

FXB_INLINE size_t fxb_part_triangles(const fxb_part *part) {
    return fxb_primitive_mode_triangles(part->topology,
                                        part->indices.data ? part->indices.count : part->position.count);
}

/* Adds its triangles, each where it stands in the rest pose. */
FXB_MUST_USE fxb_status fxb_mesh_add_part(fxb_mesh_builder *builder, const fxb_part *part, fxb_error *error);

#endif
