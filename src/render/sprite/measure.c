/*
 * What a dissolve needs to know of its sprite, measured on a coarse grid: the ranges that stretch the live
 * field over the visible shape, its timing, and where and when particles leave the front.
 */
#include "render/dissolve/timing.h"
#include "render/sprite/sprite.h"

#define GRID_SIDE 192
#define BINS 4096

/* A distance field that has this share of its inside beyond the sprite belongs to other sprites too. */
#define OUTSIDE_SHARE 0.02f

/* A sprite that covers less of the square on its longer side sheds fewer particles. */
#define FULL_AREA 0.4f

typedef struct {
    fxb_sprite *sprite;
    int cell; /* pixels a side */
    fxb_size size;
    int count;
    float *x, *y;
    float *cover;  /* the sprite's mean alpha */
    float *weight; /* how much each cell counts */
    float *values;
    uint32_t *picture; /* the cover, as pixels */
} grid;

static int alpha_at(const fxb_image *shape, fxb_rect cell, int index) {
    return fxb_pixel_alpha(fxb_pixel_row(shape, cell.y + index / cell.width)[cell.x + index % cell.width]);
}

static int sum_alpha(const fxb_image *shape, fxb_rect cell) {
    int sum = 0;
    for (int y = cell.y; y < cell.y + cell.height; y++) {
        for (int x = cell.x; x < cell.x + cell.width; x++) {
            sum += fxb_pixel_alpha(fxb_pixel_row(shape, y)[x]);
        }
    }
    return sum;
}

/*
 * A cell is probed at a pixel that moves from line to line, so that no straight stroke is missed. Unless the
 * picture is blown about, that is one which shows: beside a thin stroke the field is not the stroke's.
 */
static void measure_cell(const grid *g, const fxb_image *shape, bool blown, int i) {
    const int column = i % g->size.width;
    const int row = i / g->size.width;
    const fxb_rect cell = {column * g->cell, row * g->cell,
                           fxb_mini(g->cell, shape->width - column * g->cell),
                           fxb_mini(g->cell, shape->height - row * g->cell)};
    const int area = cell.width * cell.height;
    const int sum = sum_alpha(shape, cell);
    int probe = (column + row / g->cell) % cell.height * cell.width + row % cell.width;
    while (!blown && 2 * area * alpha_at(shape, cell, probe) < sum) {
        probe = (probe + 1) % area;
    }
    const int x = cell.x + probe % cell.width;
    const int y = cell.y + probe / cell.width;
    g->cover[i] = g->weight[i] = (float)sum / (float)(255 * g->cell * g->cell);
    g->picture[i] = fxb_pixel_bits(g->cover[i], 3);
    g->x[i] = ((float)x + 0.5f) / (float)shape->width;
    g->y[i] = 1 - ((float)y + 0.5f) / (float)shape->height;
}

static void measure_cover(const grid *g, const fxb_image *shape) {
    const bool blown = g->sprite->setup.displaces;
#pragma omp parallel for num_threads(fxb_threads_for(shape->width, shape->height))
    for (int i = 0; i < g->count; i++) {
        measure_cell(g, shape, blown, i);
    }
}

/* Of values in 0..1, the one that `share` of the visible shape lies below; 1 if nothing is visible. */
static float quantile(const grid *g, const float *values, float share) {
    double bins[BINS] = {0};
    double total = 0;
    for (int i = 0; i < g->count; i++) {
        bins[fxb_quantize(values[i], BINS - 1)] += g->weight[i];
        total += g->weight[i];
    }
    int bin = 0;
    double sum = bins[0];
    while (sum <= total * share && bin < BINS - 1) {
        sum += bins[++bin];
    }
    return (float)bin / (BINS - 1);
}

/* It is 0..1 if the values are all alike, or nothing is visible. */
static fxb_range range_of(const grid *g, const float *values) {
    return fxb_range_usable(
        (fxb_range){quantile(g, values, FXB_OUTLIERS), quantile(g, values, 1 - FXB_OUTLIERS)});
}

static bool is_inside(float sdf, bool inside_high) {
    return inside_high ? sdf > 0.5f : sdf < 0.5f;
}

static bool is_joined(const grid *g, bool inside_high) {
    int inside = 0;
    int outside = 0;
    for (int i = 0; i < g->count; i++) {
        inside += is_inside(g->values[i], inside_high);
        outside += is_inside(g->values[i], inside_high) && g->cover[i] == 0;
    }
    return (float)outside > OUTSIDE_SHARE * (float)inside;
}

/* Returns whether several sprites share the field. Its inside then stands for the shape, so all go in step.
 */
static bool measure_sdf(const grid *g, bool inside_high) {
    fxb_shading_fetch(&g->sprite->shading, FXB_SLOT_SDF, g->x, g->y, g->count, g->values);
    const bool joined = g->sprite->setup.others.count > 0 || is_joined(g, inside_high);
    for (int i = 0; joined && i < g->count; i++) {
        g->weight[i] = is_inside(g->values[i], inside_high);
    }
    const fxb_range range = range_of(g, g->values);
    g->sprite->measured.sdf = inside_high ? (fxb_range){range.high, range.low} : range;
    return joined;
}

static void go_to(fxb_sprite *sprite, float progress) {
    fxb_sprite_set_moment(sprite, fxb_effect_moment(&sprite->setup, progress));
}

