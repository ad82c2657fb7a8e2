#version 330 core
// Exported by fxbake. While this checksum holds, a new export replaces it: fxbake-0ec9b770236533fb
//
// Upload every texture bottom row first, and filter it bilinearly. Colours are linear with straight alpha, so
// the picture and the target should be sRGB ones. For plain ones, define FX_ENCODED.

uniform float fx_progress = 0.0; // 0 is the start of the effect and 1 its end.
uniform float fx_time = 0.0; // Seconds since the effect began.
uniform float fx_aspect = 1.3333334; // The picture's width over its height.
uniform float fx_live = 1.0; // 1 combines the field live; 0 reads the dissolve map.
uniform float fx_field_low = 0.1003663; // The live field's least value.
uniform float fx_field_high = 0.8896215; // The live field's greatest value.
uniform float fx_pace_a = 0.24322344; // The stretched live field's value that 8% of the shape lies below.
uniform float fx_pace_b = 0.4954823; // The stretched live field's value that 29% of the shape lies below.
uniform float fx_pace_c = 0.5995116; // The stretched live field's value that 50% of the shape lies below.
uniform float fx_pace_d = 0.6891331; // The stretched live field's value that 71% of the shape lies below.
uniform float fx_pace_e = 0.84493285; // The stretched live field's value that 92% of the shape lies below.
uniform float fx_width = 0.15; // Width of the edge.
uniform float fx_brightness = 1.1; // Brightness of the edge.
uniform float fx_noise_scale = 1.2; // Repeats of the noise.
uniform float fx_noise_scroll_x = 0.1; // Speed of the noise to the right.
uniform float fx_noise_scroll_y = 0.0; // Speed of the noise upward.
uniform float fx_detail_scale = 3.0; // Repeats of the fine noise.
uniform float fx_detail_scroll_x = 0.02; // Speed of the fine noise to the right.
uniform float fx_detail_scroll_y = 0.12; // Speed of the fine noise upward.
uniform vec4 fx_inner_color = vec4(1.0, 0.8550152, 0.24620984, 1.0); // Colour of that part of the front.
uniform vec4 fx_outer_color = vec4(0.78742766, 0.03310684, 0.0, 1.0); // Colour of that part of the front.
uniform float fx_highlight = 0.5; // Light added at the very rim.
uniform vec4 fx_char_color = vec4(0.014445571, 0.0051795742, 0.002428216, 1.0); // Colour of that part of the front.
uniform float fx_char_opacity = 0.7529412; // How fully the charred band hides the surface.
uniform float fx_char_width = 0.1; // Width of the charred band.
uniform float fx_flicker = 0.3; // How much the fine noise varies the heat.
uniform float fx_jitter = 0.02; // How far the fine noise moves the front.
uniform float fx_second_strength = 0.4; // Weight of the second noise.
uniform float fx_second_multiplies = 1.0; // 1 multiplies the two noises; 0 adds them.
uniform float fx_second_scale = 2.0; // Repeats of the second noise.
uniform float fx_second_scroll_x = 0.0; // Speed of the second noise to the right.
uniform float fx_second_scroll_y = 0.0; // Speed of the second noise upward.
uniform float fx_influence = 0.8; // Weight of height.
uniform float fx_height_from_extent = 0.0; // 1 takes height from the position; 0 reads it.
uniform float fx_extent_low = 0.14578755; // Position of the shape's bottom.
uniform float fx_extent_high = 0.85421246; // Position of the shape's top.
uniform float fx_lead_1 = -0.010696502; // How far the front runs ahead at moment 1, to keep time.
uniform float fx_lead_2 = -0.0046023093; // How far the front runs ahead at moment 2, to keep time.
uniform float fx_lead_3 = 0.010158598; // How far the front runs ahead at moment 3, to keep time.
uniform float fx_lead_4 = 0.020154566; // How far the front runs ahead at moment 4, to keep time.
uniform float fx_lead_5 = 0.033316135; // How far the front runs ahead at moment 5, to keep time.
uniform float fx_lead_6 = 0.023614168; // How far the front runs ahead at moment 6, to keep time.
uniform float fx_lead_7 = 0.023614168; // How far the front runs ahead at moment 7, to keep time.
uniform float fx_lead_8 = 0.0015034676; // How far the front runs ahead at moment 8, to keep time.
uniform float fx_lead_9 = 0.022357643; // How far the front runs ahead at moment 9, to keep time.
uniform float fx_lead_10 = 0.013212562; // How far the front runs ahead at moment 10, to keep time.
uniform float fx_lead_11 = 0.008241832; // How far the front runs ahead at moment 11, to keep time.
uniform float fx_lead_12 = -0.009140015; // How far the front runs ahead at moment 12, to keep time.
uniform float fx_lead_13 = -0.008011878; // How far the front runs ahead at moment 13, to keep time.
uniform float fx_lead_14 = -0.012978435; // How far the front runs ahead at moment 14, to keep time.
uniform float fx_lead_15 = -0.007377684; // How far the front runs ahead at moment 15, to keep time.
uniform float fx_lead_16 = 0.0038728714; // How far the front runs ahead at moment 16, to keep time.
uniform float fx_lead_17 = 0.0025836825; // How far the front runs ahead at moment 17, to keep time.
uniform float fx_lead_18 = -0.0042981505; // How far the front runs ahead at moment 18, to keep time.
uniform float fx_lead_19 = -0.00829947; // How far the front runs ahead at moment 19, to keep time.
uniform float fx_lead_20 = -0.021947742; // How far the front runs ahead at moment 20, to keep time.
uniform float fx_lead_21 = -0.021947742; // How far the front runs ahead at moment 21, to keep time.
uniform float fx_lead_22 = -0.0052368045; // How far the front runs ahead at moment 22, to keep time.
uniform float fx_lead_23 = -0.012615502; // How far the front runs ahead at moment 23, to keep time.
uniform float fx_lead_24 = -0.0018196106; // How far the front runs ahead at moment 24, to keep time.
uniform vec4 fx_height_window = vec4(1.0, 1.0, 0.0, 0.0); // Scale and offset from the picture's UV to the texture's.
uniform vec4 fx_noise_window = vec4(1.0, 1.0, 0.0, 0.0); // Scale and offset from the picture's UV to the texture's.
uniform vec4 fx_detail_window = vec4(1.0, 1.0, 0.0, 0.0); // Scale and offset from the picture's UV to the texture's.
uniform sampler2D fx_height_map;
uniform sampler2D fx_noise_map;
uniform sampler2D fx_detail_map;
uniform sampler2D fx_picture;

