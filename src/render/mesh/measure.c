/* What is worked out once for a model: its framing, the live field's range, and where particles start. */
#include "base/hash.h"
#include "render/dissolve/timing.h"
#include "render/mesh/stage.h"

#include <stdlib.h>

/* The key light: degrees to the camera's left and up, and far enough for its rays to be nearly parallel. */
#define SUN_AZIMUTH (-48.0f)
#define SUN_ELEVATION 57.0f
#define SUN_DISTANCE 12.0f

/* No point of a model lies further from its centre. */
#define RADIUS 0.87f

/* Shares of the frame, and of the shadow map, that the model may span. */
#define FRAME_FILL 0.9f
#define SHADOW_FILL 0.9f

enum { SURFACE_POINTS = FXB_SURFACE_BATCHES * FXB_BATCH };

enum { VIEWS_PER_TURN = 24, RIM_POINTS = 16 };

void fxb_stage_set_moment(fxb_stage *stage, fxb_moment moment) {
    const fxb_mesh_params *params = &stage->setup.mesh;
    fxb_shading_set_moment(&stage->shading.effect, stage->effect, &stage->measured, moment);
    stage->shading.turn =
        fxb_turn_of(params->camera.yaw / 360 + params->turns * moment.time / stage->setup.duration);
}

/* Bounds all that the turntable and the wind will show. Returns the model's reach from its axis. */
static float bound_model(const fxb_stage *stage, fxb_lens_bounds *seen, fxb_lens_bounds *lit) {
    const fxb_mesh_shading *shading = &stage->shading;
    const fxb_vec3 wind = {stage->setup.drift.x, stage->setup.drift.y, 0};
    const float turns = fxb_clampf(stage->setup.mesh.turns, -1, 1);
    const int steps = -fxb_floori(-fabsf(turns) * VIEWS_PER_TURN);
    float reach = 0;
    for (int step = 0; step <= steps; step++) {
        const fxb_vec2 turn =
            fxb_turn_of(stage->setup.mesh.camera.yaw / 360 + turns * (float)step / (float)fxb_maxi(steps, 1));
        for (int i = 0; i < stage->mesh->point_count; i++) {
            const fxb_vec3 rest = fxb_stage_place(stage, stage->mesh->points[i]);
            const fxb_vec3 world = fxb_turn3(rest, turn);
            reach = fxb_maxf(reach, rest.x * rest.x + rest.z * rest.z);
            for (int blown = 0; blown <= stage->setup.displaces; blown++) {
                fxb_lens_include(&shading->camera, fxb_step3(world, wind, 1.2f * (float)blown), seen);
                fxb_lens_include(&shading->light, fxb_step3(world, wind, 2 * (float)blown), lit);
            }
        }
    }
    return sqrtf(reach);
}

int fxb_stage_frame(fxb_stage *stage, float margin) {
    const fxb_size size = stage->size;
    fxb_mesh_shading *shading = &stage->shading;
    const fxb_mesh_camera_params *camera = &stage->setup.mesh.camera;
    shading->camera = fxb_lens_from(0, camera->pitch, RADIUS / fxb_sin_turns(camera->fov / 720));
    shading->light = fxb_lens_from(SUN_AZIMUTH, SUN_ELEVATION, SUN_DISTANCE);
    fxb_lens_bounds seen = FXB_NO_BOUNDS;
    fxb_lens_bounds lit = FXB_NO_BOUNDS;
    const float reach = bound_model(stage, &seen, &lit);
    shading->ground_level = fxb_stage_place(stage, stage->mesh->low).y;
    shading->ground_radius = fxb_maxf(1.35f * reach, -1.4f * shading->ground_level);
    shading->ground_color = fxb_color_to_linear(stage->setup.mesh.ground_color);
    for (int i = 0; stage->setup.ground && i < RIM_POINTS; i++) {
        const fxb_vec3 rim = {0.85f * shading->ground_radius, shading->ground_level, 0};
        fxb_lens_include(&shading->camera, fxb_turn3(rim, fxb_turn_of((float)i / RIM_POINTS)), &seen);
    }
    fxb_lens_fit(&shading->camera, seen, size, FRAME_FILL * camera->zoom / (1 + 2 * margin));
    fxb_lens_fit(&shading->light, lit, (fxb_size){FXB_SHADOW_SIDE, FXB_SHADOW_SIDE}, SHADOW_FILL);
    stage->eye.lens = fxb_lens_scaled(shading->camera, (float)stage->antialias);
    stage->sun.lens = shading->light;
    const float longer = (float)fxb_maxi(size.width, size.height);
    return (int)fxb_clampf(shading->camera.focal / shading->camera.distance, 1, longer);
}

