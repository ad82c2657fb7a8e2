/*
 * Reading textures on a mesh. It follows common.inc, and takes `struct fx_mesh` as `m`.
 *
 * (x, y, z) is a point of the undisplaced surface in units of the model's size, y up and right-handed:
 * mesh_x(m, object.x) and so on. For world space, the world position times m.unit stands in when noise is
 * read. A layer of noise is the mesh_solid of three fetches, at (a, b), (b, c) and (c, a), where those are
 * mesh_noise_a, _b and _c of the point less the layer's motion.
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