#ifdef FX_ENCODED
bool is_encoded() { return true; }
#else
bool is_encoded() { return false; }
#endif

vec4 read_picture(vec2 at) { return textureLod(fx_picture, at, 0.0); }

float fx_abs(float x) { return abs(x); }
float fx_sqrt(float x) { return sqrt(x); }
float fx_floor(float x) { return floor(x); }
float fx_min(float a, float b) { return min(a, b); }
float fx_max(float a, float b) { return max(a, b); }
float fx_sin_turns(float x) { return sin((x - floor(x)) * 6.2831853); }
float fx_atan2_turns(float y, float x) { return atan(y, x) * 0.15915494; }

float srgb_decode(float s) {
    return s <= 0.04045 ? s / 12.92 : pow(abs(s + 0.055) / 1.055, 2.4);
}

float srgb_encode(float x) {
    return x <= 0.0031308 ? x * 12.92 : 1.055 * pow(abs(x), 1.0 / 2.4) - 0.055;
}

/* The effect is worked out in linear light, also where pictures and colours come encoded. */
vec3 to_light(vec3 c) {
    if (is_encoded()) {
        return vec3(srgb_decode(c.r), srgb_decode(c.g), srgb_decode(c.b));
    }
    return c;
}

vec3 from_light(vec3 c) {
    if (is_encoded()) {
        return vec3(srgb_encode(c.r), srgb_encode(c.g), srgb_encode(c.b));
    }
    return c;
}

vec3 color_of(vec3 setting) { return setting; }

