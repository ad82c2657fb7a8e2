/* Meshes made in memory: their UV layout, distance along them, and the rasteriser. */
#include "bake/surface/surface.h"
#include "mesh/build.h"
#include "mesh/raster.h"
#include "unit.h"

#include <string.h>

enum { SIDE = 128 };

/* A parallelogram in space, and the rectangle of UV space that it takes. */
typedef struct {
    fxb_vec3 corner, along_u, along_v;
    fxb_window uv;
} patch;

static fxb_mesh mesh_of(const patch *patches, int count, int cuts) {
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    fxb_mesh mesh = {.has_uvs = true};
    fxb_mesh_builder builder;
    ASSERT_OK(fxb_mesh_begin(2 * count * cuts * cuts, &arena, &arena, &mesh, &builder, &error));
    for (int triangle = 0; triangle < 2 * count * cuts * cuts; triangle++) {
        const patch *p = &patches[triangle / (2 * cuts * cuts)];
        fxb_vec3 positions[3];
        fxb_corner corners[3] = {{0}};
        for (int i = 0; i < 3; i++) {
            const int column = triangle / 2 % cuts + steps[triangle % 2 * 3 + i][0];
            const int row = triangle / 2 / cuts % cuts + steps[triangle % 2 * 3 + i][1];
            const fxb_vec2 share = {(float)column / (float)cuts, (float)row / (float)cuts};
            positions[i] = fxb_step3(fxb_step3(p->corner, p->along_u, share.x), p->along_v, share.y);
            corners[i].uv = (fxb_vec2){p->uv.x + share.x * p->uv.width, p->uv.y + share.y * p->uv.height};
        }
        ck_assert(fxb_mesh_add(&builder, positions, corners, 0, &error) == FXB_OK);
    }
    ASSERT_OK(fxb_mesh_finish(&builder, &error));
    return mesh;
}

/* A unit wall and a unit floor that meet along the x axis, with unequal islands that lie apart. */
static const patch fold[] = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0.0625f, 0.0625f, 0.5f, 0.5f}},
                             {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0.6875f, 0.6875f, 0.25f, 0.25f}}};

static float sample(const fxb_field *field, const patch *p, float u, float v) {
    const float x = (p->uv.x + u * p->uv.width) * SIDE - 0.5f;
    const float y = (1 - p->uv.y - v * p->uv.height) * SIDE - 0.5f;
    const float *texel = field->plane + (int)y * SIDE + (int)x;
    const float right = x - floorf(x);
    return fxb_lerp(fxb_lerp(texel[0], texel[1], right), fxb_lerp(texel[SIDE], texel[SIDE + 1], right),
                    y - floorf(y));
}

static fxb_surface surface_of(const fxb_mesh *mesh) {
    fxb_surface surface;
    ASSERT_OK(fxb_surface_of(mesh, (fxb_size){SIDE, SIDE}, &(fxb_list){0}, &arena, &surface, &error));
    return surface;
}

/* The last mesh's triangles are smaller than its texels. */
static const int cuts[] = {1, 7, 80};

START_TEST(texels_know_their_place_and_area) {
    const fxb_mesh mesh = mesh_of(fold, 2, cuts[_i]);
    const fxb_surface surface = surface_of(&mesh);
    ck_assert_int_eq(mesh.point_count, (cuts[_i] + 1) * (2 * cuts[_i] + 1));
    for (int i = 0; i < 2; i++) {
        ck_assert_float_eq_tol(sample(&surface.position[0], &fold[i], 0.3f, 0.8f), 0.3f, 1e-4f);
        ck_assert_float_eq_tol(sample(&surface.position[1 + i], &fold[i], 0.3f, 0.8f), 0.8f, 1e-4f);
        ck_assert_float_eq_tol(sample(&surface.position[0], &fold[i], 0.41f, 0), 0.41f, 1e-3f);
    }
    double areas[2] = {0, 0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        areas[surface.position[2].plane[i] > 0] += surface.weight.plane[i];
    }
    ck_assert_double_eq_tol(areas[0] / areas[1], 1, 0.01);
    ck_assert_float_eq(surface.weight.plane[0], 0);
}
END_TEST

START_TEST(an_island_thinner_than_a_texel_is_kept) {
    const patch patches[] = {fold[0],
                             {{0, 5, 0}, {0.01f, 0, 0}, {0, 0.01f, 0}, {0.8f, 0.8f, 0.001f, 0.001f}}};
    const fxb_mesh mesh = mesh_of(patches, 2, 1);
    const fxb_surface surface = surface_of(&mesh);
    ck_assert_float_eq_tol(sample(&surface.position[1], &patches[1], 0.5f, 0.5f), 5, 0.02f);
}
END_TEST

START_TEST(bad_layouts_are_refused) {
    static const struct {
        fxb_window uv;
        const char *fault;
    } cases[] = {{{0.3f, 0.3f, 0.5f, 0.5f}, "overlap"},
                 {{0.8f, 0.8f, 0, 0}, "overlap on 50%"},
                 {{1, 0, 1, 1}, "leave 0..1 on 50%"},
                 {{0.7f, 0.7f, 0.2f, 0.2f}, "missing"}};
    patch patches[] = {fold[0], fold[1]};
    patches[1].uv = cases[_i].uv;
    fxb_mesh mesh = mesh_of(patches, 2, 3);
    mesh.has_uvs = _i < 3;
    fxb_surface surface;
    ASSERT_REFUSED(fxb_surface_of(&mesh, (fxb_size){8, 8}, &(fxb_list){0}, &arena, &surface, &error),
                   cases[_i].fault);
    ck_assert(strstr(error.message, "burn-mesh"));
}
END_TEST

