/* Welding triangles into a mesh, with its bounds and normals. */
#include "mesh/build.h"

#include "base/hash.h"
#include "base/limits.h"

#include <string.h>

/* A face that leans further than 40 degrees from the mean normal at a point meets a crease there. */
#define CREASE_COSINE 0.766f

/* What rounding alone can make of the height of a straight triangle, as a share of its largest coordinate. */
#define ROUNDING (8 * FLT_EPSILON)

fxb_status fxb_mesh_check_count(uint64_t triangles, fxb_error *error) {
    return triangles > FXB_MAX_TRIANGLES
               ? FXB_REFUSE(error, "the mesh has too many triangles: the limit is %d", FXB_MAX_TRIANGLES)
               : FXB_OK;
}

static void empty(fxb_mesh *mesh) {
    mesh->point_count = mesh->triangle_count = 0;
    mesh->low = (fxb_vec3){FXB_FARTHEST, FXB_FARTHEST, FXB_FARTHEST};
    mesh->high = fxb_scale3(mesh->low, -1);
}

fxb_status fxb_mesh_begin(int triangles, fxb_arena *arena, fxb_arena *scratch, fxb_mesh *mesh,
                          fxb_mesh_builder *builder, fxb_error *error) {
    if (triangles == 0) {
        return FXB_REFUSE(error, "the mesh has no triangles");
    }
    size_t slots = 4;
    while (slots < 4 * (size_t)triangles) {
        slots *= 2;
    }
    *builder = (fxb_mesh_builder){.mesh = mesh,
                                  .arena = arena,
                                  .scratch = scratch,
                                  .capacity = triangles,
                                  .points = FXB_NEW_UNSET(arena, fxb_vec3, 3 * triangles),
                                  .outward = FXB_NEW(arena, fxb_vec3, 3 * triangles),
                                  .corners = FXB_NEW_UNSET(arena, fxb_corner, 3 * triangles),
                                  .material_of = FXB_NEW_UNSET(arena, uint16_t, triangles),
                                  .slots = FXB_NEW(scratch, int, slots),
                                  .slot_mask = slots - 1,
                                  .uv_sets_of = FXB_NEW_UNSET(scratch, uint8_t, triangles)};
    if (!builder->points || !builder->outward || !builder->corners || !builder->material_of ||
        !builder->slots || !builder->uv_sets_of) {
        return FXB_NO_MEMORY(error);
    }
    mesh->points = builder->points;
    mesh->outward = builder->outward;
    mesh->corners = builder->corners;
    mesh->material_of = builder->material_of;
    empty(mesh);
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
    return fabsf(x) < FXB_FARTHEST && fabsf(y) < FXB_FARTHEST && fabsf(z) < FXB_FARTHEST;
}

/* In doubles, so that it holds for any finite corners. */
static bool is_straight(const fxb_vec3 p[3]) {
    const double a[3] = {(double)p[1].x - p[0].x, (double)p[1].y - p[0].y, (double)p[1].z - p[0].z};
    const double b[3] = {(double)p[2].x - p[0].x, (double)p[2].y - p[0].y, (double)p[2].z - p[0].z};
    return a[0] * b[1] - a[1] * b[0] == 0 && a[1] * b[2] - a[2] * b[1] == 0 && a[2] * b[0] - a[0] * b[2] == 0;
}

fxb_status fxb_mesh_add(fxb_mesh_builder *builder, const fxb_vec3 positions[3], const fxb_corner corners[3],
                        int material, fxb_error *error) {
    const int triangle = builder->mesh->triangle_count;
    for (int i = 0; i < 3; i++) {
        const bool placed = in_reach(positions[i].x, positions[i].y, positions[i].z);
        if (!placed || !in_reach(corners[i].uv.x, corners[i].uv.y, 0)) {
            return is_straight(positions)
                       ? FXB_OK
                       : FXB_REFUSE(error, "triangle %d has a %s that is not a number or lies beyond %g",
                                    triangle + 1, placed ? "UV" : "position", (double)FXB_FARTHEST);
        }
    }
    for (int i = 0; i < 3; i++) {
        fxb_corner corner = corners[i];
        const bool usable = in_reach(corner.normal.x, corner.normal.y, corner.normal.z);
        corner.normal = usable ? fxb_unit3(corner.normal) : (fxb_vec3){0, 0, 0};
        corner.point = find_or_add_point(builder, positions[i]);
        builder->corners[3 * triangle + i] = corner;
    }
    builder->uv_sets_of[triangle] = (uint8_t)builder->uv_sets;
    builder->material_of[builder->mesh->triangle_count++] = (uint16_t)material;
    return FXB_OK;
}

