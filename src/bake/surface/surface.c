/* Rasterising a mesh in UV space, which gives each texel a position and a weight. */
#include "bake/surface/surface_kernel.h"
#include "mesh/layout.h"

#include <string.h>

/* No texel weighs more than this many average ones, or a sliver would set the scale for all. */
#define HEAVIEST 32

/* Claims the free texels that its outline crosses, so that an island thinner than a texel is not lost. */
static void trace(fxb_layout *layout, const fxb_uv_triangle *face) {
    const fxb_vec2 last = {(float)layout->size.width - 1, (float)layout->size.height - 1};
    for (int i = 0; i < 3; i++) {
        const fxb_vec2 from = face->corner[i];
        const fxb_vec2 to = face->corner[(i + 1) % 3];
        const int steps = 1 + (int)fxb_minf(fabsf(to.x - from.x) + fabsf(to.y - from.y), last.x + last.y);
        for (int step = 0; step < steps; step++) {
            const float t = (float)step / (float)steps;
            const int x = (int)fxb_clampf(fxb_lerp(from.x, to.x, t), 0, last.x);
            const int y = (int)fxb_clampf(fxb_lerp(from.y, to.y, t), 0, last.y);
            int *owner = layout->triangles + fxb_area(layout->size.width, y) + x;
            *owner = *owner < 0 ? face->triangle : *owner;
        }
    }
}

/* Weighs the texels that are claimed so far. */
static void weigh(const fxb_layout *layout, float *densities, float *weights) {
    const fxb_mesh *mesh = layout->mesh;
    double surface = 0;
    double texels = 0;
    float densest = FLT_MIN;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_uv_triangle face = fxb_uv_triangle_of(mesh, triangle, layout->size);
        densities[triangle] = fxb_uv_triangle_density(mesh, &face);
        densest = fxb_maxf(densest, densities[triangle]);
        surface += (double)densities[triangle] * fabsf(face.area);
        texels += fabsf(face.area);
    }
    const float scale = 1 / fxb_minf(densest, (float)(HEAVIEST * surface / texels));
    const size_t count = fxb_area(layout->size.width, layout->size.height);
#pragma omp parallel for num_threads(fxb_threads_for(layout->size.width, layout->size.height))
    for (size_t i = 0; i < count; i++) {
        const int owner = layout->triangles[i];
        /* A texture so small that no centre is covered weighs all its texels alike. */
        weights[i] = owner >= 0 ? fxb_saturate(densities[owner] * scale) : (float)(layout->covered == 0);
    }
}

static void locate_span(const fxb_layout *layout, int x, int y, int count, float *const planes[3]) {
    const size_t first = fxb_area(layout->size.width, y) + (size_t)x;
    const int *owners = layout->triangles + first;
    float places[3][FXB_SPAN + FXB_RUN_STEP];
    for (int begin = 0, end = 0; begin < count; begin = end) {
        end = fxb_triangle_run_end(owners, begin, count);
        const fxb_uv_triangle face = fxb_uv_triangle_of(layout->mesh, owners[begin], layout->size);
        FXB_KERNELS(fxb_surface_kernels)
            ->locate(layout->mesh, &face, x + begin, y, end - begin,
                     (float *const[]){places[0] + begin, places[1] + begin, places[2] + begin});
    }
    for (int axis = 0; axis < 3; axis++) {
        memcpy(planes[axis] + first, places[axis], (size_t)count * sizeof(float));
    }
}

static void locate(const fxb_layout *layout, float *const planes[3]) {
    const fxb_size size = layout->size;
#pragma omp parallel for schedule(dynamic, 16) num_threads(fxb_threads_for(size.width, size.height))
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x += FXB_SPAN) {
            locate_span(layout, x, y, fxb_mini(FXB_SPAN, size.width - x), planes);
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
    fxb_layout layout;
    FXB_TRY(fxb_layout_begin(mesh, size, arena, &layout, error));
    float *densities = FXB_NEW_UNSET(scratch, float, mesh->triangle_count);
    if (!densities) {
        return FXB_NO_MEMORY(error);
    }
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_uv_triangle face = fxb_uv_triangle_of(mesh, triangle, size);
        fxb_layout_draw(&layout, &face);
    }
    weigh(&layout, densities, planes[3]);
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const fxb_uv_triangle face = fxb_uv_triangle_of(mesh, triangle, size);
        trace(&layout, &face);
    }
    FXB_TRY(fxb_surface_pad(layout.triangles, size, scratch, error));
    locate(&layout, planes);
    surface->triangles = layout.triangles;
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
    fxb_status status = known->count ? FXB_OK : fxb_layout_check(mesh, &scratch, error);
    status = status == FXB_OK ? build(mesh, size, arena, &scratch, surface, error) : status;
    fxb_arena_free(&scratch);
    return status == FXB_OK ? fxb_list_add(known, surface, sizeof *surface, arena, error) : status;
}
