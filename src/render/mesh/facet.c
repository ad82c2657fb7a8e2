/* Reads a mesh's surface one point at a time. */
#include "render/mesh/facet.h"

void fxb_facet_add_point(const fxb_stage *stage, int triangle, fxb_vec2 shares, fxb_surface_points *surface) {
    fxb_gradient values[FXB_FACET_VALUES];
    fxb_facet_values(stage->mesh, triangle, 1, values);
    const fx_mesh m = stage->shading.model;
    const int channel = stage->setup.mesh.vertex_height;
    const int i = surface->count++;
    surface->x[i] = mesh_x(m, fxb_gradient_at(values[FXB_FACET_POINT], shares.x, shares.y));
    surface->y[i] = mesh_y(m, fxb_gradient_at(values[FXB_FACET_POINT + 1], shares.x, shares.y));
    surface->z[i] = mesh_z(m, fxb_gradient_at(values[FXB_FACET_POINT + 2], shares.x, shares.y));
    surface->u[i] = fxb_gradient_at(values[FXB_FACET_UV], shares.x, shares.y);
    surface->v[i] = fxb_gradient_at(values[FXB_FACET_UV + 1], shares.x, shares.y);
    surface->vertex_height[i] =
        channel >= 0
            ? fxb_gradient_at(values[FXB_FACET_COLOR + channel], shares.x, shares.y) * FXB_FACET_COLOR_UNIT
            : 0;
}
