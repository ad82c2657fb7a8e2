/* A frame of a mesh: move its points, draw it from the light for shadows, then draw it from the camera. */
#include "render/mesh/facet.h"

#include <omp.h>

enum { DEFAULT_SIDE = 512, SHADOW_BLUR = 3, STRIP_TILES = 8 };

static fxb_screen_point screen_point(const fxb_lens *lens, fxb_vec3 world, bool gone) {
    const fxb_vec3 shown = fxb_lens_project(lens, world);
    return (fxb_screen_point){fxb_scan_snap((fxb_vec2){shown.x, shown.y}), shown.z, gone};
}

static void move_points(const fxb_stage *stage, int first) {
    const int count = fxb_mini(FXB_BATCH, stage->mesh->point_count - first);
    fxb_surface_points surface;
    fxb_vec3 moved[FXB_BATCH];
    float most[FXB_BATCH];
    surface.count = 0;
    surface.only_drawn = false;
    for (int i = 0; i < count; i++) {
        const int corner = stage->corner_at[first + i];
        fxb_facet_add_point(stage, corner / 3, (fxb_vec2){(float)(corner % 3 == 1), (float)(corner % 3 == 2)},
                            &surface);
    }
    stage->kernels->sample(&stage->shading, &surface);
    stage->kernels->displace(&stage->shading, &surface, stage->mesh->outward + first, moved, most);
    for (int i = 0; i < count; i++) {
        const bool gone = most[i] <= stage->shading.effect.threshold.bare;
        stage->eye.raster.points[first + i] = screen_point(&stage->eye.lens, moved[i], gone);
        stage->sun.raster.points[first + i] = screen_point(&stage->sun.lens, moved[i], gone);
    }
}

static void draw_shadow_tile(const fxb_stage *stage, int tile, fxb_mesh_tile *samples) {
    const int columns = stage->sun.raster.columns;
    float *corner = stage->shadow + (tile / columns * FXB_SHADOW_SIDE + tile % columns) * FXB_TILE;
    const bool shows = FXB_KERNELS(fxb_tile_kernels)->blend(stage, &stage->sun, tile, samples);
    static const float clear[FXB_TILE];
    for (int y = 0; y < FXB_TILE; y++) {
        memcpy(corner + y * FXB_SHADOW_SIDE, shows ? samples->rows[FXB_LIGHT_ALPHA] + y * FXB_TILE : clear,
               sizeof clear);
    }
}

/* Leaves the map's rim empty, so that what lies beyond the map is in the light. */
static void blur_shadow_row(const float *from, int step, int y, float *to) {
    static const float binomial[SHADOW_BLUR + 1] = {20.0f / 64, 15.0f / 64, 6.0f / 64, 1.0f / 64};
    memset(to + y * FXB_SHADOW_SIDE, 0, FXB_SHADOW_SIDE * sizeof *to);
    if (y >= SHADOW_BLUR && y < FXB_SHADOW_SIDE - SHADOW_BLUR) {
        FXB_KERNELS(fxb_mesh_kernels)
            ->blur(from + y * FXB_SHADOW_SIDE + SHADOW_BLUR, step, binomial, SHADOW_BLUR,
                   FXB_SHADOW_SIDE - 2 * SHADOW_BLUR, to + y * FXB_SHADOW_SIDE + SHADOW_BLUR);
    }
}

/* The pixels of the tiles from `first` up to `end` in one row of tiles. */
static fxb_scan_box pixels_of(const fxb_stage *stage, int row, int first, int end) {
    const int side = FXB_TILE / stage->antialias;
    return (fxb_scan_box){first * side, row * side, fxb_mini(end * side, stage->size.width),
                          fxb_mini((row + 1) * side, stage->size.height)};
}

static void resolve_tile(const fxb_stage *stage, const fxb_mesh_tile *samples, fxb_scan_box box,
                         const fxb_frame *frame) {
    const fxb_tile_kernels *kernels = FXB_KERNELS(fxb_tile_kernels);
    fxb_light_row row = {.x = box.left, .count = box.right - box.left};
    for (row.y = box.top; row.y < box.bottom; row.y++) {
        kernels->average(samples, stage->antialias, row.y - box.top, &row,
                         stage->nearness + fxb_area(stage->size.width, row.y) + box.left);
        if (stage->ground[row.y].first < box.right && stage->ground[row.y].last >= box.left) {
            stage->kernels->add_ground(&stage->shading, stage->size, &row);
        }
        stage->kernels->encode(&row, frame);
    }
}

