#include "mesh/scan.h"

#include "bake/surface/surface_kernel.h"

#include <string.h>

#define LIVE_MODE \
    "Give it a unique layout within 0..1, or use the live mode, which needs no UVs: noise in object space, " \
    "as in the built-in burn-mesh"

/* The share of the surface that may have no texels of its own. */
#define TRIVIAL_SHARE 0.02

/* Points nearer than this share of the model's extent are one place: the two sides of a leaf, say. */
#define SAME_PLACE 0.01f

/* The layout is judged at one size, so that the verdict does not depend on the texture's. */
enum { JUDGED_SIDE = 512 };

/* No texel weighs more than this many average ones, or a sliver would set the scale for all. */
#define HEAVIEST 32

static fxb_vec3 place_of(const fxb_mesh *mesh, const fxb_chart *chart, int x, int y) {
    const fxb_vec2 shares = fxb_chart_shares(chart, x, y);
    return fxb_blend3(fxb_mesh_position(mesh, chart->triangle, 0),
                      fxb_mesh_position(mesh, chart->triangle, 1),
                      fxb_mesh_position(mesh, chart->triangle, 2), shares.x, shares.y);
}

/* The surface's area for each texel of the chart. */
static float density_of(const fxb_mesh *mesh, const fxb_chart *chart) {
    return fxb_length3(fxb_mesh_face(mesh, chart->triangle)) / fxb_maxf(fabsf(chart->area), 1e-9f);
}

typedef struct {
    const fxb_mesh *mesh;
    fxb_size size;
    int *triangles; /* -1 where there is none */
    size_t covered; /* texels drawn, counting each time */
} layout;

static fxb_status begin_layout(const fxb_mesh *mesh, fxb_size size, fxb_arena *arena, layout *sheet,
                               fxb_error *error) {
    const size_t texels = fxb_area(size.width, size.height);
    *sheet = (layout){mesh, size, FXB_NEW_UNSET(arena, int, texels), 0};
    if (!sheet->triangles) {
        return FXB_NO_MEMORY(error);
    }
    memset(sheet->triangles, 0xff, texels * sizeof(int));
    return FXB_OK;
}

static bool is_other_place(const layout *sheet, const fxb_chart *chart, int owner, int x, int y) {
    const fxb_chart other = fxb_chart_of(sheet->mesh, owner, sheet->size);
    const fxb_vec3 apart = fxb_sub3(place_of(sheet->mesh, chart, x, y), place_of(sheet->mesh, &other, x, y));
    return fxb_length3(apart) > SAME_PLACE * fxb_mesh_extent(sheet->mesh);
}

/* Claims the free texels whose centres it covers. Returns the share of them that another place holds. */
static double draw(layout *sheet, const fxb_chart *chart, bool judged) {
    const fxb_scan_point corners[3] = {fxb_scan_snap(chart->corner[0]), fxb_scan_snap(chart->corner[1]),
                                       fxb_scan_snap(chart->corner[2])};
    fxb_scan_box box = {0, 0, sheet->size.width, sheet->size.height};
    if (!fxb_scan_bound(corners, &box)) {
        return 0;
    }
    const fxb_scan scan = fxb_scan_of(corners);
    int lost = 0;
    for (int y = box.top; y < box.bottom; y++) {
        int *row = sheet->triangles + fxb_area(sheet->size.width, y);
        int left = box.left;
        int right = box.right;
        fxb_scan_row(&scan, y, &left, &right);
        sheet->covered += (size_t)(right - left);
        for (int x = left; x < right; x++) {
            lost += judged && row[x] >= 0 && is_other_place(sheet, chart, row[x], x, y);
            row[x] = row[x] < 0 ? chart->triangle : row[x];
        }
    }
    return lost ? lost * 2.0 / fabsf(chart->area) : 0;
}

/* Claims the free texels that its outline crosses, so that an island thinner than a texel is not lost. */
static void trace(layout *sheet, const fxb_chart *chart) {
    const fxb_vec2 last = {(float)sheet->size.width - 1, (float)sheet->size.height - 1};
    for (int i = 0; i < 3; i++) {
        const fxb_vec2 from = chart->corner[i];
        const fxb_vec2 to = chart->corner[(i + 1) % 3];
        const int steps = 1 + (int)fxb_minf(fabsf(to.x - from.x) + fabsf(to.y - from.y), last.x + last.y);
        for (int step = 0; step < steps; step++) {
            const float t = (float)step / (float)steps;
            const int x = (int)fxb_clampf(fxb_lerp(from.x, to.x, t), 0, last.x);
            const int y = (int)fxb_clampf(fxb_lerp(from.y, to.y, t), 0, last.y);
            int *owner = sheet->triangles + fxb_area(sheet->size.width, y) + x;
            *owner = *owner < 0 ? chart->triangle : *owner;
        }
    }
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
    double whole, outside, shared;
} verdict;

static verdict judge(layout *sheet) {
    const fxb_mesh *mesh = sheet->mesh;
    verdict sum = {0};
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_chart chart = fxb_chart_of(mesh, triangle, sheet->size);
        const double area = fxb_length3(fxb_mesh_face(mesh, triangle));
        const double extent = fxb_mesh_extent(mesh);
        /* Squeezed flat, as onto a swatch of a palette; or drawn so often over that looking on is no use. */
        const bool hopeless = density_of(mesh, &chart) > extent * extent * SAME_PLACE ||
                              sheet->covered > (size_t)8 * JUDGED_SIDE * JUDGED_SIDE;
        sum.whole += area;
        sum.outside += area * share_outside(mesh->corners + 3 * triangle);
        sum.shared += area * (hopeless ? 1 : draw(sheet, &chart, true));
    }
    return (verdict){1, sum.outside / sum.whole, fmin(sum.shared / sum.whole, 1)};
}

