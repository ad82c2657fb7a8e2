vec2 effect_source(fx_cloud u, vec2 at) {
    float gust = read_noise(vec2(cloud_gust_x(u, at.x), cloud_gust_y(u, at.y)));
    return vec2(cloud_source_x(u, at.x, gust), cloud_source_y(u, at.y, gust));
}

vec4 effect_pixel(fx_cloud u, vec2 at, vec2 source, vec4 texel) {
    float field = read_dissolve(source);
    if (u.live > 0.5) {
        float grain = read_noise(vec2(cloud_noise_x(u, at.x), cloud_noise_y(u, at.y)));
        field = cloud_live(u, read_sdf(source), read_height(source), grain, source.x, source.y);
    }
    float front = cloud_front(u, cloud_threshold(u), field, read_detail(vec2(cloud_detail_x(u, at.x), cloud_detail_y(u, at.y))));
    vec3 base = to_light(texel.rgb);
    vec3 color = vec3(cloud_color(u, base.r, u.edge_r, front), cloud_color(u, base.g, u.edge_g, front),
                      cloud_color(u, base.b, u.edge_b, front));
    return vec4(from_light(color), texel.a * cloud_alpha(front) * cloud_border(u, at.x, at.y, source.x, source.y));
}
