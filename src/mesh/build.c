#include "mesh/build.h"

#include "base/hash.h"

#include <string.h>

/* Areas are squared on the way to a length, and must still fit a float. */
#define FARTHEST 1e9f

/* A face that leans further than 40 degrees from the mean normal at a point meets a crease there. */
#define CREASE_COSINE 0.766f

fxb_status fxb_mesh_begin(int triangles, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                          fxb_mesh_builder *builder, fxb_error *error) {
    size_t slots = 4;
    while (slots < 4 * (size_t)triangles) {
        slots *= 2;
    }
    *builder = (fxb_mesh_builder){mesh,
                                  FXB_NEW_UNSET(arena, fxb_vec3, 3 * triangles),
                                  FXB_NEW(arena, fxb_vec3, 3 * triangles),
                                  FXB_NEW_UNSET(arena, fxb_corner, 3 * triangles),
                                  FXB_NEW_UNSET(arena, uint16_t, triangles),
                                  FXB_NEW(scratch, int, slots),
                                  slots - 1};
    if (!builder->points || !builder->outward || !builder->corners || !builder->material_of ||
        !builder->slots) {
        return FXB_NO_MEMORY(error);
    }
    mesh->points = builder->points;
    mesh->outward = builder->outward;
    mesh->corners = builder->corners;
    mesh->material_of = builder->material_of;
    mesh->low = (fxb_vec3){FARTHEST, FARTHEST, FARTHEST};
    mesh->high = fxb_scale3(mesh->low, -1);
    return FXB_OK;
}

static int find_or_add_point(fxb_mesh_builder *builder, fxb_vec3 position) {
    fxb_mesh *mesh = builder->mesh;
    const fxb_vec3 key = fxb_add3(position, (fxb_vec3){0, 0, 0}); /* -0 becomes 0 */
    uint64_t words[2] = {0, 0};
    memcpy(words, &key, sizeof key);
    size_t slot = fxb_hash_number(fxb_hash_number(0, words[0]), words[1]) & builder->slot_mask;
    for (; builder->slots[slot]; slot = (slot + 1) & builder->slot_mask) {
        const fxb_vec3 known = builder->points[builder->slots[slot] - 1];
        if (known.x == key.x && known.y == key.y && known.z == key.z) {
            return builder->slots[slot] - 1;
        }
    }
    builder->points[mesh->point_count] = key;
    builder->slots[slot] = ++mesh->point_count;
    mesh->low = fxb_min3(mesh->low, key);
    mesh->high = fxb_max3(mesh->high, key);
    return mesh->point_count - 1;
}

static bool in_reach(float x, float y, float z) {
    return fabsf(x) < FARTHEST && fabsf(y) < FARTHEST && fabsf(z) < FARTHEST;
}

fxb_status fxb_mesh_add(fxb_mesh_builder *builder, const fxb_vec3 positions[3], const fxb_corner corners[3],
                        int material, fxb_error *error) {
    const int triangle = builder->mesh->triangle_count;
    for (int i = 0; i < 3; i++) {
        fxb_corner corner = corners[i];
        const bool placed = in_reach(positions[i].x, positions[i].y, positions[i].z);
        if (!placed || !in_reach(corner.uv.x, corner.uv.y, 0)) {
            return FXB_REFUSE(error, "triangle %d has a %s that is not a number or lies beyond %g",
                              triangle + 1, placed ? "UV" : "position", (double)FARTHEST);
        }
        const bool usable = in_reach(corner.normal.x, corner.normal.y, corner.normal.z);
        corner.normal = usable ? fxb_unit3(corner.normal) : (fxb_vec3){0, 0, 0};
        corner.point = find_or_add_point(builder, positions[i]);
        builder->corners[3 * triangle + i] = corner;
    }
    builder->material_of[builder->mesh->triangle_count++] = (uint16_t)material;
    return FXB_OK;
}

/* Weighted by the angle at the corner (Thurmer and Wuthrich, 1998), so that how a face is cut up is moot. */
static bool add_outward(fxb_mesh_builder *builder, int triangle) {
    const fxb_mesh *mesh = builder->mesh;
    const fxb_vec3 face = fxb_mesh_face(mesh, triangle);
    const float area = fxb_length3(face);
    for (int i = 0; i < 3; i++) {
        const fxb_vec3 here = fxb_mesh_position(mesh, triangle, i);
        const float lean = fxb_dot3(fxb_sub3(fxb_mesh_position(mesh, triangle, (i + 1) % 3), here),
                                    fxb_sub3(fxb_mesh_position(mesh, triangle, (i + 2) % 3), here));
        fxb_vec3 *sum = &builder->outward[mesh->corners[3 * triangle + i].point];
        *sum = fxb_step3(*sum, fxb_unit3(face), fxb_atan2_turns(area, lean));
    }
    return area > 0;
}

fxb_status fxb_mesh_finish(fxb_mesh_builder *builder, fxb_error *error) {
    const fxb_mesh *mesh = builder->mesh;
    bool has_area = false;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        has_area |= add_outward(builder, triangle);
    }
    if (!has_area) {
        return FXB_REFUSE(error, "the mesh has no triangles with any area");
    }
    for (int point = 0; point < mesh->point_count; point++) {
        builder->outward[point] = fxb_unit3(builder->outward[point]);
    }
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        fxb_corner *corner = &builder->corners[i];
        if (fxb_dot3(corner->normal, corner->normal) < 0.5f) {
            const fxb_vec3 face = fxb_unit3(fxb_mesh_face(mesh, i / 3));
            const fxb_vec3 mean = mesh->outward[corner->point];
            corner->normal = fxb_dot3(face, mean) > CREASE_COSINE ? mean : face;
        }
    }
    return FXB_OK;
}