static fxb_status check_uvs(const fxb_mesh *mesh, fxb_arena *scratch, fxb_error *error) {
    if (!mesh->has_uvs) {
        return FXB_REFUSE(error, "the mesh's UVs are missing, so nothing can be baked for it. " LIVE_MODE);
    }
    layout sheet;
    FXB_TRY(begin_layout(mesh, (fxb_size){JUDGED_SIDE, JUDGED_SIDE}, scratch, &sheet, error));
    const verdict found = judge(&sheet);
    if (found.outside > TRIVIAL_SHARE) {
        return FXB_REFUSE(
            error,
            "the mesh's UVs leave 0..1 on %.0f%% of its surface, where a bake would be wrong. " LIVE_MODE,
            100 * found.outside);
    }
    if (found.shared > TRIVIAL_SHARE) {
        return FXB_REFUSE(
            error, "the mesh's UVs overlap on %.0f%% of its surface, where a bake would be wrong. " LIVE_MODE,
            100 * found.shared);
    }
    return FXB_OK;
}

/* Weighs the texels that are claimed so far. */
static void weigh(const layout *sheet, float *densities, float *weights) {
    const fxb_mesh *mesh = sheet->mesh;
    double surface = 0;
    double texels = 0;
    float densest = FLT_MIN;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_chart chart = fxb_chart_of(mesh, triangle, sheet->size);
        densities[triangle] = density_of(mesh, &chart);
        densest = fxb_maxf(densest, densities[triangle]);
        surface += (double)densities[triangle] * fabsf(chart.area);
        texels += fabsf(chart.area);
    }
    const float scale = 1 / fxb_minf(densest, (float)(HEAVIEST * surface / texels));
    const size_t count = fxb_area(sheet->size.width, sheet->size.height);
#pragma omp parallel for num_threads(fxb_threads_for(sheet->size.width, sheet->size.height))
    for (size_t i = 0; i < count; i++) {
        const int owner = sheet->triangles[i];
        /* A texture so small that no centre is covered weighs all its texels alike. */
        weights[i] = owner >= 0 ? fxb_saturate(densities[owner] * scale) : (float)(sheet->covered == 0);
    }
}

static void locate_span(const layout *sheet, int x, int y, int count, float *const planes[3]) {
    const size_t first = fxb_area(sheet->size.width, y) + (size_t)x;
    const int *owners = sheet->triangles + first;
    float places[3][FXB_SPAN + FXB_RUN_STEP];
    for (int begin = 0, end = 0; begin < count; begin = end) {
        end = fxb_chart_run_end(owners, begin, count);
        const fxb_chart chart = fxb_chart_of(sheet->mesh, owners[begin], sheet->size);
        FXB_KERNELS(fxb_surface_kernels)
            ->locate(sheet->mesh, &chart, x + begin, y, end - begin,
                     (float *const[]){places[0] + begin, places[1] + begin, places[2] + begin});
    }
    for (int axis = 0; axis < 3; axis++) {
        memcpy(planes[axis] + first, places[axis], (size_t)count * sizeof(float));
    }
}

static void locate(const layout *sheet, float *const planes[3]) {
    const fxb_size size = sheet->size;
#pragma omp parallel for schedule(dynamic, 16) num_threads(fxb_threads_for(size.width, size.height))
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x += FXB_SPAN) {
            locate_span(sheet, x, y, fxb_mini(FXB_SPAN, size.width - x), planes);
        }
    }
}

static fxb_status build(const fxb_mesh *mesh, fxb_size size, fxb_arena *arena, fxb_arena *scratch,
                        fxb_surface *surface, fxb_error *error) {
    float *planes[4];
    for (int i = 0; i < 4; i++) {
        fxb_field *field = i < 3 ? &surface->position[i] : &surface->weight;
        FXB_TRY(fxb_field_new(size.width, size.height, arena, field, &planes[i], error));
    }
    layout sheet;
    FXB_TRY(begin_layout(mesh, size, arena, &sheet, error));
    float *densities = FXB_NEW_UNSET(scratch, float, mesh->triangle_count);
    if (!densities) {
        return FXB_NO_MEMORY(error);
    }
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_chart chart = fxb_chart_of(mesh, triangle, size);
        draw(&sheet, &chart, false);
    }
    weigh(&sheet, densities, planes[3]);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_chart chart = fxb_chart_of(mesh, triangle, size);
        trace(&sheet, &chart);
    }
    FXB_TRY(fxb_surface_pad(sheet.triangles, size, scratch, error));
    locate(&sheet, planes);
    surface->triangles = sheet.triangles;
    return FXB_OK;
}

fxb_status fxb_surface_of(const fxb_mesh *mesh, fxb_size size, fxb_list *known, fxb_arena *arena,
                          fxb_surface *surface, fxb_error *error) {
    for (int i = 0; i < known->count; i++) {
        *surface = ((const fxb_surface *)known->items)[i];
        if (surface->width == size.width && surface->height == size.height) {
            return FXB_OK;
        }
    }
    fxb_arena scratch = {0};
    *surface = (fxb_surface){.mesh = mesh, .width = size.width, .height = size.height};
    fxb_status status = known->count ? FXB_OK : check_uvs(mesh, &scratch, error);
    status = status == FXB_OK ? build(mesh, size, arena, &scratch, surface, error) : status;
    fxb_arena_free(&scratch);
    return status == FXB_OK ? fxb_list_add(known, surface, sizeof *surface, arena, error) : status;
}
