#include "render/mesh/mesh_kernel.h"

typedef struct {
    fxb_slot slot;
    float scale;
    fxb_vec2 travel;
    float shift;
} layer;

static void fetch_solid(const fxb_mesh_shading *shading, const fxb_spots *s, layer noise, float *values) {
    const fxb_vec2 turn = shading->model.world_space > 0 ? shading->turn : (fxb_vec2){1, 0};
    float axes[3][FXB_BATCH];
    float taps[3][FXB_BATCH];
    FXB_EACH(i, s->count) {
        const float x = s->x[i] * turn.x + s->z[i] * turn.y - noise.travel.x;
        const float y = s->y[i] - noise.travel.y;
        const float z = s->z[i] * turn.x - s->x[i] * turn.y;
        axes[0][i] = mesh_noise_a(x, y, z, noise.scale, noise.shift);
        axes[1][i] = mesh_noise_b(x, y, z, noise.scale, noise.shift);
        axes[2][i] = mesh_noise_c(x, y, z, noise.scale, noise.shift);
    }
    for (int i = 0; i < 3; i++) {
        fxb_shading_fetch(&shading->effect, noise.slot, axes[i], axes[(i + 1) % 3], s->count, taps[i]);
    }
    FXB_EACH(i, s->count) {
        values[i] = mesh_solid(taps[0][i], taps[1][i], taps[2][i]);
    }
}

static void fetch_layer(const fxb_mesh_shading *shading, const fxb_spots *s, layer noise, float *values) {
    const fx_mesh m = shading->model;
    const bool baked = (noise.slot == FXB_SLOT_NOISE ? m.noise_baked : m.detail_baked) > 0;
    if (baked || !shading->effect.slots[noise.slot].pairs) {
        fxb_shading_fetch(&shading->effect, noise.slot, s->u, s->v, s->count, values);
    } else if (m.uv_space > 0) {
        float u[FXB_BATCH];
        float v[FXB_BATCH];
        FXB_EACH(i, s->count) {
            u[i] = (s->u[i] - noise.travel.x) * noise.scale + noise.shift;
            v[i] = (s->v[i] - noise.travel.y) * noise.scale + noise.shift;
        }
        fxb_shading_fetch(&shading->effect, noise.slot, u, v, s->count, values);
    } else {
        fetch_solid(shading, s, noise, values);
    }
}