/* Steps through the surface's area, triangle by triangle. */
typedef struct {
    const fxb_stage *stage;
    double whole, passed;
    int triangle;
} area_walk;

static area_walk begin_walk(const fxb_stage *stage) {
    area_walk walk = {.stage = stage, .triangle = -1};
    for (int triangle = 0; triangle < stage->mesh->triangle_count; triangle++) {
        walk.whole += fxb_length3(fxb_mesh_face(stage->mesh, triangle));
    }
    return walk;
}

/* Adds the point that lies `share` of the way on, which must not fall, placed in its triangle by `seed`. */
static void visit(area_walk *walk, double share, uint64_t seed, fxb_surface_points *points) {
    const fxb_mesh *mesh = walk->stage->mesh;
    while (walk->passed <= share * walk->whole && walk->triangle + 1 < mesh->triangle_count) {
        walk->passed += fxb_length3(fxb_mesh_face(mesh, ++walk->triangle));
    }
    const uint64_t bits = fxb_hash_number(0, seed);
    const fxb_vec2 at = {(float)(bits & 0xffff) / 0x10000, (float)(bits >> 48) / 0x10000};
    fxb_stage_add_point(walk->stage, walk->triangle, at.x + at.y > 1 ? (fxb_vec2){1 - at.x, 1 - at.y} : at,
                        points);
}

static int compare(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void sample_at(fxb_stage *stage, float progress) {
    fxb_stage_set_moment(stage, fxb_effect_moment(&stage->setup, progress));
    for (int i = 0; i < FXB_SURFACE_BATCHES; i++) {
        stage->kernels->sample(&stage->shading, &stage->surface[i]);
    }
}

static float quantile_at(void *state, float share) {
    fxb_stage *stage = state;
    float values[SURFACE_POINTS];
    sample_at(stage, share);
    for (int i = 0; i < FXB_SURFACE_BATCHES; i++) {
        memcpy(values + i * FXB_BATCH, stage->surface[i].effect.field, sizeof stage->surface[i].effect.field);
    }
    qsort(values, SURFACE_POINTS, sizeof *values, compare);
    return values[(int)(share * SURFACE_POINTS)];
}

static float coverage_at(void *state, float progress) {
    fxb_stage *stage = state;
    float left = 0;
    sample_at(stage, progress);
    for (int i = 0; i < SURFACE_POINTS; i++) {
        left += stage->surface[i / FXB_BATCH].effect.alpha[i % FXB_BATCH];
    }
    return left;
}

typedef struct {
    fxb_stage *stage;
    fxb_surface_points *point;
} place;

static bool is_intact(void *state, float progress) {
    const place *at = state;
    fxb_stage_set_moment(at->stage, fxb_effect_moment(&at->stage->setup, progress));
    at->stage->kernels->sample(&at->stage->shading, at->point);
    return at->point->effect.alpha[0] > 0;
}

/* A particle starts where its point is when it goes: the search leaves the turntable at that moment. */
static fxb_particle particle_from(fxb_stage *stage, fxb_surface_points *point) {
    const float birth = fxb_particle_birth(is_intact, &(place){stage, point});
    return (fxb_particle){fxb_turn3((fxb_vec3){point->x[0], point->y[0], point->z[0]}, stage->shading.turn),
                          birth};
}

static void place_particles(fxb_stage *stage, area_walk walk, fxb_emitter *emitter) {
    fxb_surface_points point;
    for (; emitter->count < emitter->params.count; emitter->count++) {
        const int i = emitter->count;
        point.count = 0;
        visit(&walk, (i + (double)fxb_emitter_random(emitter, i, 0)) / emitter->params.count,
              (uint64_t)(fxb_emitter_random(emitter, i, 1) * (1 << 24)), &point);
        emitter->particles[i] = particle_from(stage, &point);
    }
}

void fxb_stage_measure(fxb_stage *stage) {
    const fxb_range extent = {fxb_stage_place(stage, stage->mesh->low).y + 0.5f,
                              fxb_stage_place(stage, stage->mesh->high).y + 0.5f};
    if (extent.high - extent.low > 1e-4f) {
        stage->measured.extent = extent;
    }
    const area_walk start = begin_walk(stage);
    area_walk walk = start;
    for (int i = 0; i < SURFACE_POINTS; i++) {
        visit(&walk, (i + 0.5) / SURFACE_POINTS, (uint64_t)i, &stage->surface[i % FXB_SURFACE_BATCHES]);
    }
    fxb_timing_measure(&stage->setup, (fxb_shape_statistics){quantile_at, coverage_at, stage},
                       &stage->measured);
    place_particles(stage, start, &stage->embers);
    place_particles(stage, start, &stage->ash);
    fxb_stage_set_moment(stage, (fxb_moment){0, 0});
}
