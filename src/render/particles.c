/* Moves embers and ash along their paths, and draws them in bands of rows. */
#include "render/particles.h"

#include "base/hash.h"
#include "base/vec3.h"
#include "image/pixel.h"
#include "render/particles_kernel.h"
#include "render/prelude.h"

#define BAND_ROWS 32
#define BISECTIONS 12

/* A smaller particle would twinkle as it crossed pixels, so it is drawn this large, and fainter. */
#define LEAST_RADIUS 1.0f

enum { LIFE = 4, SIZE, SPEED, SCATTER_X, SCATTER_Y, SCATTER_Z, PHASE, RATE, SHADE };

fxb_status fxb_emitter_open(const fxb_particle_params *params, fxb_particle_kind kind, fxb_arena *arena,
                            fxb_emitter *emitter, fxb_error *error) {
    *emitter = (fxb_emitter){*params, kind, FXB_NEW(arena, fxb_particle, params->count), 0,
                             FXB_NEW_UNSET(arena, fxb_splat, params->count)};
    return emitter->particles && emitter->splats ? FXB_OK : FXB_NO_MEMORY(error);
}

float fxb_emitter_random(const fxb_emitter *emitter, int particle, int which) {
    const uint64_t stream = 2 * (uint64_t)emitter->params.seed + emitter->kind;
    const uint64_t hash =
        fxb_hash_number(fxb_hash_number(0, stream), (uint64_t)particle << 8 | (uint64_t)which);
    return (float)(hash >> 40) / (1 << 24);
}

float fxb_particle_birth(bool (*is_intact)(void *place, float progress), void *place) {
    fxb_range within = {0, 1};
    for (int step = 0; step < BISECTIONS; step++) {
        const float middle = (within.low + within.high) / 2;
        *(is_intact(place, middle) ? &within.low : &within.high) = middle;
    }
    return within.high;
}

static float random_in(const fxb_emitter *emitter, int i, int which, float low, float high) {
    return fxb_lerp(low, high, fxb_emitter_random(emitter, i, which));
}

/* `t` counts longest lives. The draught takes hold slowly, the first kick dies down, and eddies sway it. */
static fxb_vec3 position_at(const fxb_emitter *emitter, int i, float t) {
    const fxb_particle_params *params = &emitter->params;
    const fxb_vec3 drift = {params->drift.x, params->drift.y, 0};
    const fxb_vec3 kick = {random_in(emitter, i, SCATTER_X, -1, 1),
                           random_in(emitter, i, SCATTER_Y, -0.7f, 0.7f),
                           random_in(emitter, i, SCATTER_Z, -1, 1)};
    const float turn = fxb_emitter_random(emitter, i, PHASE) + t * random_in(emitter, i, RATE, -1.6f, 1.6f);
    const fxb_vec3 eddy = {fxb_sin_turns(turn), 0.4f * fxb_cos_turns(turn), fxb_cos_turns(turn)};
    const fxb_vec3 scatter = fxb_step3(fxb_scale3(kick, t * (2 - t)), eddy, 0.5f * t);
    const float way = random_in(emitter, i, SPEED, 0.45f, 1) * t * (0.55f + 0.45f * t);
    return fxb_step3(fxb_step3(emitter->particles[i].start, drift, way), scatter, params->scatter);
}

typedef struct {
    float t;   /* in longest lives */
    float age; /* 0..1 of its own */
    fxb_projected at;
    fxb_vec2 motion; /* pixels covered in a short exposure */
    float radius;
} flight;

static void set_axes(fxb_splat *splat, fxb_vec2 direction, float length, float width) {
    const float drawn_length = fxb_maxf(length, LEAST_RADIUS);
    const float drawn_width = fxb_maxf(width, LEAST_RADIUS);
    splat->color.a *= length * width / (drawn_length * drawn_width);
    splat->along = (fxb_vec2){direction.x / drawn_length, direction.y / drawn_length};
    splat->side = (fxb_vec2){-direction.y / drawn_width, direction.x / drawn_width};
    const int reach_x = 1 + (int)(fabsf(direction.x) * drawn_length + fabsf(direction.y) * drawn_width);
    const int reach_y = 1 + (int)(fabsf(direction.y) * drawn_length + fabsf(direction.x) * drawn_width);
    splat->bounds = (fxb_rect){(int)splat->center.x - reach_x, (int)splat->center.y - reach_y,
                               2 * reach_x + 1, 2 * reach_y + 1};
    splat->hardness = splat->glow > 0 ? 1.3f : fxb_maxf(0.5f * drawn_width, 1.5f);
}

/* As it cools, its weaker channels die first: yellow turns red. */
static float cooled(float channel, float strongest, float age) {
    return channel * fxb_lerp(1, channel / fxb_maxf(strongest, 1e-6f), age);
}

