/*
 * Gradient noise after Perlin ("Improving Noise", 2002), tiling simplex lattices after Gustavson and
 * McEwan ("Tiling Simplex Noise and Flow Noise in Two and Three Dimensions", 2022) and cellular noise after
 * Worley ("A Cellular Texture Basis Function", 1996). Hashes stand in for their tables, so nothing gathers.
 */
#include "bake/noise/noise_kernel.h"

#define KEY_X 0x9e3779b1U
#define KEY_Y 0x85ebca77U
#define KEY_Z 0xc2b2ae3dU
#define UNROLLED _Pragma("GCC unroll 4")

/* Its high bits are the well-mixed ones. */
FXB_INLINE uint32_t scramble(uint32_t key) {
    key = (key ^ (key >> 15)) * 0x2c1b3c6dU;
    return (key ^ (key >> 13)) * 0x297a2d39U;
}

/* The high bits as -1..1. */
FXB_INLINE float signed_unit(uint32_t bits) {
    return (float)(int32_t)bits * 0x1p-31f;
}

/* A parabola for the sine of an angle whose full turn is 2^32: directions need be even, not exact. */
FXB_INLINE float rough_sine(uint32_t angle) {
    const float t = signed_unit(angle);
    return 4.0f * t * (1.0f - fabsf(t));
}