struct fx_burn {
    float progress;
    float time;
    float aspect;
    float live;
    float field_low;
    float field_high;
    float pace_a;
    float pace_b;
    float pace_c;
    float pace_d;
    float pace_e;
    float width;
    float brightness;
    float noise_scale;
    float noise_scroll_x;
    float noise_scroll_y;
    float detail_scale;
    float detail_scroll_x;
    float detail_scroll_y;
    float inner_r;
    float inner_g;
    float inner_b;
    float outer_r;
    float outer_g;
    float outer_b;
    float highlight;
    float char_r;
    float char_g;
    float char_b;
    float char_opacity;
    float char_width;
    float flicker;
    float jitter;
    float second_strength;
    float second_multiplies;
    float second_scale;
    float second_scroll_x;
    float second_scroll_y;
    float influence;
    float height_from_extent;
    float extent_low;
    float extent_high;
    float lead_1;
    float lead_2;
    float lead_3;
    float lead_4;
    float lead_5;
    float lead_6;
    float lead_7;
    float lead_8;
    float lead_9;
    float lead_10;
    float lead_11;
    float lead_12;
    float lead_13;
    float lead_14;
    float lead_15;
    float lead_16;
    float lead_17;
    float lead_18;
    float lead_19;
    float lead_20;
    float lead_21;
    float lead_22;
    float lead_23;
    float lead_24;
};

fx_burn effect_values() {
    fx_burn u;
    u.progress = fx_progress;
    u.time = fx_time;
    u.aspect = fx_aspect;
    u.live = fx_live;
    u.field_low = fx_field_low;
    u.field_high = fx_field_high;
    u.pace_a = fx_pace_a;
    u.pace_b = fx_pace_b;
    u.pace_c = fx_pace_c;
    u.pace_d = fx_pace_d;
    u.pace_e = fx_pace_e;
    u.width = fx_width;
    u.brightness = fx_brightness;
    u.noise_scale = fx_noise_scale;
    u.noise_scroll_x = fx_noise_scroll_x;
    u.noise_scroll_y = fx_noise_scroll_y;
    u.detail_scale = fx_detail_scale;
    u.detail_scroll_x = fx_detail_scroll_x;
    u.detail_scroll_y = fx_detail_scroll_y;
    vec3 inner_color = color_of(fx_inner_color.rgb);
    u.inner_r = inner_color.r;
    u.inner_g = inner_color.g;
    u.inner_b = inner_color.b;
    vec3 outer_color = color_of(fx_outer_color.rgb);
    u.outer_r = outer_color.r;
    u.outer_g = outer_color.g;
    u.outer_b = outer_color.b;
    u.highlight = fx_highlight;
    vec3 char_color = color_of(fx_char_color.rgb);
    u.char_r = char_color.r;
    u.char_g = char_color.g;
    u.char_b = char_color.b;
    u.char_opacity = fx_char_opacity;
    u.char_width = fx_char_width;
    u.flicker = fx_flicker;
    u.jitter = fx_jitter;
    u.second_strength = fx_second_strength;
    u.second_multiplies = fx_second_multiplies;
    u.second_scale = fx_second_scale;
    u.second_scroll_x = fx_second_scroll_x;
    u.second_scroll_y = fx_second_scroll_y;
    u.influence = fx_influence;
    u.height_from_extent = fx_height_from_extent;
    u.extent_low = fx_extent_low;
    u.extent_high = fx_extent_high;
    u.lead_1 = fx_lead_1;
    u.lead_2 = fx_lead_2;
    u.lead_3 = fx_lead_3;
    u.lead_4 = fx_lead_4;
    u.lead_5 = fx_lead_5;
    u.lead_6 = fx_lead_6;
    u.lead_7 = fx_lead_7;
    u.lead_8 = fx_lead_8;
    u.lead_9 = fx_lead_9;
    u.lead_10 = fx_lead_10;
    u.lead_11 = fx_lead_11;
    u.lead_12 = fx_lead_12;
    u.lead_13 = fx_lead_13;
    u.lead_14 = fx_lead_14;
    u.lead_15 = fx_lead_15;
    u.lead_16 = fx_lead_16;
    u.lead_17 = fx_lead_17;
    u.lead_18 = fx_lead_18;
    u.lead_19 = fx_lead_19;
    u.lead_20 = fx_lead_20;
    u.lead_21 = fx_lead_21;
    u.lead_22 = fx_lead_22;
    u.lead_23 = fx_lead_23;
    u.lead_24 = fx_lead_24;
    return u;
}

