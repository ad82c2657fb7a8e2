/*
 * Geodesic distance on a mesh: fast marching with circular fronts (Novotni and Klein, 2002) reaches its
 * points, and Stewart's theorem fills in the triangles. Both are exact on a flat surface, however coarse.
 */
#include "bake/geodesic/heap.h"
#include "bake/surface/surface_kernel.h"

#define UNREACHED FLT_MAX

/* Obtuse triangles can lower a point that has been visited. It is visited at most so often. */
enum { MOST_VISITS = 8 };

/* A point of a triangle. */
typedef struct {
    int triangle;
    fxb_vec3 at;
    float miss; /* from the point sought */
} surface_point;

static void offer(surface_point *best, int triangle, fxb_vec3 at, fxb_vec3 sought) {
    const float miss = fxb_length3(fxb_sub3(at, sought));
    if (miss < best->miss) {
        *best = (surface_point){triangle, at, miss};
    }
}

/* The nearest point of the mesh, with distances along z scaled by `depth_weight`. */
static surface_point closest_point(const fxb_mesh *mesh, fxb_vec3 sought, float depth_weight) {
    surface_point best = {0, {0, 0, 0}, FLT_MAX};
    sought.z *= depth_weight;
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        fxb_vec3 p[3];
        for (int i = 0; i < 3; i++) {
            p[i] = fxb_mesh_position(mesh, triangle, i);
            p[i].z *= depth_weight;
        }
        const fxb_vec3 normal = fxb_unit3(fxb_cross3(fxb_sub3(p[1], p[0]), fxb_sub3(p[2], p[0])));
        bool over_face = true;
        for (int i = 0; i < 3; i++) {
            const fxb_vec3 edge = fxb_sub3(p[(i + 1) % 3], p[i]);
            const fxb_vec3 to = fxb_sub3(sought, p[i]);
            over_face &= fxb_dot3(fxb_cross3(edge, to), normal) > 0;
            const float along = fxb_saturate(fxb_dot3(to, edge) / fxb_maxf(fxb_dot3(edge, edge), FLT_MIN));
            offer(&best, triangle, fxb_step3(p[i], edge, along), sought);
        }
        if (over_face) {
            offer(&best, triangle, fxb_step3(sought, normal, fxb_dot3(fxb_sub3(p[0], sought), normal)),
                  sought);
        }
    }
    best.at.z /= depth_weight;
    return best;
}

fxb_vec3 fxb_surface_pick(const fxb_mesh *mesh, fxb_vec2 at) {
    /* With depth all but flattened, the nearest point to one in front is the first on the ray. */
    const fxb_vec3 sought = {fxb_lerp(mesh->low.x, mesh->high.x, at.x),
                             fxb_lerp(mesh->low.y, mesh->high.y, at.y), mesh->high.z};
    return closest_point(mesh, sought, 1.0f / 256).at;
}

typedef struct {
    const fxb_mesh *mesh;
    int *first, *next; /* linked lists of the corners at each point, each plus 1 */
    float *distance;
    uint8_t *visits;
    fxb_heap heap;
} march;

static void lower(march *state, int point, float distance) {
    if (distance < state->distance[point] * 0.99999f && state->visits[point] < MOST_VISITS) {
        state->distance[point] = distance;
        fxb_heap_push(&state->heap, distance, point);
    }
}

/* The distance to `to` by way of the edge ab, from the source that the edge's two distances imply. */
static float across_edge(const march *state, int a, int b, int to) {
    const fxb_vec3 *points = state->mesh->points;
    const fxb_vec3 edge = fxb_sub3(points[b], points[a]);
    const fxb_vec3 side = fxb_sub3(points[to], points[a]);
    const double length = fxb_length3(edge);
    const double from_a = state->distance[a];
    const double from_b = state->distance[b];
    const float round_corner = state->distance[a] + fxb_length3(side);
    if (!(fabs(from_a - from_b) < length)) {
        return round_corner;
    }
    const double source_x = (from_a * from_a - from_b * from_b + length * length) / (2 * length);
    const double source_y = sqrt(fmax(from_a * from_a - source_x * source_x, 0));
    const double run = fxb_dot3(side, edge) / length - source_x;
    const double rise = fxb_length3(fxb_cross3(side, edge)) / length + source_y;
    const double crossing = source_x * rise + run * source_y;
    return crossing > 0 && crossing < length * rise ? (float)sqrt(run * run + rise * rise) : round_corner;
}

static void spread(march *state, surface_point start) {
    const fxb_mesh *mesh = state->mesh;
    for (int point = 0; point < mesh->point_count; point++) {
        state->distance[point] = UNREACHED;
        state->visits[point] = 0;
    }
    for (int i = 0; i < 3; i++) {
        const int point = mesh->corners[3 * start.triangle + i].point;
        lower(state, point, fxb_length3(fxb_sub3(mesh->points[point], start.at)));
    }
    for (fxb_heap_entry next; fxb_heap_pop(&state->heap, &next);) {
        if (next.key > state->distance[next.item]) {
            continue;
        }
        state->visits[next.item]++;
        for (int link = state->first[next.item]; link; link = state->next[link - 1]) {
            const fxb_corner *corners = mesh->corners + (link - 1) / 3 * 3;
            const int b = corners[link % 3].point;
            const int c = corners[(link + 1) % 3].point;
            lower(state, b, across_edge(state, next.item, c, b));
            lower(state, c, across_edge(state, next.item, b, c));
        }
    }
}

