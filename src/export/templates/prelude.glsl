float fx_abs(float x) { return abs(x); }
float fx_sqrt(float x) { return sqrt(x); }
float fx_floor(float x) { return floor(x); }
float fx_min(float a, float b) { return min(a, b); }
float fx_max(float a, float b) { return max(a, b); }
vec3 fx_rgb(float r, float g, float b) { return vec3(r, g, b); }
float fx_sin_turns(float x) { return sin((x - floor(x)) * 6.2831853); }
${unity?}float fx_atan2_turns(float y, float x) { return atan2(y, x) * 0.15915494; }
${unity!}float fx_atan2_turns(float y, float x) { return atan(y, x) * 0.15915494; }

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

${glsl?}vec3 color_of(vec3 setting) { return setting; }
${glsl!}vec3 color_of(vec3 setting) { return to_light(setting); }
