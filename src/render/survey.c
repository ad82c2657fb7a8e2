/*
 * What a dissolve needs to know of its sprite, measured on a coarse grid: the ranges that stretch the live
 * field over the visible shape, and where and when particles leave the front.
 */
#include "render/sprite.h"

#define GRID_SIDE 192
#define BINS 4096

typedef struct {
    fxb_sprite *sprite;
    fxb_size size;
    int count;
    float *x, *y;
    float *cover;  /* the sprite's mean alpha */
    float *weight; /* how much each cell counts */
    float *values;
} grid;

static void measure_cover(const grid *g, const fxb_image *shape) {
#pragma omp parallel for num_threads(fxb_threads_for(shape->width, shape->height))
    for (int i = 0; i < g->count; i++) {
        const int column = i % g->size.width;
        const int row = i / g->size.width;
        const int left = column * shape->width / g->size.width;
        const int right = (column + 1) * shape->width / g->size.width;
        const int top = row * shape->height / g->size.height;
        const int bottom = (row + 1) * shape->height / g->size.height;
        int sum = 0;
        for (int y = top; y < bottom; y++) {
            const uint8_t *pixels = (const uint8_t *)fxb_pixel_row(shape, y);
            for (int x = left; x < right; x++) {
                sum += pixels[4 * x + 3];
            }
        }
        g->cover[i] = g->weight[i] = (float)sum / (float)(255 * (right - left) * (bottom - top));
        g->x[i] = ((float)column + 0.5f) / (float)g->size.width;
        g->y[i] = 1 - ((float)row + 0.5f) / (float)g->size.height;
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

/* What lies inside the distance field counts as visible too, so clouds that share one get one range. */
static fxb_range measure_sdf(const grid *g, bool inside_high) {
    fxb_shading_fetch(&g->sprite->shading, FXB_SLOT_SDF, g->x, g->y, g->count, g->values);
    for (int i = 0; i < g->count; i++) {
        if (inside_high ? g->values[i] > 0.5f : g->values[i] < 0.5f) {
            g->weight[i] = 1;
        }
    }
    const fxb_range range = range_of(g, g->values);
    return inside_high ? (fxb_range){range.high, range.low} : range;
}

static void read_field(const grid *g, float progress) {
    fxb_sprite *sprite = g->sprite;
    fxb_sprite_set_moment(sprite, fxb_effect_moment(&sprite->setup, progress));
    for (int i = 0; i < g->count; i += FXB_BLOCK) {
        const int count = fxb_mini(FXB_BLOCK, g->count - i);
        sprite->shader->field(&sprite->shading, g->x + i, g->y + i, count, g->values + i);
    }
}

static float level_at(void *state, float share) {
    const grid *g = state;
    read_field(g, share);
    return quantile(g, g->values, share);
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

/* The progress at which the burn reaches a point, by bisection, as a live field moves meanwhile. */
static float moment_of_burning(fxb_sprite *sprite, float x, float y) {
    fxb_range within = {0, 1};
    for (int step = 0; step < 12; step++) {
        const float middle = (within.low + within.high) / 2;
        float field = 0;
        fxb_sprite_set_moment(sprite, fxb_effect_moment(&sprite->setup, middle));
        sprite->shader->field(&sprite->shading, &x, &y, 1, &field);
        *(field > burn_threshold(sprite->shading.uniforms.burn) ? &within.low : &within.high) = middle;
    }
    return within.high;
}

static void place_sparks(const grid *g, double total, fxb_swarm *swarm) {
    const float aspect = g->sprite->facts.aspect;
    const int wanted = total > 0 ? swarm->params.count : 0;
    double passed = g->weight[0];
    for (int cell = 0; swarm->count < wanted; swarm->count++) {
        const int i = swarm->count;
        const double at = total * (i + (double)fxb_swarm_random(swarm, i, 0)) / wanted;
        while (passed <= at && cell + 1 < g->count) {
            passed += g->weight[++cell];
        }
        const float x = g->x[cell] + (fxb_swarm_random(swarm, i, 1) - 0.5f) / (float)g->size.width;
        const float y = g->y[cell] + (fxb_swarm_random(swarm, i, 2) - 0.5f) / (float)g->size.height;
        swarm->sparks[i] = (fxb_spark){{x * fx_sprite_width(aspect), y * fx_sprite_height(aspect), 0},
                                       moment_of_burning(g->sprite, x, y)};
    }
}

static fxb_size grid_size(const fxb_image *shape) {
    const int longer = fxb_maxi(fxb_maxi(shape->width, shape->height), GRID_SIDE);
    return (fxb_size){fxb_ceil_div(shape->width * GRID_SIDE, longer),
                      fxb_ceil_div(shape->height * GRID_SIDE, longer)};
}

static void survey(grid *g, const fxb_image *shape, bool inside_high) {
    fxb_sprite *sprite = g->sprite;
    measure_cover(g, shape);
    sprite->facts.extent = range_of(g, g->y);
    if (sprite->facts.filled[FXB_SLOT_SDF]) {
        sprite->facts.sdf = measure_sdf(g, inside_high);
    }
    if (!sprite->facts.filled[FXB_SLOT_DISSOLVE]) {
        fxb_effect_measure_field(&sprite->facts, level_at, g);
    }
    if (sprite->setup.embers.count || sprite->setup.ash.count) {
        const double total = weigh_by_slope(g);
        place_sparks(g, total, &sprite->embers);
        place_sparks(g, total, &sprite->ash);
    }
}

fxb_status fxb_sprite_survey(fxb_sprite *sprite, const fxb_image *shape, bool inside_high, fxb_error *error) {
    const fxb_size size = grid_size(shape);
    const int count = size.width * size.height;
    fxb_arena scratch = {0};
    float *planes = FXB_NEW(&scratch, float, 5 * count);
    if (!planes) {
        return FXB_NO_MEMORY(error);
    }
    grid g = {sprite,
              size,
              count,
              planes,
              planes + count,
              planes + 2 * count,
              planes + 3 * count,
              planes + 4 * count};
    survey(&g, shape, inside_high);
    fxb_arena_free(&scratch);
    return FXB_OK;
}
