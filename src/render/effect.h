/*
 * What an effect supplies, and all that the renderer, the exporter and verify know of it.
 *
 * Its per-pixel maths is in src/effects/NAME/NAME.inc, written in the subset that C, GLSL, HLSL and Godot's
 * shading language share. The renderer compiles that text and exported shaders embed it. Around it, each
 * language has:
 *
 *   - a prelude (prelude.h for C), and then common.inc;
 *   - `struct fx_effect`, with one float for each of the effect's uniforms, which the functions take as `u`;
 *   - a wrapper that fetches textures and writes the pixel: NAME_kernel.c for C and NAME.glsl for shaders.
 *
 * On a picture, (0, 0) is the bottom left and (1, 1) the top right. A place is measured from the shape's
 * centre in shares of its longer side, with y up. A slot is one channel of a texture, read bilinear with its
 * declared wrap at (x, y) * uv_scale + uv_offset; an empty one reads as 0.5. The maths works on encoded sRGB
 * colours with straight alpha, as a 2D engine holds them by default, so that its shader converts nothing.
 */
#ifndef FXBAKE_RENDER_EFFECT_H
#define FXBAKE_RENDER_EFFECT_H

#include "image/field.h"
#include "render/dissolve/params.h"
#include "render/mesh/params.h"
#include "render/post.h"

#include <string.h>

typedef enum {
    FXB_SLOT_DISSOLVE,
    FXB_SLOT_SDF,
    FXB_SLOT_HEIGHT,
    FXB_SLOT_NOISE,
    FXB_SLOT_DETAIL,
    FXB_SLOT_COUNT
} fxb_slot;

/* Also the name of the texture that fills the slot unless the effect names another. */
const char *fxb_slot_name(fxb_slot slot);

/* The type of texture that a slot is for. */
const char *fxb_slot_type(fxb_slot slot);

typedef enum { FXB_SLOT_UNUSED, FXB_SLOT_OPTIONAL, FXB_SLOT_NEEDED } fxb_slot_need;

typedef struct {
    fxb_slot_need need;
    const char *key; /* the group of settings that chooses the texture */
    fxb_source source;
    int channel; /* 0 to 3, or -1 to find it */
} fxb_slot_use;

/* What the settings ask of a renderer, in the same form for every effect. */
typedef struct {
    float duration; /* seconds */
    fxb_curve curve;
    fxb_source main;
    fxb_list others; /* fxb_source: further pictures, drawn behind the input */
    bool displaces;  /* it reads the picture away from the pixel, or blows a mesh along `drift` */
    fxb_vec2 drift;  /* how far a mesh has moved by the end, in its own sizes, which its framing allows for */
    bool needs_retiming; /* it would not keep time by itself, even on an evenly paced map */
    bool ground;
    fxb_mesh_params mesh;
    fxb_slot_use slots[FXB_SLOT_COUNT];
    fxb_post_params post;
    int field; /* FXB_FIELD_MAP and so on */
    fxb_free_params free;
    fxb_wind_params wind;
    bool snap;
    fxb_particle_params embers, ash;
} fxb_effect_setup;

typedef struct {
    float progress; /* 0..1 */
    float time;     /* seconds */
} fxb_moment;

typedef struct {
    float low, high;
} fxb_range;

/* Points of a shape are spread evenly over its alpha or surface, and so is any prefix of their list. */
typedef struct {
    float x, y, z; /* its place */
    float gone;    /* the progress at which it goes */
} fxb_point;

enum { FXB_SPRITE_POINTS = 512, FXB_MAX_POINTS = 1024, FXB_CLOCK_KNOTS = 129, FXB_FIELD_KNOTS = 4 };

/* What is measured from the input and its textures. A range that was not measured is 0..1. */
typedef struct {
    float aspect;     /* width over height */
    float pixels;     /* along a sprite's longer side; 0 for a mesh */
    float area;       /* the share of the square on its longer side that a sprite covers; 1 for a mesh */
    fxb_range sdf;    /* stored values at the deepest point (`low`) and at the visible rim (`high`) */
    fxb_range extent; /* y of the shape's bottom and top */
    float field[FXB_FIELD_KNOTS]; /* quantiles of a live or free field; see fx_equalize */
    float clock[FXB_CLOCK_KNOTS]; /* how far the front has come, at even steps of progress */
    fxb_point points[FXB_MAX_POINTS];
    uint8_t colors[FXB_MAX_POINTS][3]; /* of the shape at its points, encoded */
    int point_count;
    int ash_count, ember_count; /* particle k starts at point k modulo their count, and ash comes first */
    bool filled[FXB_SLOT_COUNT];
} fxb_measurements;