static void read_field(const grid *g, float progress) {
    fxb_sprite *sprite = g->sprite;
    go_to(sprite, progress);
    for (int i = 0; i < g->count; i += FXB_BLOCK) {
        const fxb_effect_points points =
            fxb_sprite_points(g->x + i, g->y + i, fxb_mini(FXB_BLOCK, g->count - i));
        sprite->shading.kernels->sample_field(&sprite->shading, &points, g->values + i);
    }
}

static float quantile_at(void *state, float share) {
    const grid *g = state;
    read_field(g, share);
    return quantile(g, g->values, share);
}

static float coverage_at(void *state, float progress) {
    const grid *g = state;
    fxb_sprite *sprite = g->sprite;
    go_to(sprite, progress);
    int left = 0;
    for (int at = 0; at < g->count; at += FXB_BLOCK) {
        const int count = fxb_mini(FXB_BLOCK, g->count - at);
        uint32_t color[FXB_BLOCK];
        uint8_t strength[FXB_BLOCK];
        sprite->shading.kernels->shade_picture(
            &sprite->shading, &(fxb_block){count, g->x + at, g->y + at, g->picture + at, color, strength});
        for (int i = 0; i < count; i++) {
            left += fxb_pixel_alpha(color[i]);
        }
    }
    return (float)left;
}

/*
 * Weighs cells by the field's slope. Summed over a thin band of values, that is the length of the front there
 * (the coarea formula), so particles leave at a rate that follows it.
 */
static double weigh_by_slope(const grid *g) {
    const int width = g->size.width;
    double total = 0;
    read_field(g, 0.5f);
    for (int i = 0; i < g->count; i++) {
        const float dx = g->values[i + (i % width < width - 1)] - g->values[i - (i % width > 0)];
        const float dy =
            g->values[i + width < g->count ? i + width : i] - g->values[i >= width ? i - width : i];
        g->weight[i] = g->cover[i] * g->cover[i] * sqrtf(dx * dx + dy * dy);
        total += g->weight[i];
    }
    return total;
}

typedef struct {
    fxb_sprite *sprite;
    float x, y;
} place;

static bool is_intact(void *state, float progress) {
    const place *at = state;
    fxb_sprite *sprite = at->sprite;
    const fxb_effect_points point = fxb_sprite_points(&at->x, &at->y, 1);
    float field = 0;
    go_to(sprite, progress);
    sprite->shading.kernels->sample_field(&sprite->shading, &point, &field);
    return field > sprite->shading.threshold.value;
}

/* The share of the square on its longer side that the sprite covers. */
static float area_of(const grid *g) {
    const int side = fxb_maxi(g->size.width, g->size.height);
    double sum = 0;
    for (int i = 0; i < g->count; i++) {
        sum += g->cover[i];
    }
    return (float)(sum / (side * side));
}

static void place_particles(const grid *g, double total, fxb_emitter *emitter) {
    const float aspect = g->sprite->measured.aspect;
    const float shed = total > 0 ? fxb_saturate(area_of(g) / FULL_AREA) : 0;
    const int wanted = fxb_roundi(shed * (float)emitter->params.count);
    double passed = g->weight[0];
    for (int cell = 0; emitter->count < wanted; emitter->count++) {
        const int i = emitter->count;
        const double at = total * (i + (double)fxb_emitter_random(emitter, i, 0)) / wanted;
        while (passed <= at && cell + 1 < g->count) {
            passed += g->weight[++cell];
        }
        const float x = g->x[cell] + (fxb_emitter_random(emitter, i, 1) - 0.5f) / (float)g->size.width;
        const float y = g->y[cell] + (fxb_emitter_random(emitter, i, 2) - 0.5f) / (float)g->size.height;
        emitter->particles[i] = (fxb_particle){{x * fx_sprite_width(aspect), y * fx_sprite_height(aspect), 0},
                                               fxb_particle_birth(is_intact, &(place){g->sprite, x, y})};
    }
}

static void measure(grid *g, const fxb_image *shape, bool inside_high) {
    fxb_sprite *sprite = g->sprite;
    measure_cover(g, shape);
    sprite->measured.extent = range_of(g, g->y);
    const bool joined = sprite->measured.filled[FXB_SLOT_SDF] && measure_sdf(g, inside_high);
    fxb_timing_measure(&sprite->setup, (fxb_shape_statistics){quantile_at, joined ? NULL : coverage_at, g},
                       &sprite->measured);
    if (sprite->setup.embers.count || sprite->setup.ash.count) {
        const double total = weigh_by_slope(g);
        place_particles(g, total, &sprite->embers);
        place_particles(g, total, &sprite->ash);
    }
}

fxb_status fxb_sprite_measure(fxb_sprite *sprite, const fxb_image *shape, bool inside_high,
                              fxb_error *error) {
    const int cell = fxb_ceil_div(fxb_maxi(shape->width, shape->height), GRID_SIDE);
    const fxb_size size = {fxb_ceil_div(shape->width, cell), fxb_ceil_div(shape->height, cell)};
    const int count = size.width * size.height;
    fxb_arena scratch = {0};
    float *planes = FXB_NEW(&scratch, float, 5 * count);
    uint32_t *picture = FXB_NEW(&scratch, uint32_t, count);
    if (planes && picture) {
        grid g = {.sprite = sprite,
                  .cell = cell,
                  .size = size,
                  .count = count,
                  .x = planes,
                  .y = planes + count,
                  .cover = planes + 2 * count,
                  .weight = planes + 3 * count,
                  .values = planes + 4 * count,
                  .picture = picture};
        measure(&g, shape, inside_high);
    }
    const fxb_status status = planes && picture ? FXB_OK : FXB_NO_MEMORY(error);
    fxb_arena_free(&scratch);
    return status;
}
