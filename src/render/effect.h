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
 * On a picture, (0, 0) is the bottom left and (1, 1) the top right. The picture is read in linear light with
 * straight alpha, bilinear and clamped. A slot is one channel of a texture, read bilinear with its declared
 * wrap at (x, y) * uv_scale + uv_offset; an empty one reads as 0.5. The result is linear with straight alpha,
 * and is clamped to 0..1 when written.
 */
#ifndef FXBAKE_RENDER_EFFECT_H
#define FXBAKE_RENDER_EFFECT_H

#include "image/field.h"
#include "render/mesh/params.h"
#include "render/post/params.h"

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
    fxb_color lamp; /* the linear light that a mesh's front casts on the ground; alpha is its brightness */
    float translucency; /* the share of the key light that reaches a mesh's shadowed parts */
    fxb_mesh_params mesh;
    fxb_slot_use slots[FXB_SLOT_COUNT];
    fxb_post_params post;
    fxb_particle_params embers, ash;
} fxb_effect_setup;

typedef struct {
    float progress; /* 0..1 */
    float time;     /* seconds */
} fxb_moment;

typedef struct {
    float low, high;
} fxb_range;

/* A live field is held to an even pace at this many shares of the shape. */
#define FXB_PACE_KNOTS 5

/* A front's timing is corrected at this many moments; fx_knot places them. */
#define FXB_RETIME_KNOTS 24

/* What is measured from the input and its textures. A range that was not measured is 0..1. */
typedef struct {
    float aspect;     /* width over height */
    fxb_range sdf;    /* stored values at the deepest point (`low`) and at the visible rim (`high`) */
    fxb_range extent; /* y of the shape's bottom and top */
    fxb_range field;  /* of the live field's sum */
    float pace[FXB_PACE_KNOTS];     /* each of those quantiles of the stretched sum, less its share; else 0 */
    float retime[FXB_RETIME_KNOTS]; /* what is added to progress so that the front keeps time; else 0 */
    bool filled[FXB_SLOT_COUNT];
} fxb_measurements;

typedef struct {
    const char *name;
    const char *help;
} fxb_uniform;

/* Every effect's uniforms begin with progress, time and aspect. The rest belong to the material. */
#define FXB_FRAME_UNIFORMS(U) \
    U(progress, "0 is the start of the effect and 1 its end.") \
    U(time, "Seconds since the effect began.") \
    U(aspect, "The picture's width over its height.")

enum { FXB_UNIFORM_PROGRESS, FXB_UNIFORM_TIME, FXB_UNIFORM_ASPECT };

#define FXB_MAX_UNIFORMS 80

#define FXB_UNIFORM_AS_FIELD(name, help) float name;
#define FXB_UNIFORM_AS_ROW(name, help) {#name, help},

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
    fxb_effect_setup (*setup)(const void *params);
    /* Sets the uniforms' values. fxb_effect_fill then adds those of the frame, and a dissolve's timing. */
    void (*fill)(const void *params, const fxb_measurements *measured, fxb_moment moment, float *values);
    const fxb_effect_kernels *(*kernels)(void); /* for the instruction set in use */
    const fxb_effect_seam *seam;                /* or NULL */
} fxb_effect_type;

/* An effect with its settings. */
typedef struct {
    const fxb_effect_type *type;
    const void *params;
} fxb_effect;

/* Sets the values of all its uniforms. */
void fxb_effect_fill(fxb_effect effect, const fxb_measurements *measured, fxb_moment moment, float *values);

/* Frame `index` of `count`: the first is at the start of the curve and the last at its end. */
fxb_moment fxb_effect_frame(const fxb_effect_setup *setup, int index, int count);

/* A single frame, timed as if the curve were linear. */
fxb_moment fxb_effect_moment(const fxb_effect_setup *setup, float progress);

#endif
