/* Drawing a UV layout, and measuring how much of it overlaps or leaves the texture. */
#include "mesh/layout.h"

#include "mesh/scan.h"

#include <stdio.h>
#include <string.h>

#define LIVE_MODE \
    "Give it a unique layout within 0..1, or use the live mode, which needs no UVs: noise in object space, " \
    "as in the built-in burn-mesh"

/* The share of the surface that may have no texels of its own. */
#define TRIVIAL_SHARE 0.02

/* Points nearer than this share of the model's extent are one place: the two sides of a leaf, say. */
#define SAME_PLACE 0.01f

/* The layout is checked at one size, so that the result does not depend on the texture's. */
enum { CHECKED_SIDE = 512 };

fxb_uv_triangle fxb_uv_triangle_of(const fxb_mesh *mesh, int triangle, fxb_size size) {
    fxb_uv_triangle face = {.triangle = triangle};
    fxb_vec2 *p = face.corner;
    for (int i = 0; i < 3; i++) {
        const fxb_vec2 uv = mesh->corners[3 * triangle + i].uv;
        p[i] = (fxb_vec2){uv.x * (float)size.width, (1 - uv.y) * (float)size.height};
    }
    face.area = (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
    face.per_area = fabsf(face.area) < 1e-9f ? 0 : 1 / face.area;
    return face;
}

static fxb_vec3 place_of(const fxb_mesh *mesh, const fxb_uv_triangle *face, int x, int y) {
    const fxb_vec2 shares = fxb_barycentrics(face, x, y);
    return fxb_blend3(fxb_mesh_position(mesh, face->triangle, 0), fxb_mesh_position(mesh, face->triangle, 1),
                      fxb_mesh_position(mesh, face->triangle, 2), shares.x, shares.y);
}

fxb_status fxb_layout_begin(const fxb_mesh *mesh, fxb_size size, fxb_arena *arena, fxb_layout *layout,
                            fxb_error *error) {
    const size_t texels = fxb_area(size.width, size.height);
    *layout = (fxb_layout){mesh, size, FXB_NEW_UNSET(arena, int, texels), 0};
    if (!layout->triangles) {
        return FXB_NO_MEMORY(error);
    }
    memset(layout->triangles, 0xff, texels * sizeof(int));
    return FXB_OK;
}

static bool is_other_place(const fxb_layout *layout, const fxb_uv_triangle *face, int owner, int x, int y) {
    const fxb_uv_triangle other = fxb_uv_triangle_of(layout->mesh, owner, layout->size);
    const fxb_vec3 apart = fxb_sub3(place_of(layout->mesh, face, x, y), place_of(layout->mesh, &other, x, y));
    return fxb_length3(apart) > SAME_PLACE * fxb_mesh_extent(layout->mesh);
}

/* Claims the free texels whose centres it covers. Returns the share of them that another place holds. */
static double draw(fxb_layout *layout, const fxb_uv_triangle *face, bool checked) {
    const fxb_scan_point corners[3] = {fxb_scan_snap(face->corner[0]), fxb_scan_snap(face->corner[1]),
                                       fxb_scan_snap(face->corner[2])};
    fxb_scan_box box = {0, 0, layout->size.width, layout->size.height};
    if (!fxb_scan_bound(corners, &box)) {
        return 0;
    }
    const fxb_scan scan = fxb_scan_of(corners);
    int lost = 0;
    for (int y = box.top; y < box.bottom; y++) {
        int *row = layout->triangles + fxb_area(layout->size.width, y);
        int left = box.left;
        int right = box.right;
        fxb_scan_row(&scan, y, &left, &right);
        layout->covered += (size_t)(right - left);
        for (int x = left; x < right; x++) {
            lost += checked && row[x] >= 0 && is_other_place(layout, face, row[x], x, y);
            row[x] = row[x] < 0 ? face->triangle : row[x];
        }
    }
    return lost ? lost * 2.0 / fabsf(face->area) : 0;
}

void fxb_layout_draw(fxb_layout *layout, const fxb_uv_triangle *face) {
    draw(layout, face, false);
}

/* The share of a triangle that lies outside 0..1, from nine points spread evenly over it. */
static double share_outside(const fxb_corner corner[3]) {
    static const float ninths[9][2] = {{1, 1}, {4, 1}, {7, 1}, {1, 4}, {4, 4},
                                       {1, 7}, {2, 2}, {5, 2}, {2, 5}};
    int outside = 0;
    for (int i = 0; i < 9; i++) {
        const fxb_vec3 uv = fxb_blend3(
            (fxb_vec3){corner[0].uv.x, corner[0].uv.y, 0}, (fxb_vec3){corner[1].uv.x, corner[1].uv.y, 0},
            (fxb_vec3){corner[2].uv.x, corner[2].uv.y, 0}, ninths[i][0] / 9, ninths[i][1] / 9);
        outside += fabsf(uv.x - 0.5f) > 0.501f || fabsf(uv.y - 0.5f) > 0.501f;
    }
    return outside / 9.0;
}

/* Shares of the surface's area. */
typedef struct {
    double outside, shared;
} faults;

static faults find_faults(fxb_layout *layout) {
    const fxb_mesh *mesh = layout->mesh;
    double whole = 0;
    faults sum = {0};
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_uv_triangle face = fxb_uv_triangle_of(mesh, triangle, layout->size);
        const double area = fxb_length3(fxb_mesh_face(mesh, triangle));
        const double extent = fxb_mesh_extent(mesh);
        /* Squeezed flat, as onto a swatch of a palette; or drawn so often over that looking on is no use. */
        const bool hopeless = fxb_uv_triangle_density(mesh, &face) > extent * extent * SAME_PLACE ||
                              layout->covered > (size_t)8 * CHECKED_SIDE * CHECKED_SIDE;
        whole += area;
        sum.outside += area * share_outside(mesh->corners + 3 * triangle);
        sum.shared += area * (hopeless ? 1 : draw(layout, &face, true));
    }
    return (faults){sum.outside / whole, fmin(sum.shared / whole, 1)};
}