/* Helpers of every effect. */

float fx_saturate(float x) {
    return fx_min(fx_max(x, 0.0f), 1.0f);
}

float fx_mix(float a, float b, float t) {
    return a + (b - a) * t;
}

/* smoothstep(0, 1, x) */
float fx_smooth(float x) {
    float t = fx_saturate(x);
    return t * t * (3.0f - 2.0f * t);
}

/* Keeps a width of 0 from dividing by it. */
float fx_some(float width) {
    return fx_max(width, 0.0001f);
}

/* 0 at low and 1 at high, which may be the smaller. */
float fx_stretch(float x, float low, float high) {
    return fx_saturate((x - low) * (1.0f / (high - low)));
}

/*
 * A sum of layers crowds round its middle, so a live field would dawdle and then rush. This spreads it out,
 * given the values that 8%, 29%, 50%, 71% and 92% of the shape lie below. Its tails thin out as squares.
 */
float fx_pace(float x, float a, float b, float c, float d, float e) {
    float middle = fx_stretch(x, a, b) + fx_stretch(x, b, c) + fx_stretch(x, c, d) + fx_stretch(x, d, e);
    float head = fx_stretch(x, 0.0f, a);
    float tail = fx_stretch(x, e, 1.0f);
    return 0.08f * (head * head + tail * (2.0f - tail)) + 0.21f * middle;
}

/*
 * Progress in knots, which lie closer at both ends, where a field is least even. It overshoots 0 and 25 a
 * little, so that no lead is left there however a GPU rounds its roots.
 */
float fx_knot(float progress) {
    float share = fx_saturate(progress);
    return 15.01f * share + 5.0f * (0.999f + fx_sqrt(share) - fx_sqrt(1.0f - share));
}

float fx_tent(float x) {
    return fx_max(1.0f - fx_abs(x), 0.0f);
}

/* The lead that six knots give, `t` knots after the one before them. */
float fx_lead(float t, float a, float b, float c, float d, float e, float f) {
    float early = a * fx_tent(t - 1.0f) + b * fx_tent(t - 2.0f) + c * fx_tent(t - 3.0f);
    return early + d * fx_tent(t - 4.0f) + e * fx_tent(t - 5.0f) + f * fx_tent(t - 6.0f);
}

/* How far a front has come: progress, plus the lead that keeps it on time, given at 24 knots. */
float fx_clock(float progress, float a1, float a2, float a3, float a4, float a5, float a6,
                           float b1, float b2, float b3, float b4, float b5, float b6, float c1, float c2,
                           float c3, float c4, float c5, float c6, float d1, float d2, float d3, float d4,
                           float d5, float d6) {
    float t = fx_knot(progress);
    return fx_saturate(
        progress + fx_lead(t, a1, a2, a3, a4, a5, a6) + fx_lead(t - 6.0f, b1, b2, b3, b4, b5, b6) +
        fx_lead(t - 12.0f, c1, c2, c3, c4, c5, c6) + fx_lead(t - 18.0f, d1, d2, d3, d4, d5, d6));
}

/* A gradient times its weight. A negative weight turns the gradient round. */
float fx_weigh(float x, float weight) {
    return x * weight + fx_max(-weight, 0.0f);
}

/* A sprite's width and height as shares of its longer side, the unit of its lengths. */
float fx_sprite_width(float aspect) {
    return fx_min(aspect, 1.0f);
}

float fx_sprite_height(float aspect) {
    return fx_min(1.0f / aspect, 1.0f);
}

/* Where a layer of noise is read, so that its cells stay square. It has moved by `travel` sprite sizes. */
float fx_layer_x(float x, float aspect, float scale, float travel) {
    return ((x - 0.5f) * fx_sprite_width(aspect) - travel) * scale + 0.5f;
}

