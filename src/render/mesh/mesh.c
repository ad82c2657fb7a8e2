/* The tables of a mesh's settings, and the uniforms of mesh.inc that they give. */
#include "render/mesh/mesh.h"

FXB_DEFINE_PARAMS(fxb_mesh_camera_params, FXB_MESH_CAMERA_PARAMS, .finish = NULL);
FXB_DEFINE_PARAMS(fxb_mesh_params, FXB_MESH_PARAMS, .finish = NULL);

fx_mesh fxb_mesh_uniforms(const fxb_mesh *mesh, const fxb_mesh_params *params,
                          const fxb_binding slots[FXB_SLOT_COUNT]) {
    const fxb_vec3 center = fxb_scale3(fxb_add3(mesh->low, mesh->high), 0.5f);
    return (fx_mesh){.center_x = center.x,
                     .center_y = center.y,
                     .center_z = center.z,
                     .unit = 1 / fxb_mesh_extent(mesh),
                     .world_space = (float)(params->space == FXB_SPACE_WORLD),
                     .uv_space = (float)(params->space == FXB_SPACE_UV),
                     .noise_baked = fxb_binding_is_clamped(&slots[FXB_SLOT_NOISE]),
                     .detail_baked = fxb_binding_is_clamped(&slots[FXB_SLOT_DETAIL]),
                     .vertex_height = (float)(params->vertex_height >= 0),
                     .swell = params->swell};
}

bool fxb_mesh_reads_uvs(const fxb_mesh_params *params, const fxb_binding slots[FXB_SLOT_COUNT]) {
    return params->space == FXB_SPACE_UV || slots[FXB_SLOT_DISSOLVE].image.pixels ||
           slots[FXB_SLOT_HEIGHT].image.pixels || fxb_binding_is_clamped(&slots[FXB_SLOT_NOISE]) ||
           fxb_binding_is_clamped(&slots[FXB_SLOT_DETAIL]);
}
