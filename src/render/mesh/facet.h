/* What a mesh is like at a point of one of its triangles. */
#ifndef FXBAKE_RENDER_MESH_FACET_H
#define FXBAKE_RENDER_MESH_FACET_H

#include "render/mesh/stage.h"

/* The values that corners give. Those that few meshes need come last. */
enum {
    FXB_FACET_POINT = 0,
    FXB_FACET_UV = 3,
    FXB_FACET_NORMAL = 5, /* on the side that shows */
    FXB_FACET_COLOR = 8,
    FXB_FACET_PICTURE_UV = 12, /* a material's picture may have another set than the baked textures */
    FXB_FACET_VALUES = 14
};

typedef struct {
    float first, to_second, to_third;
} fxb_gradient;

FXB_INLINE fxb_gradient fxb_gradient_of(float first, float second, float third) {
    return (fxb_gradient){first, second - first, third - first};
}

/* At the point that takes these shares of the second and third corner. */
FXB_INLINE float fxb_gradient_at(fxb_gradient gradient, float second, float third) {
    return gradient.first + gradient.to_second * second + gradient.to_third * third;
}

/* How many of the values the mesh has. */
FXB_INLINE int fxb_facet_value_count(const fxb_mesh *mesh) {
    if (mesh->color_uvs) {
        return FXB_FACET_VALUES;
    }
    return mesh->has_colors ? FXB_FACET_PICTURE_UV : FXB_FACET_COLOR;
}

/* The first of the two values at which a material's picture is read. */
FXB_INLINE int fxb_facet_picture_uv(const fxb_mesh *mesh) {
    return mesh->color_uvs ? FXB_FACET_PICTURE_UV : FXB_FACET_UV;
}

/* Vertex colours tint the surface, unless one of them gives height. */
FXB_INLINE bool fxb_facet_is_tinted(const fxb_stage *stage) {
    return stage->mesh->has_colors && stage->setup.mesh.vertex_height < 0;
}

FXB_INLINE void fxb_gradients_of(fxb_vec3 a, fxb_vec3 b, fxb_vec3 c, fxb_gradient gradients[3]) {
    gradients[0] = fxb_gradient_of(a.x, b.x, c.x);
    gradients[1] = fxb_gradient_of(a.y, b.y, c.y);
    gradients[2] = fxb_gradient_of(a.z, b.z, c.z);
}

/* `side` is -1 for the back, and else 1. */
FXB_INLINE void fxb_facet_values(const fxb_mesh *mesh, int triangle, float side,
                                 fxb_gradient values[FXB_FACET_VALUES]) {
    const fxb_corner *c = mesh->corners + 3 * triangle;
    fxb_gradients_of(mesh->points[c[0].point], mesh->points[c[1].point], mesh->points[c[2].point],
                     values + FXB_FACET_POINT);
    values[FXB_FACET_UV] = fxb_gradient_of(c[0].uv.x, c[1].uv.x, c[2].uv.x);
    values[FXB_FACET_UV + 1] = fxb_gradient_of(c[0].uv.y, c[1].uv.y, c[2].uv.y);
    fxb_gradients_of(fxb_scale3(c[0].normal, side), fxb_scale3(c[1].normal, side),
                     fxb_scale3(c[2].normal, side), values + FXB_FACET_NORMAL);
    for (int i = 0; fxb_facet_value_count(mesh) > FXB_FACET_COLOR && i < 4; i++) {
        values[FXB_FACET_COLOR + i] = fxb_gradient_of(c[0].color[i], c[1].color[i], c[2].color[i]);
    }
    if (mesh->color_uvs) {
        const fxb_vec2 *uv = mesh->color_uvs + 3 * triangle;
        values[FXB_FACET_PICTURE_UV] = fxb_gradient_of(uv[0].x, uv[1].x, uv[2].x);
        values[FXB_FACET_PICTURE_UV + 1] = fxb_gradient_of(uv[0].y, uv[1].y, uv[2].y);
    }
}

/* From a value of vertex colour to 0..1. */
#define FXB_FACET_COLOR_UNIT (1.0f / UINT16_MAX)

/* Adds the point of a triangle that takes these shares of its second and third corner. */
void fxb_facet_add_point(const fxb_stage *stage, int triangle, fxb_vec2 shares, fxb_surface_points *surface);

#endif