float fx_layer_y(float y, float aspect, float scale, float travel) {
    return ((y - 0.5f) * fx_sprite_height(aspect) - travel) * scale + 0.5f;
}

/*
 * The burn dissolve. Its wrapper:
 *
 *   first  = noise(burn_noise_x(u, x), burn_noise_y(u, y))
 *   second = noise(burn_second_x(u, x), burn_second_y(u, y))
 *   rise   = burn_rise(u, height(x, y), y)
 *   field  = u.live > 0.5 ? burn_live(u, first, second, rise) : dissolve(x, y)
 *   fine   = detail(burn_detail_x(u, x), burn_detail_y(u, y))
 *   gap    = burn_gap(u, field, fine); the pixel is dropped unless gap > 0
 *   base   = picture(x, y)
 *   red    = burn_color(u, base.r, u.inner_r, u.outer_r, u.char_r, gap, fine), and so green and blue
 *   alpha  = base.a
 *
 * The strength picture is burn_edge(u, gap) * alpha.
 */

float burn_noise_x(fx_burn u, float x) {
    return fx_layer_x(x, u.aspect, u.noise_scale, u.noise_scroll_x * u.time);
}

float burn_noise_y(fx_burn u, float y) {
    return fx_layer_y(y, u.aspect, u.noise_scale, u.noise_scroll_y * u.time);
}

float burn_second_x(fx_burn u, float x) {
    return fx_layer_x(x, u.aspect, u.second_scale, u.second_scroll_x * u.time) + 0.13f;
}

float burn_second_y(fx_burn u, float y) {
    return fx_layer_y(y, u.aspect, u.second_scale, u.second_scroll_y * u.time) + 0.59f;
}

float burn_detail_x(fx_burn u, float x) {
    return fx_layer_x(x, u.aspect, u.detail_scale, u.detail_scroll_x * u.time) + 0.37f;
}

float burn_detail_y(fx_burn u, float y) {
    return fx_layer_y(y, u.aspect, u.detail_scale, u.detail_scroll_y * u.time) + 0.21f;
}

/* Height, as stored or from the place within the shape's extent. */
float burn_rise(fx_burn u, float stored, float y) {
    return fx_mix(stored, fx_stretch(y, u.extent_low, u.extent_high), u.height_from_extent);
}

float burn_live(fx_burn u, float first, float second, float rise) {
    float added = (first + u.second_strength * second) * (1.0f / (1.0f + u.second_strength));
    float multiplied = first * fx_mix(1.0f, second, u.second_strength);
    float sum = fx_mix(added, multiplied, u.second_multiplies) + fx_weigh(rise, u.influence);
    float mean = sum * (1.0f / (1.0f + fx_abs(u.influence)));
    float stretched = fx_stretch(mean, u.field_low, u.field_high);
    return fx_pace(stretched, u.pace_a, u.pace_b, u.pace_c, u.pace_d, u.pace_e);
}

/* How far ahead of the threshold the surface is changed. */
float burn_band(fx_burn u) {
    return fx_some(u.width) + u.char_width;
}

/* The share of its width that the band has. It grows from nothing, so that the first holes open on time. */
float burn_growth(fx_burn u) {
    float rest = fx_saturate(1.0f - 10.0f * u.progress);
    return fx_max(1.0f - rest * rest, 0.001f);
}

/* Starts further below 0 than the band then reaches. */
float burn_threshold(fx_burn u) {
    float clock =
        fx_clock(u.progress, u.lead_1, u.lead_2, u.lead_3, u.lead_4, u.lead_5, u.lead_6, u.lead_7, u.lead_8,
                 u.lead_9, u.lead_10, u.lead_11, u.lead_12, u.lead_13, u.lead_14, u.lead_15, u.lead_16,
                 u.lead_17, u.lead_18, u.lead_19, u.lead_20, u.lead_21, u.lead_22, u.lead_23, u.lead_24);
    return fx_min(clock, 2.0f * clock - 0.004f);
}

float burn_gap(fx_burn u, float field, float fine) {
    return (fx_saturate(field + u.jitter * (fine - 0.5f)) - burn_threshold(u)) * (1.0f / burn_growth(u));
}

