/* What is worked out once for a model: its framing, its timing and its points. */
#include "base/hash.h"
#include "image/pixel.h"
#include "render/dissolve/timing.h"
#include "render/mesh/facet.h"

/* The key light: degrees to the camera's left and up, and far enough for its rays to be nearly parallel. */
#define SUN_AZIMUTH (-53.13f)
#define SUN_ELEVATION 53.13f
#define SUN_DISTANCE 100.0f

/* No point of a model lies further from its centre. */
#define RADIUS 0.87f

/* Shares of the frame, and of the shadow map, that the model may span. */
#define FRAME_FILL 0.9f
#define SHADOW_FILL 0.9f

enum {
    SURFACE_BATCHES = 64,
    SURFACE_POINTS = SURFACE_BATCHES * FXB_BATCH,
    POINT_BATCHES = FXB_MAX_POINTS / FXB_BATCH
};

enum { VIEWS_PER_TURN = 24, RIM_POINTS = 16 };

fxb_vec2 fxb_stage_turn(const fxb_stage *stage, fxb_moment moment) {
    const fxb_mesh_params *params = &stage->setup.mesh;
    return fxb_turn_of(params->camera.yaw / 360 + params->turns * moment.time / stage->setup.duration);
}

void fxb_stage_set_moment(fxb_stage *stage, fxb_moment moment) {
    fxb_shading_set_moment(&stage->shading.effect, &stage->measured, moment);
    stage->shading.turn = fxb_stage_turn(stage, moment);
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

void fxb_stage_frame(fxb_stage *stage, float margin) {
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

/* Adds the point that lies `share` of the way on, which must not fall, placed in its triangle by `seed`.
 * Returns its shares of the triangle's second and third corners. */
static fxb_vec2 visit(area_walk *walk, double share, uint64_t seed, fxb_surface_points *points) {
    const fxb_mesh *mesh = walk->stage->mesh;
    while (walk->passed <= share * walk->whole && walk->triangle + 1 < mesh->triangle_count) {
        walk->passed += fxb_length3(fxb_mesh_face(mesh, ++walk->triangle));
    }
    const uint64_t bits = fxb_hash_number(0, seed);
    const fxb_vec2 at = {(float)(bits & 0xffff) / 0x10000, (float)(bits >> 48) / 0x10000};
    const fxb_vec2 shares = at.x + at.y > 1 ? (fxb_vec2){1 - at.x, 1 - at.y} : at;
    fxb_facet_add_point(walk->stage, walk->triangle, shares, points);
    return shares;
}

/* The nearest texel of a repeating picture, in linear light. */
static fxb_color texel_at(const fxb_image *picture, fxb_vec2 uv) {
    const int x = (int)(fxb_saturate(uv.x - floorf(uv.x)) * (float)picture->width);
    const int y = (int)(fxb_saturate(ceilf(uv.y) - uv.y) * (float)picture->height);
    const uint32_t *row = fxb_pixel_row(picture, fxb_mini(y, picture->height - 1));
    return fxb_pixel_decode(row[fxb_mini(x, picture->width - 1)]);
}

/* The surface's own colour at a point of a triangle, as a pixel. */
static uint32_t color_at(const fxb_stage *stage, int triangle, fxb_vec2 shares) {
    const fxb_mesh *mesh = stage->mesh;
    const fxb_material *material = &stage->materials[mesh->material_of[triangle]].material;
    const fxb_image *picture = &stage->materials[mesh->material_of[triangle]].picture;
    const float weights[] = {1 - shares.x - shares.y, shares.x, shares.y};
    const bool tinted = stage->setup.mesh.vertex_height < 0;
    fxb_vec2 uv = {0, 0};
    float tint[3] = {0};
    for (int i = 0; i < 3; i++) {
        const fxb_corner *corner = &mesh->corners[3 * triangle + i];
        const fxb_vec2 own = mesh->color_uvs ? mesh->color_uvs[3 * triangle + i] : corner->uv;
        uv = (fxb_vec2){uv.x + weights[i] * own.x, uv.y + weights[i] * own.y};
        for (int c = 0; c < 3; c++) {
            tint[c] += weights[i] * (tinted ? (float)corner->color[c] / UINT16_MAX : 1);
        }
    }
    const fxb_color texel =
        picture->pixels ? texel_at(picture, fxb_material_uv(material, uv)) : (fxb_color){1, 1, 1, 1};
    return fxb_pixel_encode(material->color.r * texel.r * tint[0], material->color.g * texel.g * tint[1],
                            material->color.b * texel.b * tint[2], 1);
}

typedef struct {
    fxb_stage *stage;
    fxb_surface_points surface[SURFACE_BATCHES]; /* spread evenly over the surface */
    fxb_surface_points points[POINT_BATCHES];    /* in the order of the walk */
    float field[SURFACE_POINTS], fine[SURFACE_POINTS], weight[SURFACE_POINTS];
} probed;

static void go_to(void *state, fxb_moment moment) {
    fxb_stage_set_moment(((probed *)state)->stage, moment);
}

static fxb_probes probe(void *state) {
    probed *p = state;
    for (int i = 0; i < SURFACE_BATCHES; i++) {
        fxb_surface_points *batch = &p->surface[i];
        p->stage->kernels->sample(&p->stage->shading, batch);
        memcpy(p->field + i * FXB_BATCH, batch->effect.field, sizeof batch->effect.field);
        memcpy(p->fine + i * FXB_BATCH, batch->effect.fine, sizeof batch->effect.fine);
    }
    return (fxb_probes){p->field, p->fine, p->weight, SURFACE_POINTS};
}

static void field_at(void *state, const fxb_point *points, int count, float *field) {
    (void)points;
    probed *p = state;
    for (int i = 0; i < POINT_BATCHES; i++) {
        p->stage->kernels->sample(&p->stage->shading, &p->points[i]);
    }
    for (int i = 0; i < count; i++) {
        field[fxb_point_order(i, count)] = p->points[i / FXB_BATCH].effect.field[i % FXB_BATCH];
    }
}

static void spread_points(probed *p) {
    fxb_measurements *measured = &p->stage->measured;
    const area_walk start = begin_walk(p->stage);
    area_walk walk = start;
    for (int i = 0; i < SURFACE_POINTS; i++) {
        visit(&walk, (i + 0.5) / SURFACE_POINTS, (uint64_t)i, &p->surface[i % SURFACE_BATCHES]);
        p->weight[i] = 1;
    }
    walk = start;
    for (int i = 0; i < FXB_MAX_POINTS; i++) {
        fxb_surface_points *batch = &p->points[i / FXB_BATCH];
        const int at = i % FXB_BATCH;
        const fxb_vec2 shares = visit(&walk, (i + 0.5) / FXB_MAX_POINTS, (uint64_t)i, batch);
        const uint32_t color = color_at(p->stage, walk.triangle, shares);
        memcpy(measured->colors[fxb_point_order(i, FXB_MAX_POINTS)], &color, sizeof *measured->colors);
        measured->points[fxb_point_order(i, FXB_MAX_POINTS)] =
            (fxb_point){batch->x[at], batch->y[at], batch->z[at], 0};
    }
    measured->point_count = FXB_MAX_POINTS;
}

static fxb_status check_attributes(const fxb_stage *stage, const fxb_scene *scene, fxb_error *error) {
    const fxb_mesh_params *params = &stage->setup.mesh;
    if (fxb_mesh_reads_uvs(params, scene->slots) && !stage->mesh->has_uvs) {
        return FXB_REFUSE(error,
                          "the mesh's UVs are missing, and this effect reads a texture through them. The "
                          "live mode needs none: noise in object space, as in the built-in burn-mesh");
    }
    if (params->vertex_height >= 0 && !stage->mesh->has_colors) {
        return FXB_REFUSE(error, "effect.mesh.vertex_height: the mesh has no vertex colours");
    }
    return FXB_OK;
}

fxb_status fxb_stage_measure(const fxb_scene *scene, const fxb_measurements *measured, fxb_arena *arena,
                             fxb_stage *stage, fxb_error *error) {
    const fxb_effect_setup setup = fxb_effect_setup_of(scene->effect);
    *stage = (fxb_stage){.setup = setup,
                         .measured = *measured,
                         .mesh = scene->mesh,
                         .materials = scene->materials,
                         .kernels = FXB_KERNELS(fxb_mesh_kernels),
                         .shading = {.model = fxb_mesh_uniforms(scene->mesh, &setup.mesh, scene->slots)}};
    probed *p = FXB_NEW(arena, probed, 1);
    if (!p) {
        return FXB_NO_MEMORY(error);
    }
    FXB_TRY(check_attributes(stage, scene, error));
    FXB_TRY(
        fxb_shading_open(scene, FXB_KERNELS(fxb_mesh_fetch_kernels), arena, &stage->shading.effect, error));
    stage->measured.filled[FXB_SLOT_HEIGHT] |= setup.mesh.vertex_height >= 0;
    const fxb_range extent = {fxb_stage_place(stage, stage->mesh->low).y + 0.5f,
                              fxb_stage_place(stage, stage->mesh->high).y + 0.5f};
    if (extent.high - extent.low > 1e-4f) {
        stage->measured.extent = extent;
    }
    p->stage = stage;
    spread_points(p);
    fxb_timing_measure(&(fxb_timed_shape){.shading = &stage->shading.effect,
                                          .measured = &stage->measured,
                                          .go_to = go_to,
                                          .probe = probe,
                                          .whole = SURFACE_POINTS,
                                          .field_at = field_at,
                                          .state = p});
    return FXB_OK;
}
