/* Runs the effect on a mesh's points, lights them, and resolves their samples into pixels on the ground. */
#include "render/mesh/mesh_kernel.h"

#include "render/mesh/lighting.h"

/* `room` receives the points' places within the model's cube. */
FXB_INLINE fxb_effect_points effect_points(const fxb_mesh_shading *shading, const fxb_surface_points *s,
                                           float room[3][FXB_BATCH]) {
    FXB_EACH(i, s->count) {
        room[0][i] = s->x[i] + 0.5f;
        room[1][i] = s->y[i] + 0.5f;
        room[2][i] = s->z[i] + 0.5f;
    }
    return (fxb_effect_points){.count = s->count,
                               .u = s->u,
                               .v = s->v,
                               .x = room[0],
                               .y = room[1],
                               .z = room[2],
                               .surface = s,
                               .mesh = shading};
}

static void sample(const fxb_mesh_shading *shading, fxb_surface_points *s) {
    float room[3][FXB_BATCH];
    const fxb_effect_points points = effect_points(shading, s, room);
    shading->effect.kernels->sample_mesh(&shading->effect, &points, &s->effect);
}

static void displace(const fxb_mesh_shading *shading, const fxb_surface_points *s, const fxb_vec3 *outward,
                     fxb_vec3 *moved, float *most) {
    const float reach = shading->effect.threshold.reach;
    for (int i = 0; i < s->count; i++) {
        const float swell = mesh_swell(shading->model, 1 - s->effect.front[i] / reach);
        moved[i] =
            fxb_turn3(fxb_step3((fxb_vec3){s->x[i], s->y[i], s->z[i]}, outward[i], swell), shading->turn);
    }
    float room[3][FXB_BATCH];
    const fxb_effect_points points = effect_points(shading, s, room);
    shading->effect.kernels->move_mesh(&shading->effect, &points, s->effect.front, moved);
    shading->effect.kernels->bound_field(&shading->effect, &points, most);
}

static void light(const fxb_mesh_shading *shading, const float *restrict smoothness,
                  fxb_fragments *restrict f) {
    const fxb_vec3 eye = fxb_scale3(shading->camera.back, shading->camera.distance);
    const fxb_vec2 turn = shading->turn;
    for (int i = 0; i < f->count; i++) {
        const fxb_vec3 normal = {f->normal[0][i], f->normal[1][i], f->normal[2][i]};
        const fxb_vec3 seen = fxb_studio_light(
            (fxb_lit_point){.normal = fxb_unit3(fxb_turn3(normal, turn)),
                            .to_eye = fxb_unit3(fxb_sub3(eye, (fxb_vec3){f->x[i], f->y[i], f->z[i]})),
                            .albedo = {f->color[0][i], f->color[1][i], f->color[2][i]},
                            .roughness = 1 - smoothness[i],
                            .reflectance = FXB_DIELECTRIC * f->kept[i]});
        f->color[0][i] = seen.x;
        f->color[1][i] = seen.y;
        f->color[2][i] = seen.z;
    }
}

static void keep_surface(fxb_fragments *restrict f) {
    FXB_EACH(i, f->count) {
        f->light[0][i] = f->light[1][i] = f->light[2][i] = 0;
        f->kept[i] = 1;
    }
}

static void shade(const fxb_mesh_shading *shading, const fxb_surface_points *s, const float *smoothness,
                  fxb_fragments *restrict f) {
    if (fxb_surface_is_whole(&shading->effect, s)) {
        keep_surface(f);
    } else {
        shading->effect.kernels->shade_mesh(&shading->effect, f);
    }
    if (shading->is_lit) {
        light(shading, smoothness, f);
    }
    for (int c = 0; c < 3; c++) {
        FXB_EACH(i, f->count) {
            f->color[c][i] = fx_saturate(f->color[c][i] + f->light[c][i]);
        }
    }
}

static void blur(const float *source, ptrdiff_t step, const float *weights, int radius, int count,
                 float *sums) {
    for (int tap = 0; tap <= radius; tap++) {
        const float *before = source - tap * step;
        const float *after = source + tap * step;
        const float weight = tap ? weights[tap] : weights[0] / 2;
        FXB_EACH(i, count) {
            sums[i] += (before[i] + after[i]) * weight;
        }
    }
}

