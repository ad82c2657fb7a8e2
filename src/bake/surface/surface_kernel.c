/* Row loops of edge padding, and of a texel's position and geodesic distance. */
#include "bake/surface/surface_kernel.h"

#include <string.h>

static void find_gaps(const int *triangles, int count, int *restrict gaps) {
    for (int i = 0; i < count; i++) {
        gaps[i] = triangles[i] >= 0 ? 0 : FXB_NO_ROW;
    }
}

static void pad_from(const int *beside, const int *beside_gaps, int count, int *restrict triangles,
                     int *restrict gaps) {
    for (int i = 0; i < count; i++) {
        const int offered = beside[i];
        const int gap = beside_gaps[i] + 1;
        triangles[i] = gap < gaps[i] ? offered : triangles[i];
        gaps[i] = fxb_mini(gap, gaps[i]);
    }
}

static void locate(const fxb_mesh *mesh, const fxb_uv_triangle *of, int x, int y, int count,
                   float *const places[3]) {
    const fxb_uv_triangle face = *of;
    const fxb_vec3 a = fxb_mesh_position(mesh, face.triangle, 0);
    const fxb_vec3 b = fxb_mesh_position(mesh, face.triangle, 1);
    const fxb_vec3 c = fxb_mesh_position(mesh, face.triangle, 2);
    const fxb_vec3 low = mesh->low;
    const fxb_vec3 high = mesh->high;
    for (int done = 0; done < count; done += FXB_RUN_STEP) {
        float group[3][FXB_RUN_STEP];
#pragma GCC unroll 1
        for (int i = 0; i < FXB_RUN_STEP; i++) {
            const fxb_vec2 weights = fxb_barycentrics(&face, x + done + i, y);
            const fxb_vec3 place = fxb_min3(fxb_max3(fxb_blend3(a, b, c, weights.x, weights.y), low), high);
            group[0][i] = place.x;
            group[1][i] = place.y;
            group[2][i] = place.z;
        }
        for (int axis = 0; axis < 3; axis++) {
            memcpy(places[axis] + done, group[axis], sizeof group[axis]);
        }
    }
}

/* Stewart's theorem. */
static void spread(const fxb_uv_triangle *of, const float corners[3], const float sides[3], int x, int y,
                   int count, float *restrict distances) {
    const fxb_uv_triangle face = *of;
    for (int done = 0; done < count; done += FXB_RUN_STEP) {
#pragma GCC unroll 1
        for (int i = 0; i < FXB_RUN_STEP; i++) {
            const fxb_vec2 weights = fxb_barycentrics(&face, x + done + i, y);
            const float first = 1 - weights.x - weights.y;
            const float square = first * (corners[0] - weights.x * sides[0]) +
                                 weights.x * (corners[1] - weights.y * sides[1]) +
                                 weights.y * (corners[2] - first * sides[2]);
            distances[done + i] = sqrtf(fxb_maxf(square, 0));
        }
    }
}

FXB_DEFINE_KERNELS(fxb_surface_kernels) = {find_gaps, pad_from, locate, spread};
