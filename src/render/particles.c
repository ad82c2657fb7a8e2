#include "render/particles.h"

#include "base/hash.h"
#include "base/vec3.h"
#include "image/pixel.h"
#include "render/particles_kernel.h"
#include "render/uniforms.h"

#define BAND_ROWS 32
#define BISECTIONS 12

/* A smaller particle would twinkle as it crossed pixels, so it is drawn this large, and fainter. */
#define LEAST_RADIUS 1.0f

enum { LIFE = 4, SIZE, SPEED, STRAY_X, STRAY_Y, STRAY_Z, PHASE, RATE, SHADE };

fxb_status fxb_swarm_open(const fxb_particle_params *params, fxb_swarm_kind kind, fxb_arena *arena,
                          fxb_swarm *swarm, fxb_error *error) {
    *swarm = (fxb_swarm){*params, kind, FXB_NEW(arena, fxb_spark, params->count), 0,
                         FXB_NEW_UNSET(arena, fxb_dot, params->count)};
    return swarm->sparks && swarm->dots ? FXB_OK : FXB_NO_MEMORY(error);
}

float fxb_swarm_random(const fxb_swarm *swarm, int particle, int which) {
    const uint64_t stream = 2 * (uint64_t)swarm->params.seed + swarm->kind;
    const uint64_t hash =
        fxb_hash_number(fxb_hash_number(0, stream), (uint64_t)particle << 8 | (uint64_t)which);
    return (float)(hash >> 40) / (1 << 24);
}

float fxb_spark_birth(bool (*stands)(void *place, float progress), void *place) {
    fxb_range within = {0, 1};
    for (int step = 0; step < BISECTIONS; step++) {
        const float middle = (within.low + within.high) / 2;
        *(stands(place, middle) ? &within.low : &within.high) = middle;
    }
    return within.high;
}

static float random_in(const fxb_swarm *swarm, int i, int which, float low, float high) {
    return fxb_lerp(low, high, fxb_swarm_random(swarm, i, which));
}

/* `t` counts longest lives. The draught takes hold slowly, the first kick dies down, and eddies sway it. */
static fxb_vec3 position_at(const fxb_swarm *swarm, int i, float t) {
    const fxb_particle_params *params = &swarm->params;
    const fxb_vec3 drift = {params->drift.x, params->drift.y, 0};
    const fxb_vec3 kick = {random_in(swarm, i, STRAY_X, -1, 1), random_in(swarm, i, STRAY_Y, -0.7f, 0.7f),
                           random_in(swarm, i, STRAY_Z, -1, 1)};
    const float turn = fxb_swarm_random(swarm, i, PHASE) + t * random_in(swarm, i, RATE, -1.6f, 1.6f);
    const fxb_vec3 eddy = {fxb_sin_turns(turn), 0.4f * fxb_cos_turns(turn), fxb_cos_turns(turn)};
    const fxb_vec3 stray = fxb_step3(fxb_scale3(kick, t * (2 - t)), eddy, 0.5f * t);
    const float way = random_in(swarm, i, SPEED, 0.45f, 1) * t * (0.55f + 0.45f * t);
    return fxb_step3(fxb_step3(swarm->sparks[i].start, drift, way), stray, params->scatter);
}

typedef struct {
    float t;   /* in longest lives */
    float age; /* 0..1 of its own */
    fxb_projected at;
    fxb_vec2 motion; /* pixels covered in a short exposure */
    float radius;
} flight;

static void set_axes(fxb_dot *dot, fxb_vec2 direction, float length, float width) {
    const float drawn_length = fxb_maxf(length, LEAST_RADIUS);
    const float drawn_width = fxb_maxf(width, LEAST_RADIUS);
    dot->color.a *= length * width / (drawn_length * drawn_width);
    dot->along = (fxb_vec2){direction.x / drawn_length, direction.y / drawn_length};
    dot->side = (fxb_vec2){-direction.y / drawn_width, direction.x / drawn_width};
    const int reach_x = 1 + (int)(fabsf(direction.x) * drawn_length + fabsf(direction.y) * drawn_width);
    const int reach_y = 1 + (int)(fabsf(direction.y) * drawn_length + fabsf(direction.x) * drawn_width);
    dot->bounds = (fxb_rect){(int)dot->center.x - reach_x, (int)dot->center.y - reach_y, 2 * reach_x + 1,
                             2 * reach_y + 1};
    dot->hardness = dot->glow > 0 ? 1.3f : fxb_maxf(0.5f * drawn_width, 1.5f);
}

/* As it cools, its weaker channels die first: yellow turns red. */
static float cooled(float channel, float strongest, float age) {
    return channel * fxb_lerp(1, channel / fxb_maxf(strongest, 1e-6f), age);
}