/* Where the model does not show. */
static void draw_ground(const fxb_stage *stage, fxb_scan_box box, const fxb_frame *frame) {
    for (int y = box.top; box.left < box.right && y < box.bottom; y++) {
        fxb_frame_clear(frame, box.left, y, box.right - box.left);
        const int end = fxb_mini(box.right, stage->ground[y].last + 1);
        for (int x = fxb_maxi(box.left, stage->ground[y].first); x < end; x += FXB_BLOCK) {
            fxb_light_row row = {.x = x, .y = y, .count = fxb_mini(FXB_BLOCK, end - x)};
            stage->kernels->add_ground(&stage->shading, stage->size, &row);
            stage->kernels->encode(&row, frame);
        }
    }
}

/* A few neighbouring tiles, so that those without the model are drawn in long rows. */
static void draw_strip(const fxb_stage *stage, int row, int first, fxb_mesh_tile *samples,
                       const fxb_frame *frame) {
    const int end = fxb_mini(first + STRIP_TILES, stage->eye.raster.columns);
    int undrawn = first;
    for (int column = first; column < end; column++) {
        const int tile = row * stage->eye.raster.columns + column;
        stage->shows[tile] = FXB_KERNELS(fxb_tile_kernels)->blend(stage, &stage->eye, tile, samples);
        if (stage->shows[tile]) {
            resolve_tile(stage, samples, pixels_of(stage, row, column, column + 1), frame);
            draw_ground(stage, pixels_of(stage, row, undrawn, column), frame);
            undrawn = column + 1;
        }
    }
    draw_ground(stage, pixels_of(stage, row, undrawn, end), frame);
}

/* Every thread of a parallel region calls this and the next. */
static void draw_shadows(const fxb_stage *stage, fxb_mesh_tile *samples) {
#pragma omp for schedule(dynamic)
    for (int tile = 0; tile < stage->sun.raster.columns * stage->sun.raster.rows; tile++) {
        draw_shadow_tile(stage, tile, samples);
    }
#pragma omp for
    for (int y = 0; y < FXB_SHADOW_SIDE; y++) {
        blur_shadow_row(stage->shadow, 1, y, stage->half_blurred);
    }
#pragma omp for
    for (int y = 0; y < FXB_SHADOW_SIDE; y++) {
        blur_shadow_row(stage->half_blurred, FXB_SHADOW_SIDE, y, stage->shadow);
    }
}

static void draw_model(fxb_stage *stage, const fxb_frame *frame) {
    fxb_mesh_tile *samples = &stage->tiles[omp_get_thread_num()];
#pragma omp for schedule(dynamic, 8)
    for (int first = 0; first < stage->mesh->point_count; first += FXB_BATCH) {
        move_points(stage, first);
    }
#pragma omp for schedule(dynamic)
    for (int pass = 0; pass < 2; pass++) {
        fxb_raster_bin(pass ? &stage->sun.raster : &stage->eye.raster);
    }
    if (stage->shading.is_lit) {
        draw_shadows(stage, samples);
    }
    const int strips = fxb_ceil_div(stage->eye.raster.columns, STRIP_TILES);
#pragma omp for schedule(dynamic)
    for (int strip = 0; strip < strips * stage->eye.raster.rows; strip++) {
        draw_strip(stage, strip / strips, strip % strips * STRIP_TILES, samples, frame);
    }
}

/* A particle hides behind the model and under the ground. */
static fxb_projected project(const void *state, fxb_vec3 point) {
    const fxb_stage *stage = state;
    const fxb_vec3 shown = fxb_lens_project(&stage->shading.camera, point);
    const int x = (int)fxb_clampf(shown.x, 0, (float)stage->size.width - 1);
    const int y = (int)fxb_clampf(shown.y, 0, (float)stage->size.height - 1);
    const int side = FXB_TILE / stage->antialias;
    const bool shows = stage->shows[y / side * stage->eye.raster.columns + x / side];
    const float model = shows ? stage->nearness[fxb_area(stage->size.width, y) + (size_t)x] : 0;
    const bool hidden = shown.z > 10 || model * (1 / shown.z - 0.02f) > 1 ||
                        (stage->setup.ground && point.y < stage->shading.ground_level);
    return (fxb_projected){{shown.x, shown.y}, hidden ? 0 : stage->shading.camera.focal * shown.z};
}

static void draw(void *state, fxb_moment moment, const fxb_frame *frame) {
    fxb_stage *stage = state;
    fxb_stage_set_moment(stage, moment);
#pragma omp parallel num_threads(stage->threads)
    draw_model(stage, frame);
    fxb_emitter_draw(&stage->particles, stage->shading.effect.uniforms,
                     (fxb_projection){project, stage, stage->blend}, frame);
}