FXB_INLINE float fade(float t) {
    return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

/* For a cell less than one period outside the lattice. */
FXB_INLINE uint32_t wrap(int cell, int cells) {
    const int lowered = cell >= cells ? cell - cells : cell;
    return (uint32_t)(cell < 0 ? cell + cells : lowered);
}

typedef struct {
    int cell;
    float within;
} place;

FXB_INLINE place place_of(float t, fxb_noise_axis axis) {
    const float at = t * axis.scale + axis.shift;
    return (place){(int)wrap((int)at, axis.cells), at - (float)(int)at};
}

/* The part of a hash that comes from one axis, `step` cells on. */
FXB_INLINE uint32_t key_of(place at, int step, fxb_noise_axis axis, uint32_t factor) {
    return (step ? wrap(at.cell + step, axis.cells) : (uint32_t)at.cell) * factor;
}

/* A linear function around a lattice point, within one plane of z. */
typedef struct {
    float level, x, y;
} facet;

FXB_INLINE fxb_vec3 gradient_of(uint32_t key, bool solid) {
    const uint32_t angle = scramble(key);
    /* An even height gives an even spread over the sphere. */
    const float z = solid ? signed_unit((angle ^ (angle >> 16)) << 20) : 0.0f;
    const float radius = solid ? sqrtf(1.0f - z * z) : 1.0f;
    return (fxb_vec3){radius * rough_sine(angle + 0x40000000U), radius * rough_sine(angle), z};
}

/* The scales bring all but the rarest peaks within -1..1. */
FXB_INLINE facet facet_of(fxb_noise_kind kind, uint32_t key, bool solid, float dz) {
    if (kind == FXB_NOISE_VALUE) {
        return (facet){signed_unit(scramble(key)), 0.0f, 0.0f};
    }
    const fxb_vec3 gradient = gradient_of(key, solid);
    const float scale = solid ? 1.5f : 1.33f;
    return (facet){solid ? scale * gradient.z * dz : 0.0f, scale * gradient.x, scale * gradient.y};
}

FXB_INLINE facet facet_at(fxb_noise_kind kind, fxb_octave octave, uint32_t key, bool solid, place z) {
    if (!solid) {
        return facet_of(kind, key, false, 0.0f);
    }
    const facet a = facet_of(kind, key ^ key_of(z, 0, octave.z, KEY_Z), true, z.within);
    const facet b = facet_of(kind, key ^ key_of(z, 1, octave.z, KEY_Z), true, z.within - 1.0f);
    const float t = fade(z.within);
    return (facet){fxb_lerp(a.level, b.level, t), fxb_lerp(a.x, b.x, t), fxb_lerp(a.y, b.y, t)};
}

/* The level and the slope along y, between two lattice points of a row. */
FXB_INLINE fxb_vec2 between(facet a, facet b, float within, float blend) {
    return (fxb_vec2){fxb_lerp(a.level + a.x * within, b.level - b.x + b.x * within, blend),
                      fxb_lerp(a.y, b.y, blend)};
}

FXB_INLINE fxb_vec2 row_at(fxb_noise_kind kind, fxb_octave octave, place x, uint32_t row_key, bool solid,
                           place z) {
    const facet a = facet_at(kind, octave, octave.seed ^ row_key ^ key_of(x, 0, octave.x, KEY_X), solid, z);
    const facet b = facet_at(kind, octave, octave.seed ^ row_key ^ key_of(x, 1, octave.x, KEY_X), solid, z);
    return between(a, b, x.within, fade(x.within));
}

FXB_INLINE float lattice_at(fxb_noise_kind kind, fxb_octave octave, place x, place y, bool solid, place z) {
    const fxb_vec2 upper = row_at(kind, octave, x, key_of(y, 0, octave.y, KEY_Y), solid, z);
    const fxb_vec2 lower = row_at(kind, octave, x, key_of(y, 1, octave.y, KEY_Y), solid, z);
    return fxb_lerp(upper.x + upper.y * y.within, lower.x + lower.y * (y.within - 1.0f), fade(y.within));
}

/* One simplex corner's part. It lies at (i, j, k) half cells from the low corner of the point's cell. */
FXB_INLINE float corner(fxb_octave octave, place x, place y, bool solid, place z, int i, int j, int k) {
    const float dx = x.within - 0.5f * (float)i;
    const float dy = (y.within - 0.5f * (float)j) * (solid ? 1.0f : 1.73205081f);
    const float dz = solid ? z.within - 0.5f * (float)k : 0.0f;
    const uint32_t key = octave.seed ^ wrap(2 * x.cell + i, 2 * octave.x.cells) * KEY_X ^
                         wrap(2 * y.cell + j, 2 * octave.y.cells) * KEY_Y ^
                         (solid ? wrap(2 * z.cell + k, 2 * octave.z.cells) * KEY_Z : 0);
    const fxb_vec3 gradient = gradient_of(key, solid);
    const float reach = fxb_maxf((solid ? 0.5f : 0.75f) - dx * dx - dy * dy - dz * dz, 0.0f);
    return reach * reach * reach * (solid ? 1.0f : reach) *
           (gradient.x * dx + gradient.y * dy + gradient.z * dz);
}

/* A cell is one triangle wide and two high: its corners and its centre are the lattice's points. */
FXB_INLINE float triangles_at(fxb_octave octave, place x, place y) {
    const float u = x.within + y.within;
    const float v = 2.0f * y.within;
    const int iu = (int)u;
    const int iv = (int)v;
    const int along_u = u - (float)iu >= v - (float)iv;
    const int i = 2 * iu - iv;
    return 14.0f * (corner(octave, x, y, false, y, i, iv, 0) +
                    corner(octave, x, y, false, y, i + 3 * along_u - 1, iv + 1 - along_u, 0) +
                    corner(octave, x, y, false, y, i + 1, iv + 1, 0));
}

/* The body-centred cubic lattice, cut into tetrahedra along the skewed axes u, v and w. */
FXB_INLINE float tetrahedra_at(fxb_octave octave, place x, place y, place z) {
    const float u = y.within + z.within;
    const float v = x.within + z.within;
    const float w = x.within + y.within;
    const int u_over_v = u - (float)(int)u >= v - (float)(int)v;
    const int v_over_w = v - (float)(int)v >= w - (float)(int)w;
    const int u_over_w = u - (float)(int)u >= w - (float)(int)w;
    float sum = 0.0f;
    UNROLLED for (int step = 0; step < 4; step++) {
        const int a = (int)u + (u_over_v + u_over_w + step > 2);
        const int b = (int)v + (1 - u_over_v + v_over_w + step > 2);
        const int c = (int)w + (2 - u_over_w - v_over_w + step > 2);
        sum += corner(octave, x, y, true, z, b + c - a, a + c - b, a + b - c);
    }
    return 38.0f * sum;
}

/* The least squared distance to the points of the nine cells around, in the layer `k` cells on. */
FXB_INLINE float nearest_in_layer(fxb_octave octave, place x, place y, bool solid, place z, int k) {
    const uint32_t layer_key = octave.seed ^ (solid ? key_of(z, k, octave.z, KEY_Z) : 0);
    float nearest = 1.0f;
    UNROLLED for (int j = -1; j <= 1; j++) {
        const uint32_t row_key = layer_key ^ key_of(y, j, octave.y, KEY_Y);
        UNROLLED for (int i = -1; i <= 1; i++) {
            const uint32_t bits = scramble(row_key ^ key_of(x, i, octave.x, KEY_X));
            const float dx = 0.5f * signed_unit(bits) + ((float)i + 0.5f - x.within);
            const float dy = 0.5f * signed_unit(bits << 10) + ((float)j + 0.5f - y.within);
            const float dz = 0.5f * signed_unit(bits << 20) + ((float)k + 0.5f - z.within);
            nearest = fxb_minf(nearest, solid ? dx * dx + dy * dy + dz * dz : dx * dx + dy * dy);
        }
    }
    return nearest;
}

/* The distance to the nearest point, up to one cell: that far, the cells around are sure to hold it. */
FXB_INLINE float cells_at(fxb_octave octave, place x, place y, bool solid, place z) {
    float nearest = nearest_in_layer(octave, x, y, solid, z, 0);
    if (solid) {
        nearest = fxb_minf(nearest, nearest_in_layer(octave, x, y, true, z, -1));
        nearest = fxb_minf(nearest, nearest_in_layer(octave, x, y, true, z, 1));
    }
    return 2.0f * sqrtf(nearest) - 1.0f;
}

FXB_INLINE float white_at(uint32_t key) {
    return signed_unit(scramble(scramble(key)));
}

FXB_INLINE float octave_at(fxb_noise_kind kind, fxb_octave octave, place x, place y, bool solid, place z) {
    switch (kind) {
    case FXB_NOISE_SIMPLEX:
        return solid ? tetrahedra_at(octave, x, y, z) : triangles_at(octave, x, y);
    case FXB_NOISE_CELLULAR:
        return cells_at(octave, x, y, solid, z);
    case FXB_NOISE_WHITE:
        return white_at(octave.seed ^ key_of(x, 0, octave.x, KEY_X) ^ key_of(y, 0, octave.y, KEY_Y) ^
                        key_of(z, 0, octave.z, KEY_Z));
    default:
        return lattice_at(kind, octave, x, y, solid, z);
    }
}

/* For a value that is weighted already. */
FXB_INLINE float fold(fxb_fractal fractal, float value, float weight) {
    const float crest = weight - fabsf(value);
    return fractal == FXB_FRACTAL_FBM      ? value
           : fractal == FXB_FRACTAL_BILLOW ? weight - 2.0f * crest
                                           : 2.0f / weight * crest * crest - weight;
}

FXB_INLINE void sample(fxb_noise_kind kind, fxb_octave octave, fxb_noise_points points, bool solid, int count,
                       float *restrict layer) {
    for (int i = 0; i < count; i++) {
        layer[i] = octave_at(kind, octave, place_of(points.x[i], octave.x), place_of(points.y[i], octave.y),
                             solid, solid ? place_of(points.z[i], octave.z) : (place){0});
    }
}

/* Constant arguments give each kind and dimension a loop of its own. */
#define SAMPLE_CASE(kind) \
    case kind: \
        points.z ? sample(kind, *octave, points, true, count, layer) \
                 : sample(kind, *octave, points, false, count, layer); \
        break

static void add_at(fxb_noise_kind kind, const fxb_octave *octave, fxb_noise_points points,
                   fxb_fractal fractal, int count, float *restrict sum) {
    float layer[FXB_NOISE_RUN];
    switch (kind) {
        SAMPLE_CASE(FXB_NOISE_PERLIN);
        SAMPLE_CASE(FXB_NOISE_SIMPLEX);
        SAMPLE_CASE(FXB_NOISE_VALUE);
        SAMPLE_CASE(FXB_NOISE_CELLULAR);
        SAMPLE_CASE(FXB_NOISE_WHITE);
    }
    const float weight = octave->weight;
    for (int i = 0; i < count; i++) {
        sum[i] += fold(fractal, weight * layer[i], weight);
    }
}

static void columns(const fxb_octave *octave, const float *x, int count, fxb_noise_columns *restrict result) {
    const fxb_noise_axis axis = octave->x;
    int cells[FXB_NOISE_RUN];
    *result = (fxb_noise_columns){.first_cell = (int)(x[0] * axis.scale + axis.shift)};
    for (int i = 0; i < count; i++) {
        cells[i] = (int)(x[i] * axis.scale + axis.shift) - result->first_cell;
        result->within[i] = place_of(x[i], axis).within;
        result->blend[i] = fade(result->within[i]);
    }
    for (int i = 0, start = 0; i < count; i++) {
        if (i == 0 || cells[i] != cells[start] || i == start + FXB_NOISE_CHUNK) {
            start = i;
            result->start[result->chunks] = (uint16_t)i;
            result->cell[result->chunks++] = (uint16_t)cells[i];
        }
    }
}

typedef struct {
    float level[FXB_NOISE_ROOM], x[FXB_NOISE_ROOM], y[FXB_NOISE_ROOM];
} facet_row;

FXB_INLINE void fill_facets(fxb_noise_kind kind, fxb_octave octave, int first, int count, int row, bool solid,
                            float z, facet_row *restrict facets) {
    const uint32_t row_key = octave.seed ^ (uint32_t)(row % octave.y.cells) * KEY_Y;
    const place depth = place_of(z, octave.z);
    for (int i = 0; i < count; i++) {
        const uint32_t cell = wrap((int)wrap(first + i, octave.x.cells), octave.x.cells);
        const facet point = facet_at(kind, octave, row_key ^ cell * KEY_X, solid, depth);
        facets->level[i] = octave.weight * point.level;
        facets->x[i] = octave.weight * point.x;
        facets->y[i] = octave.weight * point.y;
    }
}

static void line(fxb_noise_kind kind, const fxb_octave *octave, const fxb_noise_columns *run, int row,
                 const float *z, fxb_noise_line *restrict result) {
    facet_row facets;
    const int first = run->first_cell;
    const int count = (run->cell[run->chunks - 1] + 2 + 7) & ~7;
    if (kind == FXB_NOISE_VALUE) {
        z ? fill_facets(FXB_NOISE_VALUE, *octave, first, count, row, true, *z, &facets)
          : fill_facets(FXB_NOISE_VALUE, *octave, first, count, row, false, 0, &facets);
    } else {
        z ? fill_facets(FXB_NOISE_PERLIN, *octave, first, count, row, true, *z, &facets)
          : fill_facets(FXB_NOISE_PERLIN, *octave, first, count, row, false, 0, &facets);
    }
    for (int chunk = 0; chunk < run->chunks; chunk++) {
        const size_t cell = run->cell[chunk];
        const size_t start = run->start[chunk];
        const facet a = {facets.level[cell], facets.x[cell], facets.y[cell]};
        const facet b = {facets.level[cell + 1], facets.x[cell + 1], facets.y[cell + 1]};
#pragma omp simd
        for (size_t i = 0; i < FXB_NOISE_CHUNK; i++) {
            result->level[start + i] = between(a, b, run->within[start + i], run->blend[start + i]).x;
            result->slope[start + i] = between(a, b, run->within[start + i], run->blend[start + i]).y;
        }
    }
}

FXB_INLINE void sum_bands(const fxb_noise_band *bands, int octaves, fxb_fractal fractal, bool first,
                          int count, float *restrict sum) {
    float shares[3][4];
    for (int k = 0; k < octaves; k++) {
        const float t = fade(bands[k].below);
        shares[k][0] = 1.0f - t;
        shares[k][1] = (1.0f - t) * bands[k].below;
        shares[k][2] = t;
        shares[k][3] = t * (bands[k].below - 1.0f);
    }
    for (int i = 0; i < count; i++) {
        float total = first ? 0.0f : sum[i];
        UNROLLED for (int k = 0; k < octaves; k++) {
            const float upper =
                shares[k][0] * bands[k].upper->level[i] + shares[k][1] * bands[k].upper->slope[i];
            const float lower =
                shares[k][2] * bands[k].lower->level[i] + shares[k][3] * bands[k].lower->slope[i];
            total += fold(fractal, upper + lower, bands[k].weight);
        }
        sum[i] = total;
    }
}

/* Plain octaves go three or two to a loop, which saves most loads and stores of the sum. */
static void sum_between(const fxb_noise_band *bands, int octaves, fxb_fractal fractal, int count,
                        float *sum) {
    for (int k = 0; k < octaves; k++) {
        if (fractal != FXB_FRACTAL_FBM || k + 1 == octaves) {
            sum_bands(bands + k, 1, fractal, k == 0, count, sum);
        } else if (k + 3 == octaves) {
            sum_bands(bands + k, 3, FXB_FRACTAL_FBM, k == 0, count, sum);
            k += 2;
        } else {
            sum_bands(bands + k, 2, FXB_FRACTAL_FBM, k == 0, count, sum);
            k += 1;
        }
    }
}

static void mix_white(uint32_t seed, int x, int y, float share, int count, float *values) {
    const uint32_t row_key = seed ^ (uint32_t)y * KEY_Y;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        values[i] = fxb_lerp(values[i], white_at(row_key ^ (uint32_t)(x + i) * KEY_X), share);
    }
}

static void displace(const float *start, float strength, int count, float *push) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float moved = start[i] + push[i] * strength;
        push[i] = moved - (float)fxb_floori(moved);
    }
}

static void keep(const float *values, int count, float *copy, float *low, float *high) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float value = values[i];
        copy[i] = value;
        low[i] = fxb_minf(low[i], value);
        high[i] = fxb_maxf(high[i], value);
    }
}

static void finish(const float *source, float low, float scale, float contrast, int count, float *values) {
#pragma omp simd
    for (int i = 0; i < count; i++) {
        const float value = (source[i] - low) * scale;
        values[i] = fxb_minf(0.5f * (value + fabsf(value)), 1.0f);
    }
    if (contrast == 1.0f) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const float odds = fxb_pow((1.0f - values[i]) / fxb_maxf(values[i], FLT_MIN), contrast);
        values[i] = values[i] > 0.0f ? 1.0f / (1.0f + odds) : 0.0f;
    }
}

FXB_DEFINE_KERNELS(fxb_noise_kernels) = {columns,   line,     sum_between, add_at,
                                         mix_white, displace, keep,        finish};
