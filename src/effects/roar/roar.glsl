/* The roar at one place of the screen. */
vec4 effect_screen(fx_effect u, vec2 at) {
    float dx = roar_offset_x(u, at.x);
    float dy = roar_offset_y(u, at.y);
    float radius = roar_radius(dx, dy);
    if (roar_strength(u, radius) <= 0.0) {
        return read_picture(at);
    }
    float turn = fx_atan2_turns(dy, dx);
    float row = roar_strip_y(u, radius);
    float streak = roar_streak(read_noise(vec2(roar_first_x(u, turn), row)),
                               read_noise(vec2(roar_second_x(u, turn), row + 0.5)));
    float push = roar_push(u, radius, streak);
    float smear = roar_smear(u, radius, streak);
    vec4 sum = vec4(0.0, 0.0, 0.0, 0.0);
    vec4 lean = sum;
    for (int i = 0; i < int(u.samples); i++) {
        float tap = fx_tap(float(i), u.samples);
        vec4 texel = read_picture(vec2(roar_tap_x(u, at.x, dx, dy, radius, push, smear * tap),
                                       roar_tap_y(u, at.y, dx, dy, radius, push, smear * tap)));
        vec4 seen = vec4(to_light(texel.rgb), texel.a);
        sum += seen;
        lean += seen * tap;
    }
    float split = roar_split(u, radius, streak);
    vec3 color = vec3(roar_color(u, sum.r + split * lean.r, radius, streak), roar_color(u, sum.g, radius, streak),
                      roar_color(u, sum.b - split * lean.b, radius, streak));
    return vec4(from_light(color), sum.a / u.samples);
}
