/*
 * What the noise kernels share. Gradient noise is after Perlin ("Improving Noise", 2002), tiling simplex
 * lattices after Gustavson and McEwan ("Tiling Simplex Noise and Flow Noise in Two and Three Dimensions",
 * 2022) and cellular noise after Worley ("A Cellular Texture Basis Function", 1996). Hashes stand in for
 * their tables, so nothing gathers.
 */
#ifndef FXBAKE_BAKE_NOISE_LATTICE_H
#define FXBAKE_BAKE_NOISE_LATTICE_H

#include "bake/noise/noise_kernel.h"

#define ROOT_THREE 1.73205081f
#define FLAT_SIMPLEX_SCALE 14.0f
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

/* The same for a simplex lattice, whose points lie half a cell apart along each axis. */
FXB_INLINE uint32_t half_key_of(place at, int step, fxb_noise_axis axis, uint32_t factor) {
    return wrap(2 * at.cell + step, 2 * axis.cells) * factor;
}

FXB_INLINE fxb_vec3 gradient_of(uint32_t key, bool solid) {
    const uint32_t angle = scramble(key);
    /* An even height gives an even spread over the sphere. */
    const float z = solid ? signed_unit((angle ^ (angle >> 16)) << 20) : 0.0f;
    const float radius = solid ? sqrtf(1.0f - z * z) : 1.0f;
    return (fxb_vec3){radius * rough_sine(angle + 0x40000000U), radius * rough_sine(angle), z};
}

/* What a simplex corner adds, with the terms in x worked out. */
typedef struct {
    float reach, level; /* at the corner's own y and z */
    float y, z;         /* of its gradient */
} surflet;

/* `key` is of the corner's y and z. */
FXB_INLINE surflet surflet_of(fxb_octave octave, place x, int half_cells, uint32_t key, bool solid) {
    const float dx = x.within - 0.5f * (float)half_cells;
    const fxb_vec3 gradient =
        gradient_of(octave.seed ^ half_key_of(x, half_cells, octave.x, KEY_X) ^ key, solid);
    return (surflet){(solid ? 0.5f : 0.75f) - dx * dx, gradient.x * dx, gradient.y, gradient.z};
}

/* max(a - b, 0). gcc 12 makes three instructions of that form, and two of this. */
FXB_INLINE float excess(float a, float b) {
    return fxb_maxf(a, b) - b;
}

FXB_INLINE float surflet_at(surflet corner, float dy, bool solid, float dz) {
    const float reach = solid ? excess(corner.reach - dy * dy, dz * dz) : excess(corner.reach, dy * dy);
    const float level = corner.level + corner.y * dy;
    return solid ? reach * reach * reach * (level + corner.z * dz) : reach * reach * (reach * reach) * level;
}

/* The point that a cell holds, with the term in x worked out. */
typedef struct {
    float dx_squared;
    float y, z; /* from the cell's middle */
    float value;
} site;

FXB_INLINE site site_of(fxb_octave octave, place x, int step, uint32_t key) {
    const uint32_t bits = scramble(octave.seed ^ key ^ key_of(x, step, octave.x, KEY_X));
    const float dx = 0.5f * signed_unit(bits) + ((float)step + 0.5f - x.within);
    return (site){dx * dx, 0.5f * signed_unit(bits << 10), 0.5f * signed_unit(bits << 20),
                  signed_unit(scramble(bits))};
}

/* Squared distances to the two nearest sites, and the value of the first. */
typedef struct {
    float first, second, value;
} nearest;

/* Distances count up to one cell: that far, the cells around are sure to hold the site. */
FXB_INLINE nearest none_met(fxb_noise_kind kind) {
    return (nearest){kind == FXB_NOISE_FLAT_CELLS ? FLT_MAX : 1.0f, 1.0f, 0.0f};
}

/* `y` and `z` lead to the middle of the site's cell. */
FXB_INLINE nearest meet(nearest found, site next, float y, bool solid, float z) {
    const float flat = next.dx_squared + (next.y + y) * (next.y + y);
    const float squared = solid ? flat + (next.z + z) * (next.z + z) : flat;
    return (nearest){fxb_minf(found.first, squared), fxb_minf(found.second, fxb_maxf(found.first, squared)),
                     squared < found.first ? next.value : found.value};
}

FXB_INLINE float cellular_value(fxb_noise_kind kind, nearest found) {
    return kind == FXB_NOISE_FLAT_CELLS   ? found.value
           : kind == FXB_NOISE_CELL_EDGES ? 2.0f * (sqrtf(found.second) - sqrtf(found.first)) - 1.0f
                                          : 2.0f * sqrtf(found.first) - 1.0f;
}

FXB_INLINE float white_at(uint32_t key) {
    return signed_unit(scramble(scramble(key)));
}

/* For a value that is weighted already. */
FXB_INLINE float fold(fxb_fractal fractal, float value, float weight) {
    const float crest = weight - fabsf(value);
    return fractal == FXB_FRACTAL_FBM      ? value
           : fractal == FXB_FRACTAL_BILLOW ? weight - 2.0f * crest
                                           : 2.0f / weight * crest * crest - weight;
}

FXB_INLINE void add_folded(fxb_fractal fractal, float weight, const float *octave, int count,
                           float *restrict sum) {
    for (int i = 0; i < count; i++) {
        sum[i] += fold(fractal, weight * octave[i], weight);
    }
}

#endif