static fxb_splat ember(const fxb_emitter *emitter, int i, const flight *f) {
    const fxb_color own = fxb_color_to_linear(emitter->params.color);
    const float strongest = fxb_maxf(own.r, fxb_maxf(own.g, own.b));
    const float twinkle = 1 + 0.3f * fxb_sin_turns(fxb_emitter_random(emitter, i, SHADE) + 4 * f->t);
    const float heat = twinkle * fxb_lerp(3.5f, 1.2f, f->age);
    fxb_splat splat = {.center = f->at.pixel,
                       .color = {heat * cooled(own.r, strongest, f->age),
                                 heat * cooled(own.g, strongest, f->age),
                                 heat * cooled(own.b, strongest, f->age), own.a},
                       .glow = 1};
    const float speed = sqrtf(f->motion.x * f->motion.x + f->motion.y * f->motion.y);
    const fxb_vec2 direction =
        speed > 1e-6f ? (fxb_vec2){f->motion.x / speed, f->motion.y / speed} : (fxb_vec2){1, 0};
    const float radius = f->radius * (1 - 0.5f * f->age);
    set_axes(&splat, direction, radius + fxb_minf(speed, 3 * radius), radius);
    return splat;
}

static fxb_splat flake(const fxb_emitter *emitter, int i, const flight *f) {
    const fxb_color own = fxb_color_to_linear(emitter->params.color);
    const float spin =
        fxb_emitter_random(emitter, i, SHADE) + f->t * random_in(emitter, i, RATE, -1.5f, 1.5f);
    const float facing = fabsf(fxb_cos_turns(fxb_emitter_random(emitter, i, PHASE) + 1.3f * f->t));
    const float light = 0.4f + facing;
    fxb_splat splat = {.center = f->at.pixel,
                       .color = {own.r * light, own.g * light, own.b * light, own.a},
                       .phase = fxb_emitter_random(emitter, i, SHADE)};
    set_axes(&splat, (fxb_vec2){fxb_cos_turns(spin), fxb_sin_turns(spin)}, 1.3f * f->radius,
             f->radius * (0.35f + 0.6f * facing));
    return splat;
}

/* 0 at the frame's sides and beyond them, where a particle would else be cut in half. */
static float room_in(const fxb_image *frame, fxb_projected at) {
    const float x = fxb_minf(at.pixel.x, (float)frame->width - at.pixel.x);
    const float y = fxb_minf(at.pixel.y, (float)frame->height - at.pixel.y);
    return at.scale > 0 ? fx_smooth(fxb_minf(x, y) / (0.04f * at.scale)) : 0;
}

static bool find_splat(const fxb_emitter *emitter, int i, float progress, fxb_projection projection,
                       const fxb_image *frame, fxb_splat *splat) {
    const float birth = emitter->particles[i].birth;
    const float life = emitter->params.life * random_in(emitter, i, LIFE, 0.35f, 1);
    if (progress <= birth || progress >= fxb_minf(birth + life, 1)) {
        return false;
    }
    flight f = {.t = (progress - birth) / emitter->params.life,
                .age = (progress - birth) / fxb_minf(life, 1 - birth)};
    f.at = projection.project(projection.state, position_at(emitter, i, f.t));
    const float fade = room_in(frame, f.at) * fx_smooth(3 * (1 - f.age)) * fx_smooth(20 * f.age);
    if (fade == 0) {
        return false;
    }
    const fxb_vec2 next = projection.project(projection.state, position_at(emitter, i, f.t + 0.03f)).pixel;
    const float size = fxb_emitter_random(emitter, i, SIZE);
    f.motion = (fxb_vec2){next.x - f.at.pixel.x, next.y - f.at.pixel.y};
    f.radius = emitter->params.size * f.at.scale * (0.45f + 0.55f * size * size);
    *splat = emitter->kind == FXB_EMBERS ? ember(emitter, i, &f) : flake(emitter, i, &f);
    splat->color.a *= fade;
    return true;
}

static void draw_band(const fxb_splat *splats, int count, int top, const fxb_frame *frame) {
    const fxb_particle_kernels *kernels = FXB_KERNELS(fxb_particle_kernels);
    const int bottom = fxb_mini(top + BAND_ROWS, frame->color.height);
    for (const fxb_splat *splat = splats; splat < splats + count; splat++) {
        const fxb_rect bounds = splat->bounds;
        const int left = fxb_maxi(bounds.x, 0);
        const int width = fxb_mini(bounds.x + bounds.width, frame->color.width) - left;
        for (int y = fxb_maxi(bounds.y, top); y < fxb_mini(bounds.y + bounds.height, bottom); y++) {
            kernels->splat(splat, left, y, width, fxb_pixel_row(&frame->color, y) + left,
                           (uint8_t *)fxb_image_row(&frame->strength, y) + left);
        }
    }
}

void fxb_emitter_draw(const fxb_emitter *emitter, float progress, fxb_projection projection,
                      const fxb_frame *frame) {
    int count = 0;
    for (int i = 0; i < emitter->count; i++) {
        count += find_splat(emitter, i, progress, projection, &frame->color, &emitter->splats[count]);
    }
    if (count == 0) {
        return;
    }
    const int height = frame->color.height;
#pragma omp parallel for schedule(dynamic) num_threads(fxb_threads_for(frame->color.width, height))
    for (int top = 0; top < height; top += BAND_ROWS) {
        draw_band(emitter->splats, count, top, frame);
    }
}
