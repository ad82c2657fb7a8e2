/* How a dissolve reads its textures on a mesh. model.glsl is the same for shaders. */
#include "render/mesh/mesh_kernel.h"

static void fetch_shape(const fxb_shading *shading, const fxb_effect_points *points, float *sdf,
                        float *height) {
    const fxb_surface_points *s = points->surface;
    FXB_EACH(i, s->count) {
        sdf[i] = mesh_depth(s->x[i], s->y[i], s->z[i]);
    }
    if (points->mesh->model.vertex_height > 0) {
        memcpy(height, s->vertex_height, (size_t)s->count * sizeof *height);
    } else {
        fxb_shading_fetch(shading, FXB_SLOT_HEIGHT, s->u, s->v, s->count, height);
    }
}

/* The axes lie end to end as a, b, c and a again, so that one fetch reads all three projections. */
static void fetch_solid(const fxb_shading *shading, const fxb_effect_points *points, fxb_slot slot,
                        fx_layer layer, fxb_vec2 turn, float *values) {
    const fxb_surface_points *s = points->surface;
    const int count = s->count;
    float axes[4 * FXB_BATCH];
    float taps[3 * FXB_BATCH];
    FXB_ASSUME(count > 0);
    FXB_EACH(i, count) {
        const float x = s->x[i] * turn.x + s->z[i] * turn.y - layer.moved_x;
        const float y = s->y[i] - layer.moved_y;
        const float z = s->z[i] * turn.x - s->x[i] * turn.y;
        axes[i] = axes[3 * count + i] = mesh_noise_a(x, y, z, layer.scale, layer.shift_x);
        axes[count + i] = mesh_noise_b(x, y, z, layer.scale, layer.shift_x);
        axes[2 * count + i] = mesh_noise_c(x, y, z, layer.scale, layer.shift_x);
    }
    fxb_shading_fetch(shading, slot, axes, axes + count, 3 * count, taps);
    FXB_EACH(i, count) {
        values[i] = mesh_solid(taps[i], taps[count + i], taps[2 * count + i]);
    }
}

/* The field is sampled before its detail, and most batches lie far from the front. */
static bool detail_shows(const fxb_shading *shading, const fxb_surface_points *s) {
    return fxb_any_above(s->effect.field, s->count, shading->threshold.bare) &&
           !fxb_surface_is_whole(shading, s);
}

static void fetch_layer(const fxb_shading *shading, const fxb_effect_points *points, fxb_slot slot,
                        const fx_layer *noise, float *values) {
    const fx_layer layer = *noise;
    const fxb_surface_points *s = points->surface;
    const fx_mesh m = points->mesh->model;
    const bool baked = (slot == FXB_SLOT_NOISE ? m.noise_baked : m.detail_baked) > 0;
    if (slot == FXB_SLOT_DETAIL && s->only_drawn && !detail_shows(shading, s)) {
        memset(values, 0, (size_t)s->count * sizeof *values);
    } else if (baked || !shading->slots[slot].pairs) {
        fxb_shading_fetch(shading, slot, s->u, s->v, s->count, values);
    } else if (m.uv_space > 0) {
        float u[FXB_BATCH];
        float v[FXB_BATCH];
        FXB_EACH(i, s->count) {
            u[i] = (s->u[i] - layer.moved_x) * layer.scale + layer.shift_x;
            v[i] = (s->v[i] - layer.moved_y) * layer.scale + layer.shift_x;
        }
        fxb_shading_fetch(shading, slot, u, v, s->count, values);
    } else {
        fetch_solid(shading, points, slot, layer, m.world_space > 0 ? points->mesh->turn : (fxb_vec2){1, 0},
                    values);
    }
}

static void fetch_places(const fxb_shading *shading, const fxb_effect_points *points, const fx_layer *layer,
                         float places[3][FXB_BATCH], float *noise) {
    const fxb_surface_points *s = points->surface;
    memcpy(places[0], s->x, (size_t)s->count * sizeof *s->x);
    memcpy(places[1], s->y, (size_t)s->count * sizeof *s->y);
    memcpy(places[2], s->z, (size_t)s->count * sizeof *s->z);
    fetch_solid(shading, points, FXB_SLOT_NOISE, *layer, (fxb_vec2){1, 0}, noise);
}

FXB_DEFINE_KERNELS(fxb_mesh_fetch_kernels) = {fetch_shape, fetch_layer, fetch_places};
