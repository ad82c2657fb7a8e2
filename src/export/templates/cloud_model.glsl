/* The place within the front, the fine noise and alpha. */
vec3 effect_probe(fx_cloud u, fx_mesh m, fx_spot s) {
    float field = read_dissolve(s.uv);
    if (u.live > 0.5) {
        field = cloud_live(u, mesh_depth(s.place.x, s.place.y, s.place.z), stored_height(m, s), first_layer(u, m, s),
                           s.place.x + 0.5, s.place.y + 0.5);
    }
    float fine = fine_layer(u, m, s);
    float front = cloud_front(u, cloud_threshold(u), field, fine);
    return vec3(front, fine, cloud_alpha(front));
}

/* How far a vertex moves, along the world's axes. */
vec3 effect_move(fx_cloud u, fx_mesh m, fx_spot s, vec3 normal) {
    vec3 probe = effect_probe(u, m, s);
    float gust = read_layer(m, s, false, u.gust_scale, vec2(0.0, 0.0), 0.13);
    vec3 drift = vec3(mesh_drift(cloud_drift(u, u.wind_x, -u.wind_y, gust), probe.x),
                      mesh_drift(cloud_drift(u, u.wind_y, u.wind_x, gust), probe.x), 0.0);
    return normal * mesh_swell(m, 1.0 - probe.x) + drift;
}

vec3 effect_color(fx_cloud u, vec3 probe, bool inside, vec3 base) {
    return vec3(cloud_color(u, base.r, u.edge_r, probe.x), cloud_color(u, base.g, u.edge_g, probe.x),
                cloud_color(u, base.b, u.edge_b, probe.x));
}
