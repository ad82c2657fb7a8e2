/* The roar at one place of the screen. */
vec4 effect_screen(fx_effect u, vec2 at, bool in_light) {
    float dx = roar_offset_x(u, at.x);
    float dy = roar_offset_y(u, at.y);
    float radius = roar_radius(dx, dy);
    float strength = roar_strength(u, radius);
    if (strength <= 0.0) {
        return read_picture(at);
    }
    float turn = fx_atan2_turns(dy, dx);
    float row = roar_strip_y(u, radius);
    float streak = roar_streak(read_noise(vec2(roar_first_x(u, turn), row)),
                               read_noise(vec2(roar_second_x(u, turn), row + 0.5)));
    float push = roar_push(u, radius, strength, streak);
    float blur = roar_blur(u);
    float slide = roar_dither(u, dx, dy, roar_smear(u, radius, strength, blur, 0.0));
    float ripple = fx_ripple(u, at.x, at.y);
    vec2 middle = vec2(at.x + roar_move_x(u, dx, dy, radius, push, slide) + fx_shimmer_x(u, ripple, strength),
                       at.y + roar_move_y(u, dx, dy, radius, push, slide) + fx_shimmer_y(u, ripple, strength));
    float smear = roar_smear(u, radius, strength, blur, streak);
    vec2 span = vec2(roar_move_x(u, dx, dy, radius, 0.0, smear), roar_move_y(u, dx, dy, radius, 0.0, smear));
    vec4 sum = vec4(0.0, 0.0, 0.0, 0.0);
    vec4 lean = sum;
    for (int i = 0; i < int(u.samples); i++) {
        float tap = fx_tap(float(i), u.samples);
        vec4 texel = read_picture(middle + span * tap);
        sum += texel;
        lean += texel * tap;
    }
    float split = roar_split(u, radius, blur, streak);
    vec4 seen = (sum + vec4(split, 0.0, -split, 0.0) * lean) / u.samples;
    return vec4(fx_to_target(roar_color(u, fx_from_target(seen.rgb, in_light), strength, streak), in_light), seen.a);
}