typedef enum { SOLID, SLIVER, STRAIGHT } triangle_kind;

/* A sliver has no more area than rounding could have given a straight triangle. */
static triangle_kind kind_of(const fxb_mesh *mesh, int triangle) {
    float longest = 0;
    float farthest = 0;
    for (int i = 0; i < 3; i++) {
        const fxb_vec3 here = fxb_mesh_position(mesh, triangle, i);
        const fxb_vec3 side = fxb_sub3(fxb_mesh_position(mesh, triangle, (i + 1) % 3), here);
        longest = fxb_maxf(longest, fxb_dot3(side, side));
        farthest = fxb_maxf(farthest, fxb_dot3(here, here));
    }
    const float area = fxb_length3(fxb_mesh_face(mesh, triangle));
    return area > ROUNDING * sqrtf(longest * farthest) ? SOLID : area > 0 ? SLIVER : STRAIGHT;
}

/* What the solid triangles take up. */
typedef struct {
    bool *points;
    fxb_vec3 low, high;
} solid_part;

static bool is_stray(const fxb_mesh *mesh, const solid_part *solid, int triangle) {
    bool apart = false;
    bool outside = false;
    for (int i = 0; i < 3; i++) {
        const fxb_vec3 at = fxb_mesh_position(mesh, triangle, i);
        const fxb_vec3 beyond = fxb_max3(fxb_sub3(solid->low, at), fxb_sub3(at, solid->high));
        apart |= !solid->points[mesh->corners[3 * triangle + i].point];
        outside |= beyond.x > 0 || beyond.y > 0 || beyond.z > 0;
    }
    return outside || (apart && kind_of(mesh, triangle) == STRAIGHT);
}

/* Welds the mesh afresh, without its stray triangles. */
static fxb_status weld_again(fxb_mesh_builder *builder, const solid_part *solid, fxb_error *error) {
    fxb_mesh old = *builder->mesh;
    fxb_vec3 *points = FXB_NEW_UNSET(builder->scratch, fxb_vec3, old.point_count);
    if (!points) {
        return FXB_NO_MEMORY(error);
    }
    old.points = memcpy(points, old.points, (size_t)old.point_count * sizeof *points);
    memset(builder->slots, 0, (builder->slot_mask + 1) * sizeof *builder->slots);
    empty(builder->mesh);
    for (int from = 0; from < old.triangle_count; from++) {
        if (is_stray(&old, solid, from)) {
            continue;
        }
        const int to = builder->mesh->triangle_count++;
        builder->material_of[to] = builder->material_of[from];
        builder->uv_sets_of[to] = builder->uv_sets_of[from];
        for (int i = 0; i < 3; i++) {
            fxb_corner corner = old.corners[3 * from + i];
            corner.point = find_or_add_point(builder, points[corner.point]);
            builder->corners[3 * to + i] = corner;
            for (int set = 1; set < FXB_UV_SETS; set++) {
                if (builder->other_uvs[set]) {
                    builder->other_uvs[set][3 * to + i] = builder->other_uvs[set][3 * from + i];
                }
            }
        }
    }
    return FXB_OK;
}

/* Degenerate triangles between points of the surface stay, since they stitch T-junctions. */
static fxb_status drop_strays(fxb_mesh_builder *builder, fxb_error *error) {
    const fxb_mesh *mesh = builder->mesh;
    solid_part solid = {FXB_NEW(builder->scratch, bool, mesh->point_count), mesh->high, mesh->low};
    if (!solid.points) {
        return FXB_NO_MEMORY(error);
    }
    int counts[3] = {0};
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const triangle_kind kind = kind_of(mesh, triangle);
        counts[kind]++;
        for (int i = 0; kind == SOLID && i < 3; i++) {
            solid.points[mesh->corners[3 * triangle + i].point] = true;
            solid.low = fxb_min3(solid.low, fxb_mesh_position(mesh, triangle, i));
            solid.high = fxb_max3(solid.high, fxb_mesh_position(mesh, triangle, i));
        }
    }
    /* A model that lies very far from the origin is mostly slivers, and they are its surface. */
    const bool has_strays =
        counts[SLIVER] <= counts[SOLID] && memchr(solid.points, 0, (size_t)mesh->point_count);
    return has_strays ? weld_again(builder, &solid, error) : FXB_OK;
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
    FXB_TRY(drop_strays(builder, error));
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
