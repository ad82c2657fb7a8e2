/* What is worked out once for a model: its timing and its points. */
#include "base/hash.h"
#include "render/dissolve/timing.h"
#include "render/mesh/facet.h"

enum {
    SURFACE_BATCHES = 64,
    SURFACE_POINTS = SURFACE_BATCHES * FXB_BATCH,
    POINT_BATCHES = FXB_MAX_POINTS / FXB_BATCH
};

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

/* The surface's own colours at a batch of points, before its pictures tint them. */
typedef struct {
    float materials[FXB_BATCH], u[FXB_BATCH], v[FXB_BATCH], alpha[FXB_BATCH], tints[3][FXB_BATCH];
} coloring;

static void find_color(const fxb_stage *stage, int triangle, fxb_vec2 shares, int i, coloring *c) {
    fxb_gradient values[FXB_FACET_VALUES];
    fxb_facet_values(stage->mesh, triangle, 1, values);
    const int uv = fxb_facet_picture_uv(stage->mesh);
    const fxb_color own = stage->materials[stage->mesh->material_of[triangle]].material.color;
    c->materials[i] = (float)stage->mesh->material_of[triangle];
    c->u[i] = fxb_gradient_at(values[uv], shares.x, shares.y);
    c->v[i] = fxb_gradient_at(values[uv + 1], shares.x, shares.y);
    c->alpha[i] = 1;
    for (int channel = 0; channel < 3; channel++) {
        c->tints[channel][i] = (const float[]){own.r, own.g, own.b}[channel];
        if (fxb_facet_is_tinted(stage)) {
            c->tints[channel][i] *=
                fxb_gradient_at(values[FXB_FACET_COLOR + channel], shares.x, shares.y) * FXB_FACET_COLOR_UNIT;
        }
    }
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

/* The batch of the model's points that begins at `first`. */
static void add_points(probed *p, area_walk *walk, int first) {
    fxb_measurements *measured = &p->stage->measured;
    fxb_surface_points *batch = &p->points[first / FXB_BATCH];
    coloring c;
    for (int i = 0; i < FXB_BATCH; i++) {
        const fxb_vec2 shares =
            visit(walk, (first + i + 0.5) / FXB_MAX_POINTS, (uint64_t)first + (uint64_t)i, batch);
        find_color(p->stage, walk->triangle, shares, i, &c);
    }
    FXB_KERNELS(fxb_mesh_picture_kernels)
        ->apply(p->stage->materials,
                (fxb_pictured_samples){c.materials, c.u, c.v, c.alpha, c.tints, FXB_BATCH});
    for (int i = 0; i < FXB_BATCH; i++) {
        const int place = fxb_point_order(first + i, FXB_MAX_POINTS);
        const uint32_t color = fxb_pixel_encode(c.tints[0][i], c.tints[1][i], c.tints[2][i], 1);
        memcpy(measured->colors[place], &color, sizeof *measured->colors);
        measured->points[place] = (fxb_point){batch->x[i], batch->y[i], batch->z[i], 0};
    }
}

static void spread_points(probed *p) {
    const area_walk start = begin_walk(p->stage);
    area_walk walk = start;
    for (int i = 0; i < SURFACE_POINTS; i++) {
        visit(&walk, (i + 0.5) / SURFACE_POINTS, (uint64_t)i, &p->surface[i % SURFACE_BATCHES]);
        p->weight[i] = 1;
    }
    walk = start;
    for (int first = 0; first < FXB_MAX_POINTS; first += FXB_BATCH) {
        add_points(p, &walk, first);
    }
    p->stage->measured.point_count = FXB_MAX_POINTS;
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