typedef struct {
    char text[160];
} sentence;

static sentence describe_sets(const fxb_mesh *mesh) {
    char list[4 * FXB_UV_SETS] = "";
    for (int set = 0; set < FXB_UV_SETS; set++) {
        if (mesh->uv_sets >> set & 1) {
            const size_t at = strlen(list);
            snprintf(list + at, sizeof list - at, "%s%d",
                     !at                         ? ""
                     : mesh->uv_sets >> set == 1 ? " and "
                                                 : ", ",
                     set);
        }
    }
    sentence said = {""};
    if (mesh->uv_sets == 1U << mesh->uv_set) {
        snprintf(said.text, sizeof said.text, "Its only UV set is %s. ", list);
    } else if (mesh->uv_sets) {
        snprintf(said.text, sizeof said.text, "That is set %d. It has UV set%s %s, %s. ", mesh->uv_set,
                 list[1] ? "s" : "", list,
                 mesh->uv_sets_tried ? "and none can be baked into" : "and --uv-set chooses");
    }
    return said;
}

fxb_status fxb_layout_check(const fxb_mesh *mesh, fxb_arena *scratch, fxb_error *error) {
    if (!mesh->has_uvs) {
        return FXB_REFUSE(error, "the mesh's UVs are missing, so nothing can be baked for it. %s" LIVE_MODE,
                          describe_sets(mesh).text);
    }
    fxb_layout layout;
    FXB_TRY(fxb_layout_begin(mesh, (fxb_size){CHECKED_SIDE, CHECKED_SIDE}, scratch, &layout, error));
    const faults found = find_faults(&layout);
    const bool leaves = found.outside > TRIVIAL_SHARE;
    if (leaves || found.shared > TRIVIAL_SHARE) {
        return FXB_REFUSE(
            error, "the mesh's UVs %s on %.0f%% of its surface, where a bake would be wrong. %s" LIVE_MODE,
            leaves ? "leave 0..1" : "overlap", 100 * (leaves ? found.outside : found.shared),
            describe_sets(mesh).text);
    }
    return FXB_OK;
}
