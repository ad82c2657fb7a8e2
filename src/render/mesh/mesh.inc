/*
 * The dissolves on a mesh. It follows common.inc, and takes `struct fx_mesh` as `m`.
 *
 * (x, y, z) is a point of the undisplaced surface in units of the model's size, y up and right-handed:
 * mesh_x(m, object.x) and so on. For world space, the world position times m.unit stands in when noise is
 * read. A layer of noise with scale s, which has moved by (dx, dy) = scroll * time, is
 *
 *   solid(s, dx, dy, shift):
 *     a, b, c = mesh_noise_a(x - dx, y - dy, z, s, shift), mesh_noise_b(the same), mesh_noise_c(the same)
 *     mesh_solid(noise(a, b), noise(b, c), noise(c, a))
 *
 * with a shift of 0 for the first noise, 0.13 for the second noise and the gusts, and 0.37 for detail. With
 * m.uv_space, it is noise((uv.x - dx) * s + shift, (uv.y - dy) * s + shift) instead; and where m.noise_baked
 * or m.detail_baked says that the texture is laid out for this mesh, it is noise(uv). Then, as on a sprite:
 *
 *   stored = m.vertex_height > 0.5 ? a channel of vertex colour : height(uv)
 *   burn:  rise = burn_rise(u, stored, y + 0.5), and the map is dissolve(uv)
 *   cloud: cloud_live(u, mesh_depth(x, y, z), stored, grain, x + 0.5, y + 0.5)
 *
 * A vertex moves along its normal by mesh_swell(m, nearness) model sizes, where nearness is
 * 1 - gap / burn_band(u), or 1 - front. In a cloud it also moves by mesh_drift(cloud_drift(...), front), with
 * the arguments that cloud_source_x and cloud_source_y give it. A burn's back faces take
 * mesh_inside(base.r, u.outer_r, gap, u.progress) and so on as their base colour.
 */

FX_FUNCTION float mesh_x(fx_mesh m, float x) {
    return (x - m.center_x) * m.unit;
}

FX_FUNCTION float mesh_y(fx_mesh m, float y) {
    return (y - m.center_y) * m.unit;
}

FX_FUNCTION float mesh_z(fx_mesh m, float z) {
    return (z - m.center_z) * m.unit;
}

/* Three axes at right angles, tilted so that no wall or floor lies along one and stretches the noise. */
FX_FUNCTION float mesh_noise_a(float x, float y, float z, float scale, float shift) {
    return (2.0f * (x + y) - z) * (scale * (1.0f / 3.0f)) + shift;
}

FX_FUNCTION float mesh_noise_b(float x, float y, float z, float scale, float shift) {
    return (2.0f * (x + z) - y) * (scale * (1.0f / 3.0f)) + shift + 0.31f;
}

FX_FUNCTION float mesh_noise_c(float x, float y, float z, float scale, float shift) {
    return (2.0f * (y + z) - x) * (scale * (1.0f / 3.0f)) + shift + 0.73f;
}

/*
 * Three projections, summed and given back their contrast. Unlike a triplanar blend it ignores the normal,
 * so the front stays whole across creases and between parts that touch.
 */
FX_FUNCTION float mesh_solid(float first, float second, float third) {
    return fx_saturate(0.5f + (first + second + third - 1.5f) * 0.57735f);
}

/* Stands in for a sprite's distance field: 0 at the model's centre, and 1 at the corners of its cube. */
FX_FUNCTION float mesh_depth(float x, float y, float z) {
    return fx_sqrt((x * x + y * y + z * z) * (4.0f / 3.0f));
}

FX_FUNCTION float mesh_swell(fx_mesh m, float nearness) {
    return m.swell * fx_smooth(nearness);
}

/* The wind takes what is fading further than what is still whole. */
FX_FUNCTION float mesh_drift(float drift, float front) {
    return drift * (1.5f - fx_smooth(front));
}

/* The inside of a burning shell is dark, and lit by the fire at its rim. Far from it, a cape keeps its
 * colour. */
FX_FUNCTION float mesh_inside(float base, float outer, float gap, float progress) {
    float lit = 1.0f - fx_saturate(gap * 2.0f);
    float share = fx_saturate(20.0f * progress) * fx_smooth(2.0f * lit);
    return fx_mix(base, 0.08f * base + 0.4f * outer * lit * lit, share);
}