static fxb_dot ember(const fxb_swarm *swarm, int i, const flight *f) {
    const fxb_color own = fxb_color_to_linear(swarm->params.color);
    const float strongest = fxb_maxf(own.r, fxb_maxf(own.g, own.b));
    const float twinkle = 1 + 0.3f * fxb_sin_turns(fxb_swarm_random(swarm, i, SHADE) + 4 * f->t);
    const float heat = twinkle * fxb_lerp(3.5f, 1.2f, f->age);
    fxb_dot dot = {.center = f->at.pixel,
                   .color = {heat * cooled(own.r, strongest, f->age), heat * cooled(own.g, strongest, f->age),
                             heat * cooled(own.b, strongest, f->age), own.a},
                   .glow = 1};
    const float speed = sqrtf(f->motion.x * f->motion.x + f->motion.y * f->motion.y);
    const fxb_vec2 direction =
        speed > 1e-6f ? (fxb_vec2){f->motion.x / speed, f->motion.y / speed} : (fxb_vec2){1, 0};
    const float radius = f->radius * (1 - 0.5f * f->age);
    set_axes(&dot, direction, radius + fxb_minf(speed, 3 * radius), radius);
    return dot;
}

static fxb_dot flake(const fxb_swarm *swarm, int i, const flight *f) {
    const fxb_color own = fxb_color_to_linear(swarm->params.color);
    const float spin = fxb_swarm_random(swarm, i, SHADE) + f->t * random_in(swarm, i, RATE, -1.5f, 1.5f);
    const float facing = fabsf(fxb_cos_turns(fxb_swarm_random(swarm, i, PHASE) + 1.3f * f->t));
    const float light = 0.4f + facing;
    fxb_dot dot = {.center = f->at.pixel,
                   .color = {own.r * light, own.g * light, own.b * light, own.a},
                   .phase = fxb_swarm_random(swarm, i, SHADE)};
    set_axes(&dot, (fxb_vec2){fxb_cos_turns(spin), fxb_sin_turns(spin)}, 1.3f * f->radius,
             f->radius * (0.35f + 0.6f * facing));
    return dot;
}

/* 0 at the frame's sides and beyond them, where a particle would else be cut in half. */
static float room_in(const fxb_image *frame, fxb_projected at) {
    const float x = fxb_minf(at.pixel.x, (float)frame->width - at.pixel.x);
    const float y = fxb_minf(at.pixel.y, (float)frame->height - at.pixel.y);
    return at.scale > 0 ? fx_smooth(fxb_minf(x, y) / (0.04f * at.scale)) : 0;
}

static bool find_dot(const fxb_swarm *swarm, int i, float progress, fxb_projection projection,
                     const fxb_image *frame, fxb_dot *dot) {
    const float birth = swarm->sparks[i].birth;
    const float life = swarm->params.life * random_in(swarm, i, LIFE, 0.35f, 1);
    if (progress <= birth || progress >= fxb_minf(birth + life, 1)) {
        return false;
    }
    flight f = {.t = (progress - birth) / swarm->params.life,
                .age = (progress - birth) / fxb_minf(life, 1 - birth)};
    f.at = projection.project(projection.state, position_at(swarm, i, f.t));
    const float fade = room_in(frame, f.at) * fx_smooth(3 * (1 - f.age)) * fx_smooth(20 * f.age);
    if (fade == 0) {
        return false;
    }
    const fxb_vec2 next = projection.project(projection.state, position_at(swarm, i, f.t + 0.03f)).pixel;
    const float size = fxb_swarm_random(swarm, i, SIZE);
    f.motion = (fxb_vec2){next.x - f.at.pixel.x, next.y - f.at.pixel.y};
    f.radius = swarm->params.size * f.at.scale * (0.45f + 0.55f * size * size);
    *dot = swarm->kind == FXB_EMBERS ? ember(swarm, i, &f) : flake(swarm, i, &f);
    dot->color.a *= fade;
    return true;
}

static void draw_band(const fxb_dot *dots, int count, int top, const fxb_frame *frame) {
    const fxb_particle_kernels *kernels = FXB_KERNELS(fxb_particle_kernels);
    const int bottom = fxb_mini(top + BAND_ROWS, frame->color.height);
    for (const fxb_dot *dot = dots; dot < dots + count; dot++) {
        const fxb_rect bounds = dot->bounds;
        const int left = fxb_maxi(bounds.x, 0);
        const int width = fxb_mini(bounds.x + bounds.width, frame->color.width) - left;
        for (int y = fxb_maxi(bounds.y, top); y < fxb_mini(bounds.y + bounds.height, bottom); y++) {
            kernels->dot(dot, left, y, width, fxb_pixel_row(&frame->color, y) + left,
                         (uint8_t *)fxb_image_row(&frame->strength, y) + left);
        }
    }
}

void fxb_swarm_draw(const fxb_swarm *swarm, float progress, fxb_projection projection,
                    const fxb_frame *frame) {
    int count = 0;
    for (int i = 0; i < swarm->count; i++) {
        count += find_dot(swarm, i, progress, projection, &frame->color, &swarm->dots[count]);
    }
    if (count == 0) {
        return;
    }
    const int height = frame->color.height;
#pragma omp parallel for schedule(dynamic) num_threads(fxb_threads_for(frame->color.width, height))
    for (int top = 0; top < height; top += BAND_ROWS) {
        draw_band(swarm->dots, count, top, frame);
    }
}
