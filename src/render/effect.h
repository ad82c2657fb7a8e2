/*
 * The kinds of effect: their settings, the textures that they read and the numbers that their maths takes.
 *
 * The per-pixel maths is in src/effect/NAME.inc, after common.inc, written in the subset that C, GLSL, HLSL
 * and Godot's shading language share. The renderer compiles that text and exported shaders embed it. Around
 * it, each language supplies:
 *
 *   - a prelude, as src/effect/prelude.h does for C;
 *   - `struct fx_NAME`, with one float for each of the effect's uniforms, which the functions take as `u`;
 *   - a wrapper that fetches textures and writes the pixel. Each .inc file begins with its steps.
 *
 * In those steps (x, y) is the pixel's place in the picture: (0, 0) bottom left, y up. `picture(x, y)` is
 * the sprite or screen in linear light with straight alpha, bilinear and clamped. A slot's name stands for
 * one channel of its texture, bilinear with its declared wrap, read at (x, y) * uv_scale + uv_offset, and for
 * 0.5 if the slot is empty. The result is linear with straight alpha, and is clamped to 0..1 when written.
 */
#ifndef FXBAKE_RENDER_EFFECT_H
#define FXBAKE_RENDER_EFFECT_H

#include "render/mesh/params.h"
#include "render/post/params.h"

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
    bool strays;     /* it would not keep time by itself, even on an evenly paced map */
    bool ground;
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

/* The shares of the shape at which a live field is held to an even pace. */
#define FXB_PACE_KNOTS 5
extern const float fxb_pace_shares[FXB_PACE_KNOTS];

/* The front's lead on progress is measured at this many moments; fx_knot places them. */
#define FXB_LEAD_KNOTS 24

/* The share of a shape that may lie beyond each end of a range, lest an effect idle over a few specks. */
#define FXB_OUTLIERS 0.001f

/* What is measured from the input and its textures. A range that was not measured is 0..1. */
typedef struct {
    float aspect;     /* width over height */
    fxb_range sdf;    /* stored values at the deepest point (`low`) and at the visible rim (`high`) */
    fxb_range extent; /* y of the shape's bottom and top */
    fxb_range field;  /* of the live field's sum */
    float pace[FXB_PACE_KNOTS]; /* each of those quantiles of the stretched sum, less its share; else 0 */
    float lead[FXB_LEAD_KNOTS]; /* what the front needs to keep time; else 0 */
    bool filled[FXB_SLOT_COUNT];
} fxb_effect_facts;

typedef struct {
    const char *name;
    const char *help;
} fxb_uniform;

/* Every effect's uniforms begin with progress, time and aspect. The rest belong to the material. */
enum { FXB_UNIFORM_PROGRESS };

#define FXB_MAX_UNIFORMS 80

typedef struct {
    const char *name;
    const char *help;
    const fxb_param_group *params;
    bool screen; /* distorts a whole picture, where the others dissolve a shape */
    const fxb_uniform *uniforms;
    int uniform_count;
    fxb_effect_setup (*setup)(const void *params);
    /* Sets `uniform_count` values. Of the constants, only the centre of a roar with a keyed target moves. */
    void (*fill)(const void *params, const fxb_effect_facts *facts, fxb_moment moment, float *values);
} fxb_effect_type;

extern const fxb_effect_type fxb_cloud_effect, fxb_burn_effect, fxb_roar_effect;

/* An effect with its settings. */
typedef struct {
    const fxb_effect_type *type;
    const void *params;
} fxb_effect;

/* How a renderer looks at its shape, under the facts as they then stand. */
typedef struct {
    /* The field's value that `share` of the shape lies below. Noise scrolls, so it looks at progress `share`.
     */
    float (*level_at)(void *state, float share);
    /* The alpha that is left, in any unit. NULL if the shape is not to keep time by itself. */
    float (*left_at)(void *state, float progress);
    void *state;
} fxb_gauge;

/* Sets the facts' `field`, `pace` and `lead`, by which a dissolve keeps time. */
void fxb_effect_measure(const fxb_effect_setup *setup, fxb_gauge gauge, fxb_effect_facts *facts);

/* The range, or 0..1 if it is so narrow that stretching it would only magnify rounding. */
fxb_range fxb_range_usable(fxb_range range);

/* Frame `index` of `count`: the first is at the start of the curve and the last at its end. */
fxb_moment fxb_effect_frame(const fxb_effect_setup *setup, int index, int count);

/* A single frame, timed as if the curve were linear. */
fxb_moment fxb_effect_moment(const fxb_effect_setup *setup, float progress);

#endif