/* Copying in a scalar loop of its own is quicker than the gathers that compilers make of it. */
FXB_INLINE void read_shadow(const float *shadow, const float *x, const float *y, int count, float *values) {
    int at[FXB_BLOCK];
    float upper[2 * FXB_BLOCK];
    float lower[2 * FXB_BLOCK];
    FXB_EACH(i, count) {
        at[i] = (int)y[i] * FXB_SHADOW_SIDE + (int)x[i];
    }
    for (int i = 0; i < count; i++) {
        memcpy(upper + 2 * i, shadow + at[i], 2 * sizeof *upper);
        memcpy(lower + 2 * i, shadow + at[i] + FXB_SHADOW_SIDE, 2 * sizeof *lower);
    }
    FXB_EACH(i, count) {
        const float across = x[i] - (float)(int)x[i];
        values[i] = fxb_lerp(fxb_lerp(upper[2 * i], upper[2 * i + 1], across),
                             fxb_lerp(lower[2 * i], lower[2 * i + 1], across), y[i] - (float)(int)y[i]);
    }
}

/* A pool of floor that fades out at its rim, and before the frame's sides can cut it. */
static void add_ground(const fxb_mesh_shading *shading, fxb_size frame, fxb_light_row *restrict row) {
    const fxb_lens camera = shading->camera;
    const fxb_lens key = shading->light;
    const fxb_color color = shading->ground_color;
    const float radius = shading->ground_radius;
    const float y = (float)row->y + 0.5f;
    const float depth = fxb_ground_cut_at(shading, y).depth;
    const float fade = 25 / (float)fxb_mini(frame.width, frame.height);
    const float vertical = fx_smooth(fxb_minf(y, (float)frame.height - y) * fade);
    const int count = row->count;
    float pool[FXB_BLOCK];
    float texel[2][FXB_BLOCK];
    float shadow[FXB_BLOCK];
    for (int i = 0; i < count; i++) {
        const float x = (float)(row->x + i) + 0.5f;
        const fxb_vec3 world = fxb_lens_along(&camera, fxb_lens_ray(&camera, x, y), depth);
        const float out = sqrtf(world.x * world.x + world.z * world.z) / radius;
        const fxb_vec3 at = fxb_lens_project(&key, world);
        pool[i] = fx_smooth(2 * (1 - out)) * vertical * fx_smooth(fxb_minf(x, (float)frame.width - x) * fade);
        texel[0][i] = fxb_zero_to(at.x - 0.5f, FXB_SHADOW_SIDE - 2);
        texel[1][i] = fxb_zero_to(at.y - 0.5f, FXB_SHADOW_SIDE - 2);
    }
    read_shadow(shading->shadow, texel[0], texel[1], count, shadow);
    for (int i = 0; i < count; i++) {
        const float dark = 0.72f * shadow[i];
        const float shown = (1 - row->channel[FXB_LIGHT_ALPHA][i]) * pool[i];
        row->channel[0][i] += shown * color.a * color.r * (1 - dark);
        row->channel[1][i] += shown * color.a * color.g * (1 - dark);
        row->channel[2][i] += shown * color.a * color.b * (1 - 0.93f * dark);
        row->channel[FXB_LIGHT_ALPHA][i] += shown * fx_mix(dark, 1, color.a);
    }
}

static void encode(const fxb_light_row *row, const fxb_frame *frame) {
    const fxb_block block = {.count = row->count,
                             .color = fxb_pixel_row(&frame->color, row->y) + row->x,
                             .strength = fxb_strength_row(frame, row->y) + row->x};
    FXB_EACH(i, block.count) {
        block.color[i] = fxb_pixel_encode_weighted(row->channel[0][i], row->channel[1][i], row->channel[2][i],
                                                   row->channel[FXB_LIGHT_ALPHA][i]);
    }
    fxb_block_set_strength(&block, row->channel[FXB_LIGHT_STRENGTH]);
}

FXB_DEFINE_KERNELS(fxb_mesh_kernels) = {sample, displace, shade, blur, add_ground, encode};
