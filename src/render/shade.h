/* What an effect's kernels are given and what they supply, with helpers for writing them. */
#ifndef FXBAKE_RENDER_SHADE_H
#define FXBAKE_RENDER_SHADE_H

#include "image/pixel.h"
#include "render/prelude.h"
#include "render/smear.h"

/* The most points of a mesh that are shaded at once. */
enum { FXB_BATCH = 128 };
_Static_assert(FXB_BATCH >= FXB_BLOCK, "a batch must hold a block");

/* Where a dissolve's front stands at one moment. */
typedef struct {
    float middle; /* the value of the field that is half gone */
    float reach;  /* the place within the front at which the surface is untouched */
    float gone;   /* whatever the detail, all has gone where the field is at most this, */
    float bare;   /* or this on a mesh, where no halo lingers, */
    float whole;  /* and nothing is touched where it is at least this */
} fxb_threshold;

/* All that an effect needs to know of one moment. */
typedef struct {
    fxb_effect effect;
    const fxb_effect_kernels *kernels;
    float uniforms[FXB_MAX_UNIFORMS];
    fxb_threshold threshold; /* of a dissolve */
    bool blown;              /* move_sprite applies */
    bool raw;                /* the field is wanted before it is equalized */
    fxb_sampler slots[FXB_SLOT_COUNT];
    fxb_color_sampler picture; /* only if the effect displaces it, or shimmers */
    const fxb_sampler_kernels *sampling;
    const fxb_smear_kernels *smearing;
    const struct fxb_fetch_kernels *fetch;
} fxb_shading;

/* Up to FXB_BLOCK points of a sprite, or FXB_BATCH of a mesh. */
typedef struct {
    int count;
    const float *u, *v;             /* where the textures that were baked for it are read */
    const float *x, *y;             /* 0..1 across the picture, or across the cube round a mesh */
    const float *z;                 /* in a mesh's cube */
    const float *shown_x, *shown_y; /* where a sprite reads noise, which stays put if the picture moves */
    const struct fxb_surface_points *surface; /* these two serve a mesh's own fetches */
    const struct fxb_mesh_shading *mesh;
} fxb_effect_points;

/* The reads that differ between a sprite and a mesh. */
typedef struct fxb_fetch_kernels {
    void (*shape)(const fxb_shading *shading, const fxb_effect_points *points, float *sdf, float *height);
    void (*layer)(const fxb_shading *shading, const fxb_effect_points *points, fxb_slot slot,
                  const fx_layer *layer, float *values);
    /* What the free field needs: the points' places, and a layer of the noise that is fixed to them. */
    void (*places)(const fxb_shading *shading, const fxb_effect_points *points, const fx_layer *layer,
                   float places[3][FXB_BATCH], float *noise);
} fxb_fetch_kernels;

/* Up to FXB_BLOCK neighbouring pixels of one row. */
typedef struct {
    int count;
    const float *x, *y;
    const uint32_t *picture;
    uint32_t *color;
    uint8_t *strength;
} fxb_block;

/* What a dissolve does at points of a mesh, in the words of dissolve.inc. */
typedef struct {
    float field[FXB_BATCH], fine[FXB_BATCH], front[FXB_BATCH], alpha[FXB_BATCH], strength[FXB_BATCH];
} fxb_front_samples;

/* Points of a mesh that show. */
typedef struct {
    float x[FXB_BATCH], y[FXB_BATCH], z[FXB_BATCH]; /* in the world */
    float normal[3][FXB_BATCH];                     /* the model's own, on the side that shows */
    float color[3][FXB_BATCH];                      /* the surface's, linear; then as it is seen */
    float light[3][FXB_BATCH], kept[FXB_BATCH];     /* as in fx_shade, but linear */
    float front[FXB_BATCH], fine[FXB_BATCH];
    float inside[FXB_BATCH]; /* 1 for a back face that shows through a hole */
    int count;
} fxb_fragments;

/* Where a sprite's pixels were blown from, and what then multiplies their alpha. */
typedef struct {
    float x[FXB_BLOCK], y[FXB_BLOCK], border[FXB_BLOCK];
} fxb_sources;

