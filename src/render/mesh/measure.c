/* What is worked out once for a model: its framing, the live field's range, and where particles start. */
#include "base/hash.h"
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

enum { PROBES = FXB_PROBE_BATCHES * FXB_BATCH };

enum { VIEWS_PER_TURN = 24, RIM_POINTS = 16 };

void fxb_stage_set_moment(fxb_stage *stage, fxb_moment moment) {
    const fxb_mesh_params *params = &stage->setup.mesh;
    stage->effect.type->fill(stage->effect.params, &stage->facts, moment,
                             stage->shading.effect.uniforms.values);
    stage->shading.turn =
        fxb_turn_of(params->camera.yaw / 360 + params->turns * moment.time / stage->setup.duration);
}

/* Bounds all that the turntable and the wind will show. Returns the model's reach from its axis. */
static float bound_model(const fxb_stage *stage, fxb_lens_bounds *seen, fxb_lens_bounds *lit) {
    const fxb_mesh_shading *shading = &stage->shading;
    const fx_cloud *cloud = &shading->effect.uniforms.cloud;
    const fxb_vec3 wind = shading->burns ? (fxb_vec3){0, 0, 0} : (fxb_vec3){cloud->wind_x, cloud->wind_y, 0};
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
            for (int blown = 0; blown < (shading->burns ? 1 : 2); blown++) {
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
} tour;

static tour begin_tour(const fxb_stage *stage) {
    tour way = {.stage = stage, .triangle = -1};
    for (int triangle = 0; triangle < stage->mesh->triangle_count; triangle++) {
        way.whole += fxb_length3(fxb_mesh_face(stage->mesh, triangle));
    }
    return way;
}

/* Adds the spot that lies `share` of the way on, which must not fall, placed in its triangle by `seed`. */
static void visit(tour *way, double share, uint64_t seed, fxb_spots *spots) {
    const fxb_mesh *mesh = way->stage->mesh;
    while (way->passed <= share * way->whole && way->triangle + 1 < mesh->triangle_count) {
        way->passed += fxb_length3(fxb_mesh_face(mesh, ++way->triangle));
    }
    const uint64_t bits = fxb_hash_number(0, seed);
    const fxb_vec2 at = {(float)(bits & 0xffff) / 0x10000, (float)(bits >> 48) / 0x10000};
    fxb_stage_add_spot(way->stage, way->triangle, at.x + at.y > 1 ? (fxb_vec2){1 - at.x, 1 - at.y} : at,
                       spots);
}

static int compare(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static void probe_at(fxb_stage *stage, float progress) {
    fxb_stage_set_moment(stage, fxb_effect_moment(&stage->setup, progress));
    for (int i = 0; i < FXB_PROBE_BATCHES; i++) {
        stage->kernels->probe(&stage->shading, &stage->probes[i]);
    }
}

static float level_at(void *state, float share) {
    fxb_stage *stage = state;
    float values[PROBES];
    probe_at(stage, share);
    for (int i = 0; i < FXB_PROBE_BATCHES; i++) {
        memcpy(values + i * FXB_BATCH, stage->probes[i].field, sizeof stage->probes[i].field);
    }
    qsort(values, PROBES, sizeof *values, compare);
    return values[(int)(share * PROBES)];
}

static float left_at(void *state, float progress) {
    fxb_stage *stage = state;
    float left = 0;
    probe_at(stage, progress);
    for (int i = 0; i < PROBES; i++) {
        left += stage->probes[i / FXB_BATCH].alpha[i % FXB_BATCH];
    }
    return left;
}

typedef struct {
    fxb_stage *stage;
    fxb_spots *spot;
} place;

static bool stands(void *state, float progress) {
    const place *at = state;
    fxb_stage_set_moment(at->stage, fxb_effect_moment(&at->stage->setup, progress));
    at->stage->kernels->probe(&at->stage->shading, at->spot);
    return at->spot->alpha[0] > 0;
}

/* A spark starts where its spot is when it burns: the search leaves the turntable at that moment. */
static fxb_spark spark_from(fxb_stage *stage, fxb_spots *spot) {
    const float birth = fxb_spark_birth(stands, &(place){stage, spot});
    return (fxb_spark){fxb_turn3((fxb_vec3){spot->x[0], spot->y[0], spot->z[0]}, stage->shading.turn), birth};
}

static void place_sparks(fxb_stage *stage, tour way, fxb_swarm *swarm) {
    fxb_spots spot;
    for (; swarm->count < swarm->params.count; swarm->count++) {
        const int i = swarm->count;
        spot.count = 0;
        visit(&way, (i + (double)fxb_swarm_random(swarm, i, 0)) / swarm->params.count,
              (uint64_t)(fxb_swarm_random(swarm, i, 1) * (1 << 24)), &spot);
        swarm->sparks[i] = spark_from(stage, &spot);
    }
}

void fxb_stage_survey(fxb_stage *stage) {
    const fxb_range extent = {fxb_stage_place(stage, stage->mesh->low).y + 0.5f,
                              fxb_stage_place(stage, stage->mesh->high).y + 0.5f};
    if (extent.high - extent.low > 1e-4f) {
        stage->facts.extent = extent;
    }
    const tour start = begin_tour(stage);
    tour way = start;
    for (int i = 0; i < PROBES; i++) {
        visit(&way, (i + 0.5) / PROBES, (uint64_t)i, &stage->probes[i % FXB_PROBE_BATCHES]);
    }
    fxb_effect_measure(&stage->setup, (fxb_gauge){level_at, left_at, stage}, &stage->facts);
    place_sparks(stage, start, &stage->embers);
    place_sparks(stage, start, &stage->ash);
    fxb_stage_set_moment(stage, (fxb_moment){0, 0});
}
