/* The cloud dissolve's settings, and the uniforms that they give. */
#include "effects/cloud/cloud.h"

#include "image/srgb.h"

enum { FROM_OUTSIDE, FROM_INSIDE };
enum { BIAS_DIRECTION, BIAS_TEXTURE };

#define EDGE_PARAMS(X, S) \
    X(S, FLOAT, width, "0.5", .min = 0, .max = 1, \
      .help = "Width of the soft edge, as a share of the field.") \
    X(S, FLOAT, swell, "0", .min = 0, .max = 1, \
      .help = "At 1 the edge is widest mid-way and narrows to nothing at both ends; at 0 it is constant.") \
    X(S, COLOR, color, "#bfe4ff", .help = "Colour of the glow at the front.") \
    X(S, FLOAT, brightness, "1", .min = 0, .max = 16, .help = "Brightness of the glow; 0 is none.") \
    X(S, FLOAT, dimming, "0.9", .min = 0, .max = 1, \
      .help = "How much dimmer the glow is on dark parts, so that smoke grows no pale halo.")
FXB_DECLARE_PARAMS(fxb_cloud_edge, EDGE_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_edge, EDGE_PARAMS, .finish = NULL);

#define SDF_PARAMS(X, S) \
    FXB_SLOT_PARAMS(X, S) \
    X(S, FLOAT, weight, "1", .min = 0, .max = 16, .help = "Its weight in the live field.") \
    X(S, CHOICE, from, "outside", .words = "outside|inside", .help = "Where the cloud starts to clear.")
FXB_DECLARE_PARAMS(fxb_cloud_sdf, SDF_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_sdf, SDF_PARAMS, .finish = NULL);

#define BIAS_PARAMS(X, S) \
    X(S, FLOAT, strength, "0", .min = -16, .max = 16, \
      .help = "Its weight in the live field; a negative one turns it round.") \
    X(S, FLOAT, direction, "up", .min = -360, .max = 360, .words = "right=0|up=90|left=180|down=270", \
      .help = "Which way the front moves, in degrees anticlockwise from the right.") \
    X(S, CHOICE, from, "direction", .words = "direction|texture", \
      .help = \
          "Whether the bias follows the direction or a gradient texture; naming a texture chooses that.") \
    FXB_SLOT_PARAMS(X, S)
FXB_DECLARE_PARAMS(fxb_cloud_bias, BIAS_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_bias, BIAS_PARAMS, .finish = NULL);

#define NOISE_PARAMS(X, S) \
    FXB_SLOT_PARAMS(X, S) \
    X(S, FLOAT, strength, "0.8", .min = 0, .max = 16, .help = "Its weight in the live field.") \
    FXB_NOISE_LAYER_PARAMS(X, S, "1", "0.03,0.02")
FXB_DECLARE_PARAMS(fxb_cloud_noise, NOISE_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_noise, NOISE_PARAMS, .finish = NULL);

#define DETAIL_PARAMS(X, S) \
    FXB_SLOT_PARAMS(X, S) \
    X(S, FLOAT, strength, "0", .min = 0, .max = 4, .help = "How far it frays the edge; 0 is not at all.") \
    FXB_NOISE_LAYER_PARAMS(X, S, "2.3", "0.02,0.04")
FXB_DECLARE_PARAMS(fxb_cloud_detail, DETAIL_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_detail, DETAIL_PARAMS, .finish = NULL);

#define WIND_PARAMS(X, S) \
    X(S, VEC2, drift, "0,0", .min = -2, .max = 2, \
      .help = "How far the cloud has moved by the end, in sprite sizes, with y up.") \
    X(S, FLOAT, turbulence, "0.5", .min = 0, .max = 4, .help = "How unevenly gusts of noise pull at it.") \
    X(S, FLOAT, scale, "0.5", .min = 0.01, .max = 64, \
      .help = "Repeats of the gusts' noise along the sprite's longer side.")
FXB_DECLARE_PARAMS(fxb_cloud_wind, WIND_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_wind, WIND_PARAMS, .finish = NULL);

#define CLOUD_PARAMS(X, S) \
    FXB_DISSOLVE_EFFECT_PARAMS(X, S) \
    X(S, GROUP(fxb_cloud_edge), edge, NULL, .help = "The soft, glowing front.") \
    X(S, GROUP(fxb_cloud_sdf), sdf, NULL, .idle = "field=map", \
      .help = "The distance field, for the live field.") \
    X(S, GROUP(fxb_cloud_bias), bias, NULL, .idle = "field=map", \
      .help = "A gradient that clears one side first, for the live field.") \
    X(S, GROUP(fxb_cloud_noise), noise, NULL, .help = "The noise, for the live field and the wind's gusts.") \
    X(S, GROUP(fxb_cloud_detail), detail, NULL, .help = "Finer noise that acts at the front only.") \
    X(S, GROUP(fxb_cloud_wind), wind, NULL, .help = "Carries the cloud off as it goes.") \
    X(S, FILES, others, NULL, .flags = FXB_PARAM_PICTURES_ONLY, \
      .help = "Further clouds to draw behind the input; join them in the sdf's masks to dissolve as one.") \
    FXB_TIMING_PARAMS(X, S, "2")