START_TEST(two_sides_of_a_leaf_may_share_texels) {
    const fxb_mesh mesh = mesh_of((patch[]){fold[0], fold[0]}, 2, 2);
    const fxb_surface surface = surface_of(&mesh);
    ck_assert_float_eq_tol(sample(&surface.position[1], &fold[0], 0.5f, 0.25f), 0.25f, 1e-4f);
}
END_TEST

START_TEST(distance_runs_over_a_fold_as_if_it_were_flat) {
    const fxb_mesh mesh = mesh_of(fold, 2, cuts[_i]);
    const fxb_surface surface = surface_of(&mesh);
    const fxb_vec3 origin = fxb_surface_pick(&mesh, (fxb_vec2){0.6f, 0.3f});
    ck_assert_float_lt(fxb_length3(fxb_sub3(origin, (fxb_vec3){0.6f, 0.3f, 0})), 1e-4f);
    fxb_field distance;
    ASSERT_OK(fxb_surface_distance(&surface, &origin, 1, &arena, &distance, &error));
    uint64_t state = 1;
    for (int i = 0; i < 200; i++) {
        const float u = unit_random(&state, 0, 1);
        const float v = unit_random(&state, 0, 1);
        ck_assert_float_eq_tol(sample(&distance, &fold[i % 2], u, v),
                               hypotf(u - 0.6f, (i % 2 ? -v : v) - 0.3f), 0.01f);
    }
}
END_TEST

START_TEST(a_separate_piece_follows_through_the_air) {
    patch patches[] = {fold[0], fold[1]};
    patches[1].corner.y = 3;
    const fxb_mesh mesh = mesh_of(patches, 2, 4);
    const fxb_surface surface = surface_of(&mesh);
    fxb_field distance;
    ASSERT_OK(fxb_surface_distance(&surface, &(fxb_vec3){0.5f, -1, 0}, 1, &arena, &distance, &error));
    ck_assert_float_eq_tol(sample(&distance, &patches[1], 0.5f, 0.5f), hypotf(3, 0.5f), 0.01f);
}
END_TEST

/* Seven jittered sheets, one behind another, that each cover the picture. */
START_TEST(each_sample_meets_each_sheet_once_and_in_order) {
    enum { SHEETS = 7, CUTS = 12 };
    patch sheets[SHEETS];
    for (int i = 0; i < SHEETS; i++) {
        sheets[i] = (patch){{-24, -24, (float)(i * 3 % SHEETS)}, {144, 0, 0}, {0, 144, 0}, FXB_WHOLE};
    }
    const fxb_mesh mesh = mesh_of(sheets, SHEETS, CUTS);
    fxb_raster raster;
    ASSERT_OK(fxb_raster_open(&mesh, (fxb_size){2 * FXB_TILE, 2 * FXB_TILE}, &arena, &raster, &error));
    uint64_t state = 2;
    for (int i = 0; i < mesh.point_count; i++) {
        /* Half-sample steps put many edges exactly through centres. */
        const fxb_vec2 at = {mesh.points[i].x + roundf(unit_random(&state, -4, 4)) / 2,
                             mesh.points[i].y + roundf(unit_random(&state, -4, 4)) / 2};
        raster.points[i] = (fxb_screen_point){fxb_scan_snap(at), 1 + mesh.points[i].z, false};
    }
    fxb_raster_bin(&raster);
    static fxb_hit behind[FXB_TILE_AREA];
    static fxb_hit hits[FXB_TILE_LAYERS][FXB_TILE_AREA];
    memset(behind, 0xff, sizeof behind);
    int wrong = 0;
    for (int first = 0; first < SHEETS; first += FXB_TILE_LAYERS) {
        fxb_raster_peel(&raster, _i, behind, hits);
        for (int i = 0; i < FXB_TILE_AREA * FXB_TILE_LAYERS; i++) {
            const fxb_hit hit = behind[i / FXB_TILE_LAYERS] = hits[i % FXB_TILE_LAYERS][i / FXB_TILE_LAYERS];
            const float depth = hit ? fxb_mesh_position(&mesh, fxb_hit_triangle(hit), 0).z : -1;
            wrong += (int)depth != SHEETS - 1 - first - i % FXB_TILE_LAYERS;
        }
    }
    ck_assert_int_eq(wrong, 0);
}
END_TEST

UNIT_TESTS(mesh) {
    tcase_add_loop_test(tests, texels_know_their_place_and_area, 0, FXB_COUNT(cuts));
    tcase_add_test(tests, an_island_thinner_than_a_texel_is_kept);
    tcase_add_loop_test(tests, bad_layouts_are_refused, 0, 4);
    tcase_add_test(tests, two_sides_of_a_leaf_may_share_texels);
    tcase_add_loop_test(tests, distance_runs_over_a_fold_as_if_it_were_flat, 0, FXB_COUNT(cuts));
    tcase_add_test(tests, a_separate_piece_follows_through_the_air);
    tcase_add_loop_test(tests, each_sample_meets_each_sheet_once_and_in_order, 0, 4);
}