/* What a uniform changes with: time, the sprite or mesh, or only the preset. */
typedef enum { FXB_UNIFORM_MOMENT, FXB_UNIFORM_SHAPE, FXB_UNIFORM_LOOK } fxb_uniform_kind;

typedef struct {
    const char *name;
    const char *help;
    fxb_uniform_kind kind;
} fxb_uniform;

/* Every effect's first uniforms. */
#define FXB_FRAME_UNIFORMS(U) \
    U(MOMENT, progress, "0 is the start of the effect and 1 its end.") \
    U(MOMENT, time, "Seconds since the effect began.") \
    U(MOMENT, clock, "How far the front has come: the shape's clock table at this progress.") \
    U(MOMENT, seed, "Within 0..1; chooses other detail, other particles and another free field.") \
    U(SHAPE, aspect, "The picture's width over its height.")

enum { FXB_UNIFORM_PROGRESS, FXB_UNIFORM_TIME, FXB_UNIFORM_CLOCK, FXB_UNIFORM_SEED, FXB_UNIFORM_ASPECT };

#define FXB_COLOR_UNIFORMS(U, name, what) \
    U(LOOK, name##_r, "Red of " what ".") \
    U(LOOK, name##_g, "Green of " what ".") \
    U(LOOK, name##_b, "Blue of " what ".")

/* Their values, in an initializer. */
#define FXB_COLOR_VALUES(name, color) .name##_r = (color).r, .name##_g = (color).g, .name##_b = (color).b

/* One of the few uniforms of a look that an engine's editor shows. */
typedef struct {
    const char *group, *label;
    const char *uniform; /* of a colour, the name before _r, _g and _b */
    bool is_color;
    float min, max;
    const char *key; /* in the preset, below "effect"; NULL if the uniform is only a part of one */
} fxb_setting;

#define FXB_MAX_UNIFORMS 160

#define FXB_UNIFORM_AS_FIELD(kind, name, help) float name;
#define FXB_UNIFORM_AS_ROW(kind, name, help) {#name, help, FXB_UNIFORM_##kind},

/*
 * Declares fx_effect from a list of uniforms, and uniforms_of, which reads one from its values. With memcpy
 * in place of the cast, gcc 12 copies the whole struct for each block, which takes a tenth of a frame's time.
 */
#define FXB_DECLARE_UNIFORMS(LIST) \
    typedef struct __attribute__((may_alias)) { \
        LIST(FXB_UNIFORM_AS_FIELD) \
    } fx_effect; \
    FXB_INLINE fx_effect uniforms_of(const float *values) { \
        return *(const fx_effect *)values; \
    } \
    _Static_assert(sizeof(fx_effect) <= FXB_MAX_UNIFORMS * sizeof(float), "too many uniforms")

/* A place where an effect joins the two ends of a texture. verify checks that no line shows there. */
typedef struct {
    fxb_slot slot;
    const char *name;  /* of the check */
    const char *where; /* for its message, after "across" */
    /* The greatest step that is drawn there. `repeats` is the texture's wrap along u. */
    float (*greatest_step)(const void *params, const fxb_field *texture, bool repeats);
} fxb_effect_seam;

typedef struct fxb_effect_kernels fxb_effect_kernels; /* see shade.h */

typedef struct {
    const char *name; /* also of its folder and files */
    const char *help;
    const fxb_param_group *params;
    bool screen; /* distorts a whole picture, where the others dissolve a shape */
    bool soft;   /* its alpha is blended, where the others' is clipped */
    const fxb_uniform *uniforms;
    int uniform_count;
    const fxb_setting *settings;
    int setting_count;
    fxb_effect_setup (*setup)(const void *params);
    /* Sets the values of its own uniforms. fxb_effect_fill then adds those that effects share. */
    void (*fill)(const void *params, const fxb_measurements *measured, fxb_moment moment, float *values);
    const fxb_effect_kernels *(*kernels)(void); /* for the instruction set in use */
    const fxb_effect_seam *seam;                /* or NULL */
} fxb_effect_type;

/* An effect with its settings. */
typedef struct {
    const fxb_effect_type *type;
    const void *params;
    bool bare; /* without its particles, bloom, shimmer, grade and ground */
} fxb_effect;

fxb_effect_setup fxb_effect_setup_of(fxb_effect effect);

/* Sets the values of all its uniforms. */
void fxb_effect_fill(fxb_effect effect, const fxb_measurements *measured, fxb_moment moment, float *values);

/* Frame `index` of `count`: the first is at the start of the curve and the last at its end. */
fxb_moment fxb_effect_frame(const fxb_effect_setup *setup, int index, int count);

/* A single frame, timed as if the curve were linear. */
fxb_moment fxb_effect_moment(const fxb_effect_setup *setup, float progress);

#endif