/* The layer whose uniforms begin with `name`. */
#define LAYER(slot, u, name, shift) \
    ((layer){slot, (u).name##_scale, {(u).name##_scroll_x * (u).time, (u).name##_scroll_y * (u).time}, shift})

#define SECOND_SHIFT 0.13f
#define DETAIL_SHIFT 0.37f

static const float *fetch_height(const fxb_mesh_shading *shading, const fxb_spots *s, float *room) {
    if (shading->model.vertex_height > 0) {
        return s->painted;
    }
    fxb_shading_fetch(&shading->effect, FXB_SLOT_HEIGHT, s->u, s->v, s->count, room);
    return room;
}

static void probe_burn(const fxb_mesh_shading *shading, fxb_spots *s) {
    const fx_burn u = shading->effect.uniforms.burn;
    if (u.live > 0) {
        float first[FXB_BATCH];
        float second[FXB_BATCH] = {0};
        float room[FXB_BATCH];
        const float *stored = fetch_height(shading, s, room);
        fetch_layer(shading, s, LAYER(FXB_SLOT_NOISE, u, noise, 0), first);
        if (u.second_strength > 0) {
            fetch_layer(shading, s, LAYER(FXB_SLOT_NOISE, u, second, SECOND_SHIFT), second);
        }
        FXB_EACH(i, s->count) {
            s->field[i] = burn_live(u, first[i], second[i], burn_rise(u, stored[i], s->y[i] + 0.5f));
        }
    } else {
        fxb_shading_fetch(&shading->effect, FXB_SLOT_DISSOLVE, s->u, s->v, s->count, s->field);
    }
    fetch_layer(shading, s, LAYER(FXB_SLOT_DETAIL, u, detail, DETAIL_SHIFT), s->fine);
    FXB_EACH(i, s->count) {
        const float gap = burn_gap(u, s->field[i], s->fine[i]);
        s->level[i] = gap;
        s->alpha[i] = gap > 0 ? 1.0f : 0.0f;
    }
}

static void probe_cloud(const fxb_mesh_shading *shading, fxb_spots *s) {
    const fx_cloud u = shading->effect.uniforms.cloud;
    if (u.live > 0) {
        float grain[FXB_BATCH];
        float room[FXB_BATCH];
        const float *stored = fetch_height(shading, s, room);
        fetch_layer(shading, s, LAYER(FXB_SLOT_NOISE, u, noise, 0), grain);
        FXB_EACH(i, s->count) {
            s->field[i] = cloud_live(u, mesh_depth(s->x[i], s->y[i], s->z[i]), stored[i], grain[i],
                                     s->x[i] + 0.5f, s->y[i] + 0.5f);
        }
    } else {
        fxb_shading_fetch(&shading->effect, FXB_SLOT_DISSOLVE, s->u, s->v, s->count, s->field);
    }
    fetch_layer(shading, s, LAYER(FXB_SLOT_DETAIL, u, detail, DETAIL_SHIFT), s->fine);
    FXB_EACH(i, s->count) {
        s->level[i] = cloud_front(u, cloud_threshold(u), s->field[i], s->fine[i]);
        s->alpha[i] = cloud_alpha(s->level[i]);
    }
}

static void probe(const fxb_mesh_shading *shading, fxb_spots *spots) {
    (shading->burns ? probe_burn : probe_cloud)(shading, spots);
}

static void displace(const fxb_mesh_shading *shading, const fxb_spots *s, const fxb_vec3 *outward,
                     fxb_vec3 *moved) {
    const float whole = shading->burns ? burn_band(shading->effect.uniforms.burn) : 1;
    for (int i = 0; i < s->count; i++) {
        const float swell = mesh_swell(shading->model, 1 - s->level[i] / whole);
        moved[i] =
            fxb_turn3(fxb_step3((fxb_vec3){s->x[i], s->y[i], s->z[i]}, outward[i], swell), shading->turn);
    }
    if (shading->burns) {
        return;
    }
    const fx_cloud u = shading->effect.uniforms.cloud;
    float gust[FXB_BATCH];
    fetch_layer(shading, s, (layer){FXB_SLOT_NOISE, u.gust_scale, {0, 0}, SECOND_SHIFT}, gust);
    for (int i = 0; i < s->count; i++) {
        moved[i].x += mesh_drift(cloud_drift(u, u.wind_x, -u.wind_y, gust[i]), s->level[i]);
        moved[i].y += mesh_drift(cloud_drift(u, u.wind_y, u.wind_x, gust[i]), s->level[i]);
    }
}

FXB_INLINE float shadow_at(const float *shadow, fxb_vec3 at, int channel) {
    enum { STEP = FXB_SHADOW_CHANNELS, ROW = STEP * FXB_SHADOW_SIDE };
    const float x = fxb_clampf(at.x - 0.5f, 0, FXB_SHADOW_SIDE - 2);
    const float y = fxb_clampf(at.y - 0.5f, 0, FXB_SHADOW_SIDE - 2);
    const int i = (int)y * ROW + (int)x * STEP + channel;
    const float across = x - (float)(int)x;
    return fxb_lerp(fxb_lerp(shadow[i], shadow[i + STEP], across),
                    fxb_lerp(shadow[i + ROW], shadow[i + ROW + STEP], across), y - (float)(int)y);
}

/* A variance shadow map (Donnelly and Lauritzen, 2006), with its faintest leaks cut off. */
FXB_INLINE float sunlight(const fxb_lens *light, const float *shadow, fxb_vec3 world) {
    const fxb_vec3 at = fxb_lens_project(light, world);
    const float mean = shadow_at(shadow, at, FXB_SHADOW_HEIGHT);
    const float variance = fxb_maxf(shadow_at(shadow, at, FXB_SHADOW_SQUARE) - mean * mean, 4e-6f);
    const float under = fxb_maxf(mean - fxb_shadow_height(light, at.z), 0);
    return fx_smooth(1.3f * variance / (variance + under * under) - 0.3f);
}

/* A warm key light with shadows, a cool sky over a dim ground, a fill from the side and a rim from behind. */
static void light(const fxb_mesh_shading *shading, fxb_fragments *restrict f) {
    const fxb_lens key = shading->light;
    const fxb_vec3 eye = fxb_scale3(shading->camera.back, shading->camera.distance);
    const fxb_vec2 turn = shading->turn;
    const float *restrict shadow = shading->shadow;
    const float least_sun = shading->burns ? 0.0f : 0.85f; /* light scatters through a cloud */
    for (int i = 0; i < f->count; i++) {
        const fxb_vec3 world = {f->x[i], f->y[i], f->z[i]};
        const fxb_vec3 normal =
            fxb_unit3(fxb_turn3((fxb_vec3){f->normal[0][i], f->normal[1][i], f->normal[2][i]}, turn));
        const fxb_vec3 to_eye = fxb_unit3(fxb_sub3(eye, world));
        const float sun = fx_saturate(0.92f * fxb_dot3(normal, key.back) + 0.08f) *
                          fxb_maxf(sunlight(&key, shadow, fxb_step3(world, normal, 0.008f)), least_sun);
        const float sky = 0.5f + 0.5f * normal.y;
        const float fill = fx_saturate(fxb_dot3(normal, (fxb_vec3){0.6f, 0.1f, 0.79f}));
        const float grazing = 1 - fx_saturate(fxb_dot3(normal, to_eye));
        const float rim = grazing * grazing * fx_saturate(fxb_dot3(normal, (fxb_vec3){0.8f, 0.5f, -0.33f}));
        const float mirror = fx_saturate(fxb_dot3(normal, fxb_unit3(fxb_add3(to_eye, key.back))));
        const float gloss = 0.16f * sun * mirror / (48 - 47 * mirror); /* Schlick's stand-in for a power */
        f->color[0][i] = f->color[0][i] * (0.8f * sun + 0.12f + 0.12f * sky + 0.13f * fill + 0.4f * rim) +
                         gloss + 0.08f * rim;
        f->color[1][i] = f->color[1][i] * (0.74f * sun + 0.11f + 0.17f * sky + 0.14f * fill + 0.5f * rim) +
                         gloss + 0.1f * rim;
        f->color[2][i] = f->color[2][i] * (0.62f * sun + 0.11f + 0.25f * sky + 0.16f * fill + 0.6f * rim) +
                         gloss + 0.14f * rim;
    }
}

static void shade_burn(fx_burn u, fxb_fragments *f) {
    const float colors[3][3] = {
        {u.inner_r, u.outer_r, u.char_r}, {u.inner_g, u.outer_g, u.char_g}, {u.inner_b, u.outer_b, u.char_b}};
    for (int c = 0; c < 3; c++) {
        FXB_EACH(i, f->count) {
            const float lit = f->color[c][i];
            const float base =
                fx_mix(lit, mesh_inside(lit, colors[c][1], f->level[i], u.progress), f->inside[i]);
            f->color[c][i] = fx_saturate(
                burn_color(u, base, colors[c][0], colors[c][1], colors[c][2], f->level[i], f->fine[i]));
        }
    }
    FXB_EACH(i, f->count) {
        f->strength[i] = burn_edge(u, f->level[i]);
    }
}

static void shade_cloud(fx_cloud u, fxb_fragments *f) {
    const float edge[3] = {u.edge_r, u.edge_g, u.edge_b};
    for (int c = 0; c < 3; c++) {
        FXB_EACH(i, f->count) {
            f->color[c][i] = fx_saturate(cloud_color(u, f->color[c][i], edge[c], f->level[i]));
        }
    }
    FXB_EACH(i, f->count) {
        f->strength[i] = cloud_glow(f->level[i]);
    }
}

static void shade(const fxb_mesh_shading *shading, fxb_fragments *fragments) {
    if (shading->is_lit) {
        light(shading, fragments);
    }
    if (shading->burns) {
        shade_burn(shading->effect.uniforms.burn, fragments);
    } else {
        shade_cloud(shading->effect.uniforms.cloud, fragments);
    }
}

static void average(const float *samples, int stride, int side, int count, float *means) {
    float sums[FXB_BLOCK] = {0};
    for (int y = 0; y < side; y++) {
        FXB_EACH(i, count * side) {
            sums[i] += samples[y * stride + i];
        }
    }
    for (int i = 0; i < count; i++) {
        float sum = 0;
        for (int x = 0; x < side; x++) {
            sum += sums[i * side + x];
        }
        means[i] = sum / (float)(side * side);
    }
}

/* A pool of floor that fades out at its rim, and before the frame's sides can cut it. */
static void add_ground(const fxb_mesh_shading *shading, fxb_size frame, fxb_light_row *restrict row) {
    const fxb_lens camera = shading->camera;
    const fxb_lens key = shading->light;
    const fxb_color color = shading->ground_color;
    const fxb_color glare = shading->glare;
    const fxb_vec3 fire = shading->fire;
    const float *restrict shadow = shading->shadow;
    const float above = camera.back.y * camera.distance - shading->ground_level;
    const float radius = shading->ground_radius;
    const float y = (float)row->y + 0.5f;
    const float slope = -fxb_lens_ray(&camera, 0, y).y;
    const float depth = above / fxb_maxf(slope, 1e-9f);
    if (above <= 0 || fabsf(fxb_lens_along(&camera, fxb_lens_ray(&camera, 0, y), depth).z) >= radius) {
        return;
    }
    const float fade = 25 / (float)fxb_mini(frame.width, frame.height);
    const float vertical = fx_smooth(fxb_minf(y, (float)frame.height - y) * fade);
    for (int i = 0; i < row->count; i++) {
        const float x = (float)(row->x + i) + 0.5f;
        const fxb_vec3 world = fxb_lens_along(&camera, fxb_lens_ray(&camera, x, y), depth);
        const float out = sqrtf(world.x * world.x + world.z * world.z) / radius;
        const float pool =
            fx_smooth(2 * (1 - out)) * vertical * fx_smooth(fxb_minf(x, (float)frame.width - x) * fade);
        const float dark = 0.72f * shadow_at(shadow, fxb_lens_project(&key, world), FXB_SHADOW_COVER);
        const fxb_vec3 to_fire = fxb_sub3(fire, world);
        const float warmth = 1 / (1 + 14 * fxb_dot3(to_fire, to_fire));
        const float shown = (1 - row->channel[FXB_LIGHT_ALPHA][i]) * pool;
        row->channel[0][i] += shown * color.a * (color.r * (1 - dark) + glare.r * warmth * warmth);
        row->channel[1][i] += shown * color.a * (color.g * (1 - dark) + glare.g * warmth * warmth);
        row->channel[2][i] += shown * color.a * (color.b * (1 - 0.93f * dark) + glare.b * warmth * warmth);
        row->channel[FXB_LIGHT_ALPHA][i] += shown * fx_mix(dark, 1, color.a);
    }
}

static void encode(const fxb_light_row *row, const fxb_frame *frame) {
    const fxb_block block = {.count = row->count,
                             .color = fxb_pixel_row(&frame->color, row->y) + row->x,
                             .strength = (uint8_t *)fxb_image_row(&frame->strength, row->y) + row->x};
    FXB_EACH(i, block.count) {
        block.color[i] = fxb_pixel_encode_weighted(row->channel[0][i], row->channel[1][i], row->channel[2][i],
                                                   row->channel[FXB_LIGHT_ALPHA][i]);
    }
    fxb_block_set_strength(&block, row->channel[FXB_LIGHT_STRENGTH]);
}

FXB_DEFINE_KERNELS(fxb_mesh_kernels) = {probe, displace, shade, average, add_ground, encode};