/* A separate component takes the straight distance, plus the front's detour to the points near it. */
static void reach_other_components(march *state, fxb_vec3 origin) {
    enum { SAMPLES = 256 };
    const fxb_mesh *mesh = state->mesh;
    int reached = 0;
    for (int point = 0; point < mesh->point_count; point++) {
        reached += state->distance[point] < UNREACHED;
    }
    int samples[SAMPLES];
    int count = 0;
    for (int point = 0, seen = 0; point < mesh->point_count; point++) {
        if (state->distance[point] < UNREACHED && seen++ % fxb_ceil_div(reached, SAMPLES) == 0) {
            samples[count++] = point;
        }
    }
#pragma omp parallel for num_threads(fxb_threads_for(mesh->point_count - reached, count))
    for (int point = 0; point < mesh->point_count; point++) {
        if (state->distance[point] < UNREACHED) {
            continue;
        }
        double detours = 0;
        double weights = DBL_MIN;
        for (int i = 0; i < count; i++) {
            const fxb_vec3 apart = fxb_sub3(mesh->points[samples[i]], mesh->points[point]);
            const double squared = fxb_maxf(fxb_dot3(apart, apart), FLT_MIN);
            const double weight = 1 / (squared * squared * squared);
            detours += weight * (state->distance[samples[i]] -
                                 fxb_length3(fxb_sub3(mesh->points[samples[i]], origin)));
            weights += weight;
        }
        state->distance[point] =
            fxb_length3(fxb_sub3(mesh->points[point], origin)) + (float)(detours / weights);
    }
}

static void spread_over(const march *state, const fxb_uv_triangle *face, int x, int y, int count,
                        float *distances) {
    const fxb_corner *corners = state->mesh->corners + 3 * face->triangle;
    float squares[3];
    float sides[3];
    for (int i = 0; i < 3; i++) {
        const fxb_vec3 side = fxb_sub3(fxb_mesh_position(state->mesh, face->triangle, (i + 1) % 3),
                                       fxb_mesh_position(state->mesh, face->triangle, i));
        squares[i] = state->distance[corners[i].point] * state->distance[corners[i].point];
        sides[i] = fxb_dot3(side, side);
    }
    FXB_KERNELS(fxb_surface_kernels)->spread(face, squares, sides, x, y, count, distances);
}

static void fill_span(const march *state, const fxb_surface *surface, int x, int y, bool is_first,
                      float *plane) {
    const int count = fxb_mini(FXB_SPAN, surface->width - x);
    const size_t first = fxb_area(surface->width, y) + (size_t)x;
    float distances[FXB_SPAN + FXB_RUN_STEP];
    for (int begin = 0, end = 0; begin < count; begin = end) {
        const int *owners = surface->triangles + first;
        const fxb_uv_triangle face =
            fxb_uv_triangle_of(state->mesh, owners[begin], (fxb_size){surface->width, surface->height});
        end = fxb_triangle_run_end(owners, begin, count);
        spread_over(state, &face, x + begin, y, end - begin, distances + begin);
    }
    float *row = plane + first;
    for (int i = 0; i < count; i++) {
        row[i] = is_first ? distances[i] : fxb_minf(row[i], distances[i]);
    }
}

static void fill(const march *state, const fxb_surface *surface, bool is_first, float *plane) {
#pragma omp parallel for schedule(dynamic, 16) num_threads(fxb_threads_for(surface->width, surface->height))
    for (int y = 0; y < surface->height; y++) {
        for (int x = 0; x < surface->width; x += FXB_SPAN) {
            fill_span(state, surface, x, y, is_first, plane);
        }
    }
}

static bool measure(const fxb_surface *surface, const fxb_vec3 *origins, int count, fxb_arena *scratch,
                    float *plane) {
    const fxb_mesh *mesh = surface->mesh;
    march state = {mesh,
                   FXB_NEW(scratch, int, mesh->point_count),
                   FXB_NEW_UNSET(scratch, int, 3 * mesh->triangle_count),
                   FXB_NEW_UNSET(scratch, float, mesh->point_count),
                   FXB_NEW_UNSET(scratch, uint8_t, mesh->point_count),
                   {.arena = scratch}};
    if (!state.first || !state.next || !state.distance || !state.visits) {
        return false;
    }
    for (int corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        state.next[corner] = state.first[mesh->corners[corner].point];
        state.first[mesh->corners[corner].point] = corner + 1;
    }
    /* One origin at a time: a triangle can hold only one circular front. */
    for (int i = 0; i < count && !state.heap.failed; i++) {
        const surface_point start = closest_point(mesh, origins[i], 1);
        spread(&state, start);
        reach_other_components(&state, start.at);
        fill(&state, surface, i == 0, plane);
    }
    return !state.heap.failed;
}

fxb_status fxb_surface_distance(const fxb_surface *surface, const fxb_vec3 *origins, int count,
                                fxb_arena *arena, fxb_field *distance, fxb_error *error) {
    float *plane = NULL;
    FXB_TRY(fxb_field_new(surface->width, surface->height, arena, distance, &plane, error));
    fxb_arena scratch = {0};
    const bool measured = measure(surface, origins, count, &scratch, plane);
    fxb_arena_free(&scratch);
    return measured ? FXB_OK : FXB_NO_MEMORY(error);
}
