// How the maths reads its maps. It is included in the middle of the maths.

struct fx_maps {
    float unused;
};

float read_dissolve(fx_maps maps, float2 at) {
    return _FxDissolve.SampleLevel(sampler_FxDissolve, fxbake_within(0, at), 0.0).r;
}

float read_sdf(fx_maps maps, float2 at) { return _FxSdf.SampleLevel(sampler_FxSdf, fxbake_within(1, at), 0.0).r; }

float read_height(fx_maps maps, float2 at) {
    return _FxHeight.SampleLevel(sampler_FxHeight, fxbake_within(2, at), 0.0).r;
}

float read_noise(float2 at) { return _FxNoise.SampleLevel(sampler_FxNoise, at, 0.0).r; }

float read_detail(float2 at) { return _FxDetail.SampleLevel(sampler_FxDetail, at, 0.0).r; }

// TextMesh Pro's atlas holds a distance field in its alpha.
float4 fxbake_glyph(float4 texel) {
    return float4(1.0, 1.0, 1.0, saturate((texel.a - 0.5) / max(fwidth(texel.a), 0.0001) + 0.5));
}

#ifdef FXBAKE_ON_SCREEN
float4 read_picture(float2 at) { return fxbake_screen(at); }
#endif

#ifdef FXBAKE_ON_MODEL
// _FxToShape holds the centre and the size.
fx_mesh mesh_values() {
    fx_mesh m = (fx_mesh)0;
    m.unit = 1.0;
    m.world_space = _FxMesh[0].x;
    m.uv_space = _FxMesh[0].y;
    m.noise_baked = _FxMesh[0].z;
    m.detail_baked = _FxMesh[0].w;
    m.swell = _FxMesh[1].x;
    m.vertex_height = _FxMesh[1].z >= 0.0 ? 1.0 : 0.0;
    return m;
}
#endif