float burn_edge(fx_burn u, float gap) {
    return 1.0f - fx_saturate(gap * (1.0f / fx_some(u.width)));
}

/* 1 beside the edge, and 0 where the charred band ends. */
float burn_scorch(fx_burn u, float gap) {
    float scale = 1.0f / fx_some(u.char_width);
    return fx_saturate((burn_band(u) - gap) * scale) * (u.char_width * scale);
}

float burn_color(fx_burn u, float base, float inner, float outer, float charred, float gap,
                             float fine) {
    float flicker = u.flicker * (2.0f * fine - 1.0f);
    float scorch = burn_scorch(u, gap);
    /* Light falls as a square, which the eye sees as an even fade. */
    float spared = 1.0f - fx_smooth(scorch * (1.25f - flicker));
    float surface = fx_mix(base, charred, (1.0f - spared * spared) * u.char_opacity);
    float cinders = outer * scorch * scorch * scorch * fx_smooth(2.5f * flicker - 0.25f);

    float heat = fx_saturate(burn_edge(u, gap) * (1.0f + flicker));
    float core = heat * heat * heat;
    float fire = fx_mix(outer, inner, core) * u.brightness;
    float cover = fx_smooth(heat * 1.6f);
    return fx_mix(surface + 0.5f * cinders, fire, cover * cover) + u.highlight * core * core * inner;
}

/* The wrapper. Places count from (0, 0) at the bottom left. */

float read_dissolve(vec2 at) { return 0.5; }

float read_sdf(vec2 at) { return 0.5; }

float read_height(vec2 at) {
    vec2 place = at * fx_height_window.xy + fx_height_window.zw;
    vec2 rim = 0.5 / vec2(textureSize(fx_height_map, 0));
    place.x = clamp(place.x, rim.x, 1.0 - rim.x);
    place.y = clamp(place.y, rim.y, 1.0 - rim.y);
    return textureLod(fx_height_map, place, 0.0).r;
}

float read_noise(vec2 at) {
    vec2 place = at * fx_noise_window.xy + fx_noise_window.zw;
    return textureLod(fx_noise_map, place, 0.0).r;
}

float read_detail(vec2 at) {
    vec2 place = at * fx_detail_window.xy + fx_detail_window.zw;
    vec2 rim = 0.5 / vec2(textureSize(fx_detail_map, 0));
    place.x = clamp(place.x, rim.x, 1.0 - rim.x);
    place.y = clamp(place.y, rim.y, 1.0 - rim.y);
    return textureLod(fx_detail_map, place, 0.0).g;
}

vec2 effect_source(fx_burn u, vec2 at) {
    return at;
}

vec4 effect_pixel(fx_burn u, vec2 at, vec2 source, vec4 texel) {
    float field = read_dissolve(source);
    if (u.live > 0.5) {
        float first = read_noise(vec2(burn_noise_x(u, at.x), burn_noise_y(u, at.y)));
        float second = 0.0;
        if (u.second_strength > 0.0) {
            second = read_noise(vec2(burn_second_x(u, at.x), burn_second_y(u, at.y)));
        }
        field = burn_live(u, first, second, burn_rise(u, read_height(source), at.y));
    }
    float fine = read_detail(vec2(burn_detail_x(u, at.x), burn_detail_y(u, at.y)));
    float gap = burn_gap(u, field, fine);
    vec3 base = to_light(texel.rgb);
    vec3 color = vec3(burn_color(u, base.r, u.inner_r, u.outer_r, u.char_r, gap, fine),
                      burn_color(u, base.g, u.inner_g, u.outer_g, u.char_g, gap, fine),
                      burn_color(u, base.b, u.inner_b, u.outer_b, u.char_b, gap, fine));
    return vec4(from_light(color), gap > 0.0 ? texel.a : 0.0);
}

in vec2 uv;
out vec4 pixel;

void main() {
    fx_burn u = effect_values();
    vec2 source = effect_source(u, uv);
    pixel = effect_pixel(u, uv, source, read_picture(source));
    if (pixel.a <= 0.0) {
        discard;
    }
}