FXB_DECLARE_PARAMS(fxb_cloud_params, CLOUD_PARAMS);
FXB_DEFINE_PARAMS(fxb_cloud_params, CLOUD_PARAMS, .finish = NULL);

static bool bias_has_texture(const fxb_cloud_bias *bias) {
    return bias->from == BIAS_TEXTURE || bias->texture.kind != FXB_SOURCE_NONE;
}

static fxb_effect_setup setup(const void *params) {
    const fxb_cloud_params *cloud = params;
    const bool live = cloud->field == FXB_FIELD_LIVE;
    const bool windy = cloud->wind.drift.x != 0 || cloud->wind.drift.y != 0;
    const bool graded = live && cloud->bias.strength != 0 && bias_has_texture(&cloud->bias);
    const fxb_slot_need noise = live && cloud->noise.strength > 0 ? FXB_SLOT_NEEDED : fxb_optional_if(windy);
    return (fxb_effect_setup){
        .duration = cloud->duration,
        .curve = cloud->curve,
        .post = cloud->post,
        .main = cloud->main,
        .ground = cloud->ground,
        .mesh = cloud->mesh,
        .displaces = windy,
        .drift = cloud->wind.drift,
        .needs_retiming = windy || cloud->detail.strength > 0,
        .others = cloud->others,
        .translucency = 0.85f,
        .slots[FXB_SLOT_DISSOLVE] = FXB_SLOT_USE(cloud, map, fxb_needed_if(!live)),
        .slots[FXB_SLOT_SDF] = FXB_SLOT_USE(cloud, sdf, fxb_needed_if(live && cloud->sdf.weight > 0)),
        .slots[FXB_SLOT_HEIGHT] = FXB_SLOT_USE(cloud, bias, fxb_needed_if(graded)),
        .slots[FXB_SLOT_NOISE] = FXB_SLOT_USE(cloud, noise, noise),
        .slots[FXB_SLOT_DETAIL] = FXB_SLOT_USE(cloud, detail, fxb_optional_if(cloud->detail.strength > 0)),
    };
}

/* The slope, in UV, of a gradient that runs from 0 in one corner of the sprite to 1 in the opposite one. */
static fxb_vec2 bias_slope(float degrees, float aspect) {
    const float x = fxb_cos_turns(degrees / 360) * aspect;
    const float y = fxb_sin_turns(degrees / 360);
    return (fxb_vec2){x / (fabsf(x) + fabsf(y)), y / (fabsf(x) + fabsf(y))};
}

static void fill(const void *params, const fxb_measurements *measured, fxb_moment moment, float *values) {
    (void)moment;
    const fxb_cloud_params *cloud = params;
    const fxb_color edge = fxb_color_to_linear(cloud->edge.color);
    const fxb_vec2 slope = bias_slope(cloud->bias.direction, measured->aspect);
    const bool from_inside = cloud->sdf.from == FROM_INSIDE;
    const fx_effect u = {
        .live = cloud->field == FXB_FIELD_LIVE ? 1.0f : 0.0f,
        .width = cloud->edge.width,
        .brightness = cloud->edge.brightness,
        .noise_scale = cloud->noise.scale,
        .noise_scroll_x = cloud->noise.scroll.x,
        .noise_scroll_y = cloud->noise.scroll.y,
        .detail_scale = cloud->detail.scale,
        .detail_scroll_x = cloud->detail.scroll.x,
        .detail_scroll_y = cloud->detail.scroll.y,
        .swell = cloud->edge.swell,
        .edge_r = edge.r,
        .edge_g = edge.g,
        .edge_b = edge.b,
        .dimming = cloud->edge.dimming,
        .sdf_weight = cloud->sdf.weight,
        .sdf_first = from_inside ? measured->sdf.low : measured->sdf.high,
        .sdf_last = from_inside ? measured->sdf.high : measured->sdf.low,
        .bias = cloud->bias.strength,
        .bias_x = slope.x,
        .bias_y = slope.y,
        .bias_from_texture = bias_has_texture(&cloud->bias),
        .noise_strength = cloud->noise.strength,
        .detail_strength = cloud->detail.strength,
        .wind_x = cloud->wind.drift.x,
        .wind_y = cloud->wind.drift.y,
        .turbulence = cloud->wind.turbulence,
        .gust_scale = cloud->wind.scale,
    };
    memcpy(values, &u, sizeof u);
}

static const fxb_effect_kernels *kernels(void) {
    return FXB_KERNELS(fxb_cloud_kernels);
}

static const fxb_uniform uniforms[] = {CLOUD_UNIFORMS(FXB_UNIFORM_AS_ROW)};

const fxb_effect_type fxb_cloud_effect = {
    .name = "cloud",
    .help = "A soft, alpha-blended dissolve with a glowing front.",
    .params = &fxb_cloud_params_group,
    .soft = true,
    .uniforms = uniforms,
    .uniform_count = FXB_COUNT(uniforms),
    .setup = setup,
    .fill = fill,
    .kernels = kernels,
};