/* Weighted samples of a shape, which stand for all of it when its timing is measured. */
typedef struct {
    float *field, *fine, *weight;
    int count;
} fxb_probes;

/* A screen effect has only the first. A dissolve takes most from dissolve/kernel_template.h. */
struct fxb_effect_kernels {
    void (*shade_picture)(const fxb_shading *shading, const fxb_block *block);
    fxb_threshold (*threshold)(const float *uniforms);
    /* The field before any detail, and that detail. */
    void (*sample_field)(const fxb_shading *shading, const fxb_effect_points *points, float *field);
    void (*sample_detail)(const fxb_shading *shading, const fxb_effect_points *points, float *fine);
    /* The weighted sum of the alpha that is left. `spills` counts the halo, as a sprite does. */
    float (*coverage)(const float *uniforms, const fxb_probes *probes, bool spills);
    void (*sample_mesh)(const fxb_shading *shading, const fxb_effect_points *points,
                        fxb_front_samples *samples);
    /* The most that the field can be at a mesh's points, or anywhere between them, whatever the textures. */
    void (*bound_field)(const fxb_shading *shading, const fxb_effect_points *points, float *most);
    /* Changes the fragments' colours before they are lit, and sets their own light. */
    void (*shade_mesh)(const fxb_shading *shading, fxb_fragments *fragments);
    /* The wind. The second adds to the vertices' places in the world. */
    void (*move_sprite)(const fxb_shading *shading, const fxb_effect_points *shown, fxb_sources *sources);
    void (*move_mesh)(const fxb_shading *shading, const fxb_effect_points *points, const float *front,
                      fxb_vec3 *places);
};

FXB_MUST_USE fxb_status fxb_shading_open(const fxb_scene *scene, const fxb_fetch_kernels *fetch,
                                         fxb_arena *arena, fxb_shading *shading, fxb_error *error);

/* Sets the uniforms and the threshold. */
void fxb_shading_set_moment(fxb_shading *shading, const fxb_measurements *measured, fxb_moment moment);

FXB_INLINE fxb_effect_points fxb_sprite_points(const float *x, const float *y, int count) {
    return (fxb_effect_points){.count = count, .u = x, .v = y, .x = x, .y = y, .shown_x = x, .shown_y = y};
}

FXB_INLINE fxb_effect_points fxb_blown_points(const fxb_effect_points *shown, const fxb_sources *from) {
    fxb_effect_points points = fxb_sprite_points(from->x, from->y, shown->count);
    points.shown_x = shown->x;
    points.shown_y = shown->y;
    return points;
}

FXB_INLINE void fxb_shading_fetch(const fxb_shading *shading, fxb_slot slot, const float *x, const float *y,
                                  int count, float *values) {
    shading->sampling->fetch(&shading->slots[slot], x, y, count, values);
}

FXB_INLINE void fxb_block_clear(const fxb_block *block) {
    memset(block->color, 0, (size_t)block->count * sizeof *block->color);
    memset(block->strength, 0, (size_t)block->count);
}

FXB_INLINE void fxb_block_keep(const fxb_block *block) {
    const fxb_block b = *block;
    FXB_EACH(i, b.count) {
        b.color[i] = fxb_pixel_visible(b.picture[i]);
    }
    memset(b.strength, 0, (size_t)b.count);
}

FXB_INLINE bool fxb_any_above(const float *values, int count, float level) {
    int any = 0;
    for (int i = 0; i < count; i++) {
        any |= values[i] > level;
    }
    return any;
}

FXB_INLINE bool fxb_field_is_whole(const fxb_shading *shading, const float *field, int count) {
    const float high = shading->threshold.whole;
    int any = 0;
    for (int i = 0; i < count; i++) {
        any |= field[i] < high;
    }
    return !any;
}

/* Kept out of the shading loops, where a byte store would make the compiler unroll them fourfold. */
FXB_INLINE void fxb_block_set_strength(const fxb_block *block, const float *strength) {
    const fxb_block b = *block;
    FXB_EACH(i, b.count) {
        b.strength[i] = (uint8_t)fxb_quantize(strength[i], 255);
    }
}

#endif