/* A particle starts where the turntable has its point when that goes. */
static void turn_particles(fxb_stage *stage) {
    const fxb_emitter *emitter = &stage->particles;
    for (fxb_point *start = emitter->starts; start < emitter->starts + emitter->start_count; start++) {
        const fxb_vec2 turn = fxb_stage_turn(stage, fxb_effect_moment(&stage->setup, start->gone));
        const fxb_vec3 turned = fxb_turn3((fxb_vec3){start->x, start->y, start->z}, turn);
        *start = (fxb_point){turned.x, turned.y, turned.z, start->gone};
    }
}

static fxb_status open_buffers(fxb_stage *stage, fxb_arena *arena, fxb_error *error) {
    const fxb_mesh *mesh = stage->mesh;
    const fxb_size samples = {stage->size.width * stage->antialias, stage->size.height * stage->antialias};
    FXB_TRY(fxb_raster_open(mesh, samples, arena, &stage->eye.raster, error));
    FXB_TRY(fxb_raster_open(mesh, (fxb_size){FXB_SHADOW_SIDE, FXB_SHADOW_SIDE}, arena, &stage->sun.raster,
                            error));
    FXB_TRY(fxb_emitter_open(&stage->measured, arena, &stage->particles, error));
    turn_particles(stage);
    stage->corner_at = FXB_NEW_UNSET(arena, int, mesh->point_count);
    stage->shadow = FXB_NEW_UNSET(arena, float, 2 * FXB_SHADOW_SIDE * FXB_SHADOW_SIDE);
    stage->nearness = FXB_NEW_UNSET(arena, float, fxb_area(stage->size.width, stage->size.height));
    stage->tiles = FXB_NEW_UNSET(arena, fxb_mesh_tile, stage->threads);
    stage->shows = FXB_NEW_UNSET(arena, bool, stage->eye.raster.columns * stage->eye.raster.rows);
    stage->ground = FXB_NEW_UNSET(arena, fxb_visible_span, stage->size.height);
    if (!stage->shows || !stage->ground || !stage->corner_at || !stage->shadow || !stage->nearness ||
        !stage->tiles) {
        return FXB_NO_MEMORY(error);
    }
    stage->half_blurred = stage->shadow + FXB_SHADOW_SIDE * FXB_SHADOW_SIDE;
    stage->shading.shadow = stage->shadow;
    for (int corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        stage->corner_at[mesh->corners[corner].point] = corner;
    }
    return FXB_OK;
}

/* The camera is level, so a row of pixels cuts the ground along x. The span is rounded out to whole vectors.
 */
static fxb_visible_span find_ground(const fxb_stage *stage, int y) {
    enum { VECTOR = 16 };
    const fxb_lens *camera = &stage->shading.camera;
    const fxb_ground_cut cut = fxb_ground_cut_at(&stage->shading, (float)y + 0.5f);
    if (!stage->setup.ground || cut.half_width <= 0) {
        return (fxb_visible_span){stage->size.width, -1};
    }
    const float reach = cut.half_width * camera->focal / cut.depth + 1;
    const float width = (float)stage->size.width;
    return (fxb_visible_span){(int)fxb_clampf(camera->center.x - reach, 0, width) & -VECTOR,
                              (int)fxb_clampf(camera->center.x + reach, 0, width) | (VECTOR - 1)};
}

fxb_status fxb_stage_open(const fxb_scene *scene, const fxb_view *view, fxb_arena *arena,
                          fxb_renderer *renderer, fxb_size *size, fxb_error *error) {
    *size = view->size.width ? view->size : (fxb_size){DEFAULT_SIDE, DEFAULT_SIDE};
    FXB_TRY(fxb_image_check_size(size->width, size->height, error));
    fxb_stage *stage = FXB_NEW(arena, fxb_stage, 1);
    if (!stage) {
        return FXB_NO_MEMORY(error);
    }
    const fxb_mesh_params *params = &renderer->setup.mesh;
    const int fitting = fxb_area(size->width, size->height) < 1000000 ? 3 : 2;
    FXB_TRY(fxb_stage_measure(scene, &renderer->measured, arena, stage, error));
    stage->shading.is_lit = !view->bare;
    stage->size = *size;
    stage->blend = view->blend;
    stage->antialias = params->antialias ? params->antialias : fitting;
    stage->threads = fxb_threads();
    FXB_TRY(open_buffers(stage, arena, error));
    fxb_stage_frame(stage, view->margin);
    for (int y = 0; y < size->height; y++) {
        stage->ground[y] = find_ground(stage, y);
    }
    renderer->measured = stage->measured;
    renderer->source = (fxb_frame_source){draw, stage};
    return FXB_OK;
}
