/* Choosing the set of UVs that is baked into, and keeping the others where colour textures need them. */
#include "mesh/build.h"
#include "mesh/layout.h"

/* A triangle without area need not have any. */
static unsigned common_sets(const fxb_mesh_builder *builder) {
    unsigned sets = UINT8_MAX;
    for (int triangle = 0; triangle < builder->mesh->triangle_count; triangle++) {
        if (sets & ~(unsigned)builder->uv_sets_of[triangle] &&
            fxb_length3(fxb_mesh_face(builder->mesh, triangle)) > 0) {
            sets &= builder->uv_sets_of[triangle];
        }
    }
    return sets;
}

static fxb_vec2 uv_of(const fxb_mesh_builder *builder, int set, int corner) {
    const fxb_vec2 uv = builder->other_uvs[set] ? builder->other_uvs[set][corner] : (fxb_vec2){0, 0};
    return fabsf(uv.x) < FXB_FARTHEST && fabsf(uv.y) < FXB_FARTHEST ? uv : (fxb_vec2){0, 0};
}

static void use_set(fxb_mesh_builder *builder, int set) {
    fxb_mesh *mesh = builder->mesh;
    for (int corner = 0; set != mesh->uv_set && corner < 3 * mesh->triangle_count; corner++) {
        builder->corners[corner].uv = uv_of(builder, set, corner);
    }
    mesh->uv_set = set;
    mesh->has_uvs = mesh->uv_sets >> set & 1;
}

static fxb_status use_first_good_set(fxb_mesh_builder *builder, fxb_error *error) {
    fxb_mesh *mesh = builder->mesh;
    for (int set = 0; mesh->uv_sets >> set; set++) {
        use_set(builder, set);
        const fxb_status status = fxb_layout_check(mesh, builder->scratch, error);
        if (status != FXB_BAD_INPUT) {
            return status;
        }
    }
    use_set(builder, __builtin_ctz(mesh->uv_sets));
    return FXB_OK;
}

/* A texture that names a set which its triangle lacks takes the first. */
static int color_set_of(const fxb_mesh_builder *builder, int triangle) {
    const int set = builder->mesh->materials[builder->material_of[triangle]].uv_set;
    return builder->uv_sets_of[triangle] >> set & 1 ? set : 0;
}

static fxb_status keep_color_uvs(fxb_mesh_builder *builder, fxb_error *error) {
    fxb_mesh *mesh = builder->mesh;
    bool differ = false;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        differ |= color_set_of(builder, triangle) != mesh->uv_set;
    }
    if (!differ) {
        return FXB_OK;
    }
    fxb_vec2 *uvs = FXB_NEW_UNSET(builder->arena, fxb_vec2, 3 * mesh->triangle_count);
    if (!uvs) {
        return FXB_NO_MEMORY(error);
    }
    for (int corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uvs[corner] = uv_of(builder, color_set_of(builder, corner / 3), corner);
    }
    mesh->color_uvs = uvs;
    return FXB_OK;
}

fxb_status fxb_mesh_choose_uvs(fxb_mesh_builder *builder, int wanted, fxb_error *error) {
    fxb_mesh *mesh = builder->mesh;
    mesh->uv_sets = common_sets(builder);
    mesh->uv_sets_tried = wanted < 0;
    use_set(builder, 0);
    bool has_others = false;
    for (int set = 1; set < FXB_UV_SETS; set++) {
        has_others |= builder->other_uvs[set] != NULL;
    }
    if (!has_others && wanted <= 0) {
        return FXB_OK;
    }
    builder->other_uvs[0] = FXB_NEW_UNSET(builder->scratch, fxb_vec2, 3 * mesh->triangle_count);
    if (!builder->other_uvs[0]) {
        return FXB_NO_MEMORY(error);
    }
    for (int corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        builder->other_uvs[0][corner] = builder->corners[corner].uv;
    }
    if (wanted >= 0) {
        use_set(builder, wanted);
    } else if (mesh->uv_sets > 1) {
        FXB_TRY(use_first_good_set(builder, error));
    }
    return keep_color_uvs(builder, error);
}
