/* Turning a part's indexed vertices into placed triangles. */
#include "mesh/part.h"

#include "image/field.h"

/* The place among the indices of one corner of a triangle. */
static size_t place_of(fxb_primitive_mode topology, size_t triangle, size_t corner) {
    if (topology == FXB_TRIANGLE_STRIP) {
        return triangle + (triangle % 2 && corner < 2 ? 1 - corner : corner);
    }
    return topology == FXB_TRIANGLES ? 3 * triangle + corner : corner ? triangle + corner : 0;
}

static fxb_vec2 uv_of(const fxb_uv_attribute *uvs, uint32_t vertex) {
    return (fxb_vec2){fxb_attribute_value(&uvs->stored, vertex, 0) * uvs->scale.x + uvs->offset.x,
                      fxb_attribute_value(&uvs->stored, vertex, 1) * uvs->scale.y + uvs->offset.y};
}

static fxb_corner corner_of(const fxb_part *part, uint32_t vertex, const fxb_affine *map) {
    fxb_corner corner = {.color = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    if (part->normal.data) {
        corner.normal = fxb_affine_normal(map, fxb_attribute_vec3(&part->normal, vertex));
    }
    if (part->uvs[0].stored.data) {
        corner.uv = uv_of(&part->uvs[0], vertex);
    }
    for (int i = 0; part->color.data && i < fxb_mini(part->color.width, 4); i++) {
        corner.color[i] = (uint16_t)fxb_quantize(fxb_attribute_value(&part->color, vertex, i), UINT16_MAX);
    }
    return corner;
}

static fxb_status add_triangle(fxb_mesh_builder *builder, const fxb_part *part, size_t triangle,
                               bool mirrored, fxb_error *error) {
    const size_t first = 3 * (size_t)builder->mesh->triangle_count;
    fxb_vec3 positions[3];
    fxb_corner corners[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t place = place_of(part->topology, triangle, mirrored ? 2 - i : i);
        const uint32_t vertex =
            part->indices.data ? fxb_attribute_bits(&part->indices, place, 0) : (uint32_t)place;
        if (vertex >= part->position.count) {
            return FXB_BROKEN_MESH(error, "a face names a vertex that does not exist");
        }
        const fxb_skinning blend = part->blend ? part->blend(part->skeleton, vertex) : (fxb_skinning){0};
        const fxb_affine *map = blend.weight > 0 ? &blend.map : &part->map;
        const fxb_vec3 moved = fxb_affine_point(map, fxb_attribute_vec3(&part->position, vertex));
        positions[i] = blend.weight > 0 ? fxb_scale3(moved, 1 / blend.weight) : moved;
        corners[i] = corner_of(part, vertex, map);
        for (int set = 1; builder->uv_sets >> set; set++) {
            if (part->uvs[set].stored.data) {
                builder->other_uvs[set][first + i] = uv_of(&part->uvs[set], vertex);
            }
        }
    }
    return fxb_mesh_add(builder, positions, corners, part->material, error);
}

fxb_status fxb_mesh_add_part(fxb_mesh_builder *builder, const fxb_part *part, fxb_error *error) {
    const size_t triangles = fxb_part_triangles(part);
    if (triangles > (size_t)(builder->capacity - builder->mesh->triangle_count)) {
        return FXB_BROKEN_MESH(error, "it has more triangles than it declares");
    }
    builder->uv_sets = 0;
    for (int set = 0; set < FXB_UV_SETS; set++) {
        const bool present = part->uvs[set].stored.data != NULL;
        builder->uv_sets |= (unsigned)present << set;
        if (present && set > 0 && !builder->other_uvs[set]) {
            builder->other_uvs[set] = FXB_NEW(builder->scratch, fxb_vec2, 3 * builder->capacity);
            FXB_TRY(builder->other_uvs[set] ? FXB_OK : FXB_NO_MEMORY(error));
        }
    }
    const bool mirrored = fxb_affine_mirrors(&part->map);
    for (size_t triangle = 0; triangle < triangles; triangle++) {
        FXB_TRY(add_triangle(builder, part, triangle, mirrored, error));
    }
    builder->mesh->has_colors |= triangles > 0 && part->color.data;
    return FXB_OK;
}
